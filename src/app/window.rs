//! Opens the window, or says why it cannot.

use std::{
    cell::RefCell,
    panic,
    path::PathBuf,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
};

use macroquad::{
    Window,
    input::{is_quit_requested, prevent_quit},
    window::Conf,
    window::next_frame,
};

use super::{
    App, Gui, Home,
    quitting::{Quit, Quitting},
};
use crate::{diagnostic::Diagnostic, game::Game, script::watchdog};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

fn cannot_open(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot open a window: {reason}"))
        .help("`siltworks run SCENE --ticks 600 --png picture.png` runs a scene with no window")
}

/// Returns when the window is closed. If the game panics, the world is saved first.
pub fn play(game: Game, home: PathBuf, scene: Option<&str>) -> Result<(), Diagnostic> {
    let home = Home(home);
    // So that a new player has somewhere to put a mod.
    home.folder("mods");
    watchdog::enable();
    let app = Rc::new(RefCell::new(App::new(game, home, scene)?));
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(cannot_open("there is no display (DISPLAY is not set)"));
    }
    let conf = Conf {
        window_title: "Siltworks".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(icon()),
        ..Conf::default()
    };

    // miniquad panics if the display or OpenGL is not to be had. That is no fault of the game's.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let playing = app.clone();
    let frames = async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        let mut gui = Gui::new();
        prevent_quit();
        while !matches!(playing.borrow().quitting, Quitting::Yes) {
            if is_quit_requested() {
                playing.borrow_mut().quit(Quit::Autosaving);
                if matches!(playing.borrow().quitting, Quitting::Yes) {
                    break;
                }
            }
            playing.borrow_mut().frame(&mut gui);
            next_frame().await;
        }
    };
    let ended = panic::catch_unwind(panic::AssertUnwindSafe(|| Window::from_config(conf, frames)));
    let closed = if IS_OPEN.load(Ordering::Relaxed) { app.borrow_mut().close() } else { Ok(()) };
    ended.map_or_else(
        |payload| {
            if IS_OPEN.load(Ordering::Relaxed) {
                panic::resume_unwind(payload);
            }
            let reason =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            Err(cannot_open(&format!(
                "the display or OpenGL is not available ({})",
                reason.unwrap_or("no reason was given")
            )))
        },
        |()| closed,
    )
}

/// A heap of sand under a falling stream.
fn icon() -> macroquad::miniquad::conf::Icon {
    fn at_size<const BYTES: usize>() -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        std::array::from_fn(|byte| {
            let (x, y) = ((byte / 4 % side * 16 / side) as i32, (byte / 4 / side * 16 / side) as i32);
            let from_middle = (2 * x - 15).abs() / 2;
            let is_sand = y > 7 + from_middle || from_middle == 0 && (x + y) % 2 == 0;
            (if is_sand { super::theme::ACCENT } else { super::theme::PANEL }).to_array()[byte % 4]
        })
    }
    macroquad::miniquad::conf::Icon { small: at_size(), medium: at_size(), big: at_size() }
}
