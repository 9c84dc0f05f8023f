//! Reads format 1, which had no sections. Its body is one LZ4 block, which holds version 1 of each record in turn.

use std::sync::Arc;

use super::{
    names::{self, Look, Names},
    snapshot::Snapshot,
};
use crate::{
    limits, storage,
    world::{
        Header, Layer, WorldSnapshot,
        codec::{Checked, Decoder},
    },
};

/// LZ4 cannot shrink anything by more than this factor.
const GREATEST_RATIO: u64 = 255;

/// Reads a body that the file's header says is `unpacked_length` bytes when decompressed.
pub fn read(packed: &[u8], unpacked_length: u64) -> Checked<Snapshot> {
    if unpacked_length > (packed.len() as u64 * GREATEST_RATIO).min(limits::SAVE_BYTES) {
        return Err(format!("it claims to unpack to {unpacked_length} bytes"));
    }
    let body = lz4_flex::decompress(packed, unpacked_length as usize).map_err(|error| error.to_string())?;
    if body.len() as u64 != unpacked_length {
        return Err("it does not unpack to its stated size".into());
    }
    read_body(&body)
}

pub(super) fn read_body(body: &[u8]) -> Checked<Snapshot> {
    let mut decoder = Decoder::new(body);
    let header = Header::load(&mut decoder, 1)?;
    let (materials, looks) = decoder.read::<Vec<(String, Look)>>()?.into_iter().unzip();
    let registry = Arc::new(names::stand_ins(Names { materials, fields: decoder.read()? }, looks)?);

    let mut decoder = decoder.within(header.settings().chunks().bounds(), &registry);
    let mut world = WorldSnapshot::load_cells(&mut decoder, header, registry)?;
    world.layers.charge.load(&mut decoder, 1)?;
    world.layers.events.load(&mut decoder, 1)?;
    world.layers.zones.load(&mut decoder, 1)?;
    Ok(Snapshot { world, stored: storage::load(&mut decoder, 1)?, roster: None })
}
