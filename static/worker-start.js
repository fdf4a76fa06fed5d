// Follows a program's bindings. As a worker, it is sent its compiled module, and then one request at a time.

if (typeof document === "undefined") {
  /** @type {typeof codecs.compressedLength} */
  self.compressedLength = () => undefined;

  /** @type {(message: { module?: WebAssembly.Module, compressors?: WebAssembly.Module, request: Uint8Array, text?: string }) => Promise<Uint8Array | undefined>} */
  const reply = async ({ module, compressors, request, text }) => {
    if (module) return void (await wasm_bindgen({ module_or_path: module }));
    if (compressors) {
      await codecs({ module_or_path: compressors });
      self.compressedLength = codecs.compressedLength;
    }
    return wasm_bindgen.answer(request, text);
  };
  // Only an error event reaches the page, so a failure is made one.
  addEventListener("message", ({ data }) => reply(data).then((bytes) => postMessage(bytes), reportError));
}
