// Starts the worker's wasm. A failure is thrown again, since only an error event reaches the page.
importScripts("./worker.js");
wasm_bindgen({ module_or_path: "./worker_bg.wasm" }).catch(reportError);
