//! The window among others, and on desktops that are set up in other ways.

use std::{thread::sleep, time::Duration};

use super::{
    ACCENT, MAGENTA, STAGE, easel, has_magenta, sand,
    screen::{CANVAS, Desktop, Window, count, count_where},
};

const SECOND: Duration = Duration::from_secs(1);

fn easel_on(desktop: Desktop) -> Option<Window> {
    Window::open_on(desktop, &[("empty.lua", ""), ("mods/t.ron", &sand("Solid", "f0f"))], &["empty.lua"])
}

#[test]
fn a_stroke_ends_when_the_button_is_let_go_outside_and_goes_on_if_it_is_not() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 1000 200 mousedown 1; mousemove 1500 200; mouseup 1;");
    window.xdotool("mousemove 900 600; mousemove 400 600;");
    let screen =
        window.wait_for("a stroke to the edge", |screen| count(screen, [1000, 200, 1270, 201], MAGENTA) == 270);
    assert_eq!(count(&screen, [272, 220, 1280, 690], MAGENTA), 0);

    window.xdotool("mousemove 1000 400 mousedown 1; mousemove 1500 450; mousemove 1200 500;");
    window.xdotool("mousemove 650 500; mouseup 1");
    window.wait_for("a stroke that came back", |screen| count(screen, [700, 500, 1200, 501], MAGENTA) == 500);
}

#[test]
fn a_held_key_acts_once_and_losing_the_focus_lets_it_go() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 700 400 keydown F12 sleep 1.2 keyup F12;");
    window.wait_for_files("pictures", "png", 1);

    // With Ctrl stuck, the wheel would zoom and the dab would be larger.
    window.focus(true);
    window.xdotool("keydown ctrl;");
    window.focus(false);
    window.xdotool("; keyup ctrl");
    window.focus(true);
    window.xdotool("; click 1; click --repeat 4 4 mousemove 700 10;");
    window.wait_for("a dab at the first zoom", has_magenta(100, 250));
}

#[test]
fn the_wheel_pans_sideways_and_with_shift() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 776 385 click 1; key plus plus plus; click --repeat 2 7;");
    window.wait_for("it further left", |screen| count(screen, [630, 360, 680, 410], MAGENTA) > 400);
    window.xdotool("keydown shift click --repeat 2 5 keyup shift");
    window.wait_for("it higher", |screen| count(screen, [630, 240, 680, 290], MAGENTA) > 400);
}

#[test]
fn tools_and_shortcuts_follow_the_layout() {
    // These are the key codes of R and Z on each layout, or in Russian of the letters that share their keys.
    for (layout, rectangle, undo) in [("fr", 27, 25), ("de", 27, 29), ("ru", 27, 52)] {
        let Some(window) = easel_on(Desktop { layout, ..Desktop::default() }) else { return };
        window.xdotool(&format!("mousemove 700 300; key {rectangle};"));
        window.drag(1, [400, 200], [500, 250]);
        window.wait_for(&format!("a rectangle in {layout}"), has_magenta(4_700, 5_500));
        window.xdotool(&format!("keydown 37 key {undo} keyup 37"));
        window.wait_for(&format!("it undone in {layout}"), has_magenta(0, 0));
    }
}

#[test]
fn on_a_dense_screen_the_window_has_as_many_points() {
    let desktop = Desktop { size: "2700x1500", resources: "Xft.dpi: 192\n", ..Desktop::default() };
    let Some(window) = easel_on(desktop) else { return };
    window.wait_for("a larger window", |_| {
        window.xdotool("search --name ^Siltworks$ getwindowgeometry").contains("2560x1440")
    });
}

#[test]
fn a_paused_game_that_is_left_alone_hardly_uses_the_processor() {
    let Some(window) = easel() else { return };
    let used_in_a_second = || {
        let before = window.processor_time();
        sleep(SECOND);
        window.processor_time() - before
    };
    let playing = used_in_a_second();
    window.xdotool("mousemove 700 10 key space; sleep 0.8");
    let paused = used_in_a_second();
    assert!(paused < playing, "{paused} against {playing}");
}

#[test]
fn the_depth_slider_stays_under_the_pointer() {
    let scene = "world.new { width = 160, height = 90 } world.sph_zone { x = 10, y = 30, w = 20, h = 20, depth = 2 }";
    let Some(window) = Window::open(&[("s.lua", scene)], &["s.lua"]) else { return };
    // Stepping in and out selects the zone. It is then made flat, and deep again, in two drags.
    window.xdotool("mousemove 700 600 key Tab; key Tab;");
    window.xdotool("mousemove 1110 296 mousedown 1; mousemove 1040 296; mouseup 1;");
    window.xdotool("mousemove 1090 296 mousedown 1; mousemove 1120 296; mousemove 1170 296; mouseup 1");
    window.xdotool("key ctrl+s; key a; key Return");
    let save = &window.wait_for_files("saves", "silt", 1)[0];
    let mut lab = crate::support::Lab::new();
    lab.game.open(save).unwrap();
    assert!(lab.number("world.zones()[1].depth") > 20.0);
}

#[test]
fn two_smoke_zones_are_drawn_in_3d_where_the_driver_reuses_names() {
    let ron = r##"(materials: {"a": (extends: "smoke", color: "#f0f", lifetime: None), "b": (extends: "smoke", color: "#0f0", lifetime: None)})"##;
    let scene = "world.new { width = 80, height = 40 } world.sph_zone { depth = 12 }
        world.fill(5, 5, 25, 25, 't:a') world.smoke_zone { w = 36, depth = 12 }
        world.fill(50, 5, 25, 25, 't:b') world.smoke_zone { x = 44, depth = 8 } world.step(2)";
    let desktop = Desktop { variables: &[("force_gl_names_reuse", "true")], ..Desktop::default() };
    let Some(window) = Window::open_on(desktop, &[("s.lua", scene), ("mods/t.ron", ron)], &["s.lua"]) else { return };
    window.xdotool("mousemove 700 600 key z; mousemove 776 600 click 1; key Tab");
    window.wait_for("both smokes", |screen| {
        let magenta = count_where(screen, STAGE, |[red, green, blue]| red.min(blue) > green.saturating_add(50));
        let green = count_where(screen, STAGE, |[red, green, blue]| green > red.max(blue).saturating_add(50));
        count(screen, STAGE, [150, 170, 205]) > 500 && magenta > 2_000 && green > 2_000
    });
}

#[test]
fn a_stamp_is_named_a_new_save_is_not_and_escape_clears_the_search() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 700 300 key ctrl+s; key a; key Return;");
    window.xdotool("key ctrl+shift+s; key b; key Return");
    assert!(window.wait_for_files("saves", "silt", 2).iter().any(|path| path.ends_with("b.silt")));
    // A name that is mistyped after Ctrl+O saves nothing.
    window.xdotool("; key ctrl+o; key c; key Return;");
    assert_eq!(window.wait_for_files("saves", "silt", 2).len(), 2);

    window.xdotool("key ctrl+a; mousemove 880 662; click 1; key h u t; key Return");
    assert!(window.wait_for_files("stamps", "silt", 1)[0].ends_with("hut.silt"));
    window.xdotool("key ctrl+a; key Escape key b");
    window.drag(1, [400, 500], [600, 500]);
    window.wait_for("a stroke", has_magenta(1_000, 9_000));
    window.xdotool("key ctrl+a; key BackSpace");
    window.wait_for("it deleted", has_magenta(0, 0));

    let has_tabs = |screen: &_| count(screen, [0, 100, 40, 126], ACCENT) > 10;
    window.xdotool("key slash; key q q");
    window.wait_for("a search", |screen| !has_tabs(screen));
    window.xdotool("key Escape");
    window.wait_for("the palette again", has_tabs);
}

#[test]
fn a_mod_is_made_and_edited_in_the_workbench_which_never_writes_over_anothers_change() {
    let Some(window) = Window::open(&[("empty.lua", "")], &["empty.lua"]) else { return };
    let path = window.path("home/mods/my_mod/materials.ron");
    let text = || std::fs::read_to_string(&path).unwrap_or_default();
    window.xdotool("mousemove 700 300 key F3; mousemove 1238 95; click 1;");
    window.xdotool("mousemove 925 207; click 1");
    window.wait_for("its file, in colour", |screen| count(screen, [760, 190, 1270, 400], [134, 206, 140]) > 100);
    window.drag(1, [350, 400], [600, 400]);
    window.xdotool("mousemove 1200 550; click 1; key ctrl+a;");
    window.xdotool(r##"type --delay 20 (materials:{"slime":(kind:Liquid,color:"#0f0")})"##);
    window.xdotool("key ctrl+s");
    window.wait_for("green slime", |screen| count(screen, CANVAS, [0, 255, 0]) > 500);

    window.xdotool("key slash slash x;");
    let theirs = text().replace("#0f0", "#0ff");
    window.save("home/mods/my_mod/materials.ron", &theirs);
    window.xdotool("key ctrl+s");
    window.wait_for("their slime, and a warning", |screen| {
        count(screen, CANVAS, [0, 255, 255]) > 500 && count(screen, [730, 140, 1270, 200], super::ERROR) > 50
    });
    assert_eq!(text(), theirs);
    window.wait_for_files("drafts", "txt", 1);
}
