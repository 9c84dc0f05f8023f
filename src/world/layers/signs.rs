//! A *sign* is a label that is pinned to a cell. It is not matter: it stays where it is, and nothing reacts to it.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Diagnostic,
    limits,
    world::{
        World,
        chunks::ChunkLayout,
        codec::{Checked, Decoder, Encoder},
        ids::IdHolder,
        layer::{Erased, Erasure, Layer, MatterCount, Placement, Section},
        mask::Mask,
        pos::Pos,
        shapes::Rect,
    },
};

/// About what the map takes for each sign besides its text, in bytes.
const ENTRY_BYTES: usize = 80;

/// The layer of signs: the text of each, by its row and then its column. Clones share it until one of them changes.
#[derive(Clone, Debug, Default)]
pub struct Signs(Arc<BTreeMap<[i32; 2], String>>);

/// A sign, as it is saved.
#[derive(Serialize, Deserialize)]
struct SignRecord {
    at: Pos,
    text: String,
}

impl Signs {
    /// Each sign's cell and text, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, &str)> {
        self.0.iter().map(|(&[y, x], text)| (Pos::new(x, y), text.as_str()))
    }

    /// The text of the sign at a cell, if there is one.
    pub fn get(&self, at: Pos) -> Option<&str> {
        self.0.get(&[at.y, at.x]).map(String::as_str)
    }

    /// Puts a sign at a cell in place of any that is there. With no text, it removes that one.
    fn set(&mut self, at: Pos, text: &str) -> Result<(), Diagnostic> {
        let length = text.chars().count();
        if length > limits::SIGN_LENGTH {
            let limit = limits::SIGN_LENGTH;
            return Err(Diagnostic::error(format!("a sign of {length} characters is past the limit of {limit}")));
        }
        if text.is_empty() {
            Arc::make_mut(&mut self.0).remove(&[at.y, at.x]);
        } else if self.0.len() < limits::SIGNS || self.get(at).is_some() {
            Arc::make_mut(&mut self.0).insert([at.y, at.x], text.into());
        } else {
            return Err(Diagnostic::error(format!("another sign would be past the limit of {}", limits::SIGNS)));
        }
        Ok(())
    }
}

impl World {
    /// Puts a sign at a cell in place of any that is there, or with no text removes that one. Outside the world it
    /// does nothing.
    pub fn set_sign(&mut self, at: Pos, text: &str) -> Result<(), Diagnostic> {
        if self.bounds().contains(at) { self.layers.signs.set(at, text) } else { Ok(()) }
    }
}

impl Layer for Signs {
    fn new(_layout: ChunkLayout) -> Self {
        Self::default()
    }

    fn section(&self) -> Section {
        Section { tag: *b"SIGN", version: 1 }
    }

    fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        let records: Vec<SignRecord> = self.iter().map(|(at, text)| SignRecord { at, text: text.into() }).collect();
        encoder.write(&records);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        for SignRecord { at, text } in decoder.read::<Vec<SignRecord>>()? {
            decoder.check_place(at)?;
            self.set(at, &text).map_err(|error| error.message().to_owned())?;
        }
        Ok(())
    }

    /// A sign names no material.
    fn visit_ids(&mut self, _visit: &mut dyn FnMut(IdHolder)) {}

    /// A sign is not matter.
    fn count_matter(&self, _count: &mut MatterCount) {}

    /// The text stays upright however the stamp is turned.
    fn copy_from(&mut self, source: &Self, placement: &Placement) {
        for (at, text) in source.iter() {
            if let Some(destination) = placement.destination(at) {
                // A world that is full of signs takes the stamp's cells without them.
                _ = self.set(destination, text);
            }
        }
    }

    /// A script that digs leaves the signs standing.
    fn erase(&mut self, erased: &Erased) {
        if erased.erasure == Erasure::Everything && self.iter().any(|(at, _)| erased.contains(at)) {
            Arc::make_mut(&mut self.0).retain(|&[y, x], _| !erased.contains(Pos::new(x, y)));
        }
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.iter().map(|(_, text)| ENTRY_BYTES + text.len()).sum::<usize>() / Arc::strong_count(&self.0)
    }

    fn validate(&self, bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        match self.iter().find(|&(at, text)| text.is_empty() || !bounds.contains(at)) {
            Some((at, _)) => Err(format!("the sign at {at:?} is blank, or outside the world")),
            None => Ok(()),
        }
    }
}
