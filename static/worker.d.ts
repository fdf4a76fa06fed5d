// From wasm-bindgen's output, which the site build puts before worker-start.js.
type Start = (options: { module_or_path: string }) => Promise<unknown>;
declare const wasm_bindgen: Start;
declare const codecs: Start & { compressedLength(bytes: Uint8Array, compression: Uint8Array): number | undefined };

// What the worker's wasm calls.
declare var loadCodecs: (then: () => void) => void;
declare var compressedLength: typeof codecs.compressedLength;
