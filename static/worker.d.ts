// From wasm-bindgen's output, which the site build puts before worker-start.js.
type Start = (options: { module_or_path: WebAssembly.Module | Promise<WebAssembly.Module> }) => Promise<unknown>;
declare const wasm_bindgen: Start & { showPage(): void; answer(request: Uint8Array, text?: string): Uint8Array };
declare const pageBindings: Record<string, () => typeof wasm_bindgen>;
declare const codecs: Start & { compressedLength(bytes: Uint8Array, compression: Uint8Array): number | undefined };

// What the wasm calls.
declare var askWorker: (program: string, request: Uint8Array, text: string | undefined, isASample: boolean, then: (reply?: Uint8Array) => void) => void;
declare var compressedLength: typeof codecs.compressedLength;
