//! A world as text, for a test that has failed.

use indexmap::IndexMap;

use crate::{
    registry::{EMPTY, MaterialId},
    world::{Pos, World, shapes::Rect},
};

/// Characters across and down. A larger world is shown at every second cell, or third.
const LARGEST: [i32; 2] = [100, 48];

/// The part of the world that has anything in it, with a key.
pub fn sketch(world: &World) -> String {
    let occupied = world.bounds().cells().filter(|&pos| world.id(pos) != EMPTY);
    let Some(area) = occupied.map(|pos| Rect::between(pos, pos)).reduce(Rect::around) else {
        return format!("at tick {} the world is empty", world.tick());
    };
    let skip = ((area.width() - 1) / LARGEST[0]).max((area.height() - 1) / LARGEST[1]) + 1;
    let mut symbols = IndexMap::<MaterialId, char>::new();
    let mut symbol = |id: MaterialId| {
        let name = world.registry()[id].id.rsplit(':').next().unwrap_or_default();
        let mut candidates = name.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]).chain('!'..='~');
        let free = candidates
            .find(|candidate| *candidate != '.' && !symbols.values().any(|taken| taken == candidate))
            .unwrap_or('?');
        if id == EMPTY { '.' } else { *symbols.entry(id).or_insert(free) }
    };
    let row = |y: i32| {
        (area.left..area.right)
            .step_by(skip as usize)
            .map(|x| symbol(world.id(Pos::new(x, y))))
            .chain(['\n'])
            .collect::<String>()
    };
    let rows: String = (area.top..area.bottom).step_by(skip as usize).map(row).collect();
    let amounts = world.amounts();
    let key: Vec<String> = symbols
        .iter()
        .map(|(&id, symbol)| format!("{symbol} {} ({})", world.registry()[id].id, amounts[id.index()]))
        .collect();
    let scale = if skip > 1 { format!(", one cell in {skip}") } else { String::new() };
    format!("the world at tick {}, from {area}{scale}:\n{rows}{}", world.tick(), key.join(", "))
}
