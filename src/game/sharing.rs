//! Writing a world or a stamp to a file, together with its mods.

use std::{path::Path, sync::Arc};

use image::RgbImage;

use super::Game;
use crate::{
    diagnostic::Diagnostic,
    mods::{self, Status},
    picture::{Picture, postcard},
    platform::files,
    save::{self, Roster, Snapshot},
    world::World,
};

impl Game {
    /// Writes everything to a `.silt` file, with the mods that are not built in. A path that ends in `.png` gets a
    /// picture of the world with all that inside it. It returns warnings of what a file cannot hold. If it fails, an
    /// earlier file of the name is left whole.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.save_titled(path.as_ref(), None)
    }

    /// As [`save`](Self::save). A picture's title is `title`, or else the file's name.
    pub(crate) fn save_titled(&mut self, path: &Path, title: Option<&str>) -> Result<Vec<Diagnostic>, Diagnostic> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let postcard = files::has_extension(path, &["png"]).then(|| self.postcard(title.unwrap_or(&stem)));
        self.write_save(path, postcard.as_ref())
    }

    /// Writes a save, inside `postcard` if there is one, and returns warnings.
    pub(crate) fn write_save(
        &mut self,
        path: &Path,
        postcard: Option<&RgbImage>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        debug_assert_eq!(self.world.validate(), Ok(()));
        let (roster, mut warnings) = self.packed_roster();
        let snapshot = Snapshot { roster: Some(Arc::new(roster)), ..self.snapshot() };
        match postcard {
            Some(postcard) => save::write_in_picture(path, &snapshot, postcard)?,
            None => save::write(path, &snapshot)?,
        }
        for listed in self.mods.iter().filter(|listed| listed.status == Status::Suspended) {
            if listed.package.provenance.path().is_some() {
                warnings.push(Diagnostic::warning(format!(
                    "`{}` is not in the save, as it is suspended",
                    listed.package.name
                )));
            }
        }
        warnings.extend(self.script.host.borrow().storage.warnings().cloned());
        Ok(warnings)
    }

    /// Writes a stamp, with the mods that are not built in, and returns warnings.
    pub(crate) fn save_stamp(&self, path: &Path, stamp: &World) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (roster, warnings) = self.packed_roster();
        let roster = Some(Arc::new(Roster { is_stamp: true, ..roster }));
        save::write(path, &Snapshot { roster, ..Snapshot::of_stamp(stamp) })?;
        Ok(warnings)
    }

    /// The picture under which this world is shared.
    pub(crate) fn postcard(&mut self, title: &str) -> RgbImage {
        let names = Vec::from_iter(self.mods_to_carry().iter().map(|package| package.name.to_string()));
        let mut caption = String::from("Drop this picture on Siltworks to play it.");
        if !names.is_empty() {
            caption += &format!("  With {}.", names.join(", "));
        }
        postcard::make(&self.photograph(&mut Picture::default(), None), title, &caption)
    }

    /// The roster with its pack. Mods that cannot be packed must not cost the player the world, so that is a warning.
    fn packed_roster(&self) -> (Roster, Vec<Diagnostic>) {
        let (roster, carried) = (self.roster(), self.mods_to_carry());
        if carried.is_empty() {
            return (roster, Vec::new());
        }
        match mods::pack(&carried) {
            Ok(pack) => (Roster { pack, ..roster }, Vec::new()),
            Err(error) => {
                let message = format!("the save names its mods but does not carry them: {}", error.message());
                (roster, vec![Diagnostic::warning(message)])
            }
        }
    }
}
