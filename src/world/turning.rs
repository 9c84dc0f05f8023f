//! What becomes of one cell when its stamp is flipped or rotated: a directional material takes another of its *forms*,
//! the materials that face the other ways.

use super::{
    World,
    cell::CellFlags,
    contents::{Contents, Extra},
    layer::Turn,
    pos::Pos,
};
use crate::registry::{Kind, MaterialId, Registry, State};

/// The form that a material takes after `turn`.
pub fn form_after(registry: &Registry, material: MaterialId, turn: Turn) -> MaterialId {
    let mirror = |id: MaterialId| registry[id].forms.mirrored.unwrap_or(id);
    let rotate = |id: MaterialId| registry[id].forms.turned.unwrap_or(id);
    match turn {
        Turn::Clockwise => rotate(material),
        Turn::FlipAcross => mirror(material),
        // What cannot be rotated faces only left or right, and this flip changes neither.
        Turn::FlipDown if registry[material].forms.turned.is_none() => material,
        Turn::FlipDown => rotate(rotate(mirror(material))),
    }
}

/// The cell `old` after `turn`, as it is to be put at `pos` in `stamp`. It is the same cell facing another way, so it
/// keeps all that its new form can hold, and no hook hears of the change.
pub(super) fn turned_contents(stamp: &World, pos: Pos, old: Contents, turn: Turn) -> Contents {
    let form = form_after(&stamp.registry, old.cell.material, turn);
    if form == old.cell.material {
        return old;
    }
    let old_material = &stamp.registry[old.cell.material];
    let new_material = &stamp.registry[form];

    let mut new = stamp.fresh(pos, form);
    new.temperature = old.temperature;
    new.cell.shade = new_material.appearance.shade_at(pos.x as usize, pos.y as usize, old.cell.shade);
    if !old.cell.has(CellFlags::NEW) {
        new.cell.flags.remove(CellFlags::NEW);
    }
    if new_material.clock_shifts == old_material.clock_shifts {
        new.cell.clock = old.cell.clock;
        new.cell.flags |= old.cell.flags & CellFlags::BURNING;
    }
    if new_material.kind != Kind::Solid {
        new.cell.vx = old.cell.vx;
        new.cell.vy = old.cell.vy;
        new.cell.flags |= old.cell.flags & CellFlags::FLYING;
    }

    let Some(old_extra) = old.extra else { return new };
    let threshold = if old_extra.latent.get() > 0.0 { &new_material.hotter } else { &new_material.colder };
    let latent = if threshold.is_some() { old_extra.latent.clone() } else { Default::default() };
    new.cell.flags.set(CellFlags::LATENT, latent.get() != 0.0);
    let state = turned_state(&old_extra.state, &old_material.state, &new_material.state);
    new.extra = Some(Box::new(Extra { state, latent, ..*old_extra }));
    new
}

/// The state of a cell that goes from a form with `old_defaults` to one with `new_defaults`.
///
/// A field keeps its value. But one whose default differs between the forms tells which way the cell faces, so there
/// the two defaults are exchanged.
fn turned_state(values: &State, old_defaults: &State, new_defaults: &State) -> State {
    let mut state = new_defaults.filled_from(values);
    for (field, value) in &mut state.0 {
        if let (Some(old_default), Some(new_default)) = (old_defaults.get(*field), new_defaults.get(*field))
            && old_default.same_type(new_default)
        {
            if *value == old_default {
                *value = new_default;
            } else if *value == new_default {
                *value = old_default;
            }
        }
    }
    state
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        Game, Options,
        game::Command,
        save::{self, Snapshot},
        world::{WorldSettings, stamp},
    };
    use Turn::{Clockwise, FlipAcross, FlipDown};

    /// The seven ways to move a square, other than leaving it be.
    const MOVES: [&[Turn]; 7] = [
        &[Clockwise],
        &[Clockwise, Clockwise],
        &[Clockwise, Clockwise, Clockwise],
        &[FlipAcross],
        &[FlipDown],
        &[FlipAcross, Clockwise],
        &[FlipDown, Clockwise],
    ];

    fn game() -> Game {
        Game::new(Options::default().threads(1)).unwrap()
    }

    /// Replaces the world with a turned stamp of itself. The stamp goes through a file, which holds no forms.
    fn turn_world(game: &mut Game, turns: &[Turn]) {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        save::write(&file, &Snapshot::of_stamp(&stamp::copy(game.world(), game.world().bounds()))).unwrap();
        let mut held = save::read(&file).unwrap().to_world();
        for &turn in turns {
            held = stamp::turned(&held, turn, game.world().registry()).unwrap();
        }
        let WorldSettings { width, height, .. } = *held.settings();
        game.apply(Command::NewWorld(WorldSettings { width, height, ..*game.world().settings() })).unwrap();
        game.apply(Command::Paste(Arc::new(held), Pos::new(0, 0))).unwrap();
    }

    #[test]
    fn the_adder_lights_the_same_lamps_however_it_is_turned() {
        // Outside its mod, the module that draws the adder must name its materials in full.
        let mut module = include_str!("../../mods/electronics/adder.lua").replace("export type", "type");
        for name in ["wire", "xor_gate", "and_gate", "or_gate", "bridge"] {
            module = module.replace(&format!("\"{name}\""), &format!("\"electronics:{name}\""));
        }
        let adder = format!("local adder = (function() {module} end)()");
        // The lamp of each bit of the sum is as many cells long as the bit is worth.
        let setup = "
            world.new { width = 150, height = 40 }
            local ends = adder(1, 2, 4)
            for _, at in { ends.a[1], ends.a[2], ends.a[4], ends.b[1], ends.b[2], ends.b[4] } do
                world.set(at.x, at.y - 1, 'electronics:battery')
            end
            for bit, at in ends.sum do world.fill(at.x, at.y + 1, 1, 2 ^ (bit - 1), 'electronics:lamp') end";
        let mut game = game();
        for turns in MOVES {
            game.eval(&format!("{adder} {setup}")).unwrap();
            turn_world(&mut game, turns);
            let sum = game.eval("world.step(30) return world.count('electronics:lit_lamp')").unwrap();
            assert_eq!(sum, "22", "11 + 11 after {turns:?}");
        }
    }

    #[test]
    fn the_wind_of_every_built_in_fan_turns_with_it() {
        let game = game();
        let registry = game.world().registry();
        let mut fans = 0;
        for material in registry.defined() {
            let Some([x, y]) = material.blows else { continue };
            let id = registry.find(&material.id).unwrap();
            for (turn, wind) in [(Clockwise, [-y, x]), (FlipAcross, [-x, y]), (FlipDown, [x, -y])] {
                assert_eq!(registry[form_after(registry, id, turn)].blows, Some(wind), "{} {turn:?}", material.id);
            }
            fans += 1;
        }
        assert!(fans >= 8);
    }

    #[test]
    fn a_turned_cell_keeps_its_heat_and_state_apart_from_what_says_which_way_it_faces() {
        let mut game = game();
        for (material, field, value, turn, expected) in [
            ("machines:spout", "rate", "0.5", FlipDown, "machines:spout_up\t0.5"),
            ("electronics:flip_flop", "on", "true", Clockwise, "electronics:flip_flop_down\ttrue"),
            ("machines:conveyor", "leftward", "false", FlipAcross, "machines:conveyor_left\ttrue"),
            ("machines:conveyor", "leftward", "true", FlipAcross, "machines:conveyor_left\tfalse"),
            ("machines:conveyor", "leftward", "false", FlipDown, "machines:conveyor\tfalse"),
        ] {
            let pen = format!("{{ temperature = 77, state = {{ {field} = {value} }} }}");
            game.eval(&format!("world.new {{ width = 1, height = 1 }} world.set(0, 0, '{material}', {pen})")).unwrap();
            turn_world(&mut game, &[turn]);
            let found = game.eval(&format!("return world.get(0, 0), world.field(0, 0, '{field}'), world.temp(0, 0)"));
            assert_eq!(found.unwrap(), format!("{expected}\t77"));
        }
    }

    #[test]
    fn a_pair_with_no_turned_forms_is_only_mirrored_and_a_child_inherits_no_forms() {
        let folder = tempfile::tempdir().unwrap();
        let ron = r#"(materials: {
            "east": (kind: Solid, mirrors_into: "west"), "west": (kind: Solid, mirrors_into: "east"),
            "child": (extends: "east"),
        })"#;
        std::fs::write(folder.path().join("t.ron"), ron).unwrap();
        let mut game = Game::new(Options::default().threads(1).mods(folder.path())).unwrap();
        for (material, turn, expected) in [
            ("t:east", FlipAcross, "t:west"),
            ("t:east", FlipDown, "t:east"),
            ("t:east", Clockwise, "t:east"),
            ("t:child", FlipAcross, "t:child"),
        ] {
            game.eval(&format!("world.new {{ width = 1, height = 1 }} world.set(0, 0, '{material}')")).unwrap();
            turn_world(&mut game, &[turn]);
            assert_eq!(game.eval("return world.get(0, 0)").unwrap(), expected);
        }
    }
}
