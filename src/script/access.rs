//! One call of a *native*, which is a Lua function that is written in Rust, and how it reads its arguments.
//!
//! Arguments are counted from 1, as in Lua. Each reader returns the error that the script will see, so a native needs
//! only `?`. Hooks call natives for every cell, so the common readers are inlined.
//!
//! A *match* names a set of materials. It is made of *terms*, such as `"water"`, `"#liquid"` or `"!lava"`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{
    host::{Host, Shared},
    meter,
    vm::{Arg, Call, Reply, Vm},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{EDGE, FieldId, MaterialId, MaterialSet, StateValue},
    world::{Pos, World},
};

/// Coordinates are kept within this many cells of zero, so that the sum of a few cannot overflow an `i32`.
pub const LARGEST_COORDINATE: f64 = 1e8;

/// A cache of names is emptied when it has this many entries, so that a script that makes up names cannot fill memory.
const MOST_CACHED_NAMES: usize = 4_096;
/// A cache is also emptied before it takes a key of more bytes than this, so that it never holds two such keys.
const LONGEST_CACHED_KEY: usize = 4_096;
/// The steps that an error costs for each material there is, because it may compare a name with all of theirs.
const SUGGESTION_STEPS: i64 = 40;
/// The steps that it costs to read one term of a match that is given as a list.
const TERM_STEPS: i64 = 2;
/// The bytes that most lists of terms fit in. Growing a string to that would cost more than the call that they are for.
const USUAL_TERMS_LENGTH: usize = 96;

/// A function of the Lua API.
pub type NativeFn = fn(&mut Access) -> Result<Reply, Diagnostic>;

/// All that a native can reach during one call.
pub struct Access<'a> {
    /// The arguments, as Lua passed them.
    pub call: &'a Call,
    pub host: &'a mut Host,
    /// The number of the scope in which names are looked up, which is that of the mod that the native was made for.
    pub scope: usize,
    /// The native's full name, such as `world.set`, for errors.
    pub name: &'a str,
    /// What coordinates are relative to. It is the hook's cell for a function of `cell`, and otherwise 0, 0.
    pub origin: Pos,
}

impl<'a> Access<'a> {
    /// The world, which is on loan to the script that has made this call.
    pub fn world(&mut self) -> &mut World {
        &mut self.host.world
    }
    /// Makes a Lua function of `function`, which looks names up in `scope` and is called `name` in errors.
    pub fn bind(
        vm: &Vm,
        host: &Shared,
        scope: usize,
        name: impl Into<String>,
        function: impl Fn(&mut Access) -> Result<Reply, Diagnostic> + 'static,
    ) -> mlua::Result<mlua::Function> {
        let host = host.clone();
        let name = name.into();
        vm.answering_native(move |call| {
            let host = &mut *host.borrow_mut();
            let result = function(&mut Access { call, host, scope, name: &name, origin: Pos::new(0, 0) });
            if result.is_err() {
                meter::spend(SUGGESTION_STEPS * host.world.registry().materials.len() as i64);
            }
            call.answer(result);
        })
    }

    /// The name of the mod whose scope this is.
    pub fn owner(&self) -> Name {
        self.host.scopes[self.scope].owner.clone()
    }

    /// Makes the error for an argument that is not what was `expected`, such as "a string".
    #[cold]
    pub fn wrong_argument(&self, argument: usize, expected: &str) -> Diagnostic {
        let name = self.name;
        let found = self.call.arg(argument);
        let message = format!("argument {argument} of `{name}` must be {expected}, but is {}", found.describe());
        let error = Diagnostic::error(message);
        // A call with a colon, such as `cell:set(…)`, passes the table itself first.
        if argument == 1 && matches!(found, Arg::Table(_)) {
            return error.help(format!("call it with a dot, `{name}(…)`, not with a colon"));
        }
        error
    }

    /// Whether an argument is there, and is not nil.
    pub fn is_given(&self, argument: usize) -> bool {
        !matches!(self.call.arg(argument), Arg::Nil)
    }

    /// Reads a finite number.
    #[inline(always)]
    pub fn number(&self, argument: usize) -> Result<f64, Diagnostic> {
        match self.call.number(argument) {
            Some(value) if value.is_finite() => Ok(value),
            _ => Err(self.wrong_argument(argument, "a finite number")),
        }
    }

    /// Reads a number from `low` to `high`, both included.
    pub fn number_in(&self, argument: usize, low: f64, high: f64) -> Result<f64, Diagnostic> {
        let value = self.number(argument)?;
        if !(low..=high).contains(&value) {
            return Err(self.wrong_argument(argument, &format!("from {low} to {high}")));
        }
        Ok(value)
    }

    /// Reads a temperature in °C, and brings it within the limits.
    pub fn temperature(&self, argument: usize) -> Result<f32, Diagnostic> {
        Ok(self.number(argument)?.clamp(limits::COLDEST, limits::HOTTEST) as f32)
    }

    /// Reads a coordinate or a size. It is floored, and brought within [`LARGEST_COORDINATE`].
    #[inline(always)]
    pub fn whole(&self, argument: usize) -> Result<i32, Diagnostic> {
        match self.call.number(argument) {
            Some(value) if value.abs() <= LARGEST_COORDINATE => Ok(fast_floor(value)),
            _ => self.whole_out_of_range(argument),
        }
    }

    /// The rare cases of [`whole`](Self::whole): the argument is too large, or is not a finite number at all.
    #[cold]
    fn whole_out_of_range(&self, argument: usize) -> Result<i32, Diagnostic> {
        Ok(LARGEST_COORDINATE.copysign(self.number(argument)?) as i32)
    }

    /// Reads `x` from `argument` and `y` from the next, and adds the origin.
    #[inline(always)]
    pub fn pos(&self, argument: usize) -> Result<Pos, Diagnostic> {
        Ok(self.origin + [self.whole(argument)?, self.whole(argument + 1)?])
    }

    /// Reads `true` or `false`.
    pub fn flag(&self, argument: usize) -> Result<bool, Diagnostic> {
        match self.call.arg(argument) {
            Arg::Flag(flag) => Ok(flag),
            _ => Err(self.wrong_argument(argument, "`true` or `false`")),
        }
    }

    /// Reads a string.
    #[inline]
    pub fn text(&self, argument: usize) -> Result<&'a str, Diagnostic> {
        match self.call.arg(argument) {
            Arg::Text(text) => Ok(text),
            _ => Err(self.wrong_argument(argument, "a string")),
        }
    }

    /// Finds the material that `name` means in this scope. Returns `None` for one of an absent optional mod.
    #[inline]
    pub fn material_named(&mut self, name: &str) -> Result<Option<MaterialId>, Diagnostic> {
        let scope = &mut self.host.scopes[self.scope];
        if let Some(&material) = scope.materials.get(name) {
            return Ok(material);
        }
        let material = self.host.world.registry().resolve(name, &scope.owner)?;
        Ok(*remember(&mut scope.materials, name, material))
    }

    /// Reads the name of a material to draw with, which may be any but `edge`. Returns `None` for one of an absent
    /// optional mod.
    pub fn material(&mut self, argument: usize) -> Result<Option<MaterialId>, Diagnostic> {
        self.drawable_material(self.text(argument)?)
    }

    /// As [`material_named`](Self::material_named), but it refuses `edge`.
    #[inline]
    pub fn drawable_material(&mut self, name: &str) -> Result<Option<MaterialId>, Diagnostic> {
        let material = self.material_named(name)?;
        if material == Some(EDGE) {
            return Err(Diagnostic::error("`edge` cannot be drawn"));
        }
        Ok(material)
    }

    /// Reads a match, which is one term or a list of them. Returns the terms one to a line, which is the form that
    /// the cache of matches has for its keys. A single term is not copied.
    #[inline]
    pub fn terms(&self, argument: usize) -> Result<Cow<'a, str>, Diagnostic> {
        let wrong = || self.wrong_argument(argument, "a match, such as \"water\" or {\"#liquid\", \"!lava\"}");
        match self.call.arg(argument) {
            Arg::Text(term) if !term.is_empty() => Ok(term.into()),
            Arg::Table(list) => {
                let mut terms = String::with_capacity(USUAL_TERMS_LENGTH);
                list.each(|key, term| {
                    let (Arg::Number(_), Arg::Text(term)) = (key, term) else { return Err(wrong()) };
                    terms.extend([term, "\n"]);
                    meter::charge(TERM_STEPS)
                })?;
                Ok(terms.into())
            }
            _ => Err(wrong()),
        }
    }

    /// Reads a match, and runs `work` with its set of materials and the world. The set is lent from the scope's cache,
    /// so that only the first use of a match pays to work it out.
    #[inline]
    pub fn matching<T>(
        &mut self,
        argument: usize,
        work: impl FnOnce(&MaterialSet, &mut World) -> T,
    ) -> Result<T, Diagnostic> {
        let terms = self.terms(argument)?;
        let scope = &mut self.host.scopes[self.scope];
        let world = &mut self.host.world;
        if let Some(set) = scope.matches.get(&*terms) {
            return Ok(work(set, world));
        }
        meter::charge((world.registry().materials.len() * terms.lines().count()) as i64)?;
        let set = world.registry().matching(terms.lines(), &scope.owner)?;
        Ok(work(remember(&mut scope.matches, &terms, set), world))
    }

    /// Finds the state field `name` among those that `material` declares, and returns it with its default.
    #[inline]
    pub fn field_of(&self, material: MaterialId, name: &str) -> Result<(FieldId, StateValue), Diagnostic> {
        let registry = self.host.world.registry();
        let material = &registry[material];
        for &(field, default) in &material.state.0 {
            if **registry.field_name(field) == *name {
                return Ok((field, default));
            }
        }
        let known = material.state.0.iter().map(|&(field, _)| &**registry.field_name(field));
        Err(Diagnostic::error(format!("`{name}` is not a state field of {}", material.id))
            .help("declare it in the material's `state`, with its default")
            .suggest(name, known))
    }

    /// Finds the state field `name` of `material`, and converts `value` for it. A field has the type of its default.
    /// A material of an absent optional mod becomes that default.
    pub fn field_value(
        &mut self,
        material: MaterialId,
        name: &str,
        value: Arg,
    ) -> Result<(FieldId, StateValue), Diagnostic> {
        let (field, default) = self.field_of(material, name)?;
        let converted = match (default, value) {
            (StateValue::Number(_), Arg::Number(number)) if (number as f32).is_finite() => {
                StateValue::Number(number as f32)
            }
            (StateValue::Flag(_), Arg::Flag(flag)) => StateValue::Flag(flag),
            (StateValue::Material(_), Arg::Text(material_name)) => {
                self.material_named(material_name)?.map_or(default, StateValue::Material)
            }
            _ => {
                let holds = default.type_name();
                let given = value.describe();
                let message = format!("the state field `{name}` holds {holds}, and cannot be set to {given}");
                return Err(Diagnostic::error(message));
            }
        };
        Ok((field, converted))
    }
}

/// Floors a number that fits an `i32`, sooner than a cast would.
///
/// From 2⁵² to 2⁵³, an `f64` holds whole numbers only, and its low bits count them. So adding the middle of that range
/// rounds `value` to the nearest whole number, and leaves that in the low 32 bits, in two's complement. If it was
/// rounded up, one is taken off.
#[inline(always)]
fn fast_floor(value: f64) -> i32 {
    const ROUNDING_SHIFT: f64 = (3u64 << 51) as f64;
    let shifted = value + ROUNDING_SHIFT;
    let nearest = shifted.to_bits() as i32;
    let was_rounded_up = shifted - ROUNDING_SHIFT > value;
    nearest - i32::from(was_rounded_up)
}

/// Adds `value` to one of a scope's caches, and lends it back.
fn remember<'a, T>(cache: &'a mut FxHashMap<Box<str>, T>, key: &str, value: T) -> &'a T {
    if cache.len() >= MOST_CACHED_NAMES || key.len() > LONGEST_CACHED_KEY {
        cache.clear();
    }
    cache.entry(key.into()).or_insert(value)
}
