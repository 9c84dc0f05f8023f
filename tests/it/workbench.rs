//! The modder's commands: `new`, `check` and `test`.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::support::{Lab, folder_with, run, run_in, siltworks, write};

#[test]
fn a_new_mod_loads_checks_clean_and_passes_its_tests() {
    let folder = folder_with(&[]);
    let run = |arguments: &str| run_in(folder.path(), arguments);
    assert!(run("new Swamp-Life").out.contains("swamp_life"));
    assert!(run("check swamp_life").out.ends_with("0 errors, 0 warnings\n"));
    assert!(run("test swamp_life").out.ends_with("2 passed, 0 failed\n"));
    assert!(run("run swamp_life --ticks 200 --json").json()["counts"]["base:glass"].as_u64().unwrap() > 0);
    for file in ["silt.d.luau", ".luaurc", ".vscode/settings.json"] {
        assert!(folder.path().join("home/mods/swamp_life").join(file).is_file());
    }
    for (name, reason) in [("swamp_life", "already"), ("base", "already"), ("../up", "name")] {
        let refused = run(&format!("new {name}"));
        assert!(refused.status == 1 && refused.err.contains(reason), "{}", refused.err);
    }
}

#[test]
fn check_warns_of_what_would_fail_silently_or_late() {
    let lua = "type Spot = { x: number }
helper = function(spot: Spot) return spot.x end
silt.material('a', { kind = 'solid', on_tick = function(cell)
    local count = helper({ x = 1 })
    if cuont > 1 and os.clock() > 1 then cell:set(0, 0, 'ash') end
    if cell.get(0, 1) == 'sand' and cell.is(0, math.max(1, 2), '#powder') then cell.set(0, 1, 'snad') end
end })";
    let ron = r##"(
    reactions: {
        "late": (a: "water", b: "sand", min_temp: 150),
        "none": (a: "sand", b: ["ash", "!#powder"]),
        "hidden": (a: "salt", b: "oil", a_into: "ash"),
        "first": (a: "salt", b: "#liquid", a_into: "sand"),
    },
    patch: {"base:oil": (burn: (at: 5))},
)"##;
    let files = [
        ("mods/t/init.lua", lua),
        ("mods/t/a.ron", ron),
        ("mods/u.ron", r#"(patch: {"base:oil": (burn: (at: 9, ticks: 9))})"#),
    ];
    let ran = run(&files, "check");
    assert_eq!(ran.status, 0);
    insta::assert_snapshot!(ran.err.replace('\\', "/"));
}

#[test]
fn check_speaks_json_and_hints_at_lua_5_4_habits() {
    let ran = run(&[("mods/t.lua", "local a = 1\nlocal b = a << 2")], "check --json");
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let error = &report["diagnostics"][0];
    assert!(ran.status == 1 && error["severity"] == "error" && error["line"] == 2 && error["mod"] == "t", "{error}");
    assert!(error["help"].as_str().unwrap().contains("bit32.lshift") && error["column"].is_number());
}

#[test]
fn a_failing_test_prints_the_world() {
    let test = "test('t', function() world.draw(3, 4, { 's.w', 'ttt' }, { s = 'sand', w = 'water', t = 'stone' }) assert(false) end)";
    let out = run(&[("t.lua", test)], "test t.lua").out;
    assert!(out.contains("from 3, 4 (3×2):\ns.w\nSSS\ns base:sand (1), w base:water (1), S base:stone (3)"), "{out}");
}

#[test]
fn test_watch_runs_again_at_each_save() {
    let folder =
        folder_with(&[("mods/t/mod.ron", "()"), ("mods/t/tests/a.lua", "test('a', function() assert(false) end)")]);
    let mut watcher = siltworks(folder.path()).args(["test", "t", "--watch"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut totals = BufReader::new(watcher.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.ends_with(" failed"));
    let first = totals.next();
    write(&folder.path().join("mods/t/tests/a.lua"), "test('a', function() end)");
    let second = totals.find(|line| line != "0 passed, 0 failed");
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!([first.unwrap(), second.unwrap()], ["0 passed, 1 failed", "1 passed, 0 failed"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_reloads_do_not_grow_memory() {
    // In a process of its own, as other tests share this one's memory.
    const INNER: &str = "SILTWORKS_TEST_ALONE";
    if std::env::var_os(INNER).is_none() {
        let alone = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_thousand_reloads")
            .env(INNER, "1")
            .output()
            .unwrap();
        return assert!(alone.status.success(), "{}", String::from_utf8_lossy(&alone.stdout));
    }
    let resident_pages =
        || std::fs::read_to_string("/proc/self/statm").unwrap().split(' ').nth(1).unwrap().parse::<u64>().unwrap();
    // Empty mods take the places of most built-in ones, which would only make every reload slower.
    let built_in = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/mods")).unwrap().flatten();
    let names = built_in.map(|folder| folder.file_name().into_string().unwrap());
    let unwanted = names.filter(|name| !["base", "siltkit", "earth", "life"].contains(&&**name));
    let files = Vec::from_iter(unwanted.chain(["t".into()]).map(|name| name + ".lua"));
    let mut lab = Lab::with(&Vec::from_iter(files.iter().map(|name| (&**name, ""))));
    lab.run("world.new { width = 64, height = 64 } world.fill(0, 0, 9, 9, 'firefly')");
    let mut reload = |times: u32| {
        for round in 0..times {
            lab.edit(
                "t.lua",
                &format!(
                    "silt.material('m{round}', {{ kind = 'gas', state = {{ f{round} = 1 }} }}) {}",
                    if round % 9 == 0 { "(" } else { "" }
                ),
            );
            lab.run("world.step(1)");
        }
        resident_pages()
    };
    let (warm, after) = (reload(100), reload(1000));
    assert!(after < warm + 512, "{warm} pages grew to {after}");
}

#[test]
fn check_tells_code_from_comments_and_strings() {
    let lua = "--[[ world.held(]
world.foo(1) ]]
silt.on_tick(function()
    print('say cell:set(1)', '--', nope)
    world.set(0, 0,
        'snad')
end)";
    let ran = run(&[("mods/t.lua", lua)], "check t");
    assert!(ran.status == 0 && ran.out.ends_with("0 errors, 2 warnings\n"), "{}{}", ran.out, ran.err);
    assert!(ran.err.contains("`nope` is not defined") && ran.err.contains("unknown material `snad`"), "{}", ran.err);
}
