//! The page's end of the worker. One request is out at a time, and a newer panel or paste replaces
//! one that waits.

use std::cell::RefCell;
use std::collections::VecDeque;

use wasm_bindgen::prelude::*;
use yew::Callback;

use super::{Page, browser, pasted, practice};
use crate::plan::scenario::{Paste, Place};
use crate::worker::{Job, Program, Reply, Request};

const UNAVAILABLE: &str = "This part of Ringsize could not be loaded, or has stopped. Your work \
                           is safe: check the connection, and try again.";

// From `static/programs.js`.
#[wasm_bindgen]
extern "C" {
    /// `then` gets the reply, or nothing if the worker cannot be had or has crashed.
    #[wasm_bindgen(js_name = askWorker)]
    fn ask_worker(program: &str, request: Vec<u8>, text: JsValue, is_a_sample: bool, then: JsValue);
}

struct Errand {
    program: Program,
    request: Request,
    text: JsValue,
    then: Callback<Reply>,
}

#[derive(Default)]
struct Client {
    has_started: bool,
    /// Once the parsers have been needed, their worker does everything.
    has_parsers: bool,
    waiting: VecDeque<Errand>,
    out: Option<Callback<Reply>>,
    /// The mark of the text that the worker has, or will have, for each box.
    marks: [String; Paste::ALL.len()],
}

thread_local!(static CLIENT: RefCell<Client> = RefCell::default());

/// Queues a job behind any pastes that the worker lacks; `then` gets the reply, if it is run.
pub fn ask(page: &Page, job: Job, text: JsValue, then: Callback<Reply>) {
    let inputs = &page.session().inputs;
    let is_practice = inputs.view.place() == Place::Practice;
    let progress = if is_practice { practice::progress() } else { String::new() };
    let request = Request { job, draft: inputs.draft.clone(), today: browser::now().0, progress };
    CLIENT.with_borrow_mut(|client| {
        client.has_started = true;
        let smallest = Program::for_job(&request.job, inputs);
        client.has_parsers |= smallest == Program::Parsers;
        let program = if client.has_parsers { Program::Parsers } else { smallest };
        for paste in Paste::ALL {
            let mark = request.draft.text(&paste.mark(inputs.open_table()));
            if client.marks[paste as usize] != mark {
                mark.clone_into(&mut client.marks[paste as usize]);
                let request = Request { job: Job::Keep(paste), ..request.clone() };
                client.enqueue(Errand {
                    program,
                    request,
                    text: pasted::text(mark).into(),
                    then: Callback::noop(),
                });
            }
        }
        client.enqueue(Errand { program, request, text, then });
    });
}

/// Whether a worker has been fetched, or is on its way.
pub fn has_started() -> bool {
    CLIENT.with_borrow(|client| client.has_started)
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
        if self.out.is_none()
            && let Some(Errand { program, request, text, then }) = self.waiting.pop_front()
        {
            let bytes = postcard::to_allocvec(&request).expect_throw("requests serialise");
            let is_a_sample = request.job == Job::Keep(Paste::Sample) && text.is_string();
            ask_worker(program.name(), bytes, text, is_a_sample, Closure::once_into_js(receive));
            self.out = Some(then);
        }
    }
}

/// With no reply, every errand fails, and the next one starts a new worker.
fn receive(bytes: Option<Vec<u8>>) {
    let Some(reply) = bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()) else {
        let Client { waiting, out, .. } = CLIENT.take();
        let errands = out.into_iter().chain(waiting.into_iter().map(|errand| errand.then));
        return errands.for_each(|then| then.emit(Reply::Failed(UNAVAILABLE.to_owned())));
    };
    let then = CLIENT.with_borrow_mut(|client| {
        let then = client.out.take();
        client.send_next();
        then
    });
    then.unwrap_or_default().emit(reply);
}
