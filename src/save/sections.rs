//! From a snapshot to the sections of a save, and back.

use std::{collections::BTreeMap, sync::Arc};

use xxhash_rust::xxh3::Xxh3Default;

use super::{
    names::{self, Catalogue},
    roster::{self, PACK, ROSTER},
    snapshot::Snapshot,
};
use crate::{
    storage::{self, Graph, Stored},
    world::{
        Header, Layers, Section, Sky, UsedIds, WorldSettings, WorldSnapshot,
        codec::{Checked, Decoder, Encoder},
    },
};

/// The world's settings, its tick and its random stream.
const WORLD: Section = Section { tag: *b"WRLD", version: 4 };
/// The number of the sky, unless that is night.
const SKY: Section = Section { tag: *b"SKY ", version: 1 };
/// The names of the materials and state fields.
const NAMES: Section = Section { tag: *b"NAME", version: 1 };
/// What stands in for each material if its mod is missing.
const LOOKS: Section = Section { tag: *b"LOOK", version: 1 };
const CELLS: Section = Section { tag: *b"CELL", version: 1 };
/// The mods that had storage, even if it was empty. Any other mod starts with what its `init.lua` puts there.
const MODS: Section = Section { tag: *b"MODS", version: 1 };
const STORAGE: Section = Section { tag: *b"STOR", version: 2 };

/// These tell of the mods or of the picture, and not of the game, so they are left out of the hash.
const UNHASHED: [Section; 5] = [SKY, LOOKS, MODS, ROSTER, PACK];

/// What writes the records of one section.
pub type Contents<'a> = &'a dyn Fn(&mut Encoder);

/// Hands each section of a snapshot to `write`, in order.
pub fn write_all(snapshot: &Snapshot, mut write: impl FnMut(Section, Contents)) {
    let Snapshot { world, stored, roster } = snapshot;
    let mut layers = world.layers.clone();
    let mut used = UsedIds::new(&world.registry);
    world.note_cell_ids(&mut used);
    for layer in layers.each_mut() {
        layer.visit_ids(&mut |holder| used.note(holder));
    }
    let Catalogue { names, looks, renumbering } = Catalogue::new(&world.registry, &used);
    for layer in layers.each_mut() {
        layer.visit_ids(&mut |holder| renumbering.apply(holder));
    }

    write(WORLD, &|encoder| encoder.write(&world.header));
    if world.header.sky != Sky::Night {
        write(SKY, &|encoder| encoder.write(&(world.header.sky as usize)));
    }
    write(NAMES, &|encoder| encoder.write(&names));
    write(LOOKS, &|encoder| encoder.write(&looks));
    write(CELLS, &|encoder| world.save_cells(encoder, &renumbering));
    for layer in layers.each().filter(|layer| !layer.is_unused()) {
        write(layer.section(), &|encoder| layer.save(encoder));
    }
    let owners: Vec<&str> = stored.keys().map(|owner| &**owner).collect();
    write(MODS, &|encoder| encoder.write(&owners));
    if stored.values().any(|graph| graph.has_savable_entries()) {
        write(STORAGE, &|encoder| storage::save(stored, encoder));
    }
    if let Some(roster) = roster {
        write(ROSTER, &|encoder| encoder.write(&**roster));
        if !roster.pack.is_empty() {
            write(PACK, &|encoder| encoder.write_bytes(&roster.pack));
        }
    }
}

/// A fingerprint of all that a save would hold. Equal games have equal hashes, on any machine.
pub fn hash(snapshot: &Snapshot) -> u64 {
    let mut hasher = Xxh3Default::new();
    write_all(snapshot, |section, contents| {
        if !UNHASHED.contains(&section) {
            hasher.update(&section.tag);
            contents(&mut Encoder::new(&mut |bytes| hasher.update(bytes)));
        }
    });
    hasher.digest()
}

/// The latest version that this game reads of the section with a tag, or `None` if it knows no such section.
pub fn latest_version(tag: [u8; 4]) -> Option<u32> {
    let layers = Layers::new(WorldSettings::default().chunks());
    let mut known = [WORLD, SKY, NAMES, LOOKS, CELLS, MODS, STORAGE, ROSTER, PACK]
        .into_iter()
        .chain(layers.each().map(|it| it.section()));
    known.find(|section| section.tag == tag).map(|section| section.version)
}

/// A section that has been read from a file and decompressed.
#[derive(Clone)]
pub struct Unpacked {
    pub version: u32,
    pub bytes: Vec<u8>,
}

/// The sections of a file, by their tags.
pub type Sections = BTreeMap<[u8; 4], Unpacked>;

/// Puts a snapshot together from its sections.
pub fn read_all(sections: &Sections) -> Checked<Snapshot> {
    let required = |section: Section| match sections.get(&section.tag) {
        Some(unpacked) => Ok(Decoder::new(&unpacked.bytes)),
        None => Err(format!("it has no `{}` section", section.tag.escape_ascii())),
    };
    let mut header = Header::load(&mut required(WORLD)?, sections[&WORLD.tag].version)?;
    if let Ok(mut decoder) = required(SKY) {
        header.sky = *Sky::ALL.get(decoder.read::<usize>()?).ok_or("the sky is not valid")?;
    }
    let bounds = header.settings().chunks().bounds();
    let registry = Arc::new(names::stand_ins(required(NAMES)?.read()?, required(LOOKS)?.read()?)?);
    let mut world =
        WorldSnapshot::load_cells(&mut required(CELLS)?.within(bounds, &registry), header, registry.clone())?;
    for layer in world.layers.each_mut() {
        if let Some(Unpacked { version, bytes }) = sections.get(&layer.section().tag) {
            layer.load(&mut Decoder::new(bytes).within(bounds, &registry), *version)?;
        }
    }

    let mut stored = Stored::new();
    for owner in required(MODS)?.read::<Vec<String>>()? {
        stored.insert(owner.into(), Arc::new(Graph::empty()));
    }
    if let Some(Unpacked { version, bytes }) = sections.get(&STORAGE.tag) {
        stored.extend(storage::load(&mut Decoder::new(bytes), *version)?);
    }
    Ok(Snapshot { world, stored, roster: roster::read(sections)?.map(Arc::new) })
}
