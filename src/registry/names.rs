//! What a name means in a given mod. It knows ids, not what they stand for.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Name};

pub const BASE: &str = "base";
/// The engine's own materials, which have no mod.
pub const ENGINE_MATERIALS: [&str; 2] = ["empty", "edge"];

/// Lower case, with spaces and dashes as `_`.
pub fn normalise(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// `hot_slime` as `Hot slime`.
pub fn sentence_case(name: &str) -> Name {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>().into()
}

/// The normalised form of a name that is being defined, if it is a fit one.
pub fn new_name(written: &str) -> Result<String, Diagnostic> {
    let name = normalise(written);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        let help = match name.contains(':') {
            true => "the mod's name is put in front for you; to change another mod's definition, patch it",
            false => "use letters, digits and `_`",
        };
        return Err(Diagnostic::error(format!("`{written}` cannot be a name")).help(help));
    }
    Ok(name)
}

/// The other mods whose names a mod may use bare.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub dependencies: Vec<Name>,
    /// Optional mods that are not loaded.
    pub absent: Vec<Name>,
}

pub type Scopes = FxHashMap<Name, Scope>;

pub enum Lookup {
    Found(usize),
    /// It belongs to an optional mod that is not loaded.
    Absent,
    /// It is bare and unknown, but an optional mod that is not loaded may define it.
    PerhapsAbsent,
}

/// The ids of one sort of definition, numbered in the order that they were added.
#[derive(Clone, Debug, Default)]
pub struct Namespace {
    ids: IndexSet<Name, FxBuildHasher>,
    pub renamed: FxHashMap<Name, usize>,
    /// Definitions that were skipped for want of an optional mod.
    pub skipped: FxHashSet<Name>,
}

impl Namespace {
    /// The id's number, and whether it is new.
    pub fn insert(&mut self, id: Name) -> (usize, bool) {
        self.ids.insert_full(id)
    }

    pub fn id(&self, index: usize) -> &Name {
        &self.ids[index]
    }

    pub fn ids(&self) -> impl Iterator<Item = &Name> {
        self.ids.iter()
    }

    /// By full id, following a rename.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.get_index_of(id).or_else(|| self.renamed.get(id).copied())
    }

    fn find_or_skipped(&self, id: &str) -> Option<Lookup> {
        self.find(id).map(Lookup::Found).or_else(|| self.skipped.contains(id).then_some(Lookup::Absent))
    }

    /// What `written` means in the mod `owner`. `sort` is what to call it in an error.
    pub fn resolve(&self, written: &str, owner: &str, scopes: &Scopes, sort: &str) -> Result<Lookup, Diagnostic> {
        let name = normalise(written);
        let (dependencies, absent) =
            scopes.get(owner).map_or((&[][..], &[][..]), |scope| (&scope.dependencies, &scope.absent));
        let of = |module: &str| self.find_or_skipped(&format!("{module}:{name}"));
        let found = match name.split_once(':') {
            Some((module, _)) if absent.iter().any(|name| **name == *module) => Some(Lookup::Absent),
            Some(_) => self.find_or_skipped(&name),
            None => match self.find_or_skipped(&name).or_else(|| of(owner)) {
                Some(found) => Some(found),
                None => {
                    let mut offering = dependencies.iter().filter(|module| &***module != BASE && of(module).is_some());
                    match (offering.next(), offering.next()) {
                        (Some(first), Some(second)) => {
                            let message = format!("`{written}` could be `{first}:{name}` or `{second}:{name}`");
                            return Err(Diagnostic::error(message).help("write the one that you mean in full"));
                        }
                        (Some(only), None) => of(only),
                        _ => of(BASE).or((!absent.is_empty()).then_some(Lookup::PerhapsAbsent)),
                    }
                }
            },
        };
        found.ok_or_else(|| self.unknown(written, owner, sort))
    }

    pub fn unknown(&self, written: &str, owner: &str, sort: &str) -> Diagnostic {
        // What needs no `mod:` here is offered without one.
        let short = |id: &'_ Name| match id.split_once(':') {
            Some((module, _)) if !written.contains(':') && (module == owner || module == BASE) => module.len() + 1,
            _ => 0,
        };
        Diagnostic::error(format!("unknown {sort} `{written}`")).suggest(written, self.ids().map(|id| &id[short(id)..]))
    }
}
