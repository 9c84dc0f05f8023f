//! What a name means in a given mod. This file knows ids, but not what they stand for.
//!
//! - An *id* is the full name of a definition, `mod:name`. Only the engine's own materials have no `mod:`.
//! - A *bare* name is one that is written without `mod:`.
//! - The *owner* of a name is the mod that it was written in.
//! - An *absent* mod is one that the owner lists as `optional`, and that is not loaded. To name one of its
//!   definitions is no fault: the name just stands for nothing.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::read::{At, Report};
use crate::diagnostic::{Diagnostic, Name, Place, Topic, suggestion};

/// The mod whose names every other mod may use bare.
pub const BASE: &str = "base";
/// The ids of the engine's own materials, which have no mod, in the order of their numbers.
pub const ENGINE_MATERIALS: [&str; 2] = ["empty", "edge"];

/// The form in which names are stored and compared: trimmed, in lower case, and with spaces and dashes as `_`.
pub fn normalise(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The id for a name that need not be defined. A bare one is taken to be of the mod `owner`.
pub fn full_id(written: &str, owner: &str) -> Name {
    let name = normalise(written);
    if name.contains(':') { name.into() } else { format!("{owner}:{name}").into() }
}

/// The form in which a tag is stored: normalised, and without the `#` that matches put before it.
pub(super) fn tag_name(written: &str) -> String {
    normalise(written.trim_start_matches('#'))
}

/// Turns a name into a label for the player: `hot_slime` becomes `Hot slime`.
pub fn sentence_case(name: &str) -> Name {
    let spaced = name.replace('_', " ");
    let mut letters = spaced.chars();
    let Some(first) = letters.next() else { return Name::default() };
    format!("{}{}", first.to_uppercase(), letters.as_str()).into()
}

/// Normalises a name that is being defined. It fails unless the result is made of letters, digits and `_`.
pub fn new_name(written: &str) -> Result<String, Diagnostic> {
    let name = normalise(written);
    if !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return Ok(name);
    }
    let help = if name.contains(':') {
        "the mod's name is put in front for you; to change another mod's definition, patch it"
    } else {
        "use letters, digits and `_`"
    };
    Err(Diagnostic::error(format!("`{written}` cannot be a name")).help(help))
}

/// The other mods that one mod has declared, which decide what its bare names mean.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The loaded mods that it depends on, required or optional. It may use their names bare.
    pub dependencies: Vec<Name>,
    /// Its optional mods that are not loaded.
    pub absent: Vec<Name>,
}

/// The scope of each mod, by the mod's name.
pub type Scopes = FxHashMap<Name, Scope>;

/// A warning if the name `written` at `place` is that of a mod which the mod there has not declared.
pub fn undeclared_mod_warning(written: &str, place: &Place, scopes: &Scopes) -> Option<Diagnostic> {
    let owner = place.owner();
    let (other, _) = written.trim_start_matches('!').split_once(':')?;
    let prefix = format!("{other}:");
    let other: Name = normalise(other).into();
    if other == *owner || !scopes.contains_key(&other) || scopes.get(owner)?.dependencies.contains(&other) {
        return None;
    }
    // A script that has found the name, as with `silt.materials`, does just as well without that mod.
    if !place.source.text.contains(&prefix) {
        return None;
    }
    let warning = Diagnostic::warning(format!("`{owner}` uses the mod `{other}`, but does not declare it"));
    let help = format!("list \"{other}\" in `mod.ron`, under `depends` or `optional`");
    Some(warning.with_topic(Topic::Undeclared).at(place).help(help))
}

/// Whether a diagnostic is one that [`undeclared_mod_warning`] has made.
pub fn is_undeclared_mod_warning(diagnostic: &Diagnostic) -> bool {
    diagnostic.topic() == Some(&Topic::Undeclared)
}

/// What a name that is not an error turned out to mean.
pub enum Lookup {
    /// It means the definition with this number.
    Found(usize),
    /// It belongs to an absent mod, or was skipped for want of one.
    Absent,
    /// It is bare and unknown, but an absent mod may define it.
    PerhapsAbsent,
}

impl Lookup {
    /// The number of the definition, if one was found.
    pub fn index(&self) -> Option<usize> {
        match *self {
            Self::Found(index) => Some(index),
            Self::Absent | Self::PerhapsAbsent => None,
        }
    }
}

/// The number that the lookup of `name` found, if any. An error goes into `report`, and so does a warning for a name
/// that is only presumed to be from an absent mod, because it could as well be a typo.
pub(super) fn index_or_report(
    lookup: Result<Lookup, Diagnostic>,
    name: &At<Name>,
    report: &mut Report,
) -> Option<usize> {
    match lookup {
        Ok(Lookup::Found(index)) => return Some(index),
        Ok(Lookup::Absent) => {}
        Ok(Lookup::PerhapsAbsent) => {
            let message = format!("`{}` is taken to be from an optional mod that is not loaded", name.value);
            let help = "write it as `mod:name` to say so; if it is a typo, mend it";
            report.push(Diagnostic::warning(message).at(&name.place).help(help));
        }
        Err(error) => report.push(error.at(&name.place)),
    }
    None
}

/// The ids of one sort of thing, such as materials, numbered in the order that they were added.
#[derive(Clone, Debug, Default)]
pub struct Namespace {
    /// An error shares these, so that it can look for the nearest one later.
    ids: Arc<IndexSet<Name, FxBuildHasher>>,
    /// Former ids, each with the number of the definition that it now means.
    pub renamed: FxHashMap<Name, usize>,
    /// The ids of definitions that were skipped for want of an optional mod.
    pub skipped: FxHashSet<Name>,
}

impl Namespace {
    /// Adds an id unless it is there already. Returns its number, and whether it is new.
    pub fn insert(&mut self, id: Name) -> (usize, bool) {
        Arc::make_mut(&mut self.ids).insert_full(id)
    }

    /// The id that has the number `index`.
    pub fn id(&self, index: usize) -> &Name {
        &self.ids[index]
    }

    /// All ids, in the order of their numbers.
    pub fn ids(&self) -> impl Iterator<Item = &Name> {
        self.ids.iter()
    }

    /// The number of a full id, following a rename.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.get_index_of(id).or_else(|| self.renamed.get(id).copied())
    }

    /// What `written` means in the mod `owner`. `noun` is what an error calls the thing, such as "material".
    pub fn resolve(&self, written: &str, owner: &str, scopes: &Scopes, noun: &str) -> Result<Lookup, Diagnostic> {
        let name = normalise(written);
        let empty_scope = Scope::default();
        let scope = scopes.get(owner).unwrap_or(&empty_scope);
        let found = match name.split_once(':') {
            Some((mod_name, _)) if scope.absent.iter().any(|absent| **absent == *mod_name) => Some(Lookup::Absent),
            Some(_) => self.look_up_id(&name),
            None => self.look_up_bare(&name, written, owner, scope)?,
        };
        found.ok_or_else(|| self.unknown_name(written, owner, noun))
    }

    /// What `name` means in the mod that it was written in. See [`resolve`](Self::resolve).
    pub fn resolve_written(&self, name: &At<Name>, scopes: &Scopes, noun: &str) -> Result<Lookup, Diagnostic> {
        self.resolve(name, name.place.owner(), scopes, noun)
    }

    /// Looks up a full id. Returns `None` if it is neither defined nor skipped.
    fn look_up_id(&self, id: &str) -> Option<Lookup> {
        if let Some(index) = self.find(id) {
            return Some(Lookup::Found(index));
        }
        self.skipped.contains(id).then_some(Lookup::Absent)
    }

    /// Looks up `name` among the definitions of one mod.
    fn look_up_in(&self, mod_name: &str, name: &str) -> Option<Lookup> {
        self.look_up_id(&format!("{mod_name}:{name}"))
    }

    /// Looks up the bare `name`, which is `written` normalised. The engine's own definition comes first, then the
    /// owner's, then a dependency's, and then that of [`BASE`]. It fails if two dependencies both have one.
    fn look_up_bare(
        &self,
        name: &str,
        written: &str,
        owner: &str,
        scope: &Scope,
    ) -> Result<Option<Lookup>, Diagnostic> {
        if let Some(found) = self.look_up_id(name).or_else(|| self.look_up_in(owner, name)) {
            return Ok(Some(found));
        }

        let dependencies = scope.dependencies.iter().filter(|dependency| &***dependency != BASE);
        let mut defining = dependencies.filter(|dependency| self.look_up_in(dependency, name).is_some());
        if let Some(first) = defining.next() {
            if let Some(second) = defining.next() {
                let message = format!("`{written}` could be `{first}:{name}` or `{second}:{name}`");
                return Err(Diagnostic::error(message).help("write the one that you mean in full"));
            }
            return Ok(self.look_up_in(first, name));
        }

        match self.look_up_in(BASE, name) {
            None if !scope.absent.is_empty() => Ok(Some(Lookup::PerhapsAbsent)),
            found => Ok(found),
        }
    }

    /// The error for a name that means nothing, with the nearest id as help. If the name was written bare, an id that
    /// needs no `mod:` there is offered without one.
    fn unknown_name(&self, written: &str, owner: &str, noun: &str) -> Diagnostic {
        let error =
            Diagnostic::error(format!("unknown {noun} `{written}`")).with_topic(Topic::MissingName(written.into()));
        let (ids, written, owner) = (self.ids.clone(), written.to_owned(), owner.to_owned());
        error.help_later(move || {
            let is_bare = !written.contains(':');
            let candidates = ids.iter().map(|id| match id.split_once(':') {
                Some((mod_name, bare)) if is_bare && (mod_name == owner || mod_name == BASE) => bare,
                _ => id,
            });
            suggestion(&written, candidates)
        })
    }
}
