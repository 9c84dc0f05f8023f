//! An *assistant* answers requests that take too long for a frame, such as to run a second game. It is a thread, or in a
//! browser a worker. That shares no memory with the page, so requests and replies travel as bytes.

use std::marker::PhantomData;

use serde::{Serialize, de::DeserializeOwned};

use super::host;

/// What an assistant does. One value of it is made where the assistant runs, and lasts as long.
pub trait Service: Default + 'static {
    type Request: Serialize + DeserializeOwned;
    type Reply: Serialize + DeserializeOwned;

    fn answer(&mut self, request: Self::Request) -> Self::Reply;
}

/// A service that takes and gives bytes.
pub(super) type Answerer = Box<dyn FnMut(&[u8]) -> Vec<u8>>;

/// A running assistant. It ends soon after this is dropped.
pub struct Assistant<S> {
    link: host::assistant::Link,
    service: PhantomData<S>,
}

impl<S: Service> Assistant<S> {
    pub fn start() -> Self {
        Self { link: host::assistant::Link::start(answerer::<S>), service: PhantomData }
    }

    /// Sends a request. They are answered in order.
    pub fn ask(&self, request: &S::Request) {
        self.link.send(to_bytes(request));
    }

    /// Takes the next reply, if it has come.
    pub fn take_reply(&self) -> Option<S::Reply> {
        Some(from_bytes(&self.link.receive()?))
    }
}

fn answerer<S: Service>() -> Answerer {
    let mut service = S::default();
    Box::new(move |request| to_bytes(&service.answer(from_bytes(request))))
}

fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are the same program")
}
