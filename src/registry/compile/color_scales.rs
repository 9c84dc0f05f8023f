//! Compiles a material's `color_by`.

use super::resolver::Resolver;
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{
        color_scale::{ColorScale, Quantity},
        read::{At, Field},
        schema::ColorByDef,
        state::{State, StateValue},
    },
};

/// Compiles `color_by`, if it is given and has no fault. `state` holds the material's own fields.
pub(super) fn compile_color_scale(
    def: &Option<At<ColorByDef>>,
    state: &State,
    resolver: &mut Resolver,
) -> Option<ColorScale> {
    let def = def.as_ref()?;
    let (field, colors) = (def.field.as_ref()?, def.colors.as_ref()?);
    let (from, to) = (def.from.or_else_use(0.0), def.to.or_else_use(1.0));
    let error = match find_quantity(field, state, resolver) {
        Err(error) => error.at(&field.place),
        Ok(_) if colors.len() < 2 => Diagnostic::error("`color_by` needs two `colors` at least").at(&colors.place),
        Ok(_) if from == to => Diagnostic::error(format!("`from` and `to` are both {from}")).at(&def.place),
        Ok(quantity) => return Some(ColorScale { quantity, from, to, colors: colors.value.clone() }),
    };
    resolver.report.push(error);
    None
}

/// The quantity that `name` means. The material's own state fields come first.
fn find_quantity(name: &Name, state: &State, resolver: &Resolver) -> Result<Quantity, Diagnostic> {
    let mut known: Vec<(&str, Quantity)> = Vec::new();
    for &(field, default) in &state.0 {
        if !matches!(default, StateValue::Material(_)) {
            known.push((resolver.fields.id(field.0 as usize), Quantity::Field(field)));
        }
    }
    known.extend(Quantity::NAMED);
    if let Some(&(_, quantity)) = known.iter().find(|(known_name, _)| **known_name == **name) {
        return Ok(quantity);
    }
    Err(Diagnostic::error(format!("`color_by` cannot show `{name}`"))
        .help("it shows `temperature`, `charged`, `pressure`, `speed`, or a state field that is a number or a flag")
        .suggest(name, known.iter().map(|&(known_name, _)| known_name)))
}
