// Follows the worker's bindings, and starts its wasm. Only an error event reaches the page, so a failure is made one.
wasm_bindgen({ module_or_path: "{{wasm}}" }).catch(reportError);
