//! What mods offer the player: settings, controls, tools, buttons, views and generators.

pub mod keys;
mod setting;

use std::{collections::BTreeMap, sync::Arc};

use image::RgbaImage;

pub use self::setting::{Setting, SettingKind, SettingValue};
use super::vm::Reply;
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{FunctionId, names::normalise},
};

/// The values that the player has given the options of one offer, by their names. Any that is missing has its default.
pub type OptionValues = BTreeMap<Name, SettingValue>;

/// All that the mods have offered, each kind in load order.
#[derive(Default)]
pub struct Offers {
    /// The values that the player sets in the mod list.
    pub settings: Vec<Setting>,
    pub controls: Vec<Offer<Control>>,
    pub tools: Vec<Offer<Tool>>,
    /// The entries of the Mods menu, each with its `on_press`.
    pub buttons: Vec<Offer<FunctionId>>,
    /// The entries of the View menu, each with its `on_draw`.
    pub views: Vec<Offer<FunctionId>>,
    /// The ways to fill a new world, each with its `on_generate`.
    pub generators: Vec<Offer<FunctionId>>,
    /// The functions that were given to `silt.on_draw`.
    pub draw_hooks: Vec<FunctionId>,
}

/// Something that the player can choose, with how it is shown.
#[derive(Clone)]
pub struct Offer<T> {
    /// Its full id, as `mod:name`.
    pub id: Name,
    /// The mod that offers it.
    pub owner: Name,
    /// What the interface calls it.
    pub name: Name,
    pub description: Name,
    /// The values that the player sets before they use it, in the order in which they are written.
    pub options: Vec<Setting>,
    /// What is particular to this kind of offer.
    pub details: T,
}

/// A key that a mod listens to.
#[derive(Clone)]
pub struct Control {
    /// The names of the keys that work it, until the player chooses another. Each is one of [`keys::all`].
    pub keys: Vec<Name>,
}

/// A tool in the palette.
#[derive(Clone)]
pub struct Tool {
    /// The tab of the palette that it is on.
    pub category: Name,
    pub icon: Option<Arc<RgbaImage>>,
    /// Whether it acts on a click only, and not along a drag.
    pub is_once: bool,
    /// Whether it also acts in every tick while it is held.
    pub repeats: bool,
    pub on_use: Option<FunctionId>,
    pub on_release: Option<FunctionId>,
}

impl<T> Offer<T> {
    /// The table of options that its function is given. A value that no longer fits its option, as after a reload,
    /// gives way to the default.
    pub fn options_reply(&self, values: &OptionValues) -> Reply {
        Reply::Record(
            self.options.iter().map(|option| (option.name.clone(), option.value_in(values).reply())).collect(),
        )
    }
}

/// Finds an offer by its id. A bare name is that of the mod `asker` if it has one, and else of whichever one mod does.
/// `noun` is what an error calls it.
pub fn find<'a, T>(offers: &'a [Offer<T>], wanted: &str, asker: &str, noun: &str) -> Result<&'a Offer<T>, Diagnostic> {
    if let Some(offer) = offers.iter().find(|offer| *offer.id == *wanted) {
        return Ok(offer);
    }
    let name = normalise(wanted);
    let named = offers.iter().filter(|offer| *offer.id == *name || offer.id[offer.owner.len() + 1..] == *name);
    if let Some(own) = named.clone().find(|offer| *offer.owner == *asker) {
        return Ok(own);
    }
    match named.collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [first, second, ..] => Err(Diagnostic::error(format!("`{wanted}` could be `{}` or `{}`", first.id, second.id))),
        [] => Err(Diagnostic::error(format!("there is no {noun} called `{wanted}`"))
            .help(format!("give the name that was passed to `silt.{noun}`"))
            .suggest(wanted, offers.iter().map(|offer| &*offer.id))),
    }
}
