//! The `.silt` file around a snapshot: a header, a checksum and compression. `docs/saves.md` has the layout.

use std::{io::Write, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use super::{Snapshot, v1};
use crate::{diagnostic::Diagnostic, limits};

pub const EXTENSION: &str = "silt";
const MAGIC: &[u8; 4] = b"SILT";
const VERSION: u32 = 1;
/// LZ4 cannot shrink anything by more.
const GREATEST_RATIO: u64 = 255;

fn encode(snapshot: &Snapshot) -> Result<Vec<u8>, String> {
    let readings = snapshot.zones.sph_zones().flat_map(|(_, tank)| &tank.readings);
    let forces = Vec::from_iter(readings.map(|reading| reading.force));
    let body = postcard::to_stdvec(&(v1::File::of(snapshot), forces)).map_err(|error| error.to_string())?;
    let packed = lz4_flex::compress(&body);
    let numbers = [packed.len() as u64, body.len() as u64, xxh3_64(&packed)].map(u64::to_le_bytes);
    Ok([&MAGIC[..], &VERSION.to_le_bytes(), numbers.as_flattened(), &packed].concat())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Snapshot, String> {
    const CUT: &str = "it is cut short";
    if !bytes.starts_with(MAGIC) {
        return Err(if MAGIC.starts_with(bytes) { CUT } else { "it is not a Siltworks save" }.into());
    }
    let (version, rest) = bytes[MAGIC.len()..].split_first_chunk().ok_or(CUT)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "it is from a newer Siltworks: its format is version {version}, and this game reads up to {VERSION}"
        ));
    }
    let (numbers, packed) = rest.split_first_chunk::<24>().ok_or(CUT)?;
    let [length, unpacked, checksum] = std::array::from_fn(|index| u64::from_le_bytes(numbers.as_chunks().0[index]));
    if (packed.len() as u64) < length {
        return Err(format!("{CUT}: it has {} of its {length} bytes", packed.len()));
    }
    let damaged = |reason: &dyn std::fmt::Display| format!("it is damaged: {reason}");
    if version == 0 || packed.len() as u64 != length || xxh3_64(packed) != checksum {
        return Err(damaged(&"its checksum does not match"));
    }
    if unpacked > (length * GREATEST_RATIO).min(limits::SAVE_BYTES) {
        return Err(damaged(&format_args!("it claims to unpack to {unpacked} bytes")));
    }
    let body = lz4_flex::decompress(packed, unpacked as usize).map_err(|error| damaged(&error))?;
    if body.len() as u64 != unpacked {
        return Err(damaged(&"it does not unpack to its stated size"));
    }
    let (file, rest) = postcard::take_from_bytes::<v1::File>(&body).map_err(|error| damaged(&error))?;
    let mut snapshot = file.into_snapshot().map_err(|error| damaged(&error))?;
    // The forces on particles follow, in files that have them.
    let mut forces = postcard::from_bytes::<Vec<[f32; 3]>>(rest).unwrap_or_default().into_iter();
    for zone in &mut snapshot.zones.list {
        if let crate::world::Fluid::Sph(tank) = &mut zone.fluid {
            for (reading, force) in tank.readings.iter_mut().zip(&mut forces) {
                reading.force = force;
            }
        }
    }
    Ok(snapshot)
}

pub fn read(path: &Path) -> Result<Snapshot, Diagnostic> {
    let bytes = path.metadata().and_then(|found| match found.len() > limits::SAVE_BYTES {
        true => Err(std::io::Error::other(format!("it is past the limit of {} GiB", limits::SAVE_BYTES >> 30))),
        false => std::fs::read(path),
    });
    let snapshot = bytes.map_err(|error| error.to_string()).and_then(|bytes| decode(&bytes));
    snapshot.map_err(|reason| Diagnostic::error(format!("cannot open {}: {reason}", path.display())))
}

pub fn write(path: &Path, snapshot: &Snapshot) -> Result<(), Diagnostic> {
    write_atomically(path, |file| file.write_all(&encode(snapshot).map_err(std::io::Error::other)?))
}

/// Whatever happens, `path` is afterwards either as it was or all that `fill` wrote.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut std::fs::File) -> std::io::Result<()>,
) -> Result<(), Diagnostic> {
    let write = || {
        // Through a link, to what it points to.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut draft = tempfile::Builder::new()
            .prefix(".siltworks")
            .make_in(path.parent().unwrap_or(&path), |draft| std::fs::File::create_new(draft))?;
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Options,
        save::stamp,
        world::{Pos, Purpose, Rng},
    };

    #[test]
    fn a_failed_write_leaves_the_earlier_file_whole_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.silt");
        write_atomically(&path, |file| file.write_all(b"earlier")).unwrap();
        let failed =
            write_atomically(&path, |file| file.write_all(b"half").and(Err(std::io::ErrorKind::StorageFull.into())));
        assert!(failed.unwrap_err().to_string().contains("cannot write"));
        assert_eq!(std::fs::read(&path).unwrap(), b"earlier");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    /// The checksum is made to match, so that the damage reaches the reader.
    #[test]
    fn no_damage_inside_a_save_or_a_stamp_panics_the_game() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let scene = "world.new { width = 12, height = 10 } world.fill(1, 6, 4, 4, 'water') world.fill(7, 4, 2, 2, 'smoke')
            world.set(9, 9, 'metals:scrap') world.set(8, 9, 'iron') world.charge(8, 9) silt.storage.a = { 1, 'b' }
            world.sph_zone { w = 5, depth = 2 } world.smoke_zone { x = 6, w = 5, cell_size = 3 } world.step(9) world.explode(8, 9, 1)";
        game.eval(scene).unwrap();
        let body = postcard::to_stdvec(&v1::File::of(&game.snapshot())).unwrap();
        let (mut rng, mut opened) = (Rng::new(1, 0, Purpose::Script), 0);
        let rounds = std::env::var("SILTWORKS_FUZZ_ROUNDS").map_or(3_000, |rounds| rounds.parse().unwrap());
        for _ in 0..rounds {
            let mut body = body.clone();
            for _ in 0..=rng.below(3) {
                let at = rng.below(body.len() as u64) as usize;
                body[at] = [0, 0x7f, 0xff, body[at].wrapping_add(1), rng.bits() as u8][rng.below(5) as usize];
            }
            if let Ok(Ok(snapshot)) = postcard::from_bytes::<v1::File>(&body).map(v1::File::into_snapshot) {
                game.restore(&snapshot).unwrap();
                (0..3).for_each(|_| game.tick());
                let stamp = stamp::turned(&snapshot.world(), stamp::Turn::Clockwise);
                _ = stamp::paste(&mut game.world_mut(), &stamp, Pos::new(3, -2));
                game.tick();
                crate::picture::Picture::default().paint(&mut game.world_mut());
                opened += 1;
            }
        }
        assert!(opened > rounds / 10 && opened < rounds);
    }
}
