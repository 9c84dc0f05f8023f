//! A mod's storage comes back as it was through saves and reloads, and the game goes on identically.
//! Undo is tested beside the history.

use crate::support::Lab;

/// Plays 40 ticks twice: unbroken, and with `interrupt` halfway. Returns the second game.
#[track_caller]
fn assert_goes_on_identically(init: &str, interrupt: impl FnOnce(&mut Lab)) -> Lab {
    let [mut unbroken, mut broken] = [(); 2].map(|()| Lab::with(&[("t.lua", init)]));
    unbroken.run("world.new { width = 32, height = 32 } world.step(40)");
    broken.run("world.new { width = 32, height = 32 } world.step(20)");
    interrupt(&mut broken);
    broken.run("world.step(20)");
    assert_eq!(broken.game.hash(), unbroken.game.hash(), "{init}");
    assert_eq!(broken.report(), "");
    broken
}

fn save_and_open(lab: &mut Lab) {
    let path = lab.path("world.silt");
    assert!(lab.game.save(&path).unwrap().is_empty());
    lab.run("world.step(7)");
    lab.game.open(&path).unwrap();
}

#[track_caller]
fn assert_survives(init: &str) {
    assert_goes_on_identically(init, save_and_open);
    assert_goes_on_identically(init, |lab| lab.game.reload());
}

#[test]
fn tables_that_are_shared_or_hold_each_other_stay_one() {
    assert_survives(
        "silt.on_tick(function()
            local s = silt.storage
            if not s.rooms then
                s.rooms = {}
                for i = 1, 100 do s.rooms[i] = { visits = 0, house = s } end
                for i = 1, 100 do s.rooms[i].right, s.rooms[i].down = s.rooms[i % 100 + 1], s.rooms[(i + 9) % 100 + 1] end
                s.current, s.seen = s.rooms[1], {}
            end
            s.current = if math.random() < 0.5 then s.current.right else s.current.down
            s.current.visits += 1
            s.seen[s.current] = true
            assert(table.find(s.rooms, s.current) and s.current.house == s)
        end)",
    );
}

#[test]
fn a_chain_of_any_length_and_every_kind_of_plain_value_are_kept() {
    assert_survives(
        "silt.on_tick(function()
            local s = silt.storage
            if not s.chain then
                for i = 1, 20000 do s.chain = { next = s.chain } end
                s.bytes, s.odd = buffer.create(4), { [false] = 0 / 0, [vector.one] = '\\xff\\0', [-math.huge] = -0 }
                s.same_bytes, s.place = s.bytes, vector.zero
            end
            buffer.writeu32(s.bytes, 0, buffer.readu32(s.same_bytes, 0) + 1)
            s.place += vector.create(1, 2, 3)
            assert(s.odd[vector.one] == '\\xff\\0')
        end)",
    );
}

#[test]
fn a_table_that_a_local_holds_is_still_the_one_in_storage() {
    let holders = [
        "silt.storage.deep = silt.storage.deep or { stats = { n = 0 } } local stats = silt.storage.deep.stats
         silt.on_tick(function() stats.n += 1 assert(stats == silt.storage.deep.stats) end)",
        "local stats silt.on_tick(function()
            silt.storage.stats = silt.storage.stats or { n = 0 }
            stats = stats or silt.storage.stats
            stats.n += 1
         end)",
        "silt.storage.bytes = silt.storage.bytes or buffer.create(1) local bytes = silt.storage.bytes
         silt.on_tick(function() buffer.writeu8(bytes, 0, buffer.readu8(bytes, 0) + 1) end)",
    ];
    for init in holders {
        assert_survives(init);
    }

    let mut lab = assert_goes_on_identically(holders[0], save_and_open);
    let played = lab.game.hash();
    lab.run("world.new { width = 32, height = 32 } world.step(40)");
    assert_eq!(lab.game.hash(), played, "a new world starts from what `init.lua` put in storage");
}

#[test]
fn loops_over_storage_go_the_same_way_however_its_tables_were_built() {
    for keys in ["s.spots", "pairs(s.spots)", "next, s.spots"] {
        assert_survives(&format!(
            "silt.on_tick(function()
                local s = silt.storage
                s.spots = s.spots or {{}}
                s.spots[`{{math.random(0, 31)}}`], s.spots[math.random(-99, 999)] = 1, 2
                for key in {keys} do
                    if math.random() < 0.1 then s.spots[key] = nil end
                    world.set(tonumber(key) % 32, math.random(0, 31), 'sand')
                end
            end)"
        ));
    }
}

#[test]
fn loops_keep_luaus_meaning_and_visit_keys_in_the_documented_order() {
    let mut lab = Lab::new();
    let keys_of =
        |table: &str| format!("local all = '' for key in {table} do all ..= tostring(key) .. ' ' end return all");
    for (table, expected) in [
        (
            "{ 'a', 'b', z = 1, [true] = 1, [9] = 1, [-2] = 1, B = 1, [0.5] = 1, [false] = 1 }",
            "1 2 -2 0.5 9 B z false true ",
        ),
        ("setmetatable({ b = 1, a = 1 }, { __index = { c = 1 } })", "a b "),
        ("setmetatable({}, { __iter = function() return pairs({ y = 1, x = 1 }) end })", "x y "),
        (
            "setmetatable({ n = 0 }, { __call = function(self) self.n += 1 return if self.n < 3 then self.n else nil end })",
            "1 2 ",
        ),
        ("string.gmatch('b a', '%a')", "b a "),
        ("next, { 5, 6, 7 }, 1", "2 3 "),
        ("table.freeze({})", ""),
    ] {
        assert_eq!(lab.run(&keys_of(table)), expected, "{table}");
    }
    assert!(lab.error("\nfor key in nil do end").contains("iterate over a nil value"));
    assert!(lab.error("\nfor key in {} ) do end").contains("script:2"));
}

#[test]
fn what_cannot_be_saved_is_named_with_its_path_and_the_rest_is_kept() {
    let mut lab = Lab::new();
    lab.run("silt.storage.cast = { { name = 'ant', ['on hit'] = print }, setmetatable({ name = 'bee' }, {}) }");
    let path = lab.path("world.silt");
    let warnings: Vec<String> = lab.game.save(&path).unwrap().iter().map(ToString::to_string).collect();
    assert!(warnings[0].contains("`silt.storage.cast[1][\"on hit\"]` is a function"), "{warnings:?}");
    assert!(warnings[1].contains("`silt.storage.cast[2]` has a metatable"), "{warnings:?}");
    assert!(lab.report().contains("has a metatable"), "the window shows it too");

    lab.game.reload();
    assert!(lab.report().contains("has a metatable"), "a reload says what it has dropped");
    lab.game.open(&path).unwrap();
    assert_eq!(lab.run("return silt.storage.cast[1].name, silt.storage.cast[2].name"), "ant\tbee");
}

#[test]
fn a_metatable_that_init_sets_again_is_there_after_a_load() {
    let init = "local Counter = { __index = { add = function(self) self.n += 1 end } }
        silt.storage.counter = setmetatable(silt.storage.counter or { n = 0 }, Counter)
        silt.on_tick(function() silt.storage.counter:add() world.set(silt.storage.counter.n, 0, 'wall') end)";
    let mut lab = Lab::unchecked(&[("t.lua", init)], Default::default());
    lab.run("world.new {} world.step(3)");
    let path = lab.path("world.silt");
    lab.game.save(&path).unwrap();
    lab.game.open(&path).unwrap();
    assert_eq!(lab.run("world.step(2) return world.count('wall')"), "5");
}

#[test]
fn what_has_no_fixed_order_is_warned_of() {
    for (init, expected) in [
        ("local cache = setmetatable({}, { __mode = 'k' })", "a weak table"),
        ("silt.on_tick(function() for key in { [{}] = 1, [{}] = 2 } do end end)", "no fixed order"),
        ("silt.storage.set = { [{ 1 }] = true, [{ 2 }] = true }", "`silt.storage.set` of `t` is keyed by tables"),
    ] {
        let mut lab = Lab::unchecked(&[("t.lua", init)], Default::default());
        lab.run("world.step(3)");
        let diagnostics = lab.game.diagnostics();
        assert!(
            diagnostics.len() == 1 && !diagnostics[0].is_error() && lab.report().contains(expected),
            "{}",
            lab.report()
        );
    }
}

#[test]
fn opening_a_save_never_writes_a_frozen_table() {
    let init = "local RULES = table.freeze({ speeds = table.freeze({ 1, 2 }) })
        silt.storage.same, silt.storage.replaced, silt.storage.rules = math, bit32, RULES
        silt.on_tick(function()
            silt.storage.replaced = { n = 1 }
            assert(silt.storage.same == math and silt.storage.rules == RULES)
        end)";
    let mut lab = Lab::unchecked(&[("t.lua", init)], Default::default());
    lab.run("world.new { width = 8, height = 8 } world.step(1)");
    let (path, hash) = (lab.path("world.silt"), lab.game.hash());
    lab.game.save(&path).unwrap();
    lab.game.open(&path).unwrap();
    assert_eq!(lab.game.hash(), hash);
    lab.run("world.step(1) assert(rawget(math, 'floor') and rawget(bit32, 'band') and not rawget(bit32, 'n'))");
    assert!(!lab.report().contains("error"), "{}", lab.report());
}

#[test]
fn functions_that_init_sets_again_are_there_after_a_load() {
    let init = "local Counter = { n = 0 }
        function Counter.bump() Counter.n += 1 end
        silt.storage.counter = Counter
        silt.on_tick(function() Counter.bump() world.set(Counter.n, 0, 'wall') end)";
    let mut lab = Lab::unchecked(&[("t.lua", init)], Default::default());
    lab.run("world.new { width = 8, height = 8 } world.step(3)");
    let path = lab.path("world.silt");
    lab.game.save(&path).unwrap();
    lab.game.open(&path).unwrap();
    assert_eq!(lab.run("world.step(2) return world.count('wall')"), "5");
}
