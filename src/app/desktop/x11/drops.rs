//! Takes drops on X11, by the [XDND protocol](https://freedesktop.org/wiki/Specifications/XDND/).
//!
//! miniquad takes only plain text, which not every file manager offers, and passes over folders. So a hidden window of
//! our own is named as the *proxy* of the game's, and the program that a drag starts in, its *source*, talks to that.

use std::{error::Error, ffi::OsString, os::unix::ffi::OsStringExt, path::PathBuf};

use percent_encoding::percent_decode;
use x11rb::{
    COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, NONE,
    connection::Connection,
    protocol::{
        Event,
        xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass},
    },
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};

use crate::app::desktop::WINDOW_CLASS;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The version of the protocol.
const VERSION: u32 = 5;
/// The most of a property that is read, in words of four bytes.
const LONGEST_PROPERTY: u32 = 1 << 16;
/// A window manager puts the game's window no deeper than this under the root.
const DEEPEST_WINDOW: usize = 3;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        XdndProxy,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndActionCopy,
        UriList: b"text/uri-list",
    }
}

pub struct DropTarget {
    pub connection: RustConnection,
    /// Its width and height in pixels.
    pub screen_size: [u16; 2],
    atoms: Atoms,
    pub game_window: Window,
    proxy: Window,
    /// The source of the last drop, which waits to hear that it is over.
    source: Window,
}

impl DropTarget {
    /// Makes the proxy. If that fails, miniquad goes on taking the drops that it can.
    pub fn start() -> Outcome<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let screen = &connection.setup().roots[screen];
        let (root, screen_size) = (screen.root, [screen.width_in_pixels, screen.height_in_pixels]);
        let atoms = Atoms::new(&connection)?.reply()?;
        let proxy = connection.generate_id()?;
        let (depth, class) = (COPY_DEPTH_FROM_PARENT, WindowClass::INPUT_ONLY);
        connection.create_window(depth, proxy, root, 0, 0, 1, 1, 0, class, COPY_FROM_PARENT, &Default::default())?;

        let mut target = Self { connection, screen_size, atoms, game_window: NONE, proxy, source: NONE };
        target.game_window = target.find_game_window(root, DEEPEST_WINDOW).ok_or("the game has no window")?;
        let Self { connection, game_window, .. } = &target;
        connection.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        for window in [proxy, *game_window] {
            connection.change_property32(PropMode::REPLACE, window, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        connection.flush()?;
        Ok(target)
    }

    /// Finds the window of ours under `parent` that has no proxy. miniquad does not tell which it has made, but the
    /// window of any other running game has a proxy already.
    fn find_game_window(&self, parent: Window, depth: usize) -> Option<Window> {
        let class = self.property(parent, AtomEnum::WM_CLASS.into()).ok()?;
        if class.split(|&byte| byte == 0).any(|name| name == WINDOW_CLASS.as_bytes()) {
            return self.property(parent, self.atoms.XdndProxy).ok()?.is_empty().then_some(parent);
        }
        let deeper = depth.checked_sub(1)?;
        let children = self.connection.query_tree(parent).ok()?.reply().ok()?.children;
        children.into_iter().rev().find_map(|child| self.find_game_window(child, deeper))
    }

    fn property(&self, window: Window, name: Atom) -> Outcome<Vec<u8>> {
        Ok(self.connection.get_property(false, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY)?.reply()?.value)
    }

    /// Answers what sources have sent, and returns the paths that have been dropped.
    pub fn poll(&mut self) -> Outcome<Vec<PathBuf>> {
        let (atoms, mut paths) = (self.atoms, Vec::new());
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                    let [source, ..] = message.data.as_data32();
                    self.send(source, atoms.XdndStatus, [self.game_window, true.into(), 0, 0, atoms.XdndActionCopy])?;
                }
                Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                    let [source, _, time, ..] = message.data.as_data32();
                    self.source = source;
                    let selection = atoms.XdndSelection;
                    self.connection.convert_selection(self.proxy, selection, atoms.UriList, selection, time)?;
                }
                Event::SelectionNotify(answer) => {
                    let has_list = answer.property != NONE;
                    if has_list {
                        paths.extend(paths_in(&self.property(self.proxy, answer.property)?));
                    }
                    let ending = [self.game_window, has_list.into(), atoms.XdndActionCopy, 0, 0];
                    self.send(self.source, atoms.XdndFinished, ending)?;
                }
                _ => {}
            }
            self.connection.flush()?;
        }
        Ok(paths)
    }

    fn send(&self, source: Window, kind: Atom, data: [u32; 5]) -> Outcome<()> {
        self.connection.send_event(
            false,
            source,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, source, kind, data),
        )?;
        Ok(())
    }
}

/// The paths of the `file:` URIs in a list that has one on each line. A host's name may come before each path.
fn paths_in(list: &[u8]) -> impl Iterator<Item = PathBuf> {
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(|uri| {
        let host_and_path = uri.strip_prefix(b"file://")?;
        let path = &host_and_path[host_and_path.iter().position(|&byte| byte == b'/')?..];
        Some(OsString::from_vec(percent_decode(path).collect()).into())
    })
}
