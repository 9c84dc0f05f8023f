//! Does to the window what other programs on a desktop would.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use x11rb::{
    CURRENT_TIME,
    connection::Connection,
    protocol::{
        Event,
        damage::{ConnectionExt as _, ReportLevel},
        xproto::*,
    },
    wrapper::ConnectionExt as _,
};

/// The top left corner of the screen, which has to be 24 bits deep.
pub fn screenshot(display: &str, width: u16, height: u16) -> RgbImage {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let root = connection.setup().roots[screen].root;
    let image = connection.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, width, height, u32::MAX).unwrap();
    let bytes = image.reply().unwrap().data;
    let (pixels, _) = bytes.as_chunks();
    RgbImage::from_fn(width.into(), height.into(), |x, y| {
        let [blue, green, red, _] = pixels[y as usize * usize::from(width) + x as usize];
        Rgb([red, green, blue])
    })
}

/// Waits until the screen has been drawn on so many times. The server tells of each time as *damage*.
pub fn wait_for_frames(display: &str, frames: u32, patience: Duration) {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let (root, damage) = (connection.setup().roots[screen].root, connection.generate_id().unwrap());
    connection.damage_query_version(1, 1).unwrap().reply().unwrap();
    connection.damage_create(damage, root, ReportLevel::NON_EMPTY).unwrap();
    let start = Instant::now();
    // The first event comes at once, for what is on the screen already.
    for _ in 0..=frames {
        connection.flush().unwrap();
        while !matches!(connection.poll_for_event().unwrap(), Some(Event::DamageNotify(_))) {
            assert!(start.elapsed() < patience, "the game has stopped drawing");
            std::thread::sleep(Duration::from_millis(2));
        }
        connection.damage_subtract(damage, x11rb::NONE, x11rb::NONE).unwrap();
    }
}

/// Sets what `xrdb` would.
pub fn set_resources(display: &str, resources: &str) {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let (root, name) = (connection.setup().roots[screen].root, AtomEnum::RESOURCE_MANAGER);
    connection.change_property8(PropMode::REPLACE, root, name, AtomEnum::STRING, resources.as_bytes()).unwrap();
    connection.sync().unwrap();
}

pub fn focus(display: &str, has_focus: bool) {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let root = connection.setup().roots[screen].root;
    let game = connection.translate_coordinates(root, root, 700, 400).unwrap().reply().unwrap().child;
    connection.set_input_focus(InputFocus::NONE, if has_focus { game } else { x11rb::NONE }, CURRENT_TIME).unwrap();
    connection.sync().unwrap();
}

/// Drops a file, as a file manager does by the XDND protocol. Returns once the game has said that it has taken the drop.
pub fn drop_path(display: &str, path: &Path) {
    let (connection, screen) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let root = connection.setup().roots[screen].root;
    let target = connection.translate_coordinates(root, root, 700, 400).unwrap().reply().unwrap().child;
    let proxy = connection.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).unwrap();
    let proxy = proxy.reply().unwrap().value32().and_then(|mut windows| windows.next()).unwrap_or(target);

    let source = connection.generate_id().unwrap();
    connection.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    connection.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let send = |kind: &str, data: [u32; 5]| {
        connection
            .send_event(false, proxy, EventMask::NO_EVENT, ClientMessageEvent::new(32, target, atom(kind), data))
            .unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 700 << 16 | 400, CURRENT_TIME, atom("XdndActionCopy")]);
    loop {
        connection.flush().unwrap();
        match connection.wait_for_event().unwrap() {
            Event::ClientMessage(message) if message.type_ == atom("XdndStatus") => {
                send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            Event::SelectionRequest(SelectionRequestEvent { requestor, selection, target, property, time, .. }) => {
                let encoded = utf8_percent_encode(path.to_str().unwrap(), NON_ALPHANUMERIC).to_string();
                let list = format!("file://{}\r\n", encoded.replace("%2F", "/"));
                connection.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let answer =
                    SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
                connection.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
            }
            _ => {}
        }
    }
}
