//! A stamp is a piece of a world, kept as a small world of its own. On disk it is an ordinary save.

use std::{path::Path, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::{EMPTY, Kind, Material, MaterialId, Registry},
    world::{CellFlags, Pos, World, WorldSettings, shapes::Rect},
};

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Clockwise,
    FlipAcross,
    FlipDown,
}

/// A stamp of `size`, whose cell at each place is the one of `world` at `source` of that place.
fn rearranged(world: &World, [width, height]: [i32; 2], source: impl Fn(Pos) -> Pos) -> World {
    let mut stamp = World::new(WorldSettings { width, height, ..world.settings }, world.registry.clone());
    stamp.tick = world.tick;
    stamp.bounds().cells().for_each(|pos| stamp.put(pos, world.contents(source(pos))));
    stamp
}

/// `area` must be in the world, and not empty.
pub fn copy(world: &World, area: Rect) -> World {
    rearranged(world, [area.width(), area.height()], |pos| area.corner() + [pos.x, pos.y])
}

pub fn turned(stamp: &World, turn: Turn) -> World {
    let WorldSettings { width, height, .. } = stamp.settings;
    match turn {
        Turn::Clockwise => rearranged(stamp, [height, width], |pos| Pos::new(pos.y, height - 1 - pos.x)),
        Turn::FlipAcross => rearranged(stamp, [width, height], |pos| Pos::new(width - 1 - pos.x, pos.y)),
        Turn::FlipDown => rearranged(stamp, [width, height], |pos| Pos::new(pos.x, height - 1 - pos.y)),
    }
}

/// Its air leaves the world as it is. Its cells are as old as when they were copied.
pub fn paste(world: &mut World, stamp: &World, corner: Pos) -> Result<(), Diagnostic> {
    let mut stamp = stamp.clone();
    if !Arc::ptr_eq(&stamp.registry, &world.registry) {
        stamp.adopt(Registry::clone(&world.registry))?;
        // That has added stand-ins for whatever the stamp has and the mods lack.
        world.adopt(Registry::clone(&stamp.registry))?;
    }
    for pos in stamp.bounds().cells().filter(|&pos| stamp.id(pos) != EMPTY) {
        let (mut contents, material) = (stamp.contents(pos), stamp.material(pos));
        if let Some(shift) = material.clock_shifts[usize::from(contents.cell.has(CellFlags::BURNING))] {
            contents.cell.clock =
                contents.cell.clock.wrapping_add(((world.tick >> shift).wrapping_sub(stamp.tick >> shift)) as u16);
        }
        world.draw(corner + [pos.x, pos.y], contents.cell.material);
        world.put(corner + [pos.x, pos.y], contents);
    }
    Ok(())
}

/// Each pixel becomes the material nearest in colour, and each clear one air. It is shrunk to fit the world.
pub fn from_picture(path: &Path, world: &World) -> Result<World, Diagnostic> {
    let unreadable =
        |error: &dyn std::fmt::Display| Diagnostic::error(format!("cannot import {}: {error}", path.display()));
    let reader = || {
        image::ImageReader::open(path)
            .and_then(image::ImageReader::with_guessed_format)
            .map_err(|error| unreadable(&error))
    };
    let (width, height) = reader()?.into_dimensions().map_err(|error| unreadable(&error))?;
    if width.max(height) > limits::IMAGE_SIDE {
        return Err(unreadable(&format_args!(
            "it is {width}×{height}, past the limit of {} a side",
            limits::IMAGE_SIDE
        )));
    }
    let mut picture = reader()?.decode().map_err(|error| unreadable(&error))?;
    let room = [world.settings.width as u32, world.settings.height as u32];
    if width > room[0] || height > room[1] {
        picture = picture.resize(room[0], room[1], image::imageops::FilterType::Nearest);
    }
    let picture = picture.into_rgba8();

    // A near miss should not give a bomb, a machine or a puff of gas, so those must match closely.
    let handicap = |it: &Material| {
        let is_lively = it.kind == Kind::Gas
            || it.lifetime.is_some()
            || it.emit.is_some()
            || !it.hooks.on_tick.is_empty()
            || !it.hooks.on_create.is_empty();
        let is_wild = it.tags.iter().any(|tag| ["explosive", "machine"].contains(&&**tag))
            || (it.numbers.temperature - 20.0).abs() > 100.0;
        if is_lively || is_wild { 12 } else { 1 }
    };
    let shown = world
        .registry
        .materials
        .iter()
        .zip((0..).map(MaterialId::from_index))
        .filter(|(material, _)| !material.label.hidden);
    let swatches: Vec<_> =
        shown.flat_map(|(it, id)| it.appearance.colors.iter().map(move |color| (color.0, handicap(it), id))).collect();
    let mut nearest = FxHashMap::<[u8; 3], MaterialId>::default();
    let mut stamp = World::new(
        WorldSettings { width: picture.width() as i32, height: picture.height() as i32, ..world.settings },
        world.registry.clone(),
    );
    for (x, y, &image::Rgba([red, green, blue, _])) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128)
    {
        let id = *nearest.entry([red, green, blue]).or_insert_with(|| {
            let distance = |color: [u8; 4]| {
                [red, green, blue].iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
            };
            swatches
                .iter()
                .min_by_key(|&&(color, handicap, _)| distance(color) * handicap)
                .map_or(EMPTY, |&(.., id)| id)
        });
        stamp.set(Pos::new(x as i32, y as i32), id);
    }
    Ok(stamp)
}
