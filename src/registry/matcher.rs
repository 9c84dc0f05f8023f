//! Matches: from terms such as `#metal` and `!glass` to sets of materials.
//!
//! A *term* is a material's name, a `#tag`, or `*`. With `!` before it, it excludes what it names. A match holds for
//! a material that at least one plain term names and no `!` term does.

use rustc_hash::FxHashMap;

use super::{
    ids::{EDGE, MaterialId},
    material_set::MaterialSet,
    names::{Namespace, Scopes, tag_name},
    schema::Kind,
};
use crate::diagnostic::{Diagnostic, Name};

/// One term of a match, less any `!`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// `*`, which is every material that a mod defines, and so neither `empty` nor `edge`.
    Anything,
    /// Every material that carries this tag, which is given without its `#`.
    Tag(String),
    Material(MaterialId),
    /// A name that stands for no material, such as one from an absent optional mod.
    Nothing,
}

/// One term as it was written, split at its `!`.
pub struct WrittenTerm<'a> {
    /// Whether it began with `!`.
    pub is_excluded: bool,
    /// What follows the `!`, or else the whole term.
    pub word: &'a str,
}

impl<'a> WrittenTerm<'a> {
    pub fn new(written: &'a str) -> Self {
        let written = written.trim();
        match written.strip_prefix('!') {
            Some(word) => Self { is_excluded: true, word },
            None => Self { is_excluded: false, word: written },
        }
    }

    /// The term for `*` or a `#tag`. Any other word is the name of a material, which the caller must resolve.
    pub fn wildcard_or_tag(&self) -> Option<Term> {
        if self.word == "*" {
            Some(Term::Anything)
        } else if self.word.starts_with('#') {
            Some(Term::Tag(tag_name(self.word)))
        } else {
            None
        }
    }
}

/// A match whose names have been resolved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    /// The terms that were written without `!`.
    pub wanted: Vec<Term>,
    /// The terms that were written with `!`.
    pub excluded: Vec<Term>,
}

impl Terms {
    /// Resolves the terms that a script of the mod `owner` gave. It fails at the first unknown name.
    pub fn parse<'a>(
        written: impl IntoIterator<Item = &'a str>,
        owner: &str,
        names: &Namespace,
        scopes: &Scopes,
    ) -> Result<Self, Diagnostic> {
        let mut terms = Self::default();
        for written in written.into_iter().map(WrittenTerm::new) {
            let term = match written.wildcard_or_tag() {
                Some(term) => term,
                None => {
                    let index = names.resolve(written.word, owner, scopes, "material")?.index();
                    index.map(MaterialId::from_index).map_or(Term::Nothing, Term::Material)
                }
            };
            terms.push(term, written.is_excluded);
        }
        Ok(terms)
    }

    /// Adds a term to the wanted ones or to the excluded ones.
    pub fn push(&mut self, term: Term, is_excluded: bool) {
        if is_excluded {
            self.excluded.push(term);
        } else {
            self.wanted.push(term);
        }
    }

    /// The terms that let materials in. A match that has only `!` terms implies `*`.
    fn included(&self) -> &[Term] {
        if self.wanted.is_empty() && !self.excluded.is_empty() { &[Term::Anything] } else { &self.wanted }
    }

    /// Whether the match holds for `material`, which carries `tags`. This needs no [`TagIndex`], so it works while
    /// mods are still loading.
    pub fn hold_for(&self, material: MaterialId, tags: &[Name]) -> bool {
        let names_material = |term: &Term| match term {
            Term::Anything => material > EDGE,
            Term::Tag(wanted) => tags.iter().any(|tag| **tag == **wanted),
            Term::Material(wanted) => *wanted == material,
            Term::Nothing => false,
        };
        self.included().iter().any(names_material) && !self.excluded.iter().any(names_material)
    }
}

/// Which materials `*` and each tag stand for.
#[derive(Clone, Debug)]
pub struct TagIndex {
    /// The materials that carry each tag. The tag of each [`Kind`] is here even if nothing carries it.
    pub carriers: FxHashMap<Name, Vec<MaterialId>>,
    /// One past the number of the last material that `*` matches. Stand-ins for missing materials come after it.
    pub defined_count: usize,
}

impl TagIndex {
    /// Indexes the tags of all materials, which are given in the order of their numbers.
    pub fn new(tags_by_material: &[Vec<Name>]) -> Self {
        let mut carriers = FxHashMap::<Name, Vec<MaterialId>>::default();
        for kind in Kind::ALL {
            carriers.insert(kind.name().into(), Vec::new());
        }
        for (index, tags) in tags_by_material.iter().enumerate() {
            for tag in tags {
                carriers.entry(tag.clone()).or_default().push(MaterialId::from_index(index));
            }
        }
        Self { carriers, defined_count: tags_by_material.len() }
    }

    /// The set of all materials that the match holds for.
    pub fn set_of(&self, terms: &Terms) -> MaterialSet {
        MaterialSet::new(&self.named_by(terms.included()), &self.named_by(&terms.excluded))
    }

    /// Every material that any of `terms` names. One that several name is listed several times.
    fn named_by(&self, terms: &[Term]) -> Vec<MaterialId> {
        let mut named = Vec::new();
        for term in terms {
            match term {
                Term::Anything => named.extend((EDGE.index() + 1..self.defined_count).map(MaterialId::from_index)),
                Term::Tag(tag) => {
                    if let Some(carriers) = self.carriers.get(&**tag) {
                        named.extend_from_slice(carriers);
                    }
                }
                Term::Material(material) => named.push(*material),
                Term::Nothing => {}
            }
        }
        named
    }
}
