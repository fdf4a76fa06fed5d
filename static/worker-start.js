// Follows the bindings of the worker and of the compressors. The site build fills in the names.

/** @type {typeof codecs.compressedLength} */
self.compressedLength = () => undefined;

/**
 * Where the compressors cannot be had, a sample is still measured by LZ4, and the next one tries again.
 * @param {() => void} then
 */
self.loadCodecs = (then) => {
  const use = () => (self.compressedLength = codecs.compressedLength);
  codecs({ module_or_path: "{{codecs}}" }).then(use, () => {}).then(then);
};

// Only an error event reaches the page, so a failure is made one.
wasm_bindgen({ module_or_path: "{{wasm}}" }).catch(reportError);
