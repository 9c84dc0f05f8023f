//! An immutable set of materials, which is what a match compiles to.

use std::sync::Arc;

use super::ids::MaterialId;
use crate::bits;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of materials, as a bit for each. Only the words from the lowest member's to the highest member's are stored,
/// so that a set of one stays small. Clones share those words.
#[derive(Clone, Debug, Default)]
pub struct MaterialSet {
    /// How many words of zeros are left out before `words`.
    first_word: usize,
    words: Arc<[u64]>,
}

impl MaterialSet {
    /// The set of those `members` that are not in `except`.
    pub fn new(members: &[MaterialId], except: &[MaterialId]) -> Self {
        let (Some(&lowest), Some(&highest)) = (members.iter().min(), members.iter().max()) else {
            return Self::default();
        };
        let first_word = word_of(lowest);
        let mut words = vec![0; word_of(highest) + 1 - first_word];
        for &member in members {
            words[word_of(member) - first_word] |= 1 << bit_of(member);
        }
        for &excluded in except {
            if (lowest..=highest).contains(&excluded) {
                words[word_of(excluded) - first_word] &= !(1 << bit_of(excluded));
            }
        }
        Self { first_word, words: words.into() }
    }

    /// Whether `material` is a member.
    #[inline]
    pub fn contains(&self, material: MaterialId) -> bool {
        // A word before the first wraps round to a huge index, so one bounds check covers both ends.
        let word = self.words.get(word_of(material).wrapping_sub(self.first_word));
        word.is_some_and(|word| word >> bit_of(material) & 1 == 1)
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether every member is also in `other`.
    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.iter().all(|material| other.contains(material))
    }

    /// A cheap key that is equal for clones of one set.
    pub fn identity(&self) -> *const u64 {
        self.words.as_ptr()
    }

    /// The members, lowest number first.
    pub fn iter(&self) -> impl Iterator<Item = MaterialId> {
        let numbered_words = (self.first_word..).zip(self.words.iter());
        numbered_words.flat_map(|(number, &word)| {
            bits::ones(word).map(move |bit| MaterialId::from_index(number * WORD_BITS + bit))
        })
    }
}

/// The number of the word that holds a material's bit, counting the words that are left out.
#[inline(always)]
fn word_of(material: MaterialId) -> usize {
    material.index() / WORD_BITS
}

/// The position of a material's bit in its word.
#[inline(always)]
fn bit_of(material: MaterialId) -> usize {
    material.index() % WORD_BITS
}
