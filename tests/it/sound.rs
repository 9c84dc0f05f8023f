//! Sound, as `run --wav` renders it.

use std::{f64::consts::TAU, path::Path};

use crate::support::{Lab, assert_near, folder_with, run, run_in, write};

const RATE: f64 = 48_000.0;
const SMALL_WORLD: &str = "world.new { width = 160, height = 90 }";

/// The left and the right samples of a recording, from −1 to 1.
struct Heard([Vec<f64>; 2]);

impl Heard {
    fn in_folder(folder: &Path, scene: &str, ticks: u32) -> Self {
        write(&folder.join("s.lua"), format!("{SMALL_WORLD} {scene}"));
        run_in(folder, &format!("run s.lua --ticks {ticks} --wav s.wav --json")).json();
        let reader = hound::WavReader::open(folder.join("s.wav")).unwrap();
        assert_eq!((reader.spec().sample_rate, reader.duration()), (48_000, ticks * 800));
        let samples = Vec::from_iter(reader.into_samples::<i16>().map(|sample| f64::from(sample.unwrap()) / 32_767.0));
        Self([0, 1].map(|side| samples.iter().copied().skip(side).step_by(2).collect()))
    }

    fn of(scene: &str, ticks: u32) -> Self {
        Self::in_folder(folder_with(&[]).path(), scene, ticks)
    }

    fn peak(&self) -> f64 {
        self.0.iter().flatten().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// The root mean square of each side.
    fn levels(&self) -> [f64; 2] {
        self.0
            .each_ref()
            .map(|side| (side.iter().map(|sample| sample * sample).sum::<f64>() / side.len() as f64).sqrt())
    }

    fn level(&self) -> f64 {
        self.levels()[0].hypot(self.levels()[1])
    }

    /// A mean frequency of the left side, in hertz, from how fast its samples change.
    fn pitch(&self) -> f64 {
        let steps: f64 = self.0[0].windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
        (steps / self.0[0].len() as f64).sqrt() / self.levels()[0] * RATE / TAU
    }
}

#[test]
fn a_world_at_rest_is_silent() {
    let scene =
        "world.fill(10, 10, 30, 30, 'sand') world.fill(100, 10, 30, 30, 'water') world.fill(70, 20, 12, 8, 'iron')
        world.loosen(70, 20, 12, 8)";
    assert!(Heard::of(scene, 120).level() > 0.005);
    assert_eq!(Heard::of(&format!("{scene} world.step(1500)"), 60).peak(), 0.0);
    let zone = "world.fill(0, 80, 160, 10, 'water') world.sph_zone {} world.smoke_zone {} world.step(600)";
    assert_eq!(Heard::of(zone, 60).peak(), 0.0);
}

#[test]
fn each_kind_of_event_is_heard_on_its_own_side() {
    let events = [
        "world.fill(X, 60, 10, 20, 'sand')",
        "world.fill(X - 2, 60, 14, 30, 'wall') world.fill(X, 60, 10, 29, 'empty') world.fill(X, 50, 10, 10, 'water')",
        "world.fill(X, 80, 10, 10, 'wood') for x = X, X + 9 do world.ignite(x, 80) end",
        "world.fill(X, 89, 10, 1, 'water', { temperature = 400 })",
        "world.explode(X, 40, 12)",
        "world.fill(X, 60, 10, 10, 'iron') world.loosen(X, 60, 10, 10)",
        "world.fill(X, 60, 4, 4, 'electronics:spark')",
        "world.sound('chime', X, 0)",
    ];
    for event in events {
        for (x, near) in [("10", 0), ("140", 1)] {
            let levels = Heard::of(&event.replace('X', x), 60).levels();
            assert!(levels[near] > 0.001 && levels[near] > 2.0 * levels[1 - near], "{levels:?} of {event} at {x}");
        }
    }
}

#[test]
fn a_fall_is_silent_until_it_lands_and_a_zone_splashes() {
    assert_eq!(Heard::of("world.fill(20, 0, 40, 1, 'sand')", 20).peak(), 0.0);
    assert!(Heard::of("world.fill(0, 40, 30, 50, 'water') world.sph_zone {} world.step(5)", 90).level() > 0.003);
}

#[test]
fn loudness_grows_as_the_root_of_the_count_and_larger_blasts_are_deeper() {
    let boiling = |cells: u32| {
        let each_tick = format!("for x = 1, {cells} do world.set(70 + x, 89, 'water', {{ temperature = 400 }}) end");
        let folder = folder_with(&[("mods/t.lua", &format!("silt.on_tick(function() {each_tick} end)"))]);
        Heard::in_folder(folder.path(), "", 240).level()
    };
    assert_near(boiling(8) / boiling(2), 2.0, 0.2);
    let [small, large] = [4, 40].map(|radius| Heard::of(&format!("world.explode(80, 40, {radius})"), 60));
    assert!(large.level() > 2.0 * small.level(), "{} and {}", large.level(), small.level());
    assert!(large.pitch() < 0.7 * small.pitch(), "{} and {}", large.pitch(), small.pitch());
}

#[test]
fn nothing_clips_however_much_happens() {
    let din = "silt.on_tick(function() for n = 1, 2000 do world.sound('blast', n % 160, 9, 2, 1 + n % 7 / 9) end end)";
    let scene = "world.fill(0, 30, 160, 60, 'explosives:tnt') world.explode(80, 40, 30)";
    let heard = Heard::in_folder(folder_with(&[("mods/t.lua", din)]).path(), scene, 120);
    assert!(heard.peak() > 0.8 && heard.peak() < 0.901, "{}", heard.peak());
}

#[test]
fn listening_changes_no_hash_and_gives_the_same_sound_on_any_threads() {
    let folder = folder_with(&[]);
    let hash_with = |flags: &str| {
        run_in(folder.path(), &format!("run house_fire --ticks 60 --json {flags}")).json()["hash"].clone()
    };
    assert_eq!(hash_with("--wav a.wav --threads 1"), hash_with(""));
    hash_with("--wav b.wav --threads 3 --gif b.gif --light off");
    assert!(std::fs::read(folder.path().join("a.wav")).unwrap() == std::fs::read(folder.path().join("b.wav")).unwrap());

    let mut lab = Lab::new();
    let before = lab.run("world.new {} world.step(1) return world.hash()");
    assert_eq!(lab.run("world.new {} world.sound('beep', 1, 1) world.step(1) return world.hash()"), before);
}

#[test]
fn a_material_sounds_like_its_family() {
    let pouring = |sound: &str| {
        let folder = folder_with(&[("mods/t.ron", &format!(r#"(materials: {{ "dust": (kind: Powder, {sound}) }})"#))]);
        Heard::in_folder(folder.path(), "world.fill(70, 40, 20, 20, 't:dust')", 90)
    };
    assert_eq!(pouring("sound: Silent").peak(), 0.0);
    assert!(pouring("sound: Soft").pitch() < 1_000.0 && pouring("").pitch() > 2_500.0);
}

#[test]
fn a_mod_plays_its_own_wav_and_ogg_at_any_pitch_and_volume() {
    let folder = folder_with(&[]);
    write(&folder.path().join("mods/t/sounds/Tone.ogg"), include_bytes!("../fixtures/1000-hz.ogg"));
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 8_000,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(folder.path().join("mods/t/low.wav"), format).unwrap();
    for sample in 0..4_000 {
        wav.write_sample((4e6 * (TAU * 200.0 * f64::from(sample) / 8_000.0).sin()) as i32).unwrap();
    }
    wav.finalize().unwrap();
    let played = |arguments: &str| {
        let lua = format!("silt.on_tick(function() if world.tick() == 2 then world.sound({arguments}) end end)");
        write(&folder.path().join("mods/t/init.lua"), lua);
        Heard::in_folder(folder.path(), "", 60)
    };
    let plain = played("'low.wav', 80, 0");
    assert_near(plain.pitch(), 200.0, 0.02);
    assert_near(played("'low.wav', 80, 0, 0.5").level(), plain.level() / 2.0, 0.01);
    assert_near(played("'low.wav', 80, 0, 1, 2").pitch(), 400.0, 0.02);
    assert_near(played("'sounds/tone.ogg', 80, 0").pitch(), 1_000.0, 0.02);
    assert_eq!(played("'low.wav', 900, 0").peak(), 0.0);

    // A packed mod has its sounds with it.
    assert_eq!(run_in(folder.path(), "pack t --out t.zip").status, 0);
    std::fs::remove_dir_all(folder.path().join("mods/t")).unwrap();
    write(&folder.path().join("mods/t.zip"), std::fs::read(folder.path().join("t.zip")).unwrap());
    assert_eq!(run_in(folder.path(), "run s.lua --ticks 5").status, 0);
}

#[test]
fn a_sound_that_cannot_be_played_is_an_error_that_says_why() {
    let error_of = |arguments: &str| {
        let lua = format!("silt.on_tick(function() world.sound({arguments}) end)");
        let files = [("mods/t/init.lua", &*lua), ("mods/t/bell.wav", "ding"), ("s.lua", "")];
        let ran = run(&files, "run s.lua --ticks 1");
        assert_eq!(ran.status, 1);
        ran.err
    };
    assert!(error_of("'chim', 0, 0").contains("`chime`"));
    assert!(error_of("'bel.wav', 0, 0").contains("`bell.wav`"));
    assert!(error_of("'bell.wav', 0, 0").contains("`bell.wav` cannot be played"));
    assert!(error_of("'beep', 0, 0, 3").contains("argument 4"));
    assert!(error_of("'beep', 0, 0, 1, 0").contains("argument 5"));
    assert!(run(&[], "run hourglass --wav a.wav").err.contains("--ticks"));
    assert!(run(&[], "run hourglass --wav a.wav --ticks 72001").err.contains("72000"));
}

#[test]
fn a_sound_file_past_the_limits_does_not_stop_its_mod_from_loading() {
    let folder = folder_with(&[
        ("mods/t/init.lua", "silt.on_tick(function() world.sound('long.wav', 0, 0) end)"),
        ("s.lua", ""),
    ]);
    std::fs::File::create(folder.path().join("mods/t/music.wav")).unwrap().set_len(33 << 20).unwrap();
    let format =
        hound::WavSpec { channels: 1, sample_rate: 8_000, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(folder.path().join("mods/t/long.wav"), format).unwrap();
    (0..=1 << 23).for_each(|_| wav.write_sample(0i8).unwrap());
    wav.finalize().unwrap();
    let loaded = run_in(folder.path(), "run s.lua");
    assert!(loaded.status == 0 && loaded.err.contains("warning") && loaded.err.contains("music.wav"), "{}", loaded.err);
    assert!(run_in(folder.path(), "run s.lua --ticks 1").err.contains("8388608 samples"));
}
