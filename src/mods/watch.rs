//! Notices when mods change on disk, and reads them, off the main thread.
//!
//! Editors save in too many ways for an event to say what happened, so any event means "read it all
//! again and compare". A slow poll catches what raises no event, as on a network drive.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, Weak,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use super::library::{Library, Location};
use crate::platform::{clock::Instant, file_events::subscribe, threads};

/// A save is taken to be over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(20);
/// A folder that never falls quiet is read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_secs(1);

type Mailbox = Mutex<Option<Library>>;

/// Its thread ends soon after it is dropped.
pub struct Watcher(Arc<Mailbox>);

impl Watcher {
    /// `known` is the fingerprint of the library that is loaded.
    pub fn start(locations: Vec<Location>, known: u64) -> Self {
        let mailbox = Arc::default();
        let weak = Arc::downgrade(&mailbox);
        threads::spawn(move || watch(&locations, known, &weak));
        Self(mailbox)
    }

    /// The latest version of the mods, if they have changed since the last call.
    pub fn take_change(&self) -> Option<Library> {
        self.0.lock().ok()?.take()
    }
}

fn watch(locations: &[Location], mut known: u64, mailbox: &Weak<Mailbox>) {
    let roots: Vec<PathBuf> =
        locations.iter().filter_map(|location| std::path::absolute(location.path()).ok()).collect();
    let (sender, events) = mpsc::channel();
    // Where the system has no watches to spare there is no subscription, and the poll does the work.
    let mut _subscription = subscribe(&roots, sender.clone());
    let mut scan = || {
        let library = Library::scan(locations);
        let changed = std::mem::replace(&mut known, library.fingerprint()) != known;
        if changed && let Some(Ok(mut slot)) = mailbox.upgrade().as_deref().map(Mutex::lock) {
            *slot = Some(library);
        }
        changed
    };
    scan();
    while mailbox.strong_count() > 0 {
        let had_event = wait_for_quiet(&events);
        if scan() || had_event {
            // Folders and links may have come or gone. What changed while subscribing raised no event.
            _subscription = subscribe(&roots, sender.clone());
            if events.try_iter().count() > 0 {
                _ = sender.send(());
            } else {
                scan();
            }
        }
    }
}

/// Returns whether there was an event, rather than the poll coming due.
fn wait_for_quiet(events: &Receiver<()>) -> bool {
    let had_event = events.recv_timeout(POLL).is_ok();
    let start = Instant::now();
    while had_event && start.elapsed() < LONGEST_WAIT && events.recv_timeout(QUIET).is_ok() {}
    had_event
}
