//! Parses RON into a tree in which every key and value knows its place.
//!
//! `ron` gives no positions for values, but will lend the text of one. So each container is read as
//! a list of such texts, and each of those in turn.

use std::{fmt, sync::Arc};

use ron::value::RawValue;
use rustc_hash::FxHashMap;
use serde::{
    Deserialize,
    de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor},
};

use crate::{
    diagnostic::{Diagnostic, Name, Place, Source, typography_advice},
    limits,
    registry::{Entry, Node, Report, Value},
};

/// `None` after a syntax error. A file with nothing in it has no fields.
pub fn parse(source: &Arc<Source>, report: &mut Report) -> Option<Node> {
    if skip_comments(&source.text).is_empty() {
        return Some(Node { value: Value::Map(Vec::new()), place: Place::new(source, 0..0) });
    }
    // ron counts each level of nesting twice.
    let options = ron::Options::default().with_recursion_limit(2 * limits::NESTING + 2);
    match options.from_str::<&RawValue>(&source.text) {
        Ok(root) => Parser { source, report }.node(root.get_ron()),
        Err(error) => {
            report.push(explain(source, &error));
            None
        }
    }
}

fn explain(source: &Arc<Source>, error: &ron::error::SpannedError) -> Diagnostic {
    let position = error.span.end;
    let bytes = source.line(position.line);
    let line = &source.text[bytes.clone()];
    let column = line.char_indices().nth(position.col.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    let (before, after) = line.split_at(column);
    let message = match &error.code {
        ron::Error::ExceededRecursionLimit => format!("values nest deeper than the limit of {}", limits::NESTING),
        _ if skip_comments(&source.text[bytes.start + column..]).is_empty() => {
            "the file ends before all its brackets are closed".into()
        }
        code => {
            let mut message = code.to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            message
        }
    };
    let digit = |c: char| c.is_ascii_digit();
    let decimal_comma = before.trim_end_matches(digit).strip_suffix(',').is_some_and(|whole| whole.ends_with(digit));
    let advice = match typography_advice(line) {
        None if decimal_comma => Some("this looks like a decimal comma: write `0.5`, not `0,5`"),
        None if after.starts_with('=') => Some("RON puts `:` after a field's name, not `=`"),
        advice => advice,
    };
    let place =
        Place::new(source, bytes.start + column..bytes.start + column + after.chars().next().map_or(0, char::len_utf8));
    advice.into_iter().fold(Diagnostic::error(message).at(&place), Diagnostic::help)
}

fn skip_comments(mut text: &str) -> &str {
    let mut depth = 0;
    loop {
        text = text.trim_start();
        text = match (depth, text.as_bytes()) {
            (_, [b'/', b'*', ..]) => {
                depth += 1;
                &text[2..]
            }
            (1.., [b'*', b'/', ..]) => {
                depth -= 1;
                &text[2..]
            }
            (0, [b'/', b'/', ..]) => text.split_once('\n').map_or(&text[text.len()..], |(_, rest)| rest),
            (0, _) | (_, []) => return text,
            _ => &text[text.ceil_char_boundary(1)..],
        };
    }
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    report: &'a mut Report,
}

impl Parser<'_> {
    /// `text` should be a part of the source.
    fn place(&self, text: &str) -> Place {
        let start = text.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr());
        // The keys that ron makes up for a range, `1..2`, are not.
        Place::new(
            self.source,
            if start <= self.source.text.len() { start..start + text.trim_end().len() } else { 0..0 },
        )
    }

    fn node(&mut self, text: &str) -> Option<Node> {
        let text = skip_comments(text);
        let place = self.place(text);
        let layer = ron::Options::default().from_str_seed(text, Layer { is_map: text.starts_with('{') });
        let value =
            match layer.map_err(|error| self.report.push(Diagnostic::error(error.code.to_string()).at(&place))).ok()? {
                Shape::Plain(value) => value,
                Shape::Unit if text.starts_with('(') => Value::Map(Vec::new()),
                Shape::Unit => {
                    Value::Text(text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text).into())
                }
                Shape::Some(inner) => return self.node(inner),
                Shape::List(items) => Value::List(items.into_iter().filter_map(|item| self.node(item)).collect()),
                Shape::Map(pairs) => Value::Map(self.entries(pairs)),
            };
        Some(Node { value, place })
    }

    fn entries(&mut self, pairs: Vec<(&str, &str)>) -> Vec<Entry> {
        let mut seen = FxHashMap::<Name, Place>::default();
        let entry = |(key, value): (&str, &str)| {
            let text = skip_comments(key).trim_end();
            let place = self.place(text);
            let key: Name = if text.starts_with(['"', '\'']) { self.node(text)?.text()?.clone() } else { text.into() };
            if let Some(first) = seen.insert(key.clone(), place.clone()) {
                self.report.push(
                    Diagnostic::error(format!("`{key}` is given twice"))
                        .at(&place)
                        .help(format!("the other is at {first}")),
                );
                return None;
            }
            Some(Entry { key, place, node: self.node(value)? })
        };
        pairs.into_iter().filter_map(entry).collect()
    }
}

/// One level of a value, with what is inside it still as text.
enum Shape<'a> {
    Plain(Value),
    /// `()`, or a bare word.
    Unit,
    Some(&'a str),
    List(Vec<&'a str>),
    Map(Vec<(&'a str, &'a str)>),
}

struct Layer {
    /// In braces, where keys are values, rather than in parentheses, where they are words.
    is_map: bool,
}

impl<'de> DeserializeSeed<'de> for Layer {
    type Value = Shape<'de>;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! plain {
    ($($visit:ident($($argument:ident: $type:ty)?) => $shape:expr,)*) => {
        $(fn $visit<E: de::Error>(self $(, $argument: $type)?) -> Result<Shape<'de>, E> {
            Ok($shape)
        })*
    };
}

impl<'de> Visitor<'de> for Layer {
    type Value = Shape<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a flag, text, a list or named fields")
    }

    plain! {
        visit_bool(flag: bool) => Shape::Plain(Value::Flag(flag)),
        visit_i64(number: i64) => Shape::Plain(Value::Number(number as f64)),
        visit_u64(number: u64) => Shape::Plain(Value::Number(number as f64)),
        visit_f64(number: f64) => Shape::Plain(Value::Number(number)),
        visit_str(text: &str) => Shape::Plain(Value::Text(text.into())),
        visit_none() => Shape::Plain(Value::Nothing),
        visit_unit() => Shape::Unit,
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape<'de>, D::Error> {
        Ok(Shape::Some(<&RawValue>::deserialize(deserializer)?.get_ron()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape<'de>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element::<&RawValue>().transpose());
        items.map(|item| item.map(RawValue::get_ron)).collect::<Result<_, _>>().map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape<'de>, A::Error> {
        let mut pairs = Vec::new();
        loop {
            let key =
                if self.is_map { map.next_key::<&RawValue>()?.map(RawValue::get_ron) } else { map.next_key::<&str>()? };
            let Some(key) = key else { return Ok(Shape::Map(pairs)) };
            pairs.push((key, map.next_value::<&RawValue>()?.get_ron()));
        }
    }
}
