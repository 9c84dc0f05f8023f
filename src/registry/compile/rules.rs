//! Compiles one pattern rule: its two pictures become lists of cells to test and to write.
//!
//! A *picture* is a list of rows of text, with one *symbol* for each cell.
//!
//! | symbol | in `before` | in `after` |
//! |---|---|---|
//! | `@` | the centre, which is one of `of` | the centre goes here |
//! | `_` | must be `empty` | becomes `empty` |
//! | `.` | may be anything | stays as it is |
//! | any other | must fit the match in `key` | that cell of `before` goes here, or else the product in `key` is made |

use super::{
    conditions::ConditionsDef,
    resolver::{Resolver, Unusable, states_of},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
    registry::{
        ids::EMPTY,
        material::Material,
        material_set::MaterialSet,
        node::Node,
        product::Product,
        read::{self, At, Field, Read, Report},
        rule::{Offset, Orientation, Rule, Write},
        schema::{RuleDef, Symmetry},
        values::{MatchDef, ProductDef},
    },
};

const CENTRE_SYMBOL: char = '@';
const EMPTY_SYMBOL: char = '_';
const IGNORED_SYMBOL: char = '.';

/// The rows of `before` or `after`, from the top down.
type Picture = At<Vec<At<Name>>>;

/// The size of a picture, in cells.
#[derive(PartialEq)]
struct PictureSize {
    width: usize,
    height: usize,
}

/// One cell of a picture.
struct PictureCell<'a> {
    symbol: char,
    offset: Offset,
    /// Where the cell's row was written.
    place: &'a Place,
}

/// Compiles the rule `id`.
pub(super) fn compile_rule(
    id: Name,
    def: &RuleDef,
    materials: &[Material],
    resolver: &mut Resolver,
) -> Result<Rule, Unusable> {
    let (Some(of), Some(before), Some(after)) = (&def.of, &def.before, &def.after) else { return Err(Unusable) };
    let of = resolver.material_set(of);
    check_key_symbols(def, &mut resolver.report);
    resolver.or_report(check_sizes(before, after))?;
    let centre = resolver.or_report(find_centre(before))?;
    let before = cells_of(before, centre);
    let after = cells_of(after, centre);

    // Every test and write is compiled before a failed one counts, so that all their faults are reported.
    let symbols = Symbols { def, before: &before, of: &of, materials };
    let mut tests = Vec::new();
    for cell in &before {
        if cell.symbol != CENTRE_SYMBOL && cell.symbol != IGNORED_SYMBOL {
            let test = symbols.compile_test(cell, resolver);
            tests.push(test.map(|set| (cell.offset, set)));
        }
    }
    let mut writes = Vec::new();
    for (new, old) in after.iter().zip(&before) {
        // A symbol that stands in the same place in both pictures leaves its cell alone.
        if new.symbol != IGNORED_SYMBOL && new.symbol != old.symbol {
            let write = symbols.compile_write(new, resolver);
            writes.push(write.map(|write| (new.offset, write)));
        }
    }
    let conditions = ConditionsDef::of_rule(def).compile(&id, &of, materials, resolver)?;

    Ok(Rule {
        id,
        of,
        conditions,
        tests: tests.into_iter().collect::<Result<_, _>>()?,
        writes: writes.into_iter().collect::<Result<_, _>>()?,
        variants: Orientation::all(def.symmetry.or_else_use(Symmetry::None)),
    })
}

/// What is needed to tell what the symbols of one rule mean.
struct Symbols<'a> {
    def: &'a RuleDef,
    before: &'a [PictureCell<'a>],
    /// The materials that the centre may be. A `$field` is read from the centre.
    of: &'a MaterialSet,
    materials: &'a [Material],
}

impl Symbols<'_> {
    /// The materials that a cell of `before` may be.
    fn compile_test(&self, cell: &PictureCell, resolver: &mut Resolver) -> Result<MaterialSet, Unusable> {
        if cell.symbol == EMPTY_SYMBOL {
            return Ok(MaterialSet::new(&[EMPTY], &[]));
        }
        let node = resolver.or_report(self.key_entry(cell))?;
        let terms = MatchDef::read(node, &mut resolver.report).ok_or(Unusable)?;
        Ok(resolver.material_set(&terms))
    }

    /// What a cell of `after` gets: the cell of `before` that has the same symbol, or a new one if there is none.
    fn compile_write(&self, cell: &PictureCell, resolver: &mut Resolver) -> Result<Write, Unusable> {
        if cell.symbol == EMPTY_SYMBOL {
            return Ok(Write::New(Product::only(EMPTY)));
        }
        let sources: Vec<_> = self.before.iter().filter(|old| old.symbol == cell.symbol).collect();
        match sources[..] {
            [] => self.compile_product(cell, resolver).map(Write::New),
            [source] => Ok(Write::From(source.offset)),
            _ => {
                let message = format!("`{}` stands more than once in `before`: which cell goes here?", cell.symbol);
                let help = "give each cell that moves a symbol of its own, and new cells another";
                resolver.report.push(Diagnostic::error(message).at(cell.place).help(help));
                Err(Unusable)
            }
        }
    }

    /// The product for a symbol that is only in `after`.
    fn compile_product(&self, cell: &PictureCell, resolver: &mut Resolver) -> Result<Product, Unusable> {
        let node = resolver.or_report(self.key_entry(cell))?;
        let product = ProductDef::read(node, &mut resolver.report).ok_or(Unusable)?;
        let holders = if product.reads_a_field() { states_of(&[self.of], self.materials) } else { Vec::new() };
        resolver.product(&product, &holders)
    }

    /// What `key` has for the symbol of `cell`. It is still a tree, because it may be a match or a product.
    fn key_entry(&self, cell: &PictureCell) -> Result<&Node, Diagnostic> {
        for (symbol, node) in read::rows(&self.def.key) {
            if symbol.chars().eq([cell.symbol]) {
                return Ok(node);
            }
        }
        let help = "`@` is the cell itself, `_` is empty and `.` is anything; other symbols need an entry there";
        Err(Diagnostic::error(format!("the symbol `{}` is not in `key`", cell.symbol)).at(cell.place).help(help))
    }
}

/// Reports each entry of `key` that is not for one symbol that is free to be defined.
fn check_key_symbols(def: &RuleDef, report: &mut Report) {
    for (symbol, _) in read::rows(&def.key) {
        if symbol.chars().count() != 1 || symbol.contains([CENTRE_SYMBOL, EMPTY_SYMBOL, IGNORED_SYMBOL]) {
            let message = "a symbol in `key` is one character, other than `@`, `_` and `.`";
            report.push(Diagnostic::error(message).at(&symbol.place));
        }
    }
}

/// Checks that both pictures have one and the same fit size.
fn check_sizes(before: &Picture, after: &Picture) -> Result<(), Diagnostic> {
    let old = size_of_picture(before)?;
    let new = size_of_picture(after)?;
    if old != new {
        let message = format!("`after` is {}×{}, but `before` is {}×{}", new.width, new.height, old.width, old.height);
        return Err(Diagnostic::error(message).at(&after.place));
    }
    Ok(())
}

/// Measures a picture. It fails if the rows differ in length, or if the picture is past the limit.
fn size_of_picture(picture: &Picture) -> Result<PictureSize, Diagnostic> {
    let width = picture.first().map_or(0, |row| row.chars().count());
    for row in &picture.value {
        let row_width = row.chars().count();
        if row_width != width {
            let message = format!("this row is {row_width} wide, but the first is {width}");
            return Err(Diagnostic::error(message).at(&row.place).help("fill short rows with `.`"));
        }
    }
    let height = picture.len();
    let limit = limits::RULE_SIDE;
    if width.max(height) > limit {
        let message = format!("a picture of {width}×{height} is past the limit of {limit}×{limit}");
        return Err(Diagnostic::error(message).at(&picture.place));
    }
    Ok(PictureSize { width, height })
}

/// The column and the row of the one `@` in `before`, counted from its top left corner.
fn find_centre(before: &Picture) -> Result<[i32; 2], Diagnostic> {
    let cells = cells_of(before, [0, 0]);
    let centres: Vec<_> = cells.iter().filter(|cell| cell.symbol == CENTRE_SYMBOL).collect();
    match centres[..] {
        [centre] => Ok(centre.offset),
        _ => Err(Diagnostic::error("`before` needs exactly one `@`").at(&before.place)),
    }
}

/// The cells of a picture, row by row, with their offsets from the column and row `origin`.
fn cells_of(picture: &Picture, origin: [i32; 2]) -> Vec<PictureCell<'_>> {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(&picture.value) {
        for (x, symbol) in (0..).zip(row.chars()) {
            cells.push(PictureCell { symbol, offset: [x - origin[0], y - origin[1]], place: &row.place });
        }
    }
    cells
}
