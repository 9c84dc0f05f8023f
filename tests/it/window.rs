//! The real window under Xvfb, driven by xdotool and judged on the screen's pixels.
//!
//! These are skipped where the tools are missing, unless `SILTWORKS_REQUIRE_WINDOW` is set.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

use crate::support::{folder_with, siltworks, write};

/// Left, top, right and bottom, in the window's pixels.
pub type Region = [u32; 4];
pub const CANVAS: Region = [272, 84, 1280, 690];

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Window {
    _game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
    /// Software GL is slow enough with one window.
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    pub fn open(files: &[(&str, &str)], arguments: &[&str]) -> Option<Self> {
        static TURN: Mutex<()> = Mutex::new(());
        let is_missing = |tool: &&str| Command::new(tool).arg("-version").output().is_err();
        if let Some(tool) = ["Xvfb", "xdotool", "import"].into_iter().find(is_missing) {
            assert!(std::env::var_os("SILTWORKS_REQUIRE_WINDOW").is_none(), "{tool} is not installed");
            eprintln!("skipped: {tool} is not installed");
            return None;
        }
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -screen 0 1280x720x24".split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Process(server.unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), folder_with(files));
        let game = siltworks(folder.path()).args(arguments).env("DISPLAY", &display).stderr(Stdio::null()).spawn();
        let window = Self { _game: Process(game.unwrap()), _server: server, display, folder, _turn };
        window.wait_for("the toolbar", |screen| count(screen, [0, 0, 120, 40], [232, 190, 110]) > 20);
        Some(window)
    }

    pub fn xdotool(&self, commands: &str) {
        assert!(
            Command::new("xdotool")
                .args(commands.split_whitespace())
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn drag(&self, button: u32, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.xdotool(&format!("mousemove {x} {y} mousedown {button} mousemove {to_x} {to_y} mouseup {button}"));
    }

    pub fn save(&self, name: &str, text: &str) {
        write(&self.folder.path().join(name), text);
    }

    pub fn screen(&self) -> RgbImage {
        let shot = Command::new("import")
            .args("-silent -window root -depth 8 rgb:-".split(' '))
            .env("DISPLAY", &self.display)
            .output();
        RgbImage::from_raw(1280, 720, shot.unwrap().stdout).unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, is_there: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let start = Instant::now();
        loop {
            let screen = self.screen();
            if is_there(&screen) {
                return screen;
            }
            if start.elapsed() > Duration::from_secs(60) {
                let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("screen.png");
                screen.save(&path).unwrap();
                panic!("never saw {what}: the screen is in {}", path.display());
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

pub fn count_where(screen: &RgbImage, [left, top, right, bottom]: Region, test: impl Fn([u8; 3]) -> bool) -> usize {
    (top..bottom).flat_map(|y| (left..right).map(move |x| screen[(x, y)].0)).filter(|&pixel| test(pixel)).count()
}

pub fn count(screen: &RgbImage, region: Region, color: [u8; 3]) -> usize {
    count_where(screen, region, |pixel| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 24))
}

pub fn differences(a: &RgbImage, b: &RgbImage) -> usize {
    let [left, top, right, bottom] = CANVAS;
    (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))).filter(|&at| a[at] != b[at]).count()
}

const ERROR: [u8; 3] = [244, 104, 96];
const MAGENTA: [u8; 3] = [255, 0, 255];
const GREEN: [u8; 3] = [0, 255, 0];
const CYAN: [u8; 3] = [0, 255, 255];
const FLOOR: Region = [272, 620, 1280, 690];

fn sand(kind: &str, color: &str) -> String {
    format!(r##"(patch: {{"base:sand": (kind: {kind}, color: "#{color}")}})"##)
}

#[test]
fn painted_cells_follow_edits_to_ron_and_lua_and_outlive_a_broken_file() {
    let files = [("empty.lua", ""), ("mods/t/sand.ron", &sand("Solid", "f0f"))];
    let Some(window) = Window::open(&files, &["empty.lua"]) else { return };

    // One jump of the pointer must leave an unbroken stroke.
    window.drag(1, [400, 500], [1100, 500]);
    window.xdotool("mousemove 700 10");
    let screen = window.wait_for("a stroke", |screen| count(screen, [400, 500, 1100, 501], MAGENTA) == 700);
    let painted = count(&screen, CANVAS, MAGENTA);

    window.save("mods/t/sand.ron", &sand("Solid", "0f0"));
    window.wait_for("the new colour", |screen| count(screen, CANVAS, GREEN).abs_diff(painted) < painted / 20);

    window.save("mods/t/sand.ron", &sand("Powdr", "f0f"));
    window.wait_for("an error over the old colour", |screen| {
        count(screen, CANVAS, ERROR) > 500 && count(screen, CANVAS, GREEN) > painted * 9 / 10
    });

    window.save("mods/t/sand.ron", &sand("Powder", "0f0"));
    window.wait_for("it mended and fallen", |screen| {
        count(screen, CANVAS, ERROR) == 0 && count(screen, FLOOR, GREEN) > painted * 8 / 10
    });

    for (code, color) in [("0ff", CYAN), ("f0f", MAGENTA)] {
        window.save(
            "mods/t/init.lua",
            &format!("silt.on('sand', {{ on_tick = function(cell) cell.tint(0, 0, '#{code}') end }})"),
        );
        window.wait_for("the hook's tint", |screen| count(screen, FLOOR, color) > painted * 8 / 10);
    }

    window.xdotool("mousemove 700 300 click --repeat 12 --delay 5 4");
    window.drag(3, [275, 640], [1275, 640]);
    window.wait_for("it erased", |screen| count(screen, CANVAS, MAGENTA) == 0);
}

#[test]
fn the_opening_scene_moves_until_it_is_paused_and_steps_by_key() {
    let Some(window) = Window::open(&[], &[]) else { return };
    window.xdotool("mousemove 700 10");
    let first = window.screen();
    window.wait_for("motion", |screen| differences(screen, &first) > 2000);
    window.xdotool("key space");
    let still = window.wait_for("a pause", |screen| {
        std::thread::sleep(Duration::from_millis(700));
        differences(screen, &window.screen()) == 0
    });
    window.xdotool("key n");
    window.wait_for("one step", |screen| differences(screen, &still) > 0);
}

fn is_watery([red, green, blue]: [u8; 3]) -> bool {
    blue > 140 && blue > red.saturating_add(70) && green > red
}

fn is_fiery([red, green, blue]: [u8; 3]) -> bool {
    red > 245 && green > 90 && blue < 130
}

/// The part of the canvas that the zone's panel does not cover.
const STAGE: Region = [272, 84, 990, 640];

#[test]
fn a_zone_is_dragged_out_stirred_and_removed() {
    let Some(window) = Window::open(
        &[("pool.lua", "world.new { width = 160, height = 90 } world.fill(0, 70, 160, 20, 'water')")],
        &["pool.lua"],
    ) else {
        return;
    };
    let sky = [300, 150, 980, 500];
    window.xdotool("mousemove 600 300 key z");
    window.drag(1, [280, 130], [1275, 685]);
    window.xdotool("key g mousemove 600 640 mousedown 1 sleep 0.3 mousemove 620 200 sleep 0.3 mouseup 1");
    window.wait_for("a splash", |screen| count_where(screen, sky, is_watery) > 300);
    window.xdotool("key z click 3");
    window.wait_for("a still pool", |screen| {
        std::thread::sleep(Duration::from_millis(500));
        differences(screen, &window.screen()) == 0 && count_where(screen, FLOOR, is_watery) > 40_000
    });
}

#[test]
fn the_tank_is_entered_circled_and_left_while_mods_reload() {
    let Some(window) = Window::open(&[], &["tank"]) else { return };
    let bottom_corner = [290, 640, 330, 655];
    window.xdotool("mousemove 700 200 key Tab");
    let has_tank = |screen: &RgbImage| {
        count_where(screen, STAGE, is_watery) > 15_000 && count(screen, STAGE, [150, 170, 205]) > 500
    };
    window.wait_for("water in a wireframe", |screen| {
        has_tank(screen) && count_where(screen, bottom_corner, is_watery) == 0
    });
    window.save("mods/t.ron", r##"(patch: {"base:water": (color: "#0f0")})"##);
    let is_green = |[red, green, blue]: [u8; 3]| green > 120 && red < 90 && blue < 90;
    window.wait_for("green water", |screen| count_where(screen, STAGE, is_green) > 15_000);
    window.xdotool("key space sleep 0.5");
    let before = window.screen();
    window.xdotool("mousedown 3 sleep 0.4 mousemove 820 260 sleep 0.4 mouseup 3");
    window.wait_for("another side", |screen| differences(screen, &before) > 50_000);
    window.xdotool("key Tab");
    window.wait_for("the flat view", |screen| count_where(screen, [290, 620, 330, 635], is_green) > 400);
}

#[test]
fn the_birthday_room_is_walked_into_and_its_candles_are_blown_out_and_lit_again() {
    let Some(window) = Window::open(&[], &["birthday"]) else { return };
    window.xdotool("mousemove 700 200 key Tab");
    let screen = window.wait_for("a room with candles", |screen| {
        count(screen, STAGE, [150, 170, 205]) > 500 && count_where(screen, STAGE, is_fiery) > 20
    });
    let flames: Vec<_> =
        screen.enumerate_pixels().filter(|&(x, y, pixel)| x > 500 && x < 990 && y > 84 && is_fiery(pixel.0)).collect();
    let [x, y] =
        flames.iter().fold([0, 0], |[x, y], flame| [x + flame.0, y + flame.1]).map(|sum| sum / flames.len() as u32);
    let sweep = |y: u32| {
        [x - 30, x - 10, x + 10, x + 30].map(|x| format!("mousemove {x} {y} mousedown 1 sleep 0.7 ")).concat()
            + "mouseup 1"
    };
    window.wait_for("the candles out", |screen| {
        let is_dark = count_where(screen, STAGE, is_fiery) == 0;
        window.xdotool(&if is_dark { "sleep 0".into() } else { sweep(y) });
        is_dark
    });
    window.xdotool(&format!("key bracketleft bracketleft h {}", sweep(y + 8)));
    window.wait_for("them lit", |screen| count_where(screen, STAGE, is_fiery) > 10);
    window.xdotool("key w");
    // From inside, the walls fill the view.
    window.wait_for("the inside", |screen| {
        count_where(screen, STAGE, |pixel| pixel.iter().all(|&channel| channel < 30)) < 2_000
    });
}
