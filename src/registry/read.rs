//! Reads typed values out of [`Node`]s, reporting every fault rather than stopping at the first.

use std::ops::{Deref, RangeInclusive};

use super::node::{Entry, FunctionId, Node, Value};
use crate::diagnostic::{Diagnostic, Name, Place};

pub type Report = Vec<Diagnostic>;

pub trait Read: Sized {
    /// `None` once the reason is in `report`.
    fn read(node: &Node, report: &mut Report) -> Option<Self>;

    /// For callers that can show only one error.
    fn read_or_fail(node: &Node) -> Result<Self, Diagnostic> {
        let mut report = Report::new();
        let value = Self::read(node, &mut report);
        value.filter(|_| report.is_empty()).ok_or_else(|| report.swap_remove(0))
    }
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Read> Read for At<T> {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        Some(Self { value: T::read(node, report)?, place: node.place.clone() })
    }
}

/// Access to an optional field of a record.
pub trait Field<T> {
    fn value(&self) -> Option<T>;
    fn or_else_use(&self, default: T) -> T {
        self.value().unwrap_or(default)
    }
}

impl<T: Clone> Field<T> for Option<At<T>> {
    fn value(&self) -> Option<T> {
        self.as_ref().map(|at| at.value.clone())
    }
}

pub fn expected<T>(what: &str, node: &Node, report: &mut Report) -> Option<T> {
    report.push(Diagnostic::error(format!("expected {what}, found {}", node.describe())).at(&node.place));
    None
}

pub fn entries<'a>(node: &'a Node, report: &mut Report) -> Option<&'a [Entry]> {
    node.entries().or_else(|| expected("named fields", node, report))
}

/// Whether a number, or each in a list, lies in `range`. Other types pass: reading them will tell.
pub fn in_range(entry: &Entry, range: RangeInclusive<f64>, report: &mut Report) -> bool {
    let before = report.len();
    for node in entry.node.items() {
        if let Value::Number(number) = node.value
            && !range.contains(&number)
        {
            let (name, low, high) = (&entry.key, range.start(), range.end());
            let message = format!("`{name}` must be from {low} to {high}, but is {number}");
            report.push(Diagnostic::error(message).at(&node.place));
        }
    }
    report.len() == before
}

pub fn unknown_field(entry: &Entry, of: &str, fields: &[&str]) -> Diagnostic {
    /// The starts of words that people reach for, and the field that they mean.
    #[rustfmt::skip]
    const MEANT: [(&str, &str); 11] = [
        ("melt", "hotter"), ("boil", "hotter"), ("freez", "colder"), ("flamma", "burn"), ("weight", "density"), ("mass", "density"),
        ("life", "lifetime"), ("type", "kind"), ("probab", "chance"), ("width", "w"), ("height", "h"),
    ];
    let meant = MEANT.iter().find(|(start, field)| entry.key.starts_with(start) && fields.contains(field));
    Diagnostic::error(format!("{of} has no field `{}`", entry.key))
        .at(&entry.place)
        .help(format!("its fields are {}", fields.join(", ")))
        .suggest(meant.map_or(&entry.key, |(_, field)| field), fields.iter().copied())
}

/// A record, for the stubs and the reference page.
pub struct RecordDoc {
    pub name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the reference page, which a test makes, has it"))]
    pub called: &'static str,
    pub needs: &'static [&'static str],
    pub fields: Vec<FieldDoc>,
}

pub struct FieldDoc {
    pub name: &'static str,
    pub written_type: &'static str,
    pub lines: &'static [&'static str],
    pub range: Option<RangeInclusive<f64>>,
}

/// Declares a record of optional fields: `name: Type`, `in LOW..=HIGH` for numbers, and the names
/// of those that must be given after `needs`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident, $called:literal $(needs $($needed:ident),+)? {
            $($(#[doc = $line:literal])* $field:ident: $type:ty $([in $range:expr])?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            $($(#[doc = $line])* pub $field: Option<$crate::registry::At<$type>>,)*
        }

        impl $name {
            pub const FIELDS: &[&str] = &[$(stringify!($field)),*];

            #[allow(dead_code, reason = "only the reference page, which a test makes, has them all")]
            pub fn doc() -> $crate::registry::read::RecordDoc {
                let fields = vec![$($crate::registry::read::FieldDoc {
                    name: stringify!($field),
                    written_type: stringify!($type),
                    lines: &[$($line),*],
                    range: None$(.or(Some($range)))?,
                }),*];
                let needs = &[$($(stringify!($needed)),+)?];
                $crate::registry::read::RecordDoc { name: stringify!($name), called: $called, needs, fields }
            }
        }

        impl $crate::registry::Read for $name {
            fn read(node: &$crate::registry::Node, report: &mut $crate::registry::Report) -> Option<Self> {
                use $crate::registry::{Read, Value, read};
                let mut record = Self::default();
                for entry in read::entries(node, report)? {
                    match &*entry.key {
                        $(stringify!($field) => {
                            let given = !matches!(entry.node.value, Value::Nothing);
                            if given $(&& read::in_range(entry, $range, report))? {
                                record.$field = Read::read(&entry.node, report);
                            }
                        })*
                        _ => report.push(read::unknown_field(entry, $called, Self::FIELDS)),
                    }
                }
                $($(if node.get(stringify!($needed)).is_none() {
                    let message = concat!($called, " needs `", stringify!($needed), "`");
                    report.push($crate::diagnostic::Diagnostic::error(message).at(&node.place));
                })+)?
                Some(record)
            }
        }
    };
}
pub(crate) use record;

/// Declares an enum that is written as a word, in any case, quoted or not.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($variant:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl Read for $name {
            fn read(node: &Node, report: &mut Report) -> Option<Self> {
                let names = [$(stringify!($variant)),+];
                read::one_of(&names, node, report).map(|index| [$(Self::$variant),+][index])
            }
        }
    };
}
pub(super) use choice;

pub fn one_of(names: &[&str], node: &Node, report: &mut Report) -> Option<usize> {
    let word = node.text().map(|word| word.replace('_', "")).unwrap_or_default();
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(&word));
    if found.is_none() {
        let error = Diagnostic::error(format!("expected one of {}, found {}", names.join(", "), node.describe()));
        report.push(error.at(&node.place).suggest(&word, names.iter().copied()));
    }
    found
}

impl Read for f32 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            // Its square would be 0 and its inverse infinite, though it passed for not being 0.
            Value::Number(number) if number.abs() < 1e-18 => Some(0.0),
            Value::Number(number) if (number as f32).is_finite() => Some(number as f32),
            Value::Number(_) => expected("a finite number", node, report),
            _ => expected("a number", node, report),
        }
    }
}

impl Read for f64 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        f32::read(node, report).and(if let Value::Number(number) = node.value { Some(number) } else { None })
    }
}

impl Read for i64 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => expected("a whole number", node, report),
        }
    }
}

impl Read for bool {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Flag(flag) => Some(flag),
            _ => expected("`true` or `false`", node, report),
        }
    }
}

impl Read for Name {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        node.text().cloned().or_else(|| expected("text in double quotes", node, report))
    }
}

impl Read for FunctionId {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Function(function) => Some(function),
            _ => expected("a Lua function", node, report),
        }
    }
}

/// Left as it is, to be read later.
impl Read for Node {
    fn read(node: &Node, _: &mut Report) -> Option<Self> {
        Some(node.clone())
    }
}

/// A list; a single value stands for a list of one.
impl<T: Read> Read for Vec<T> {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let items: Vec<Option<T>> = node.items().iter().map(|item| T::read(item, report)).collect();
        items.into_iter().collect()
    }
}

/// Entries with keys of the writer's choosing. Faulty ones are reported and left out.
#[derive(Clone, Debug)]
pub struct Table<T>(pub Vec<(At<Name>, T)>);

impl<T: Read> Read for Table<T> {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let read = entries(node, report)?.iter().filter_map(|entry| {
            Some((At { value: entry.key.clone(), place: entry.place.clone() }, T::read(&entry.node, report)?))
        });
        Some(Self(read.collect()))
    }
}

/// The entries of an optional [`Table`] field.
pub fn rows<T>(table: &Option<At<Table<T>>>) -> &[(At<Name>, T)] {
    table.as_ref().map_or(&[], |table| &table.0)
}

/// The items of an optional list field.
pub fn items<T>(list: &Option<At<Vec<T>>>) -> &[T] {
    list.as_ref().map_or(&[], |list| list)
}
