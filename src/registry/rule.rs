//! A compiled pattern rule: its pictures become lists of cells to test and to write.

use super::{
    EMPTY,
    matcher::MaterialSet,
    material::Material,
    node::Node,
    product::Product,
    reaction::{Conditions, ConditionsDef, states_of},
    read::{self, At, Field, Read},
    resolver::{Resolver, Unusable},
    schema::{RuleDef, Symmetry},
    values::{MatchDef, ProductDef},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
};

/// From the `@` cell.
pub type Offset = [i32; 2];

#[derive(Clone, Debug)]
pub struct Rule {
    pub id: Name,
    pub of: MaterialSet,
    pub conditions: Conditions,
    pub tests: Vec<(Offset, MaterialSet)>,
    pub writes: Vec<(Offset, Write)>,
    /// The distinct ways in which the pictures may be laid on the world.
    pub variants: Vec<Turn>,
}

#[derive(Clone, Debug)]
pub enum Write {
    /// The cell that stood at this offset, with its heat and state.
    From(Offset),
    New(Product),
}

/// Where a picture's x and y axes point.
#[derive(Clone, Copy, Debug)]
pub struct Turn([Offset; 2]);

impl Turn {
    pub fn apply(self, [x, y]: Offset) -> Offset {
        let Self([x_axis, y_axis]) = self;
        [x * x_axis[0] + y * y_axis[0], x * x_axis[1] + y * y_axis[1]]
    }

    fn all(symmetry: Symmetry) -> Vec<Self> {
        let upright = Self([[1, 0], [0, 1]]);
        match symmetry {
            Symmetry::None => vec![upright],
            Symmetry::MirrorX => vec![upright, Self([[-1, 0], [0, 1]])],
            Symmetry::Rotate => {
                vec![upright, Self([[0, 1], [-1, 0]]), Self([[-1, 0], [0, -1]]), Self([[0, -1], [1, 0]])]
            }
        }
    }
}

/// One symbol of a picture.
struct Mark<'a> {
    symbol: char,
    at: Offset,
    place: &'a Place,
}

type Picture = At<Vec<At<Name>>>;

fn marks(picture: &Picture) -> Vec<Mark<'_>> {
    let rows = picture.iter().zip(0..);
    rows.flat_map(|(row, y)| {
        row.chars().zip(0..).map(move |(symbol, x)| Mark { symbol, at: [x, y], place: &row.place })
    })
    .collect()
}

/// Width and height.
fn measure(picture: &Picture) -> Result<(usize, usize), Diagnostic> {
    let width = picture.first().map_or(0, |row| row.chars().count());
    if let Some(row) = picture.iter().find(|row| row.chars().count() != width) {
        let message = format!("this row is {} wide, but the first is {width}", row.chars().count());
        return Err(Diagnostic::error(message).at(&row.place).help("fill short rows with `.`"));
    }
    let (height, limit) = (picture.len(), limits::RULE_SIDE);
    if width.max(height) > limit {
        let message = format!("a picture of {width}×{height} is past the limit of {limit}×{limit}");
        return Err(Diagnostic::error(message).at(&picture.place));
    }
    Ok((width, height))
}

/// The position of `@`.
fn check_pictures(before: &Picture, after: &Picture) -> Result<Offset, Diagnostic> {
    let (old, new) = (measure(before)?, measure(after)?);
    if old != new {
        let message = format!("`after` is {}×{}, but `before` is {}×{}", new.0, new.1, old.0, old.1);
        return Err(Diagnostic::error(message).at(&after.place));
    }
    match marks(before).iter().filter(|mark| mark.symbol == '@').collect::<Vec<_>>()[..] {
        [centre] => Ok(centre.at),
        _ => Err(Diagnostic::error("`before` needs exactly one `@`").at(&before.place)),
    }
}

fn look_up<'a>(def: &'a RuleDef, mark: &Mark) -> Result<&'a Node, Diagnostic> {
    let entry = read::rows(&def.key).iter().find(|(symbol, _)| symbol.chars().eq([mark.symbol]));
    let unknown = || {
        Diagnostic::error(format!("the symbol `{}` is not in `key`", mark.symbol))
            .at(mark.place)
            .help("`@` is the cell itself, `_` is empty and `.` is anything; other symbols need an entry there")
    };
    entry.map(|(_, node)| node).ok_or_else(unknown)
}

impl Rule {
    pub(super) fn compile(
        id: Name,
        def: &RuleDef,
        materials: &[Material],
        resolver: &mut Resolver,
    ) -> Result<Self, Unusable> {
        let (Some(of), Some(before), Some(after)) = (&def.of, &def.before, &def.after) else { return Err(Unusable) };
        let of = resolver.set(of);
        for (symbol, _) in read::rows(&def.key) {
            if symbol.chars().count() != 1 || "@_.".contains(&*symbol.value) {
                let message = "a symbol in `key` is one character, other than `@`, `_` and `.`";
                resolver.report.push(Diagnostic::error(message).at(&symbol.place));
            }
        }
        let centre = check_pictures(before, after).map_err(|error| resolver.fail(error))?;
        let from_centre = |mark: &Mark| [mark.at[0] - centre[0], mark.at[1] - centre[1]];
        let (before, after) = (marks(before), marks(after));

        let tests = before.iter().filter(|mark| !"@.".contains(mark.symbol)).map(|mark| {
            if mark.symbol == '_' {
                return Ok((from_centre(mark), MaterialSet::new(&[EMPTY], &[])));
            }
            let node = look_up(def, mark).map_err(|error| resolver.fail(error))?;
            let terms = MatchDef::read(node, &mut resolver.report).ok_or(Unusable)?;
            Ok((from_centre(mark), resolver.set(&terms)))
        });
        let tests: Vec<_> = tests.collect();

        // A symbol that stands once on each side, in one place, leaves its cell alone.
        let changed = after.iter().zip(&before).filter(|(new, old)| new.symbol != '.' && new.symbol != old.symbol);
        let writes = changed.map(|(mark, _)| {
            let sources: Vec<_> = before.iter().filter(|old| old.symbol == mark.symbol).collect();
            let write = match sources[..] {
                _ if mark.symbol == '_' => Write::New(Product::only(EMPTY)),
                [source] => Write::From(from_centre(source)),
                [] => {
                    let node = look_up(def, mark).map_err(|error| resolver.fail(error))?;
                    let product = ProductDef::read(node, &mut resolver.report).ok_or(Unusable)?;
                    let holders = if product.reads_a_field() { states_of(&[&of], materials) } else { Vec::new() };
                    Write::New(resolver.product(&product, holders.into_iter())?)
                }
                _ => {
                    let message = format!("`{}` stands more than once in `before`: which cell goes here?", mark.symbol);
                    let help = "give each cell that moves a symbol of its own, and new cells another";
                    return Err(resolver.fail(Diagnostic::error(message).at(mark.place).help(help)));
                }
            };
            Ok((from_centre(mark), write))
        });
        let writes: Vec<_> = writes.collect();

        let RuleDef { chance, min_temp, max_temp, charged, when, .. } = def;
        Ok(Self {
            conditions: ConditionsDef { chance, min_temp, max_temp, charged, when }
                .compile(&id, &of, materials, resolver)?,
            tests: tests.into_iter().collect::<Result<_, _>>()?,
            writes: writes.into_iter().collect::<Result<_, _>>()?,
            variants: Turn::all(def.symmetry.or_else_use(Symmetry::None)),
            id,
            of,
        })
    }

    /// How far from `@` it looks.
    pub fn reach(&self) -> usize {
        let offsets = self.tests.iter().map(|(at, _)| at).chain(self.writes.iter().map(|(at, _)| at));
        offsets.flatten().map(|step| step.unsigned_abs() as usize).max().unwrap_or(0)
    }
}
