//! Sharing a world, and dropping things on the window.

use std::fs;

use super::{
    CYAN, ERROR, GREEN, MAGENTA,
    screen::{CANVAS, Window, count},
};
use crate::{
    packs::zip_of,
    support::{folder_with, run_in, write},
};

const WALL: &str = "world.new { width = 160, height = 90 } world.fill(0, 70, 160, 20, 'wall')";

fn wall_patch(color: &str) -> String {
    format!(r##"(patch: {{"base:wall": (color: "#{color}")}})"##)
}

fn shows(color: [u8; 3]) -> impl Fn(&image::RgbImage) -> bool {
    move |screen| count(screen, CANVAS, color) > 50_000
}

#[test]
fn dropped_mods_are_installed_and_never_written_over() {
    let (folder, file, other) = (wall_patch("f0f"), wall_patch("0f0"), wall_patch("fff"));
    let files = [
        ("s.lua", WALL),
        ("my downloads/a é/init.lua", ""),
        ("my downloads/a é/w.ron", &folder),
        ("b.ron", &file),
        ("other/b.ron", &other),
    ];
    let Some(window) = Window::open(&files, &["s.lua"]) else { return };
    window.drop("my downloads/a é");
    window.wait_for("the folder's mod", shows(MAGENTA));
    window.drop("b.ron");
    window.wait_for("the file's mod", shows(GREEN));
    write(&window.path("c.zip"), zip_of(&[("c/w.ron", wall_patch("0ff").as_bytes())]));
    window.drop("c.zip");
    window.wait_for("the zip's mod", shows(CYAN));
    window.drop("other/b.ron");
    window.wait_for("a refusal", |screen| count(screen, CANVAS, ERROR) > 300);
    assert_eq!(fs::read_to_string(window.path("home/mods/b.ron")).unwrap(), file);
}

#[test]
fn a_dropped_picture_opens_with_its_mods_which_can_be_left_out_or_kept_and_is_shared_again() {
    let sender = folder_with(&[("mods/t.ron", &wall_patch("f0f")), ("s.lua", WALL)]);
    run_in(sender.path(), "run s.lua --save gift.png --json").json();
    let Some(window) = Window::open(&[("s.lua", WALL)], &["s.lua"]) else { return };
    fs::copy(sender.path().join("gift.png"), window.path("gift.png")).unwrap();

    window.drop("gift.png");
    window.wait_for("the sender's mod", shows(MAGENTA));
    window.xdotool("; mousemove 850 441; click 1");
    window.wait_for("it left out", |screen| count(screen, CANVAS, MAGENTA) == 0);
    window.xdotool("key Escape; key ctrl+z");
    window.wait_for("it back by undoing", shows(MAGENTA));

    window.xdotool("key ctrl+e; type Mine");
    window.xdotool("; key Return");
    let shared = window.wait_for_files("saves", "png", 1).remove(0);
    assert!(
        run_in(sender.path(), &format!("run {} --saved-mods", shared.display())).status == 0
            && shared.ends_with("Mine.png")
    );

    window.xdotool("; key Escape");
    window.drop("gift.png");
    window.xdotool("; mousemove 705 441; click 1");
    window.wait_for_files("mods", "zip", 1);
}
