//! Hearing from the operating system that files have changed.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Sender,
};

use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// A request to be told of changes, which lasts until it is dropped.
pub struct Subscription {
    _watcher: RecommendedWatcher,
}

/// Sends to `sender` whenever anything in or above `roots` changes. The roots must be absolute, and need not exist.
/// Returns `None` where the system has no watches to spare.
pub fn subscribe(roots: &[PathBuf], sender: Sender<()>) -> Option<Subscription> {
    // Some systems report the real path of what was watched through a link.
    let mut spellings = roots.to_vec();
    spellings.extend(roots.iter().filter_map(|root| root.canonicalize().ok()));
    let on_event = move |event: notify::Result<Event>| {
        // After an error, or an event that names no path, anything may have changed.
        let paths = event.map(|event| event.paths).unwrap_or_default();
        if paths.is_empty() || paths.iter().any(|path| is_related(path, &spellings)) {
            _ = sender.send(());
        }
    };
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(on_event, config).ok()?;

    // The nearest folder above a root tells when the root is made, or deleted and made again.
    for root in roots {
        if let Some(parent) = root.ancestors().skip(1).find(|folder| folder.is_dir()) {
            _ = watcher.watch(parent, RecursiveMode::NonRecursive);
        }
    }
    for root in roots {
        _ = watcher.watch(root, RecursiveMode::Recursive);
    }
    Some(Subscription { _watcher: watcher })
}

fn is_related(path: &Path, roots: &[PathBuf]) -> bool {
    roots.iter().any(|root| path.starts_with(root) || root.starts_with(path))
}
