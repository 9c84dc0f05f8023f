//! The real window, judged on the screen's pixels.
//!
//! These are skipped where Xvfb or xdotool is missing, unless `SILTWORKS_REQUIRE_WINDOW` is set.

mod desktop;
mod player;
mod screen;
mod sharing;
mod sound;
mod x11;

use std::time::Duration;

use image::RgbImage;

use self::screen::{CANVAS, Region, Window, count, count_where, differences};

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
    assert!(window.has_folder("home/mods"), "a new player has somewhere to put a mod");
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
    window.xdotool("; key g; mousemove 600 640 mousedown 1 sleep 0.3 mousemove 620 200 sleep 0.3 mouseup 1");
    window.wait_for("a splash", |screen| count_where(screen, sky, is_watery) > 300);
    window.xdotool("key z; click 3");
    window.wait_for("a still pool", |screen| {
        std::thread::sleep(Duration::from_millis(500));
        differences(screen, &window.screen()) == 0 && count_where(screen, FLOOR, is_watery) > 40_000
    });
}

#[test]
fn the_tank_is_entered_circled_and_left_while_mods_reload() {
    let Some(window) = Window::open(&[], &["tank"]) else { return };
    window.wait_for("the scene", |screen| count_where(screen, STAGE, is_watery) > 1_000);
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
    window.xdotool("key space;");
    let before = window.screen();
    window.xdotool("mousedown 3; mousemove 820 260; mouseup 3");
    window.wait_for("another side", |screen| differences(screen, &before) > 50_000);
    window.xdotool("key Tab");
    window.wait_for("the flat view", |screen| count_where(screen, [290, 620, 330, 635], is_green) > 400);
}

#[test]
fn the_birthday_room_is_walked_into_and_its_candles_are_blown_out_and_lit_again() {
    let Some(window) = Window::open(&[], &["birthday"]) else { return };
    window.wait_for("the scene", |screen| count_where(screen, STAGE, is_fiery) > 5);
    window.xdotool("mousemove 700 200 key Tab");
    let screen = window.wait_for("a room with candles", |screen| {
        count(screen, STAGE, [150, 170, 205]) > 500 && count_where(screen, STAGE, is_fiery) > 20
    });
    let flames: Vec<_> =
        screen.enumerate_pixels().filter(|&(x, y, pixel)| x > 500 && x < 990 && y > 84 && is_fiery(pixel.0)).collect();
    let [x, y] =
        flames.iter().fold([0, 0], |[x, y], flame| [x + flame.0, y + flame.1]).map(|sum| sum / flames.len() as u32);
    // The flames flicker, so their middle is only near the wicks. The tool goes on searching around it until it has worked.
    let sweep_until = |what: &str, is_done: fn(usize) -> bool| {
        let mut spots = [0, 8, 14].into_iter().flat_map(|down| [-30, -10, 10, 30].map(|across| (across, down))).cycle();
        window.wait_for(what, |screen| {
            let has_worked = is_done(count_where(screen, STAGE, is_fiery));
            if !has_worked && let Some((across, down)) = spots.next() {
                window.xdotool(&format!("mousemove {} {} mousedown 1 sleep 0.6", x as i32 + across, y + down));
            }
            has_worked
        });
        window.xdotool("mouseup 1");
    };
    sweep_until("the candles out", |fiery| fiery == 0);
    window.xdotool("key bracketleft bracketleft h");
    sweep_until("them lit", |fiery| fiery > 10);
    window.xdotool("key w");
    // From inside, the walls fill the view.
    window.wait_for("the inside", |screen| {
        count_where(screen, STAGE, |pixel| pixel.iter().all(|&channel| channel < 30)) < 2_000
    });
}

/// An empty world, in which the brush paints magenta blocks.
fn easel() -> Option<Window> {
    Window::open(&[("empty.lua", ""), ("mods/t.ron", &sand("Solid", "f0f"))], &["empty.lua"])
}

/// Between `low` and `high` pixels of the canvas are magenta.
fn has_magenta(low: usize, high: usize) -> impl Fn(&RgbImage) -> bool {
    move |screen| (low..=high).contains(&count(screen, CANVAS, MAGENTA))
}

#[test]
fn shapes_fill_undo_and_the_clipboard_work() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 700 300 key r");
    window.drag(1, [400, 200], [500, 250]);
    window.wait_for("a rectangle", has_magenta(4_700, 5_500));
    window.xdotool("key o");
    window.drag(1, [600, 200], [700, 300]);
    window.wait_for("an ellipse too", has_magenta(12_200, 13_500));
    window.xdotool("key ctrl+z");
    window.wait_for("the ellipse undone", has_magenta(4_700, 5_500));

    window.xdotool("key m");
    window.drag(1, [390, 190], [510, 260]);
    window.xdotool("; key ctrl+x; key ctrl+v; key r mousemove 900 400; click 1");
    window.wait_for("it moved and upright", |screen| {
        has_magenta(4_700, 5_500)(screen) && count(screen, [870, 345, 930, 455], MAGENTA) > 4_700
    });

    window.xdotool("key f mousemove 400 500; click 1");
    window.wait_for("a flood", has_magenta(500_000, usize::MAX));
    window.xdotool("key ctrl+z; key ctrl+z");
    window.wait_for("both undone", has_magenta(0, 0));
    window.xdotool("key ctrl+y mousemove 900 400; key plus plus plus");
    window.wait_for("it redone and enlarged", has_magenta(22_000, 27_000));
}

#[test]
fn a_world_is_saved_filmed_and_offered_back_after_a_kill() {
    let Some(mut window) = easel() else { return };
    window.drag(1, [400, 620], [1100, 620]);
    window.wait_for("a stroke", has_magenta(8_000, 12_000));
    window.xdotool("key F12 key F9 sleep 0.6 key F9 key ctrl+s; key m i n e; key Return");
    assert!(window.wait_for_files("saves", "silt", 1)[0].ends_with("mine.silt"));
    for extension in ["png", "gif"] {
        let picture = image::open(&window.wait_for_files("pictures", extension, 1)[0]).unwrap().into_rgb8();
        assert!(count(&picture, [0, 0, 640, 360], MAGENTA) > 3_500);
    }

    window.wait_for_files("autosaves", "silt", 1);
    window.kill_and_restart(&["empty.lua"]);
    window.wait_for("an empty world", has_magenta(0, 0));
    window.xdotool("mousemove 700 120; key Return");
    window.wait_for("the world back", has_magenta(8_000, 12_000));
    // The killed game's file is not written over by this one's.
    window.drag(1, [400, 200], [500, 200]);
    window.wait_for_files("autosaves", "silt", 2);
}

#[test]
fn the_timeline_goes_back_and_the_console_runs_lua() {
    let Some(window) = easel() else { return };
    window.xdotool("mousemove 700 300 key F3; mousemove 1030 97; click 1;");
    window.xdotool("type --delay 20 world.fill(0,0,640,100,'sand')");
    window.xdotool("; key Return");
    window.wait_for("the console's work", has_magenta(50_000, usize::MAX));
    window.xdotool("sleep 1 mousemove 310 20; mousedown 1; mousemove 100 20; mouseup 1");
    window.wait_for("the world before it", has_magenta(0, 0));
}

const ACCENT: [u8; 3] = [232, 190, 110];

#[test]
fn a_sign_is_written_and_removed() {
    let Some(window) = easel() else { return };
    let around = [560, 340, 840, 410];
    window.xdotool("mousemove 700 400 key t; click 1; type Hello");
    window.xdotool("key Return mousemove 700 10");
    let is_text = |[red, green, blue]: [u8; 3]| red.min(green).min(blue) > 150;
    window.wait_for("a sign", |screen| {
        count_where(screen, around, is_text) > 20 && count(screen, [560, 340, 660, 410], ACCENT) == 0
    });
    window.xdotool("mousemove 700 382; click 3");
    window.wait_for("no sign", |screen| count_where(screen, around, is_text) == 0);
}

#[test]
fn the_window_draws_through_an_endless_scene_which_escape_stops() {
    let files = [("endless.lua", "while true do world.step() world.fill(0, 0, 99, 99, 'water') end")];
    let Some(window) = Window::open(&files, &["endless.lua"]) else { return };
    let notice = [500, 84, 1050, 140];
    window.wait_for("a notice that it is busy", |screen| count(screen, notice, ACCENT) > 50);
    window.xdotool("mousemove 700 400 key Escape");
    window.drag(1, [400, 500], [1100, 500]);
    window.wait_for("sand on the floor", |screen| count(screen, FLOOR, [226, 195, 126]) > 1_000);
}

#[test]
fn quitting_asks_when_the_world_cannot_be_saved() {
    let files =
        [("empty.lua", ""), ("mods/t.ron", &sand("Solid", "f0f")), ("home/autosaves", "a file in the folder's way")];
    let Some(mut window) = Window::open(&files, &["empty.lua"]) else { return };
    window.drag(1, [400, 600], [1100, 600]);
    window.wait_for("a stroke", has_magenta(5_000, 50_000));
    window.xdotool("key ctrl+q");
    let dialog = [500, 300, 1050, 480];
    window.wait_for("a question", |screen| count(screen, dialog, ERROR) > 100);
    window.xdotool("key Escape");
    window.wait_for("the world again", |screen| count(screen, dialog, ERROR) == 0);

    std::fs::remove_file(window.path("home/autosaves")).unwrap();
    window.xdotool("key ctrl+q");
    window.wait_for_exit();
    window.wait_for_files("autosaves", "silt", 1);
}

#[test]
fn a_switch_is_flipped_by_a_click_and_by_the_spark_tool_and_a_key_turns_the_brush() {
    let ron = r##"(
        materials: {
            "east": (kind: Solid, name: "Weathervane", color: "#f0f", mirrors_into: "west"),
            "west": (kind: Solid, hidden: true, color: "#0ff", mirrors_into: "east"),
        },
        patch: {"electronics:closed_switch": (color: "#0f0")},
    )"##;
    let scene = "world.new { width = 160, height = 90 } world.fill(60, 30, 40, 30, 'electronics:switch')";
    let Some(window) = Window::open(&[("s.lua", scene), ("mods/t.ron", ron)], &["s.lua"]) else { return };
    window.xdotool("mousemove 776 385 click 1");
    window.wait_for("it closed", |screen| count(screen, CANVAS, GREEN) > 20_000);
    window.xdotool("key k; click 1");
    window.wait_for("it open", |screen| count(screen, CANVAS, GREEN) == 0);

    window.xdotool("key slash; type weathervane");
    window.xdotool("; key Return; key y");
    window.drag(1, [400, 600], [1100, 600]);
    window.wait_for("the mirrored form", |screen| count(screen, CANVAS, CYAN) > 5000);
}

#[test]
fn a_drawn_block_falls_and_is_lifted_frozen_loosened_and_hinged() {
    let scene = "world.new { collapse = true }";
    let Some(window) = Window::open(&[("s.lua", scene), ("mods/t.ron", &sand("Solid", "f0f"))], &["s.lua"]) else {
        return;
    };
    let is_within = |region: Region| move |screen: &RgbImage| count(screen, region, MAGENTA) > 2_000;
    let (on_floor, aloft) = ([272, 560, 1280, 720], [780, 220, 1020, 420]);
    window.xdotool("mousemove 700 300 key r");
    window.drag(1, [560, 480], [640, 520]);
    window.wait_for("it fallen", is_within(on_floor));

    window.xdotool("key a sleep 1.5 mousemove 600 640; mousedown 1; mousemove 900 300");
    window.wait_for("it in the hand", is_within(aloft));
    window.xdotool("sleep 1.5 key space; mouseup 1 key d; click 1; key space sleep 2");
    window.wait_for("it frozen", is_within(aloft));

    window.xdotool("key space key s; click 1; key j; click 1; key space sleep 2");
    window.wait_for("it on a hinge", is_within(aloft));
    window.xdotool("click 3");
    window.wait_for("it fallen again", is_within(on_floor));
}

#[test]
fn the_pump_strains_a_vessel_until_it_bursts_and_the_pressure_view_shows_a_vacuum() {
    let ron = r##"(materials: {"shell": (kind: Solid, color: "#0f0", strength: 1, breaks_into: "bits"), "bits": (kind: Powder, color: "#f0f")})"##;
    let scene = "world.new { width = 160, height = 90, pressure = true } world.fill(57, 27, 46, 36, 't:shell') world.fill(60, 30, 40, 30, 'empty')";
    let Some(window) = Window::open(&[("s.lua", scene), ("mods/t.ron", ron)], &["s.lua"]) else { return };
    let cyan = |screen: &_| count_where(screen, CANVAS, |[red, green, blue]| red < 80 && green > 160 && blue > 180);
    window.xdotool("mousemove 776 385 key 6 key 5; mousedown 3");
    window.wait_for("a vacuum", |screen| cyan(screen) > 20_000);
    window.xdotool("mouseup 3 key 1; mousedown 1");
    window.wait_for("fragments", |screen| count(screen, CANVAS, MAGENTA) > 300);
    window.xdotool("mouseup 1");
}

#[test]
fn a_lamp_lights_a_cave_and_a_wall_shades_it() {
    let ron = r##"(materials: {"lamp": (kind: Solid, color: "#0f0", glow: 1)})"##;
    let scene = "world.new { width = 160, height = 90, sky = 'none' } world.circle(30, 45, 8, 't:lamp') world.fill(80, 0, 1, 90, 'wall')";
    let files = [("s.lua", scene), ("mods/t.ron", ron), ("home/settings.ron", "()")];
    let Some(window) = Window::open(&files, &["s.lua"]) else { return };
    let green =
        |screen: &RgbImage, region| count_where(screen, region, |[red, green, _]| green > red.saturating_add(30));
    let screen = window.wait_for("green light", |screen| green(screen, [600, 300, 700, 400]) == 10_000);
    assert_eq!(green(&screen, [790, 130, 1270, 660]), 0);
}
