//! The real game, heard through an ALSA device that writes to a pipe.

use std::{
    fs::{self, File},
    io::Read,
    process::Command,
    time::{Duration, Instant},
};

use super::screen::{PATIENCE, Window};

const UNMUTED: (&str, &str) = ("home/settings.ron", "(light: Off)");
/// A fire that never goes out, on the left.
const FIRE: [(&str, &str); 2] = [
    ("s.lua", "world.new { width = 160, height = 90 }"),
    ("mods/t.lua", "silt.on_tick(function() world.fill(5, 80, 10, 4, 'fire') end)"),
];

/// Reads a tenth of a second at a time, no faster than a speaker would, until the peaks on the left and right will do.
fn listen_until(pipe: &mut File, what: &str, will_do: impl Fn([f32; 2]) -> bool) {
    let start = Instant::now();
    loop {
        let mut bytes = vec![0; 4_800 * 2 * size_of::<f32>()];
        pipe.read_exact(&mut bytes).unwrap();
        let mut peaks = [0.0f32; 2];
        for (index, &sample) in bytes.as_chunks().0.iter().enumerate() {
            peaks[index % 2] = peaks[index % 2].max(f32::from_le_bytes(sample).abs());
        }
        assert!(peaks.iter().all(|&peak| peak < 1.0), "{peaks:?}");
        if will_do(peaks) {
            return;
        }
        assert!(start.elapsed() < PATIENCE, "never heard {what}: {peaks:?}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn a_fire_is_heard_on_its_side_until_the_game_is_muted_or_paused() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("speaker");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?}; format raw }}");
    let Some(window) = Window::open(&[FIRE[0], FIRE[1], UNMUTED, ("alsa.conf", &device)], &["s.lua"]) else { return };
    // Opening the pipe waits for the game to open it too.
    let (sender, opened) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(File::open(pipe).unwrap()));
    let mut pipe = opened.recv_timeout(PATIENCE).expect("the game should open the device");

    let is_fire = |[left, right]: [f32; 2]| left > 0.01 && left > 2.0 * right;
    listen_until(&mut pipe, "the fire", is_fire);
    window.xdotool("key F8");
    listen_until(&mut pipe, "silence once muted", |peaks| peaks == [0.0; 2]);
    window.xdotool("key F8");
    listen_until(&mut pipe, "the fire again", is_fire);
    window.xdotool("key space");
    listen_until(&mut pipe, "silence once paused", |peaks| peaks == [0.0; 2]);
    window.xdotool("key x mousemove 1150 300 click 1");
    listen_until(&mut pipe, "a blast on the right, while paused", |[left, right]| right > 0.02 && right > 2.0 * left);
}

#[test]
fn with_no_device_the_game_plays_on_and_prints_nothing() {
    let Some(mut window) = Window::open(&[FIRE[0], FIRE[1], UNMUTED, ("alsa.conf", "")], &["s.lua"]) else { return };
    window.xdotool("; key F8; key ctrl+q");
    window.wait_for_exit();
    assert_eq!(fs::read_to_string(window.path("errors.txt")).unwrap(), "");
    assert!(fs::read_to_string(window.path("home/settings.ron")).unwrap().contains("is_muted: true"));
}
