//! The worker's entry point. A message is a request, and sometimes a text; the answer is a reply.

use js_sys::{Array, Uint8Array};
use ringsize::worker::{Reply, Service};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let mut service = Service::default();
    let page = scope.clone();
    let answer = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let reply = match postcard::from_bytes(&Uint8Array::new(&message.get(0)).to_vec()) {
            Ok(request) => service.answer(request, message.get(1).as_string()),
            Err(_) => Reply::Failed("Ringsize has been updated. Reload the page.".to_owned()),
        };
        let bytes = postcard::to_allocvec(&reply).expect_throw("replies serialise");
        page.post_message(&Uint8Array::from(bytes.as_slice())).expect_throw("bytes can be posted");
        service.warm_up();
    });
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    // Messages sent while the wasm was loading would have been lost, so the page waits for this.
    scope.post_message(&JsValue::NULL).expect_throw("null can be posted");
}
