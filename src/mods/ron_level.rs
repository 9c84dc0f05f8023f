//! Reads the outermost level of a RON value, and leaves what is inside it as slices of the same text.

use std::fmt;

use ron::{error::SpannedResult, value::RawValue};
use serde::{
    Deserialize,
    de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor},
};

use crate::registry::Value;

/// One level of a value, with what is inside it still as text.
pub enum Level<'a> {
    /// A value that has nothing inside it.
    Plain(Value),
    /// Either `()` or a bare word, which `ron` does not tell apart.
    Unit,
    /// The text inside `Some(…)`.
    Some(&'a str),
    /// The text of each item of a list or a tuple.
    List(Vec<&'a str>),
    /// The entries of a map in braces, or the named fields in parentheses.
    Map(Vec<RawEntry<'a>>),
}

/// The text of a key and of its value.
pub struct RawEntry<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// Reads one level of the value in `text`, which must not start with a space or a comment.
pub fn read_level(text: &str) -> SpannedResult<Level<'_>> {
    ron::Options::default().from_str_seed(text, LevelVisitor { is_in_braces: text.starts_with('{') })
}

/// What `ron` calls back with the value that it finds.
struct LevelVisitor {
    /// Whether the value is in braces, where keys are values, rather than in parentheses, where they are words.
    is_in_braces: bool,
}

impl LevelVisitor {
    /// The text of a map's next key, or `None` at its end.
    fn next_key<'de, A: MapAccess<'de>>(&self, map: &mut A) -> Result<Option<&'de str>, A::Error> {
        if self.is_in_braces {
            return Ok(map.next_key::<&RawValue>()?.map(RawValue::get_ron));
        }
        map.next_key::<&str>()
    }
}

impl<'de> DeserializeSeed<'de> for LevelVisitor {
    type Value = Level<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Level<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for LevelVisitor {
    type Value = Level<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, a flag, text, a list or named fields")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Level<'de>, E> {
        Ok(Level::Plain(Value::Flag(flag)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Level<'de>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Level<'de>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Level<'de>, E> {
        Ok(Level::Plain(Value::Number(number)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Level<'de>, E> {
        Ok(Level::Plain(Value::Text(text.into())))
    }

    fn visit_none<E: Error>(self) -> Result<Level<'de>, E> {
        Ok(Level::Plain(Value::Nothing))
    }

    fn visit_unit<E: Error>(self) -> Result<Level<'de>, E> {
        Ok(Level::Unit)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Level<'de>, D::Error> {
        let inner = <&RawValue>::deserialize(deserializer)?;
        Ok(Level::Some(inner.get_ron()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Level<'de>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<&RawValue>()? {
            items.push(item.get_ron());
        }
        Ok(Level::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Level<'de>, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = self.next_key(&mut map)? {
            let value = map.next_value::<&RawValue>()?.get_ron();
            entries.push(RawEntry { key, value });
        }
        Ok(Level::Map(entries))
    }
}
