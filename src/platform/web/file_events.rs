//! Hearing from the page that files have changed, in this tab or in another.

use std::{
    cell::RefCell,
    path::PathBuf,
    rc::{Rc, Weak},
    sync::mpsc::Sender,
};

thread_local! {
    static LISTENERS: RefCell<Vec<Weak<Sender<()>>>> = const { RefCell::new(Vec::new()) };
}

/// A request to be told of changes, which lasts until it is dropped.
pub struct Subscription {
    _sender: Rc<Sender<()>>,
}

/// Sends to `sender` whenever any file changes.
pub fn subscribe(_roots: &[PathBuf], sender: Sender<()>) -> Option<Subscription> {
    let sender = Rc::new(sender);
    LISTENERS.with_borrow_mut(|listeners| listeners.push(Rc::downgrade(&sender)));
    Some(Subscription { _sender: sender })
}

/// The page calls this after each change.
#[unsafe(no_mangle)]
extern "C" fn files_changed() {
    LISTENERS.with_borrow_mut(|listeners| listeners.retain(|it| it.upgrade().is_some_and(|it| it.send(()).is_ok())));
}
