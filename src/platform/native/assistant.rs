//! An [assistant](crate::platform::assistant) that is a thread.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::platform::assistant::Answerer;

pub struct Link {
    requests: Sender<Vec<u8>>,
    replies: Receiver<Vec<u8>>,
}

impl Link {
    pub fn start(make_answerer: fn() -> Answerer) -> Self {
        let (requests, arriving) = channel::<Vec<u8>>();
        let (leaving, replies) = channel();
        std::thread::spawn(move || {
            let mut answer = make_answerer();
            for request in arriving {
                _ = leaving.send(answer(&request));
            }
        });
        Self { requests, replies }
    }

    pub fn send(&self, request: Vec<u8>) {
        _ = self.requests.send(request);
    }

    pub fn receive(&self) -> Option<Vec<u8>> {
        self.replies.try_recv().ok()
    }
}
