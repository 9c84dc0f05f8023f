//! Notices when mods change on disk, and reads them, off the main thread.
//!
//! Editors save in too many ways for an event to say what happened, so any event means "read it all again and
//! compare". A slow poll catches what raises no event, as on a network drive.

use std::{
    path::{self, PathBuf},
    sync::{
        Arc, Mutex, Weak,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use super::library::{Library, Location};
use crate::platform::{
    IS_WEB,
    clock::Instant,
    file_events::{Subscription, subscribe},
    threads,
};

/// A save is taken to be over when nothing has happened for this long.
const QUIET_PERIOD: Duration = Duration::from_millis(20);
/// A folder that never falls quiet is read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// The mods are read this often when there are no events.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Where the watching thread leaves a library that has changed. A newer one replaces one that has not been taken.
type Mailbox = Mutex<Option<Library>>;

/// Watches mods until it is dropped.
pub struct Watcher {
    mailbox: Arc<Mailbox>,
    /// A browser has no thread to spare, so there it scans when it is asked, if there has been an event.
    unthreaded: Option<(Scanner, Receiver<()>, Option<Subscription>)>,
}

impl Watcher {
    /// Starts to watch `locations`. `fingerprint` is that of the library which is loaded.
    pub fn start(locations: Vec<Location>, fingerprint: u64) -> Self {
        let mailbox = Arc::default();
        let scanner = Scanner { locations, fingerprint, mailbox: Arc::downgrade(&mailbox) };
        if IS_WEB {
            let (sender, events) = mpsc::channel();
            return Self { mailbox, unthreaded: Some((scanner, events, subscribe(&[], sender))) };
        }
        threads::spawn(move || scanner.watch());
        Self { mailbox, unthreaded: None }
    }

    /// The latest version of the mods, if they have changed since the last call.
    pub fn take_change(&mut self) -> Option<Library> {
        if let Some((scanner, events, _)) = &mut self.unthreaded
            && events.try_iter().count() > 0
        {
            scanner.scan();
        }
        self.mailbox.lock().ok()?.take()
    }
}

/// The state of the watching thread.
struct Scanner {
    locations: Vec<Location>,
    /// The fingerprint of the latest library that it knows of.
    fingerprint: u64,
    /// The [`Watcher`] holds the only lasting strong reference, so this also tells when to stop.
    mailbox: Weak<Mailbox>,
}

impl Scanner {
    /// Scans after each burst of events and at each poll, until the [`Watcher`] is dropped.
    fn watch(mut self) {
        let roots: Vec<PathBuf> =
            self.locations.iter().filter_map(|location| path::absolute(location.path()).ok()).collect();
        let (sender, events) = mpsc::channel();
        // Where the system has no watches to spare there is no subscription, and the poll does the work.
        let mut _subscription = subscribe(&roots, sender.clone());
        self.scan();

        while self.mailbox.strong_count() > 0 {
            let had_event = events.recv_timeout(POLL_INTERVAL).is_ok();
            if had_event {
                wait_for_quiet(&events);
            }
            let fingerprint_before = self.fingerprint;
            self.scan();
            if !had_event && self.fingerprint == fingerprint_before {
                continue;
            }

            // Folders and links may have come or gone, so the watches are set again.
            _subscription = subscribe(&roots, sender.clone());
            // What changed while subscribing raised no event, so one more scan is due. If more events have come, the
            // save may not be over, and one is put back so that the next round waits for quiet before it scans.
            let new_events = events.try_iter().count();
            if new_events > 0 {
                _ = sender.send(());
            } else {
                self.scan();
            }
        }
    }

    /// Reads all the mods, and leaves them in the mailbox if they have changed.
    fn scan(&mut self) {
        let library = Library::scan(&self.locations);
        let fingerprint = library.fingerprint();
        if fingerprint == self.fingerprint {
            return;
        }
        self.fingerprint = fingerprint;
        if let Some(mailbox) = self.mailbox.upgrade()
            && let Ok(mut slot) = mailbox.lock()
        {
            *slot = Some(library);
        }
    }
}

/// Discards events until there has been none for [`QUIET_PERIOD`], or until [`LONGEST_WAIT`] has passed.
fn wait_for_quiet(events: &Receiver<()>) {
    let start = Instant::now();
    while start.elapsed() < LONGEST_WAIT {
        if events.recv_timeout(QUIET_PERIOD).is_err() {
            return;
        }
    }
}
