//! The functions that the page supplies, in `web/site/host.js`.
//!
//! Bytes go to the page as a [`Span`]. A function that has bytes to give returns their number, or −1 for none, and the
//! page keeps them until [`received`] asks.

use std::{marker::PhantomData, path::Path};

/// Bytes that are lent to the page for one call. It reads the two fields from memory.
#[repr(C)]
pub struct Span<'a> {
    start: *const u8,
    length: usize,
    lent: PhantomData<&'a [u8]>,
}

impl<'a> Span<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len(), lent: PhantomData }
    }

    pub fn of_path(path: &'a Path) -> Self {
        Self::of(path.as_os_str().as_encoded_bytes())
    }
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the bytes that the page keeps to `buffer`, which must have room for them.
    fn take_bytes(buffer: *mut u8);

    pub safe fn milliseconds_since_start() -> f64;
    pub safe fn milliseconds_since_1970() -> f64;
    pub safe fn print(line: &Span, is_aside: bool);
    /// Gives the command line, with a zero byte between arguments.
    pub safe fn command_line() -> i32;
    pub safe fn session_id() -> u32;
    pub safe fn resumes() -> bool;
    pub safe fn hand_over(path: &Span);
    pub safe fn show_files();
    /// Opens the sound device, which then calls `speaker_fill`. It is false if there is none.
    pub safe fn speaker_start() -> bool;

    /// Gives the paths of all files that start with `prefix`, with a zero byte between them.
    pub safe fn store_list(prefix: &Span) -> i32;
    pub safe fn store_read(path: &Span) -> i32;
    /// When a file was written, in milliseconds since 1970, or −1 if there is none.
    pub safe fn store_modified(path: &Span) -> f64;
    pub safe fn store_write(path: &Span, bytes: &Span);
    pub safe fn store_remove(path: &Span);
    pub safe fn store_lock(path: &Span);
    pub safe fn store_unlock(path: &Span);
    pub safe fn store_is_locked(path: &Span) -> bool;

    /// Starts a worker that calls `assistant_answer` with the number `maker`, and returns the worker's number.
    pub safe fn assistant_start(maker: usize) -> u32;
    pub safe fn assistant_send(assistant: u32, request: &Span);
    pub safe fn assistant_receive(assistant: u32) -> i32;
    pub safe fn assistant_stop(assistant: u32);
    pub safe fn assistant_reply(reply: &Span);
}

/// Takes the bytes that the last call has given, whose number it returned as `length`.
pub fn received(length: i32) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(length).ok()?];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { take_bytes(bytes.as_mut_ptr()) };
    Some(bytes)
}

/// The same, for texts with a zero byte between them.
pub fn received_texts(length: i32) -> Vec<String> {
    String::from_utf8_lossy(&received(length).unwrap_or_default()).split_terminator('\0').map(String::from).collect()
}
