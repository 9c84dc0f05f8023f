//! Mods that reach the player, and the tools that came with them, in the real window.

use super::{
    CYAN, GREEN, MAGENTA,
    screen::{CANVAS, Window, count},
};

#[test]
fn a_key_that_the_game_uses_reaches_a_mod_in_play_mode_and_can_be_rebound() {
    let lua = "silt.control('flash', { key = 'B' })
        silt.on_tick(function() silt.storage.is_lit = world.held('flash') end)
        silt.on_draw(function(draw) draw.rect(20, 20, 40, 40, if silt.storage.is_lit then '#0f0' else '#f0f') end)";
    let files = [("s.lua", "world.new { width = 160, height = 90 }"), ("mods/aaa.lua", lua)];
    let Some(window) = Window::open(&files, &["s.lua"]) else { return };
    let shows = |color| move |screen: &_| count(screen, CANVAS, color) > 20_000;
    window.xdotool("mousemove 1200 600 keydown b;");
    assert!(shows(MAGENTA)(&window.screen()));
    window.xdotool("keyup b key F5; keydown b");
    window.wait_for("the control down", shows(GREEN));
    window.xdotool("keyup b key F5");
    window.wait_for("the control up", shows(MAGENTA));

    // This opens Mods, Keys, and gives the first control a key that the game has no use for.
    window.xdotool("mousemove 942 21; click 1; mousemove 935 54; click 1;");
    window.xdotool("mousemove 785 272; click 1; key 9; key Escape; keydown 9");
    window.wait_for("the new key down", shows(GREEN));
    window.xdotool("keyup 9");
}

#[test]
fn the_search_finds_a_mods_tool_and_the_paint_tool_colours_cells() {
    let lua = "silt.tool('zzslab', { on_release = function(x, y, _, use) world.fill(use.from_x, use.from_y, x - use.from_x, y - use.from_y, 'slab') end })
        silt.material('slab', { kind = 'solid', color = '#0ff' })";
    let Some(window) = Window::open(&[("s.lua", ""), ("mods/t.lua", lua)], &["s.lua"]) else { return };
    window.xdotool("mousemove 700 300 key slash; type zzslab");
    window.xdotool("; key Return");
    window.drag(1, [500, 300], [900, 500]);
    window.wait_for("a slab", |screen| count(screen, CANVAS, CYAN) > 70_000);

    let paint = [226, 74, 92];
    window.xdotool("key 7");
    window.drag(1, [400, 400], [1000, 400]);
    let screen = window.wait_for("a stripe", |screen| count(screen, [500, 380, 900, 420], paint) > 3_000);
    assert_eq!(count(&screen, [400, 380, 480, 420], paint), 0);
    window.xdotool("key ctrl+z");
    window.wait_for("it undone", |screen| count(screen, [500, 380, 900, 420], paint) == 0);
}
