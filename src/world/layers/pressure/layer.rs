//! How the layer of pressure is saved, loaded and checked.

use std::sync::Arc;

use super::{Cavity, CavityId, Content, Owners, Pressure, Survey};
use crate::{
    limits,
    world::{
        chunks::ChunkLayout,
        codec::{Checked, Decoder, Encoder, require},
        ids::IdHolder,
        layer::{Erased, Layer, MatterCount, Placement, Section},
        mask::Mask,
        shapes::Rect,
    },
};

impl Pressure {
    /// Checks that every number names something that is there.
    fn check(&self) -> Checked<()> {
        let count = self.surveys.len();
        require(count == 0 || count == self.layout.count(), "the number of surveys")?;
        require((count == 0) == self.cavities.is_empty(), "the number of cavities")?;
        for (chunk, (survey, owners)) in self.surveys.iter().zip(self.owners.iter()).enumerate() {
            require(survey.is_valid(self.layout.size_of(chunk)), "a survey")?;
            let are_known = owners.iter().flatten().all(|owner| owner.index() < self.cavities.len());
            require(are_known && owners.len() == survey.parts.len(), "the cavity of a part")?;
        }
        require(self.cavities.iter().all(Cavity::is_valid), "a cavity")?;
        require(self.fronts.iter().chain(&self.reshaped).all(|&chunk| chunk < count), "the number of a chunk")?;
        require(self.mouths.iter().all(|&pos| self.layout.bounds().contains(pos)), "a mouth")?;
        let are_inside = self.releases.iter().all(|release| self.layout.bounds().contains(release.at));
        require(are_inside && self.releases.len() <= limits::GAS_RELEASES, "a release of gas")
    }

    /// The content and the chunks of each cavity, as the surveys have them.
    fn add_up_parts(&self) -> Vec<(Content, Vec<usize>)> {
        let mut sums = vec![(Content::default(), Vec::new()); self.cavities.len()];
        for (chunk, (survey, owners)) in self.surveys.iter().zip(self.owners.iter()).enumerate() {
            for (part, &owner) in survey.parts.iter().zip(owners) {
                let Some(owner) = owner else { continue };
                let (content, chunks) = &mut sums[owner.index()];
                *content += part.content;
                if owner != CavityId::OPEN_AIR && chunks.last() != Some(&chunk) {
                    chunks.push(chunk);
                }
            }
        }
        sums
    }
}

impl Layer for Pressure {
    fn new(layout: ChunkLayout) -> Self {
        let empty = Arc::new(Mask::new(layout));
        let (edited, edited_air, swept) = (empty.clone(), empty.clone(), empty.clone());
        Self { layout, edited, edited_air, swept, held: empty, ..Self::default() }
    }

    fn section(&self) -> Section {
        Section { tag: *b"PRES", version: 1 }
    }

    fn is_unused(&self) -> bool {
        !self.is_surveyed() && self.releases.is_empty() && self.held.is_empty() && self.mouths.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        encoder.write(&self.surveys.len());
        for (survey, owners) in self.surveys.iter().zip(self.owners.iter()) {
            encoder.write(&(&**survey, &owners[..]));
        }
        encoder.write(&(&self.cavities, &self.fronts, &self.reshaped, &self.mouths, &self.releases));
        encoder.write(&[self.is_stale, self.is_settled]);
        for mask in [&self.edited, &self.edited_air, &self.swept, &self.held] {
            encoder.write_mask(mask);
        }
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        let count: usize = decoder.read()?;
        require(count <= self.layout.count(), "the number of surveys")?;
        for _ in 0..count {
            let (survey, owners): (Survey, Vec<Option<CavityId>>) = decoder.read()?;
            Arc::make_mut(&mut self.surveys).push(Arc::new(survey));
            Arc::make_mut(&mut self.owners).push(Owners::from_vec(owners));
        }
        (self.cavities, self.fronts, self.reshaped, self.mouths, self.releases) = decoder.read()?;
        [self.is_stale, self.is_settled] = decoder.read()?;
        for mask in [&mut self.edited, &mut self.edited_air, &mut self.swept, &mut self.held] {
            decoder.read_mask(Arc::make_mut(mask))?;
        }
        self.check()?;
        for (index, (content, chunks)) in self.add_up_parts().into_iter().enumerate() {
            let cavity = &mut self.cavities[index];
            cavity.is_open = index == CavityId::OPEN_AIR.index();
            cavity.content = content;
            cavity.chunks = Arc::new(chunks);
        }
        Ok(())
    }

    /// A cavity names no material.
    fn visit_ids(&mut self, _visit: &mut dyn FnMut(IdHolder)) {}

    /// Air is no material, and fumes are in the grid.
    fn count_matter(&self, _count: &mut MatterCount) {}

    /// A stamp takes the cells alone. A vessel that is pasted encloses the air that is there.
    fn copy_from(&mut self, _source: &Self, _placement: &Placement) {}

    /// The world has noted each cell as it erased it.
    fn erase(&mut self, _erased: &Erased) {}

    fn clear(&mut self) {
        *self = Self::new(self.layout);
    }

    fn bytes(&self) -> usize {
        let surveys: usize = self.surveys.iter().map(|survey| survey.bytes() / Arc::strong_count(survey)).sum();
        let masks = [&self.edited, &self.edited_air, &self.swept, &self.held];
        (surveys + size_of_val(&self.surveys[..])) / Arc::strong_count(&self.surveys)
            + size_of_val(&self.owners[..]) / Arc::strong_count(&self.owners)
            + size_of_val(&self.cavities[..])
            + masks.iter().map(|mask| mask.bytes() / Arc::strong_count(mask)).sum::<usize>()
    }

    fn validate(&self, _bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        self.check()?;
        let is_as_surveyed = |(cavity, (content, chunks)): (&Cavity, (Content, Vec<usize>))| {
            cavity.content == content && *cavity.chunks == chunks
        };
        require(self.cavities.iter().zip(self.add_up_parts()).all(is_as_surveyed), "the volume of a cavity")
    }
}
