//! What only `world` has: drawing, counting and finding over many cells.

use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::{EMPTY, MaterialId, State},
    script::{
        access::{Access, NativeFn},
        meter,
        vm::{Arg, Reply},
    },
    world::{
        Fluid, Pos, World,
        shapes::{self, Rect},
    },
};

pub const FUNCTIONS: &[(&str, NativeFn)] = &[
    ("size", |access| Ok(Reply::pair([access.host.world.settings().width, access.host.world.settings().height]))),
    ("tick", |access| Ok(Reply::Number(access.host.world.tick() as f64))),
    ("fill", |access| {
        let area = rect(access, 1)?;
        draw(access, 5, area.area(), area.cells())
    }),
    ("line", |access| {
        let cells = shapes::line(access.pos(1)?, access.pos(3)?);
        draw(access, 5, cells.len() as i64, cells)
    }),
    ("circle", |access| {
        let (centre, radius, bounds) = (access.pos(1)?, access.number_in(3, 0.0, 1e8)?, access.host.world.bounds());
        let most = ((2.0 * radius + 1.0).powi(2) as i64).min(bounds.area());
        draw(access, 4, most, shapes::stroke(centre, centre, radius, bounds))
    }),
    ("draw", draw_picture),
    ("count", count),
    ("find", |access| {
        let area = rect(access, 2)
            .or_else(|error| if access.is_given(2) { Err(error) } else { Ok(access.host.world.bounds()) })?;
        access.matching(1, |set, world| {
            let expected = world.count(set).min(area.area() as u64);
            meter::charge(if expected == 0 { 0 } else { area.area() / 2 + expected as i64 * 10 })?;
            Ok(Reply::Points(area.cells().filter(|&pos| set.contains(world.id(pos))).take(expected as usize).collect()))
        })?
    }),
];

/// A material, and what its `opts` say that new cells start with.
pub(super) struct Pen {
    /// `None` for one of an absent optional mod, which draws nothing.
    material: Option<MaterialId>,
    temperature: Option<f32>,
    state: State,
}

impl Pen {
    /// The material is argument `number`, and the options the next.
    #[inline]
    pub fn read(access: &mut Access, number: usize) -> Result<Self, Diagnostic> {
        let mut pen = Self::plain(access.material(number)?);
        match (pen.material, access.call.arg(number + 1)) {
            (None, _) | (_, Arg::Nil) => {}
            (Some(material), Arg::Table(options)) => {
                options.each(|key, value| pen.read_option(access, material, key, value))?
            }
            _ => return Err(access.wrong(number + 1, "a table of `temperature` and `state`")),
        }
        Ok(pen)
    }

    fn plain(material: Option<MaterialId>) -> Self {
        Self { material, temperature: None, state: State::default() }
    }

    fn read_option(
        &mut self,
        access: &mut Access,
        material: MaterialId,
        key: Arg,
        value: Arg,
    ) -> Result<(), Diagnostic> {
        let wrong = |name: &str, expected: &str| {
            Diagnostic::error(format!("`{name}` must be {expected}, but is {}", value.describe()))
        };
        match (key, value) {
            (Arg::Text("temperature"), Arg::Number(degrees)) if degrees.is_finite() => {
                self.temperature = Some(degrees.clamp(limits::COLDEST, limits::HOTTEST) as f32);
                Ok(())
            }
            (Arg::Text("temperature"), _) => Err(wrong("temperature", "a finite number")),
            (Arg::Text("state"), Arg::Table(fields)) => fields.each(|name, value| {
                let Arg::Text(name) = name else { return Err(wrong("state", "a table of named fields")) };
                access.field_value(material, name, value).map(|(field, value)| self.state.set(field, value))
            }),
            (Arg::Text("state"), _) => Err(wrong("state", "a table")),
            _ => {
                let name = if let Arg::Text(name) = key { name.into() } else { key.describe() };
                let error = Diagnostic::error(format!("`{name}` is not an option"))
                    .help("the options are `temperature` and `state`");
                Err(error.suggest(&name, ["temperature", "state"]))
            }
        }
    }

    /// Draws one cell. Air also takes away whatever else is there, such as smoke or matter that is waiting to land.
    #[inline]
    pub fn draw_or_erase(&self, world: &mut World, pos: Pos) -> Result<(), Diagnostic> {
        if self.material == Some(EMPTY) {
            meter::charge(world.layers.zones.pending.len() as i64 / 16)?;
            world.erase(&[pos]);
        } else {
            self.draw(world, [pos]);
        }
        Ok(())
    }

    #[inline]
    pub fn draw(&self, world: &mut World, cells: impl IntoIterator<Item = Pos>) {
        let Some(material) = self.material else { return };
        for pos in cells {
            world.draw(pos, material);
            self.temperature.into_iter().for_each(|temperature| world.set_temperature(pos, temperature));
            self.state.0.iter().for_each(|&(field, value)| world.set_field(pos, field, value));
        }
    }
}

/// The part in the world of `x, y, w, h`, from argument `number` on.
fn rect(access: &Access, number: usize) -> Result<Rect, Diagnostic> {
    let corner = access.pos(number)?;
    Ok(Rect::new(corner.x, corner.y, access.whole(number + 2)?, access.whole(number + 3)?)
        .within(access.host.world.bounds()))
}

fn draw(
    access: &mut Access,
    pen: usize,
    most_cells: i64,
    cells: impl Iterator<Item = Pos>,
) -> Result<Reply, Diagnostic> {
    let pen = Pen::read(access, pen)?;
    meter::charge(most_cells * meter::CELL_WRITE)?;
    let world = &mut access.host.world;
    if pen.material == Some(EMPTY) {
        if !world.layers.zones.list.is_empty() {
            meter::charge(super::zones::refresh_cost(world) + world.bounds().area() / 64)?;
        }
        crate::zones::erase(world, &cells.filter(|&pos| world.bounds().contains(pos)).collect::<Vec<_>>());
    } else {
        pen.draw(world, cells);
    }
    Ok(Reply::Nothing)
}

fn count(access: &mut Access) -> Result<Reply, Diagnostic> {
    let area = access.is_given(2).then(|| rect(access, 2)).transpose()?;
    meter::charge(area.map_or(access.host.world.registry().materials.len() as i64 / 8, |area| area.area() / 2))?;
    let held = access.host.world.layers.zones.list.iter().map(|zone| match &zone.fluid {
        Fluid::Sph(sph_zone) => sph_zone.particles.len() / 4,
        Fluid::Smoke(smoke_zone) => smoke_zone.air.heat.len() / 16,
    });
    meter::charge(held.sum::<usize>() as i64)?;
    access.matching(1, |set, world| Reply::Number(world.amount(set, area)))
}

/// Nothing is drawn unless every symbol is known.
fn draw_picture(access: &mut Access) -> Result<Reply, Diagnostic> {
    let corner = access.pos(1)?;
    let mut rows = Vec::new();
    let wrong_rows = || access.wrong(3, "a list of strings, or one string of several lines");
    match access.call.arg(3) {
        Arg::Text(text) => rows.extend((1..).map(f64::from).zip(text.lines().map(str::to_owned))),
        Arg::Table(list) => list.each(|position, row| match (position, row) {
            (Arg::Number(position), Arg::Text(row)) => meter::charge(1).map(|()| rows.push((position, row.to_owned()))),
            _ => Err(wrong_rows()),
        })?,
        _ => return Err(wrong_rows()),
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    meter::charge(rows.iter().map(|(_, row)| row.len() as i64 * meter::CELL_WRITE).sum())?;

    let wrong_key = access.wrong(4, "a table from single characters to materials");
    let Arg::Table(key) = access.call.arg(4) else { return Err(wrong_key) };
    let mut pens = rustc_hash::FxHashMap::default();
    key.each(|symbol, material| match (symbol, material) {
        (Arg::Text(symbol), Arg::Text(material)) if symbol.chars().count() == 1 => {
            meter::charge(meter::NATIVE_CALL)?;
            let pen = Pen::plain(access.material_named(material)?);
            pens.extend(symbol.chars().next().zip(Some(pen)));
            Ok(())
        }
        _ => Err(wrong_key.clone()),
    })?;

    let marks = || {
        let marks = rows
            .iter()
            .zip(0..)
            .flat_map(|((_, row), y)| row.chars().zip(0..).map(move |(symbol, x)| (symbol, corner + [x, y])));
        marks.filter(|(symbol, _)| !matches!(symbol, ' ' | '.'))
    };
    if let Some((symbol, _)) = marks().find(|(symbol, _)| !pens.contains_key(symbol)) {
        return Err(Diagnostic::error(format!("the symbol `{symbol}` is not in the key")));
    }
    for (symbol, pos) in marks() {
        pens[&symbol].draw_or_erase(&mut access.host.world, pos)?;
    }
    Ok(Reply::Nothing)
}
