//! A game with a scratch folder of mods, and the `siltworks` command.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use siltworks::{Game, Options};
use tempfile::TempDir;

use crate::rounds::rounds;

pub struct Lab {
    pub game: Game,
    pub folder: TempDir,
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| write(&folder.path().join(name), text));
    folder
}

impl Lab {
    /// The built-in mods alone.
    pub fn new() -> Self {
        Self::with(&[])
    }

    /// The mods must load with nothing to report.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let lab = Self::unchecked(files, Options::default().threads(1));
        assert_eq!(lab.report(), "");
        lab
    }

    /// A mod `t` with these materials.
    pub fn materials(ron: &str) -> Self {
        Self::with(&[("t.ron", &format!("(materials: {{ {ron} }})"))])
    }

    /// A built-in scene, as it starts.
    pub fn scene(name: &str) -> Self {
        Self::scene_among(&[], name)
    }

    /// Has the command line save a scene, which may be one of `files`, and opens that.
    pub fn scene_among(files: &[(&str, &str)], name: &str) -> Self {
        let folder = folder_with(files);
        run_in(folder.path(), &format!("run {name} --save scene.silt --json")).json();
        let mut lab = Self::new();
        lab.game.open(folder.path().join("scene.silt")).unwrap();
        lab
    }

    pub fn unchecked(files: &[(&str, &str)], options: Options) -> Self {
        let folder = folder_with(files);
        Self { game: Game::new(options.mods(folder.path())).unwrap(), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn edit(&mut self, name: &str, text: &str) {
        write(&self.path(name), text);
        self.game.reload();
    }

    #[track_caller]
    pub fn run(&mut self, lua: &str) -> String {
        self.game.eval(lua).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn error(&mut self, lua: &str) -> String {
        self.game.eval(lua).expect_err("the script should fail").to_string()
    }

    #[track_caller]
    pub fn numbers<const N: usize>(&mut self, lua: &str) -> [f64; N] {
        let text = self.run(lua);
        let numbers: Vec<f64> = text.split('\t').map(|word| word.parse().expect(&text)).collect();
        numbers.try_into().expect(&text)
    }

    #[track_caller]
    pub fn number(&mut self, expression: &str) -> f64 {
        self.numbers::<1>(&format!("return {expression}"))[0]
    }

    #[track_caller]
    pub fn count(&mut self, material: &str) -> f64 {
        self.number(&format!("world.count('{material}')"))
    }

    /// The diagnostics, with the scratch folder's path left out.
    pub fn report(&self) -> String {
        let lines: Vec<String> = self.game.diagnostics().iter().map(ToString::to_string).collect();
        lines.join("\n\n").replace(&format!("{}{}", self.folder.path().display(), std::path::MAIN_SEPARATOR), "")
    }
}

/// The command, run in `folder` and kept from the user's own mods.
pub fn siltworks(folder: &Path) -> Command {
    // `tools/test-windows` names another build.
    let program = std::env::var_os("SILTWORKS_TESTED_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_siltworks").into());
    let mut command = Command::new(program);
    command.current_dir(folder).env("SILTWORKS_HOME", folder.join("home")).env("NO_COLOR", "1");
    command
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run_in(folder: &Path, arguments: &str) -> Ran {
    let Output { status, stdout, stderr } =
        siltworks(folder).env_remove("DISPLAY").args(arguments.split_whitespace()).output().unwrap();
    Ran {
        status: status.code().unwrap(),
        out: String::from_utf8(stdout).unwrap(),
        err: String::from_utf8(stderr).unwrap(),
    }
}

pub fn run(files: &[(&str, &str)], arguments: &str) -> Ran {
    run_in(folder_with(files).path(), arguments)
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }
}

#[track_caller]
pub fn assert_lua_tests_pass(files: &[(&str, &str)], targets: &str) {
    let Ran { status, out, err } = run(files, &format!("test {targets} --threads 1"));
    assert!(status == 0 && out.ends_with(" 0 failed\n") && !out.contains("\n0 passed"), "{out}{err}");
}

/// Seeded, so that a failure comes back. See [`rounds`] for how many there are.
pub fn cases(quick: usize) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases: rounds(quick) as u32,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, share: f64) {
    assert!((value - expected).abs() <= expected.abs() * share, "{value} is not within {share} of {expected}");
}
