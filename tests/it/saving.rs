//! A save holds everything, opens under other mods, and is refused whole if it is not sound.

use std::fs;

use crate::{
    allocations::bytes_kept_by,
    support::{Lab, folder_with, run_in},
};

const COUNTER: &str = "silt.on_tick(function()
    silt.storage.log = silt.storage.log or { ticks = 0, name = 'é' }
    silt.storage.log.ticks += math.random(3)
    world.set(silt.storage.log.ticks % 200, 0, 'sand')
end)";

const BUSY: &str = "world.new { width = 200, height = 130, seed = 7 }
    local materials = silt.materials({ '*', '!explosives:antimatter' })
    for _ = 1, 150 do world.circle(math.random(200), math.random(130), math.random(2, 6), materials[math.random(#materials)]) end
    world.fill(5, 90, 50, 30, 'water') world.fill(70, 100, 20, 20, 'oil') world.fill(120, 60, 20, 20, 'smoke')
    world.sph_zone { x = 0, y = 60, w = 60, h = 70, stiffness = 2 } world.sph_zone { x = 65, y = 80, w = 30, h = 50, depth = 3 }
    world.smoke_zone { x = 30, y = 9, w = 70, h = 100 } world.smoke_zone { x = 110, y = 30, w = 50, h = 70, depth = 7, cell_size = 3 }
    world.step(77)
    world.fill(150, 110, 9, 9, 'iron') world.explode(154, 114, 9) world.fill(10, 110, 9, 9, 'wall') world.charge(150, 110)";

#[test]
fn a_loaded_game_goes_on_as_an_unbroken_one_does() {
    let mut unbroken = Lab::with(&[("t.lua", COUNTER)]);
    unbroken.run(BUSY);
    let path = unbroken.path("world.silt");
    unbroken.game.save(&path).unwrap();
    // Another mod, which loads early, gives every material and field another number.
    let mut loaded =
        Lab::with(&[("t.lua", COUNTER), ("a.ron", r#"(materials: {"first": (kind: Gas, state: {"z": 1})})"#)]);
    assert!(loaded.game.open(&path).unwrap().is_empty());
    assert_eq!(loaded.game.hash(), unbroken.game.hash());
    assert_eq!(loaded.run("world.step(500) return world.hash()"), unbroken.run("world.step(500) return world.hash()"));
}

#[test]
fn cells_of_a_missing_mod_are_named_and_survive_saving_again() {
    let goo = r#"(materials: {"goo": (kind: Liquid, state: {"age": 0})})"#;
    let mut lab = Lab::with(&[("t/a.ron", goo), ("t/init.lua", "silt.storage.kept = silt.storage.kept or 5")]);
    lab.run("world.fill(0, 0, 10, 10, 't:goo', { state = { age = 7 } }) world.sph_zone { w = 5, depth = 2 }");
    let path = lab.path("world.silt");
    lab.game.save(&path).unwrap();

    let without = run_in(lab.folder.path(), "run world.silt --no-saved-mods --ticks 50 --save world.silt");
    assert!(without.status == 0 && without.err.contains("no loaded mod defines t:goo"), "{}", without.err);

    let renamed = goo.replace("goo", "slime").replacen('(', r#"(renamed: {"goo": "slime"}, "#, 1);
    let mut again = Lab::with(&[
        ("t/a.ron", &renamed),
        ("t/init.lua", "silt.on_tick(function() world.set(silt.storage.kept, 99, 'wall') end)"),
    ]);
    assert!(again.game.open(&path).unwrap().is_empty());
    assert_eq!(again.run("local age = world.field(9, 9, 'age') world.step(1) return world.count('t:slime'), age, world.is(5, 99, 'wall')"), "100\t7\ttrue");
}

#[test]
fn a_cut_damaged_or_newer_save_is_refused_and_the_world_is_untouched() {
    let mut lab = Lab::new();
    let path = lab.path("world.silt");
    lab.run("world.fill(0, 0, 99, 99, 'sand')");
    lab.game.save(&path).unwrap();
    lab.run("world.step(5)");
    let (whole, hash) = (fs::read(&path).unwrap(), lab.game.hash());
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, reason) in [
        (Vec::new(), "cut short"),
        (whole[..20].to_vec(), "cut short"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (changed(500, !whole[500]), "damaged"),
        (changed(23, 9), "damaged"),
        (changed(4, 3), "newer"),
        (b"GIF89a and so on".to_vec(), "not a Siltworks save"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = lab.game.open(&path).unwrap_err().to_string();
        assert!(error.contains(reason) && error.contains("world.silt"), "{error}");
        assert_eq!(lab.game.hash(), hash);
    }
}

/// `fixtures/world-v1.lua` is the scene that it was made from.
#[test]
fn a_version_1_save_opens_whole() {
    let mut lab = Lab::new();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/world-v1.silt")).unwrap().is_empty());
    lab.run(
        "local width, height = world.size()
        assert(width == 96 and height == 70 and world.tick() == 20)
        assert(world.count('water') == 200 and world.count('wall') == 96 and math.abs(world.count('fluids:red_dye') - 97.8) < 0.1)
        assert(world.field(90, 68, 'metal') == 'metals:gold' and world.temp(90, 68) > 300 and world.burning(80, 60))
        assert(silt.storage.note.text == 'kept' and silt.storage.note[1] == true)
        local tank, room = table.unpack(world.zones())
        assert(tank.depth == 3 and tank.stiffness == 2 and tank.stats().particles == 600 and tank.stats().max_speed > 0.1)
        assert(room.cell_size == 3 and room.w == 30 and room.stats().max_speed > 0.01)
        world.step(10)",
    );
}

/// `fixtures/busy-v1.lua` is the scene that it was made from.
#[test]
fn a_version_1_save_made_straight_after_edits_opens_whole() {
    let mut lab = Lab::new();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/busy-v1.silt")).unwrap().is_empty());
    lab.run(
        "assert(world.tick() == 31 and world.count('water') == 400 and world.count('oil') == 100)
        assert(math.abs(world.count('smoke') - 139.12) < 0.01 and math.abs(world.count('fluids:red_dye') - 61.83) < 0.01)
        assert(world.field(130, 87, 'metal') == 'metals:copper' and world.charged(110, 87))
        local players = silt.storage.players
        assert(players[1].name == 'Zoë' and players[1].score == 3.5 and players[2].alive == false)
        assert(silt.storage[-1.5] == 'a number for a key')
        local liquid, smoke = table.unpack(world.zones())
        assert(liquid.viscosity == 2 and liquid.bounce == 0.5 and liquid.gravity.x > 0 and smoke.depth == 6)
        assert(world.smoke_zone { x = 120, w = 9, h = 9 }.id == 4)
        world.step(1)
        assert(world.charged(100, 86) and world.count('water') == 400)
        world.fill(147, 88, 1, 2, 'empty') world.set(147, 85, 'sand') world.step(9)
        assert(world.count('sand') == 0, 'the edges are open')",
    );
}

/// `fixtures/world-v2.lua` is the scene that it was made from.
#[test]
fn a_version_2_save_opens_whole() {
    let mut lab = Lab::new();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/world-v2.silt")).unwrap().is_empty());
    lab.run(
        "assert(world.tick() == 13 and world.count('water') == 400 and world.count('smoke') > 55)
        assert(world.field(95, 69, 'metal') == 'metals:gold' and world.charged(89, 69))
        local sign, s = world.signs()[1], silt.storage
        assert(sign.x == 85 and sign.y == 60 and sign.text == 'Zoë’s wire')
        assert(s.current == s.players[1] and s.current.all == s.players and s.current.place.z == 3)
        assert(buffer.tostring(s.bytes) == 'abc')
        local liquid = world.zones()[1]
        assert(liquid.stats().particles == 800 and liquid.particles()[800].fy ~= 0)
        world.step(10)",
    );
}

#[test]
fn saving_cells_with_state_takes_under_half_as_much_memory_again() {
    let mut lab = Lab::with(&[("t.ron", r#"(materials: {"a": (kind: Solid, state: {"m": 0, "n": 0})})"#)]);
    for fill in [
        "world.fill(0, 0, 512, 512, 'metals:scrap')",
        "for y = 0, 511 do for x = 0, 511 do world.set(x, y, 't:a', { state = { m = x, n = y } }) end end",
    ] {
        lab.run("world.new { width = 1, height = 1 }");
        let scene = format!("world.new {{ width = 512, height = 512 }} {fill}");
        let world = bytes_kept_by(|| drop(lab.run(&scene))) as u64;
        let path = lab.path("world.silt");
        let saving = mockalloc::record_allocs(|| drop(lab.game.save(&path).unwrap())).peak_mem();
        assert!(saving < world / 2, "{saving} bytes to save {world}");
    }
}

#[test]
fn reading_a_zone_sees_what_was_just_drawn_and_changes_nothing() {
    let mut lab = Lab::new();
    lab.run("world.sph_zone { w = 50, depth = 2 } world.fill(0, 0, 10, 10, 'water')");
    let hash = lab.game.hash();
    assert_eq!(lab.run("local zone = world.zones()[1] return zone.stats().particles, #zone.particles()"), "200\t200");
    assert_eq!(lab.game.hash(), hash);
}

#[test]
fn run_saves_opens_and_films() {
    let folder = folder_with(&[("s.lua", "world.new { width = 30, height = 20 } world.fill(0, 0, 9, 9, 'water')")]);
    let run = |arguments: &str| run_in(folder.path(), arguments).json()["hash"].clone();
    run("run s.lua --ticks 4 --save half.silt --json");
    assert_eq!(run("run half.silt --ticks 10 --gif film.gif --json"), run("run s.lua --ticks 14 --json"));
    let film = image::codecs::gif::GifDecoder::new(std::io::BufReader::new(
        fs::File::open(folder.path().join("film.gif")).unwrap(),
    ));
    let frames = image::AnimationDecoder::into_frames(film.unwrap()).collect_frames().unwrap();
    assert!(frames.len() == 5 && frames[0].buffer() != frames[4].buffer());
}

#[test]
fn a_mod_that_came_after_the_save_keeps_the_storage_that_it_starts_with() {
    let mut older = Lab::new();
    let path = older.path("world.silt");
    older.game.save(&path).unwrap();
    let counter = "silt.storage.n = silt.storage.n or 0 silt.on_tick(function() silt.storage.n += 1 end)";
    let mut newer = Lab::with(&[("t.lua", counter), ("u.lua", "silt.storage.n = 1 table.freeze(silt.storage)")]);
    newer.game.open(&path).unwrap();
    newer.run("world.step(2) silt.storage.zone = world.smoke_zone {}");
    assert_eq!(newer.report(), "");
    assert!(newer.game.save(&path).unwrap()[0].to_string().contains("is a function"));
}
