//! `world.draw`, which draws a picture that is written as text.
//!
//! Each character of the rows is a *symbol*, and stands for one cell. The *key* says which material a symbol is:
//!
//! ```lua
//! world.draw(10, 10, { "#~~#", "####" }, { ["#"] = "wall", ["~"] = "water" })
//! ```

use rustc_hash::FxHashMap;

use super::pen::Pen;
use crate::{
    diagnostic::Diagnostic,
    registry::EDGE,
    script::{
        access::Access,
        meter,
        vm::{Arg, Reply},
    },
    world::Pos,
};

/// The symbols that leave their cell as it is.
const BLANKS: [char; 2] = [' ', '.'];

/// `world.draw(x, y, rows, key)`. Nothing is drawn unless every symbol is in the key.
pub fn draw(access: &mut Access) -> Result<Reply, Diagnostic> {
    let corner = access.pos(1)?;
    let rows = read_rows(access, 3)?;
    meter::charge(rows.iter().map(|row| row.len() as i64 * meter::CELL_WRITE).sum())?;
    let pens = read_key(access, 4)?;

    if let Some((symbol, _)) = symbols(&rows, corner).find(|(symbol, _)| !pens.contains_key(symbol)) {
        return Err(Diagnostic::error(format!("the symbol `{symbol}` is not in the key")));
    }
    for (symbol, pos) in symbols(&rows, corner) {
        pens[&symbol].draw_or_erase(&mut access.host.world, pos)?;
    }
    Ok(Reply::Nothing)
}

/// Reads the rows, top first, from a list of strings or from one string of several lines.
fn read_rows(access: &Access, argument: usize) -> Result<Vec<String>, Diagnostic> {
    let wrong = || access.wrong_argument(argument, "a list of strings, or one string of several lines");
    let list = match access.call.arg(argument) {
        Arg::Text(text) => return Ok(text.lines().map(str::to_owned).collect()),
        Arg::Table(list) => list,
        _ => return Err(wrong()),
    };
    let mut numbered_rows = Vec::new();
    list.each(|number, row| {
        let (Arg::Number(number), Arg::Text(row)) = (number, row) else { return Err(wrong()) };
        meter::charge(1)?;
        numbered_rows.push((number, row.to_owned()));
        Ok(())
    })?;
    // Lua's own order of a table need not be that of its numbers.
    numbered_rows.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Ok(numbered_rows.into_iter().map(|(_, row)| row).collect())
}

/// Reads the key, as a pen for each symbol.
fn read_key(access: &mut Access, argument: usize) -> Result<FxHashMap<char, Pen>, Diagnostic> {
    let wrong = access.wrong_argument(argument, "a table from single characters to materials");
    let Arg::Table(key) = access.call.arg(argument) else { return Err(wrong) };
    let mut pens = FxHashMap::default();
    key.each(|symbol, material| {
        let (Arg::Text(symbol), Arg::Text(material)) = (symbol, material) else { return Err(wrong.clone()) };
        let Ok(symbol) = symbol.parse::<char>() else { return Err(wrong.clone()) };
        meter::charge(meter::NATIVE_CALL)?;
        let material = access.material_named(material)?;
        // This is no error, since a script may make its key from what `world.get` gives.
        if material == Some(EDGE) {
            let message = format!("`edge` cannot be drawn, so `{symbol}` leaves its cells as they are");
            let warning = Diagnostic::warning(message).at(&access.place()?);
            access.host.warn(warning);
        }
        pens.insert(symbol, Pen::plain(material));
        Ok(())
    })?;
    Ok(pens)
}

/// Each symbol that is not blank, in reading order, with its cell in a picture whose top left is at `corner`.
fn symbols(rows: &[String], corner: Pos) -> impl Iterator<Item = (char, Pos)> {
    let all = rows.iter().zip(0..).flat_map(move |(row, y)| {
        let numbered = row.chars().zip(0..);
        numbered.map(move |(symbol, x)| (symbol, corner + [x, y]))
    });
    all.filter(|(symbol, _)| !BLANKS.contains(symbol))
}
