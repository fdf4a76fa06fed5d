//! The worker's entry point. A message is a request, and sometimes a text; the answer is a reply.

use js_sys::{Array, Function, Uint8Array};
use ringsize::formats::sstable::Compression;
use ringsize::plan::scenario::Paste;
use ringsize::worker::{Job, Reply, Request, Service};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

// From `static/worker-start.js`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = loadCodecs)]
    fn load_codecs(then: &Function);

    #[wasm_bindgen(js_name = compressedLength)]
    fn compressed_length(bytes: &[u8], compression: &[u8]) -> Option<usize>;
}

fn by_the_codecs(bytes: &[u8], compression: Compression) -> Option<usize> {
    compressed_length(bytes, &postcard::to_allocvec(&compression).ok()?)
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) {
    let bytes = postcard::to_allocvec(reply).expect_throw("replies serialise");
    scope().post_message(&Uint8Array::from(bytes.as_slice())).expect_throw("bytes can be posted");
}

fn main() {
    let mut service = Service::new(by_the_codecs);
    let answer = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let Ok(request) =
            postcard::from_bytes::<Request>(&Uint8Array::new(&message.get(0)).to_vec())
        else {
            return post(&Reply::Failed("Ringsize has been updated. Reload the page.".to_owned()));
        };
        let text = message.get(1).as_string();
        let brings_a_sample = request.job == Job::Keep(Paste::Sample) && text.is_some();
        let reply = service.answer(request, text);
        if brings_a_sample {
            // The page sends nothing more until it has this reply.
            return load_codecs(Closure::once_into_js(move || post(&reply)).unchecked_ref());
        }
        post(&reply);
        service.warm_up();
    });
    scope().set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    // Messages sent while the wasm was loading would have been lost, so the page waits for this.
    scope().post_message(&JsValue::NULL).expect_throw("null can be posted");
}
