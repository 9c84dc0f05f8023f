//! The bytes of a `.silt` file around its sections: a header, a checksum and compression.

use std::io::{self, Read, Write};

use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    format_1,
    sections::{self, Sections, Unpacked},
    snapshot::Snapshot,
};
use crate::{limits, world::codec::Encoder};

const MAGIC: [u8; 4] = *b"SILT";
/// The format that is written. A new kind of state needs only a new section, and leaves this as it is.
const FORMAT: u32 = 2;
const CUT_SHORT: &str = "it is cut short";
const NEWER: &str = "it is from a newer Siltworks";

pub fn encode(snapshot: &Snapshot, file: &mut dyn Write) -> io::Result<()> {
    let mut body = Vec::new();
    sections::write_all(snapshot, |section, contents| {
        body.extend(section.tag);
        body.extend(section.version.to_le_bytes());
        // The length is known only once the section has been compressed.
        let length_at = body.len();
        body.extend(0u64.to_le_bytes());
        let start = body.len();
        compress(contents, &mut body);
        let length = (body.len() - start) as u64;
        body[length_at..start].copy_from_slice(&length.to_le_bytes());
    });
    file.write_all(&MAGIC)?;
    file.write_all(&FORMAT.to_le_bytes())?;
    file.write_all(&(body.len() as u64).to_le_bytes())?;
    file.write_all(&xxh3_64(&body).to_le_bytes())?;
    file.write_all(&body)
}

/// Appends a section's records to `body`, as one LZ4 frame.
fn compress(contents: sections::Contents, body: &mut Vec<u8>) {
    const INFALLIBLE: &str = "a vector takes any number of bytes";
    let layout = FrameInfo::new().block_size(BlockSize::Max256KB).block_mode(BlockMode::Independent);
    let mut frame = FrameEncoder::with_frame_info(layout, body);
    contents(&mut Encoder::new(&mut |bytes| frame.write_all(bytes).expect(INFALLIBLE)));
    frame.finish().expect(INFALLIBLE);
}

/// Reads a file of any released format. The error says why it cannot be.
pub fn decode(mut bytes: &[u8]) -> Result<Snapshot, String> {
    if !bytes.starts_with(&MAGIC) {
        return Err(if MAGIC.starts_with(bytes) { CUT_SHORT } else { "it is not a Siltworks save" }.into());
    }
    take::<4>(&mut bytes)?;
    let format = u32::from_le_bytes(take(&mut bytes)?);
    if format > FORMAT {
        return Err(format!("{NEWER}: its format is version {format}, and this game reads up to {FORMAT}"));
    }
    let length = u64::from_le_bytes(take(&mut bytes)?);
    let format_1_length = if format == 1 { Some(u64::from_le_bytes(take(&mut bytes)?)) } else { None };
    let checksum = u64::from_le_bytes(take(&mut bytes)?);
    if (bytes.len() as u64) < length {
        return Err(format!("{CUT_SHORT}: it has {} of its {length} bytes", bytes.len()));
    }
    if format == 0 || bytes.len() as u64 != length || xxh3_64(bytes) != checksum {
        return Err(damaged("its checksum does not match"));
    }
    match format_1_length {
        Some(unpacked_length) => format_1::read(bytes, unpacked_length).map_err(damaged),
        None => sections::read_all(&unpack(bytes)?).map_err(damaged),
    }
}

/// Splits a body into its sections, and decompresses them.
fn unpack(mut body: &[u8]) -> Result<Sections, String> {
    let mut sections = Sections::new();
    let mut bytes_left = limits::SAVE_BYTES;
    while !body.is_empty() {
        let tag: [u8; 4] = take(&mut body)?;
        let version = u32::from_le_bytes(take(&mut body)?);
        let length = u64::from_le_bytes(take(&mut body)?);
        let name = tag.escape_ascii();
        // To open it without what is not understood would lose that at the next save.
        if sections::latest_version(tag).is_none_or(|latest| version > latest) {
            return Err(format!("{NEWER}: this game cannot read version {version} of its `{name}` section"));
        }
        if version == 0 || length > body.len() as u64 || sections.contains_key(&tag) {
            return Err(damaged(format!("its `{name}` section is not valid")));
        }
        let (packed, rest) = body.split_at(length as usize);
        body = rest;

        let mut bytes = Vec::new();
        FrameDecoder::new(packed).take(bytes_left).read_to_end(&mut bytes).map_err(damaged)?;
        bytes_left -= bytes.len() as u64;
        if bytes_left == 0 {
            return Err(damaged(format!("it unpacks past the limit of {} MiB", limits::SAVE_BYTES >> 20)));
        }
        sections.insert(tag, Unpacked { version, bytes });
    }
    Ok(sections)
}

/// Takes `N` bytes off the front.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], String> {
    let (front, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    *bytes = rest;
    Ok(*front)
}

fn damaged(reason: impl std::fmt::Display) -> String {
    format!("it is damaged: {reason}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Options,
        game::Command,
        world::{Pos, Purpose, Rng, stamp},
    };

    const HEADER_BYTES: usize = 24;

    fn busy_game() -> Game {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let scene = "world.new { width = 12, height = 10 } world.fill(1, 6, 4, 4, 'water') world.fill(7, 4, 2, 2, 'smoke')
            world.set(9, 9, 'metals:scrap') world.set(8, 9, 'iron') world.charge(8, 9)
            silt.storage.a = { 1, 'b', silt.storage, vector.one, buffer.create(3) }
            world.sph_zone { w = 5, depth = 2 } world.smoke_zone { x = 6, w = 5, cell_size = 3 } world.step(9) world.explode(8, 9, 1)";
        game.eval(scene).unwrap();
        game
    }

    fn encoded(game: &mut Game) -> Vec<u8> {
        let mut file = Vec::new();
        encode(&game.snapshot(), &mut file).unwrap();
        file
    }

    /// Changes up to three bytes at random.
    fn damage(bytes: &mut [u8], rng: &mut Rng) {
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len() as u64) as usize;
            bytes[at] = [0, 0x7f, 0xff, bytes[at].wrapping_add(1), rng.bits() as u8][rng.below(5) as usize];
        }
    }

    /// Plays, pastes and paints each snapshot that `read_damaged` can still read.
    fn fuzz(mut read_damaged: impl FnMut(&mut Rng) -> Result<Snapshot, String>) {
        let mut game = busy_game();
        let mut rng = Rng::new(1, 0, Purpose::Script);
        let rounds = crate::rounds::rounds(700);
        let mut opened = 0;
        for _ in 0..rounds {
            let Ok(snapshot) = read_damaged(&mut rng) else { continue };
            game.restore(&snapshot).unwrap();
            for _ in 0..3 {
                game.tick();
            }
            let saved = snapshot.to_world();
            let stamp = stamp::turned(&saved, stamp::Turn::Clockwise, saved.registry()).unwrap();
            _ = game.apply(Command::Paste(stamp.into(), Pos::new(3, -2)));
            game.tick();
            game.paint(&mut Default::default());
            opened += 1;
        }
        assert!(opened > rounds / 10 && opened < rounds, "{opened}");
    }

    /// The damage is done behind the checksum, so that it reaches the reader.
    #[test]
    fn no_damage_inside_a_save_or_a_stamp_panics_the_game() {
        let whole = unpack(&encoded(&mut busy_game())[HEADER_BYTES..]).unwrap();
        fuzz(|rng| {
            let mut damaged = whole.clone();
            let tag = *rng.pick(whole.keys()).unwrap();
            damage(&mut damaged.get_mut(&tag).unwrap().bytes, rng);
            sections::read_all(&damaged)
        });
    }

    #[test]
    fn no_damage_to_a_roster_or_its_pack_panics_the_game() {
        let whole = unpack(&include_bytes!("../../tests/fixtures/shared-v2.silt")[HEADER_BYTES..]).unwrap();
        let mut rng = Rng::new(1, 0, Purpose::Script);
        let installed = crate::mods::Library::scan(&[]);
        let rounds = crate::rounds::rounds(700);
        let mut unpacked = 0;
        for round in 0..rounds {
            let mut damaged = whole.clone();
            damage(&mut damaged.get_mut([b"ROST", b"PACK"][round % 2]).unwrap().bytes, &mut rng);
            let Ok(snapshot) = sections::read_all(&damaged) else { continue };
            let Ok(brought) = crate::game::Brought::new(snapshot.roster, "w.silt".as_ref()) else { continue };
            brought.choices(&Default::default());
            unpacked += usize::from(brought.library(&installed).packages.contains_key("swamp"));
        }
        assert!(unpacked > rounds / 10 && unpacked < rounds, "{unpacked}");
    }

    #[test]
    fn no_damage_inside_a_file_of_format_1_panics_the_game() {
        let file = include_bytes!("../../tests/fixtures/stamp-v1.silt");
        let length = u64::from_le_bytes(file[16..24].try_into().unwrap());
        let whole = lz4_flex::decompress(&file[32..], length as usize).unwrap();
        fuzz(|rng| {
            let mut damaged = whole.clone();
            damage(&mut damaged, rng);
            format_1::read_body(&damaged)
        });
    }

    #[test]
    fn a_section_that_is_unknown_or_newer_is_named_and_refused() {
        let body = encoded(&mut busy_game()).split_off(HEADER_BYTES);
        for (start, expected) in [(*b"XYZW\x01", "version 1 of its `XYZW`"), (*b"WRLD\x63", "version 99 of its `WRLD`")]
        {
            let mut body = body.clone();
            body[..start.len()].copy_from_slice(&start);
            let error = unpack(&body).err().unwrap();
            assert!(error.contains("newer Siltworks") && error.contains(expected), "{error}");
        }
    }
}
