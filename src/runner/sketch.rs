//! A *sketch* is a world drawn as text, with one character for a cell, for a test that has failed.

use indexmap::IndexMap;

use crate::{
    registry::{EMPTY, MaterialId},
    world::{Pos, World, shapes::Rect},
};

/// The most characters in a row. A wider world is shown at every second cell, or third.
const MOST_COLUMNS: i32 = 100;
/// The most rows. A higher world is thinned out in the same way.
const MOST_ROWS: i32 = 48;
/// The symbol of an empty cell.
const AIR_SYMBOL: char = '.';
/// The symbol that materials share once all the others are taken.
const LAST_RESORT_SYMBOL: char = '?';

/// The symbol of each material that has been drawn, in the order that they were met.
type Symbols = IndexMap<MaterialId, char>;

/// Draws the part of the world that has anything in it, with a key.
pub fn sketch(world: &World) -> String {
    let occupied = world.bounds().cells().filter(|&pos| world.id(pos) != EMPTY);
    let Some(area) = occupied.map(|pos| Rect::between(pos, pos)).reduce(Rect::around) else {
        return format!("at tick {} the world is empty", world.tick());
    };
    let stride = ((area.width() - 1) / MOST_COLUMNS).max((area.height() - 1) / MOST_ROWS) + 1;

    let mut symbols = Symbols::new();
    let mut rows = String::new();
    for y in (area.top..area.bottom).step_by(stride as usize) {
        for x in (area.left..area.right).step_by(stride as usize) {
            rows.push(assign_symbol(world, world.id(Pos::new(x, y)), &mut symbols));
        }
        rows.push('\n');
    }
    let scale = if stride > 1 { format!(", one cell in {stride}") } else { String::new() };
    format!("the world at tick {}, from {area}{scale}:\n{rows}{}", world.tick(), key(world, &symbols))
}

/// Returns a material's symbol, after giving it one if it has none. That is the first letter of its name that is free,
/// in lower or upper case, or else any printable ASCII character that is.
fn assign_symbol(world: &World, material: MaterialId, symbols: &mut Symbols) -> char {
    if material == EMPTY {
        return AIR_SYMBOL;
    }
    if let Some(&symbol) = symbols.get(&material) {
        return symbol;
    }
    let bare_name = world.registry()[material].id.rsplit(':').next().unwrap_or_default();
    let letters = bare_name.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
    let is_free = |symbol: &char| *symbol != AIR_SYMBOL && !symbols.values().any(|taken| taken == symbol);
    let symbol = letters.chain('!'..='~').find(is_free).unwrap_or(LAST_RESORT_SYMBOL);
    symbols.insert(material, symbol);
    symbol
}

/// Lists each symbol with its material, and how many cells of that the whole world has.
fn key(world: &World, symbols: &Symbols) -> String {
    let amounts = world.amounts();
    let entries: Vec<String> = symbols
        .iter()
        .map(|(&id, symbol)| format!("{symbol} {} ({})", world.registry()[id].id, amounts[id.index()]))
        .collect();
    entries.join(", ")
}
