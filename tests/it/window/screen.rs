//! Runs the game under Xvfb, drives it with xdotool, and reads the screen.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

use super::x11;
use crate::support::{folder_with, siltworks, write};

/// Left, top, right and bottom, in the window's pixels.
pub type Region = [u32; 4];
pub const CANVAS: Region = [272, 84, 1280, 690];

/// One frame is under way when an input comes, the next reads it, and egui takes two more to measure and show a dialog.
const FRAMES_TO_ANSWER: u32 = 4;
/// How long a test waits for anything before it fails.
pub const PATIENCE: Duration = Duration::from_secs(60);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Window {
    game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
}

/// How the X server, and the game's surroundings, are set up.
pub struct Desktop {
    /// The screen is larger than the window, whose corner is at its own.
    pub size: &'static str,
    pub layout: &'static str,
    pub resources: &'static str,
    pub variables: &'static [(&'static str, &'static str)],
}

impl Default for Desktop {
    fn default() -> Self {
        Self { size: "1600x800", layout: "us", resources: "", variables: &[] }
    }
}

impl Desktop {
    fn set_up(&self, display: &str) {
        if self.layout != "us" {
            // The server takes the layout of whichever keyboard was last used, so xdotool's must have been.
            assert!(Command::new("xdotool").args(["key", "shift"]).env("DISPLAY", display).status().unwrap().success());
            assert!(Command::new("setxkbmap").arg(self.layout).env("DISPLAY", display).status().unwrap().success());
        }
        x11::set_resources(display, self.resources);
    }
}

fn launch(folder: &Path, display: &str, arguments: &[&str], variables: &[(&str, &str)]) -> Process {
    let mut command = siltworks(folder);
    command.envs(variables.iter().copied());
    // No test is heard on a real speaker. It has the devices that its own `alsa.conf` gives, if any.
    command.env("ALSA_CONFIG_PATH", folder.join("alsa.conf")).env("PULSE_SERVER", folder.join("no-server"));
    let errors = std::fs::File::create(folder.join("errors.txt")).unwrap();
    Process(command.args(arguments).env("DISPLAY", display).stderr(errors).spawn().unwrap())
}

fn has_toolbar(screen: &RgbImage) -> bool {
    count(screen, [0, 0, 200, 60], [232, 190, 110]) > 20
}

impl Window {
    pub fn open(files: &[(&str, &str)], arguments: &[&str]) -> Option<Self> {
        Self::open_on(Desktop::default(), files, arguments)
    }

    pub fn open_on(desktop: Desktop, files: &[(&str, &str)], arguments: &[&str]) -> Option<Self> {
        let is_missing = |tool: &&str| Command::new(tool).arg("-version").output().is_err();
        if let Some(tool) = ["Xvfb", "xdotool"].into_iter().find(is_missing) {
            assert!(std::env::var_os("SILTWORKS_REQUIRE_WINDOW").is_none(), "{tool} is not installed");
            eprintln!("skipped: {tool} is not installed");
            return None;
        }
        let server = Command::new("Xvfb")
            .args(format!("-displayfd 1 -noreset -screen 0 {}x24", desktop.size).split(' '))
            .stdout(Stdio::piped())
            // It complains of each display number that another test has taken.
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), folder_with(files));
        // Colours are looked for as they are written, so the light is off unless a test has settings of its own.
        if files.iter().all(|(name, _)| *name != "home/settings.ron") {
            write(&folder.path().join("home/settings.ron"), "(light: Off)");
        }
        desktop.set_up(&display);
        let game = launch(folder.path(), &display, arguments, desktop.variables);
        let window = Self { game, _server: server, display, folder };
        window.wait_for_window();
        Some(window)
    }

    fn wait_for_window(&self) {
        self.wait_for("the toolbar", has_toolbar);
        // Wine leaves room for a frame, and takes no keys until it has the focus.
        if std::env::var_os("SILTWORKS_TESTED_PROGRAM").is_some() {
            self.xdotool("search --onlyvisible --name ^Siltworks$ windowmove 0 0 windowfocus sleep 1");
        }
    }

    /// Kills the game, with no chance to tidy up, and starts another.
    pub fn kill_and_restart(&mut self, arguments: &[&str]) {
        self.game.0.kill().unwrap();
        self.wait_for("an empty screen", |screen| !has_toolbar(screen));
        self.game = launch(self.folder.path(), &self.display, arguments, &[]);
        self.wait_for_window();
    }

    /// The files of one extension in a folder under the data folder, once there are `count`.
    #[track_caller]
    pub fn wait_for_files(&self, folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
        let folder = self.folder.path().join("home").join(folder);
        let files = || {
            Vec::from_iter(
                folder
                    .read_dir()
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|it| it.path())
                    .filter(|it| it.extension().is_some_and(|it| it == extension)),
            )
        };
        self.wait_for(&format!("{count} files in {}", folder.display()), |_| files().len() == count);
        files()
    }

    /// Runs a script of xdotool's commands, and returns what they print. At each semicolon it waits until the game has
    /// answered what came before, however slowly that draws. `sleep` is for where the time itself matters.
    pub fn xdotool(&self, script: &str) -> String {
        let mut printed = String::new();
        for (index, commands) in script.split(';').map(str::trim).enumerate() {
            if index > 0 {
                x11::wait_for_frames(&self.display, FRAMES_TO_ANSWER, PATIENCE);
            }
            if !commands.is_empty() {
                let mut xdotool = Command::new("xdotool");
                let ran = xdotool.args(commands.split_whitespace()).env("DISPLAY", &self.display).output().unwrap();
                assert!(ran.status.success());
                printed += str::from_utf8(&ran.stdout).unwrap();
            }
        }
        printed
    }

    /// Gives the keyboard to the game's window, or takes it away.
    pub fn focus(&self, has_focus: bool) {
        x11::focus(&self.display, has_focus);
    }

    /// The hundredths of a second for which the game has had a processor.
    pub fn processor_time(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.game.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
    }

    pub fn drag(&self, button: u32, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.xdotool(&format!("; mousemove {x} {y} mousedown {button} mousemove {to_x} {to_y} mouseup {button}"));
    }

    pub fn drop(&self, name: &str) {
        x11::drop_path(&self.display, &self.path(name));
    }

    pub fn save(&self, name: &str, text: &str) {
        write(&self.folder.path().join(name), text);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for the game to end by itself, and in good order.
    pub fn wait_for_exit(&mut self) {
        self.wait_for("an empty screen", |screen| !has_toolbar(screen));
        assert!(self.game.0.wait().unwrap().success());
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.folder.path().join(name).is_dir()
    }

    pub fn screen(&self) -> RgbImage {
        x11::screenshot(&self.display, 1280, 720)
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut is_there: impl FnMut(&RgbImage) -> bool) -> RgbImage {
        let start = Instant::now();
        loop {
            let screen = self.screen();
            if is_there(&screen) {
                return screen;
            }
            if start.elapsed() > PATIENCE {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screen.png");
                screen.save(&path).unwrap();
                panic!("never saw {what}: the screen is in {}", path.display());
            }
            std::thread::sleep(Duration::from_millis(30));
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
