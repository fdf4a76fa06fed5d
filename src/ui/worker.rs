//! The page's end of the worker. One request is out at a time, and a newer panel or paste replaces
//! one that waits.

use std::cell::RefCell;
use std::collections::VecDeque;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::{Page, browser, pasted, practice};
use crate::plan::scenario::{Paste, Place};
use crate::worker::{Job, Reply, Request};

const UNAVAILABLE: &str = "This part of Ringsize could not be loaded or has stopped. Check the \
                           connection and reload the page.";

struct Errand {
    request: Request,
    text: JsValue,
    then: Callback<Reply>,
}

#[derive(Default)]
struct Client {
    worker: Option<Worker>,
    is_ready: bool,
    waiting: VecDeque<Errand>,
    out: Option<Callback<Reply>>,
    /// The mark of the text that the worker has, or will have, for each box.
    marks: [String; Paste::ALL.len()],
}

thread_local!(static CLIENT: RefCell<Client> = RefCell::default());

/// Queues a job behind any pastes that the worker lacks; `then` gets the reply, if it is run.
pub fn ask(page: &Page, job: Job, text: JsValue, then: Callback<Reply>) {
    let progress = if page.analysis().inputs.view.place() == Place::Practice {
        practice::progress()
    } else {
        String::new()
    };
    let request = Request {
        job,
        draft: page.session().inputs.draft.clone(),
        today: browser::now().0,
        progress,
    };
    CLIENT.with_borrow_mut(|client| {
        for paste in Paste::ALL {
            let mark = request.draft.text(&paste.mark(page.session().inputs.open_table()));
            if client.marks[paste as usize] != mark {
                mark.clone_into(&mut client.marks[paste as usize]);
                let text = pasted::text(mark).into();
                client.enqueue(Errand {
                    request: Request { job: Job::Keep(paste), ..request.clone() },
                    text,
                    then: Callback::noop(),
                });
            }
        }
        client.enqueue(Errand { request, text, then });
    });
}

/// Whether the worker has been fetched, or is on its way.
pub fn has_started() -> bool {
    CLIENT.with_borrow(|client| client.worker.is_some())
}

impl Client {
    fn enqueue(&mut self, errand: Errand) {
        let job = &errand.request.job;
        if matches!(job, Job::Panel | Job::Remainder | Job::Keep(_)) {
            // A panel that waits was asked for under the text that a paste replaces.
            let gives_way = |other: &Job| {
                other == job
                    || *other == Job::Remainder
                    || (*other == Job::Panel && *job != Job::Remainder)
            };
            self.waiting.retain(|waiting| !gives_way(&waiting.request.job));
        }
        self.waiting.push_back(errand);
        self.send_next();
    }

    fn send_next(&mut self) {
        let worker = self.worker.get_or_insert_with(spawn);
        if self.is_ready
            && self.out.is_none()
            && let Some(Errand { request, text, then }) = self.waiting.pop_front()
        {
            let bytes = postcard::to_allocvec(&request).expect_throw("requests serialise");
            let _ = worker.post_message(&Array::of2(&Uint8Array::from(bytes.as_slice()), &text));
            self.out = Some(then);
        }
    }
}

fn spawn() -> Worker {
    let script = gloo::utils::document_element().get_attribute("data-worker").unwrap_or_default();
    let worker = Worker::new(&script).expect_throw("the worker is of this origin");
    worker.set_onmessage(Some(
        Closure::<dyn Fn(MessageEvent)>::new(receive).into_js_value().unchecked_ref(),
    ));
    worker.set_onerror(Some(Closure::<dyn Fn()>::new(give_up).into_js_value().unchecked_ref()));
    worker
}

fn receive(event: MessageEvent) {
    let then = CLIENT.with_borrow_mut(|client| {
        client.is_ready = true;
        let then = client.out.take();
        client.send_next();
        then
    });
    if let Some(then) = then {
        let reply = postcard::from_bytes(&Uint8Array::new(&event.data()).to_vec());
        then.emit(reply.unwrap_or_else(|_| Reply::Failed(UNAVAILABLE.to_owned())));
    }
}

/// Fails every errand, and leaves the next one to start a new worker.
fn give_up() {
    let Client { worker, waiting, out, .. } = CLIENT.take();
    worker.inspect(Worker::terminate);
    for then in out.into_iter().chain(waiting.into_iter().map(|errand| errand.then)) {
        then.emit(Reply::Failed(UNAVAILABLE.to_owned()));
    }
}
