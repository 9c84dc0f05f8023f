//! An [assistant](crate::platform::assistant) that is a worker, which runs a second copy of this program.

use std::cell::RefCell;

use super::page::{self, Span};
use crate::platform::assistant::Answerer;

thread_local! {
    /// In a worker, this is what it does.
    static ANSWERER: RefCell<Option<Answerer>> = const { RefCell::new(None) };
}

/// It has the page's number for the worker.
pub struct Link(u32);

impl Link {
    pub fn start(make_answerer: fn() -> Answerer) -> Self {
        // In WebAssembly a function pointer is an index into a table, and so means the same in every copy of a program.
        Self(page::assistant_start(make_answerer as usize))
    }

    pub fn send(&self, request: Vec<u8>) {
        page::assistant_send(self.0, &Span::of(&request));
    }

    pub fn receive(&self) -> Option<Vec<u8>> {
        page::received(page::assistant_receive(self.0))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        page::assistant_stop(self.0);
    }
}

/// A worker calls this for each request, whose bytes it keeps meanwhile.
#[unsafe(no_mangle)]
#[allow(improper_ctypes_definitions)]
extern "C" fn assistant_answer(make_answerer: fn() -> Answerer, request_length: i32) {
    let request = page::received(request_length).unwrap_or_default();
    let reply = ANSWERER.with_borrow_mut(|answerer| answerer.get_or_insert_with(make_answerer)(&request));
    page::assistant_reply(&Span::of(&reply));
}
