//! Opens the window and runs its frames, or says why it cannot.

use std::{
    any::Any,
    cell::RefCell,
    env,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
};

use macroquad::{
    Window,
    input::{is_quit_requested, prevent_quit},
    miniquad::conf::{Icon, Platform, WebGLVersion},
    window::{Conf, next_frame},
};

use super::{
    App,
    desktop::{Desktop, WINDOW_CLASS},
    gui::Gui,
    home::{self, Home},
    quitting::Quit,
    theme,
};
use crate::{diagnostic::Diagnostic, game::Game, platform::IS_WEB, script::watchdog};

/// Whether the window has opened. miniquad panics if the display or OpenGL is not to be had, so a panic before this is
/// set is no fault of the game's.
static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// The window's first width and height, in points.
const WINDOW_SIZE: [i32; 2] = [1280, 720];

/// The window's icon is drawn on a grid of this many cells a side, whatever its size in pixels.
const ICON_CELLS: usize = 16;

/// Plays the game in a window, and returns when that is closed. If the game panics, the world is saved first.
pub fn play(game: Game, home: PathBuf, scene: Option<&str>) -> Result<(), Diagnostic> {
    let home = Home(home);
    // The folder is made now, so that a new player has somewhere to put a mod.
    home.folder(home::MODS);
    watchdog::enable();
    let app = Rc::new(RefCell::new(App::new(game, home, scene)?));
    check_display()?;

    silence_panics_until_open();
    let frames = run_frames(app.clone());
    let ended = panic::catch_unwind(AssertUnwindSafe(|| Window::from_config(configuration(), frames)));
    // In a browser, the page runs the frames after this has returned.
    if IS_WEB || !HAS_OPENED.load(Ordering::Relaxed) {
        return ended.map_err(|payload| {
            cannot_open(&format!("the display or OpenGL is not available ({})", panic_message(&*payload)))
        });
    }

    let closed = app.borrow_mut().close();
    if let Err(payload) = ended {
        panic::resume_unwind(payload);
    }
    closed
}

/// Runs frames until the player quits.
async fn run_frames(app: Rc<RefCell<App>>) {
    HAS_OPENED.store(true, Ordering::Relaxed);
    let mut gui = Gui::new();
    let mut desktop = Desktop::new();
    desktop.enlarge_window(WINDOW_SIZE);
    // The window's close button only asks, so that the game can stay open if the world cannot be saved.
    prevent_quit();
    while !app.borrow().has_quit() {
        if is_quit_requested() {
            app.borrow_mut().quit(Quit::Autosaving);
            if app.borrow().has_quit() {
                break;
            }
        }
        app.borrow_mut().frame(&mut gui, &mut desktop);
        next_frame().await;
    }
}

fn configuration() -> Conf {
    Conf {
        window_title: "Siltworks".into(),
        window_width: WINDOW_SIZE[0],
        window_height: WINDOW_SIZE[1],
        high_dpi: true,
        platform: Platform { linux_wm_class: WINDOW_CLASS, webgl_version: WebGLVersion::WebGL2, ..Platform::default() },
        icon: Some(Icon { small: icon_bytes(), medium: icon_bytes(), big: icon_bytes() }),
        ..Conf::default()
    }
}

/// Fails where the window needs X11 and no display is named.
fn check_display() -> Result<(), Diagnostic> {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(cannot_open("there is no display (DISPLAY is not set)"));
    }
    Ok(())
}

/// Keeps a panic from being printed while the window is opening. [`play`] makes an ordinary error of it.
fn silence_panics_until_open() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    if let Some(message) = payload.downcast_ref::<String>() {
        message
    } else if let Some(message) = payload.downcast_ref::<&str>() {
        message
    } else {
        "no reason was given"
    }
}

fn cannot_open(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot open a window: {reason}"))
        .help("`siltworks run SCENE --ticks 600 --png picture.png` runs a scene with no window")
}

/// The window's icon as a square of RGBA pixels, of whatever size fills `BYTES`.
fn icon_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    let (pixels, _) = bytes.as_chunks_mut::<4>();
    let side = pixels.len().isqrt();
    for (index, pixel) in pixels.iter_mut().enumerate() {
        let x = index % side * ICON_CELLS / side;
        let y = index / side * ICON_CELLS / side;
        let color = if is_sand_in_icon(x, y) { theme::ACCENT } else { theme::PANEL };
        *pixel = color.to_array();
    }
    bytes
}

/// The icon shows a heap of sand in its lower half, under a stream that falls down the middle two columns.
fn is_sand_in_icon(x: usize, y: usize) -> bool {
    let from_middle = (2 * x).abs_diff(ICON_CELLS - 1) / 2;
    let is_heap = y >= ICON_CELLS / 2 + from_middle;
    let is_stream = from_middle == 0 && (x + y).is_multiple_of(2);
    is_heap || is_stream
}
