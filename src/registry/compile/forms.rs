//! Compiles `mirrors_into` and `turns_into`, and checks that the forms which they name fit together.
//!
//! Flips and turns of a stamp can undo each other, and its parts must then be what they were. That holds for every
//! series of them if it holds for three: two flips, four turns, and a flip and a turn done twice.

use super::resolver::Resolver;
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{
        forms::Forms,
        ids::{EDGE, MaterialId},
        material::Material,
        read::{At, Report},
        schema::MaterialDef,
    },
};

/// Compiles the forms of one material. One from an absent optional mod is left out.
pub(super) fn compile_forms(def: &MaterialDef, resolver: &mut Resolver) -> Forms {
    Forms { mirrored: compile_form(&def.mirrors_into, resolver), turned: compile_form(&def.turns_into, resolver) }
}

fn compile_form(name: &Option<At<Name>>, resolver: &mut Resolver) -> Option<MaterialId> {
    let name = name.as_ref()?;
    let form = resolver.material(name)?;
    if form <= EDGE {
        let error = Diagnostic::error(format!("a stamp cannot turn a material into `{}`", name.value));
        resolver.report.push(error.at(&name.place).help("leave the field out, and the material stays as it is"));
        return None;
    }
    Some(form)
}

/// Warns of each material that does not come back when its stamp does. `defs` and `materials` are in step.
pub(super) fn check_forms(defs: &[MaterialDef], materials: &[Material], report: &mut Report) {
    let mirror = |id: MaterialId| materials[id.index()].forms.mirrored.unwrap_or(id);
    let turn = |id: MaterialId| materials[id.index()].forms.turned.unwrap_or(id);
    let does_not_return = |start: MaterialId, end: MaterialId, moves: &str| {
        let start = &materials[start.index()].id;
        let end = &materials[end.index()].id;
        Diagnostic::warning(format!("{moves} leave a stamp as it was, but make `{end}` of `{start}`"))
    };

    for (index, def) in defs.iter().enumerate() {
        let start = MaterialId::from_index(index);
        let after_two_flips = mirror(mirror(start));
        if let Some(written) = &def.mirrors_into
            && after_two_flips != start
        {
            let help = "two forms that mirror each other must each name the other in `mirrors_into`";
            report.push(does_not_return(start, after_two_flips, "two flips").at(&written.place).help(help));
            continue;
        }

        let Some(written) = &def.turns_into else { continue };
        let after_four_turns = turn(turn(turn(turn(start))));
        let after_both_twice = turn(mirror(turn(mirror(start))));
        if after_four_turns != start {
            let help = "`turns_into` must lead round a ring of two or four forms";
            report.push(does_not_return(start, after_four_turns, "four turns").at(&written.place).help(help));
        } else if after_both_twice != start {
            let warning = does_not_return(start, after_both_twice, "a flip, a turn, a flip and a turn");
            let help = "`mirrors_into` must exchange the forms that face left and right, and no others";
            report.push(warning.at(&written.place).help(help));
        }
    }
}
