//! Reads typed values out of [`Node`]s, reporting every fault rather than stopping at the first.
//!
//! - A *record* has a fixed set of named fields, each of them optional. `record!` declares one.
//! - A *choice* is one word out of a fixed few. `choice!` declares one.
//! - A [`Table`] has keys of the writer's choosing, such as the names of materials.

use std::ops::{Deref, RangeInclusive};

use super::node::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Name, Place};

/// The errors and warnings that have been found so far.
pub type Report = Vec<Diagnostic>;

/// A type that can be read out of a [`Node`].
pub trait Read: Sized {
    /// Reads the value, and adds its faults to `report`. Whenever this returns `None`, the reason is in `report`.
    /// It may return a value in spite of faults: a record just leaves its faulty fields out.
    fn read(node: &Node, report: &mut Report) -> Option<Self>;

    /// Reads the value, or fails with its first fault. This is for callers that can show only one error.
    fn read_or_fail(node: &Node) -> Result<Self, Diagnostic> {
        let mut report = Report::new();
        match Self::read(node, &mut report) {
            Some(value) if report.is_empty() => Ok(value),
            _ => Err(report.swap_remove(0)),
        }
    }
}

/// A value, and where it was written. It dereferences to the value.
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
        let value = T::read(node, report)?;
        Some(Self { value, place: node.place.clone() })
    }
}

/// Access to an optional field of a record, for callers that do not need its place.
pub trait Field<T> {
    /// A copy of the value, if the field was given.
    fn value(&self) -> Option<T>;

    /// A copy of the value, or `default` if the field was left out.
    fn or_else_use(&self, default: T) -> T {
        self.value().unwrap_or(default)
    }
}

impl<T: Clone> Field<T> for Option<At<T>> {
    fn value(&self) -> Option<T> {
        self.as_ref().map(|field| field.value.clone())
    }
}

/// Entries with keys of the writer's choosing. Faulty ones are reported and left out.
#[derive(Clone, Debug)]
pub struct Table<T>(pub Vec<(At<Name>, T)>);

impl<T: Read> Read for Table<T> {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let mut rows = Vec::new();
        for entry in entries(node, report)? {
            if let Some(value) = T::read(&entry.node, report) {
                let key = At { value: entry.key.clone(), place: entry.place.clone() };
                rows.push((key, value));
            }
        }
        Some(Self(rows))
    }
}

/// The keys and values of an optional [`Table`] field. There are none if the field was left out.
pub fn rows<T>(table: &Option<At<Table<T>>>) -> &[(At<Name>, T)] {
    table.as_ref().map_or(&[], |table| &table.0)
}

/// The items of an optional list field. There are none if the field was left out.
pub fn items<T>(list: &Option<At<Vec<T>>>) -> &[T] {
    list.as_ref().map_or(&[], |list| list)
}

/// Reports that `node` is not `what` was expected. It always returns `None`, for a reader to return in turn.
pub fn expected<T>(what: &str, node: &Node, report: &mut Report) -> Option<T> {
    let message = format!("expected {what}, found {}", node.describe());
    report.push(Diagnostic::error(message).at(&node.place));
    None
}

/// The entries of a map. Any other value is reported.
pub fn entries<'a>(node: &'a Node, report: &mut Report) -> Option<&'a [Entry]> {
    match node.entries() {
        Some(entries) => Some(entries),
        None => expected("named fields", node, report),
    }
}

/// Checks that the entry's number, or each number in its list, lies in `range`, and reports those that do not.
/// Values of other types pass, because reading them will report them.
pub fn check_range(entry: &Entry, range: RangeInclusive<f64>, report: &mut Report) -> bool {
    let mut is_in_range = true;
    for node in entry.node.items() {
        if let Value::Number(number) = node.value
            && !range.contains(&number)
        {
            let message = format!("`{}` must be from {} to {}, but is {number}", entry.key, range.start(), range.end());
            report.push(Diagnostic::error(message).at(&node.place));
            is_in_range = false;
        }
    }
    is_in_range
}

/// The starts of words that people reach for, each with the field that they mean. Spelling alone would not find these.
const FIELD_SYNONYMS: [(&str, &str); 11] = [
    ("melt", "hotter"),
    ("boil", "hotter"),
    ("freez", "colder"),
    ("flamma", "burn"),
    ("weight", "density"),
    ("mass", "density"),
    ("life", "lifetime"),
    ("type", "kind"),
    ("probab", "chance"),
    ("width", "w"),
    ("height", "h"),
];

/// The error for an entry whose key is none of `fields`. `called` is how the message names the record.
/// The help offers the field that was probably meant, or else lists them all.
pub fn unknown_field(entry: &Entry, called: &str, fields: &[&str]) -> Diagnostic {
    let synonym = FIELD_SYNONYMS.iter().find(|(start, field)| entry.key.starts_with(start) && fields.contains(field));
    let meant = synonym.map_or(&*entry.key, |(_, field)| field);
    Diagnostic::error(format!("{called} has no field `{}`", entry.key))
        .at(&entry.place)
        .help(format!("its fields are {}", fields.join(", ")))
        .suggest(meant, fields.iter().copied())
}

/// The description of a record, from which the editor's stubs and the reference page are made.
pub struct RecordDoc {
    /// The name of the Rust type, such as `MaterialDef`.
    pub name: &'static str,
    /// How messages name the record, such as "a material".
    #[cfg_attr(not(test), expect(dead_code, reason = "only the reference page, which a test makes, has it"))]
    pub called: &'static str,
    /// The names of the fields that must be given.
    pub needs: &'static [&'static str],
    pub fields: Vec<FieldDoc>,
}

/// The description of one field of a record.
pub struct FieldDoc {
    pub name: &'static str,
    /// The Rust type, as it is written in the declaration.
    pub written_type: &'static str,
    /// The lines of the field's doc comment.
    pub lines: &'static [&'static str],
    /// The values that a numeric field may have.
    pub range: Option<RangeInclusive<f64>>,
}

/// Declares a record.
///
/// ```text
/// record! {
///     EmitDef, "`emit`" needs material {    the type, how messages name it, and the fields that must be given
///         /// What it gives off.            the text for the reference page and the editor's stubs
///         material: ProductDef,
///         chance: f32 [in 0.0..=1.0],       the values that a number may have
///     }
/// }
/// ```
///
/// This makes a struct in which each field is an `Option<At<Type>>`, its [`Read`] implementation, the list of its
/// `FIELDS`, and a `doc()` that gives its [`RecordDoc`]. Even a needed field can be `None`, once that is reported.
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
            $($(#[doc = $line])* pub $field: Option<$crate::registry::read::At<$type>>,)*
        }

        impl $name {
            /// The names of the fields, in the order of the declaration.
            pub const FIELDS: &[&str] = &[$(stringify!($field)),*];

            /// Describes the record for the reference page and the editor's stubs.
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

        impl $crate::registry::read::Read for $name {
            fn read(
                node: &$crate::registry::node::Node,
                report: &mut $crate::registry::read::Report,
            ) -> Option<Self> {
                use $crate::registry::{node::Value, read};
                let mut record = Self::default();
                for entry in read::entries(node, report)? {
                    match &*entry.key {
                        $(stringify!($field) => {
                            let is_given = !matches!(entry.node.value, Value::Nothing);
                            if is_given $(&& read::check_range(entry, $range, report))? {
                                record.$field = read::Read::read(&entry.node, report);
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

/// Declares an enum that is written as a word, in any case, quoted or not: `MirrorX` or `"mirror_x"`.
///
/// With `listed in ALL` after its name, it has a constant `ALL` of its variants, in the order of their discriminants.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident $(listed in $all:ident)? { $($(#[$variant_meta:meta])* $variant:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            const VARIANTS: [Self; [$(stringify!($variant)),+].len()] = [$(Self::$variant),+];
            $(pub const $all: [Self; Self::VARIANTS.len()] = Self::VARIANTS;)?
        }

        impl $crate::registry::read::Read for $name {
            fn read(
                node: &$crate::registry::node::Node,
                report: &mut $crate::registry::read::Report,
            ) -> Option<Self> {
                let names = [$(stringify!($variant)),+];
                let index = $crate::registry::read::one_of(&names, node, report)?;
                Some(Self::VARIANTS[index])
            }
        }
    };
}
pub(crate) use choice;

/// The index among `names` of the word in `node`, ignoring case and underscores. Any other value is reported.
pub fn one_of(names: &[&str], node: &Node, report: &mut Report) -> Option<usize> {
    let word = node.text().map(|word| word.replace('_', "")).unwrap_or_default();
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(&word));
    if found.is_none() {
        let error = Diagnostic::error(format!("expected one of {}, found {}", names.join(", "), node.describe()));
        report.push(error.at(&node.place).suggest(&word, names.iter().copied()));
    }
    found
}
