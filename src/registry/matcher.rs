//! Matches: from terms such as `#metal` and `!glass` to sets of materials.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    EDGE, MaterialId,
    flatten::tag_name,
    names::{Lookup, Namespace, Scopes},
};
use crate::diagnostic::{Diagnostic, Name};

/// One term of a match, less any `!`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Anything,
    Tag(String),
    Material(MaterialId),
    /// A name from an absent optional mod.
    Nothing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    pub wanted: Vec<Term>,
    pub excluded: Vec<Term>,
}

impl Terms {
    /// Adds a term as it was written. `material` resolves a name.
    pub fn push<E>(
        &mut self,
        written: &str,
        material: impl FnOnce(&str) -> Result<Option<usize>, E>,
    ) -> Result<&Term, E> {
        let (list, word) = match written.trim().strip_prefix('!') {
            Some(word) => (&mut self.excluded, word),
            None => (&mut self.wanted, written.trim()),
        };
        let term = match word {
            "*" => Term::Anything,
            _ if word.starts_with('#') => Term::Tag(tag_name(word)),
            _ => material(word)?.map_or(Term::Nothing, |index| Term::Material(MaterialId::from_index(index))),
        };
        Ok(list.push_mut(term))
    }

    /// For scripts, where the first unknown name is the error.
    pub fn parse<'a>(
        written: impl IntoIterator<Item = &'a str>,
        owner: &str,
        names: &Namespace,
        scopes: &Scopes,
    ) -> Result<Self, Diagnostic> {
        let mut terms = Self::default();
        for word in written {
            terms.push(word, |name| {
                let found = names.resolve(name, owner, scopes, "material")?;
                Ok(if let Lookup::Found(index) = found { Some(index) } else { None })
            })?;
        }
        Ok(terms)
    }

    /// Only `!` terms imply `*`.
    fn plain(&self) -> &[Term] {
        if self.wanted.is_empty() && !self.excluded.is_empty() { &[Term::Anything] } else { &self.wanted }
    }

    pub fn hold_for(&self, material: MaterialId, tags: &[Name]) -> bool {
        let holds = |term: &Term| match term {
            Term::Anything => material > EDGE,
            Term::Tag(wanted) => tags.iter().any(|tag| **tag == **wanted),
            Term::Material(wanted) => *wanted == material,
            Term::Nothing => false,
        };
        self.plain().iter().any(holds) && !self.excluded.iter().any(holds)
    }
}

/// Who carries each tag.
#[derive(Clone, Debug, Default)]
pub struct TagIndex {
    pub carriers: FxHashMap<Name, Vec<MaterialId>>,
    /// One past the last material that `*` matches. Stand-ins for missing materials come after it.
    pub defined: usize,
}

impl TagIndex {
    pub fn set_of(&self, terms: &Terms) -> MaterialSet {
        let members = |terms: &[Term]| {
            let mut members = Vec::new();
            for term in terms {
                match term {
                    Term::Anything => members.extend((EDGE.index() + 1..self.defined).map(MaterialId::from_index)),
                    Term::Tag(tag) => members.extend(self.carriers.get(&**tag).into_iter().flatten()),
                    Term::Material(material) => members.push(*material),
                    Term::Nothing => {}
                }
            }
            members
        };
        MaterialSet::new(&members(terms.plain()), &members(&terms.excluded))
    }
}

/// A bit for each material from its lowest member to its highest, so that a set of one stays small.
#[derive(Clone, Debug, Default)]
pub struct MaterialSet {
    first_word: usize,
    words: Arc<[u64]>,
}

impl MaterialSet {
    pub fn new(members: &[MaterialId], except: &[MaterialId]) -> Self {
        let (Some(&low), Some(&high)) = (members.iter().min(), members.iter().max()) else { return Self::default() };
        let first_word = low.index() / 64;
        let mut words = vec![0; high.index() / 64 + 1 - first_word];
        for member in members {
            words[member.index() / 64 - first_word] |= 1 << (member.index() % 64);
        }
        for excluded in except.iter().filter(|excluded| (low..=high).contains(excluded)) {
            words[excluded.index() / 64 - first_word] &= !(1 << (excluded.index() % 64));
        }
        Self { first_word, words: words.into() }
    }

    #[inline]
    pub fn contains(&self, material: MaterialId) -> bool {
        let word = self.words.get((material.index() / 64).wrapping_sub(self.first_word));
        word.is_some_and(|word| word >> (material.index() % 64) & 1 == 1)
    }

    /// Equal for clones of one set.
    pub fn identity(&self) -> *const u64 {
        self.words.as_ptr()
    }

    pub fn iter(&self) -> impl Iterator<Item = MaterialId> {
        (self.first_word..)
            .zip(self.words.iter())
            .flat_map(|(index, &word)| crate::bits::ones(word).map(move |bit| MaterialId::from_index(index * 64 + bit)))
    }
}
