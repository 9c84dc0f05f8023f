//! Holds the documents in `docs/` to the schema, and the list of functions to what a VM really has.

use std::{collections::BTreeSet, env, fs, path::Path};

use super::{fields::lua_records, functions::groups_of, page::page, stubs::stubs};
use crate::{Game, Options};

/// A mod that tells the keys of `cell`, which only a hook can see. The hook keeps them in the mod's storage, and the
/// tool raises them as an error, which the test can read.
const CELL_KEYS_MOD: &str = "
silt.material('probe', { kind = 'solid', on_create = function(cell)
    for key in cell do silt.storage[key] = true end
end })
silt.view('keys', { on_draw = function(draw) for key in draw do draw.text(0, 0, key) end end })
silt.tool('keys', { on_use = function()
    local keys = {}
    for key in silt.storage do table.insert(keys, key) end
    error(table.concat(keys, ' '), 0)
end })";

#[test]
fn the_reference_page_and_the_stubs_are_up_to_date() {
    for (path, expected) in [("docs/reference.md", page()), ("docs/silt.d.luau", stubs())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        if env::var_os("SILTWORKS_UPDATE").is_some() {
            fs::write(&path, &expected).unwrap();
        }
        let found = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(found == expected, "{} is stale: run the tests with SILTWORKS_UPDATE=1", path.display());
    }
}

#[test]
fn every_field_is_described() {
    for record in lua_records() {
        for field in &record.fields {
            assert!(!field.lines.is_empty(), "{}.{}", record.name, field.name);
        }
    }
}

#[test]
fn every_function_is_described() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.lua"), CELL_KEYS_MOD).unwrap();
    let mut game = Game::new(Options::default().mods(folder.path())).unwrap();

    // A loop does not see what a metatable gives: a cell's `x` and `y`, and a zone's `kind`.
    game.eval("world.set(5, 5, 't:probe') world.step(1) world.use_tool('t:keys', 0, 0, 0)").unwrap();
    assert_described("cell", &format!("{} x y", game.diagnostics()[0].message()));
    let draw_keys =
        "local keys = '' for _, figure in world.drawn('t:keys') do keys ..= figure.text .. ' ' end return keys";
    assert_described("draw", &game.eval(draw_keys).unwrap());
    let sph_keys = keys_of(&mut game, "world.sph_zone {}");
    let smoke_keys = keys_of(&mut game, "world.smoke_zone {}");
    assert_described("zone", &format!("{sph_keys} {smoke_keys} kind"));
    game.eval("world.fill(0, 0, 9, 9, 'wood')").unwrap();
    assert_described("body", &keys_of(&mut game, "world.loosen(0, 0, 9, 9)[1]"));
    assert_described("joint", &keys_of(&mut game, "world.joint { kind = 'weld', a = world.body(0, 0), x = 0, y = 0 }"));
    assert_described("silt", &keys_of(&mut game, "silt"));
    assert_described("world", &keys_of(&mut game, "world"));
}

/// The keys of the table that a Lua expression gives, with spaces between them.
fn keys_of(game: &mut Game, expression: &str) -> String {
    game.eval(&format!("local keys = '' for key in {expression} do keys ..= key .. ' ' end return keys")).unwrap()
}

/// Asserts that the members that are described for `table` are exactly `keys`, which have spaces between them.
fn assert_described(table: &str, keys: &str) {
    let found: BTreeSet<&str> = keys.split_whitespace().collect();
    let described: BTreeSet<&str> =
        groups_of(table).flat_map(|group| group.members).map(|member| member.name).collect();
    assert_eq!(found, described, "{table}");
}
