//! One call of a native function, and how it reads its arguments.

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

/// A cache is emptied at this size, so that a script that makes up names cannot fill memory.
const CACHED_NAMES: usize = 4_096;
/// The steps that an error costs for each material there is, because it may compare a name with all of theirs.
const SUGGESTION_STEPS: i64 = 40;

/// A function of the Lua API.
pub type NativeFn = fn(&mut Access) -> Result<Reply, Diagnostic>;

/// One call of a native function.
pub struct Access<'a> {
    pub call: &'a Call,
    pub host: &'a mut Host,
    pub scope: usize,
    /// The function's, for errors.
    pub name: &'a str,
    /// What coordinates are relative to.
    pub origin: Pos,
}

impl<'a> Access<'a> {
    pub fn bind(
        vm: &Vm,
        host: &Shared,
        scope: usize,
        name: impl Into<String>,
        function: impl Fn(&mut Access) -> Result<Reply, Diagnostic> + 'static,
    ) -> mlua::Result<mlua::Function> {
        let (host, name) = (host.clone(), name.into());
        vm.native(move |call| {
            let host = &mut *host.borrow_mut();
            let reply = function(&mut Access { call, host, scope, name: &name, origin: Pos::new(0, 0) });
            if reply.is_err() {
                meter::spend(SUGGESTION_STEPS * host.world.registry().materials.len() as i64);
            }
            reply
        })
    }

    pub fn owner(&self) -> Name {
        self.host.scopes[self.scope].owner.clone()
    }

    #[cold]
    pub fn wrong(&self, number: usize, expected: &str) -> Diagnostic {
        let found = self.call.arg(number);
        let error = Diagnostic::error(format!(
            "argument {number} of `{}` must be {expected}, but is {}",
            self.name,
            found.describe()
        ));
        match (number, found) {
            (1, Arg::Table(_)) => error.help(format!("call it with a dot, `{}(…)`, not with a colon", self.name)),
            _ => error,
        }
    }

    pub fn is_given(&self, number: usize) -> bool {
        !matches!(self.call.arg(number), Arg::Nil)
    }

    #[inline(always)]
    pub fn number(&self, number: usize) -> Result<f64, Diagnostic> {
        self.call.number(number).filter(|value| value.is_finite()).ok_or_else(|| self.wrong(number, "a finite number"))
    }

    pub fn number_in(&self, number: usize, low: f64, high: f64) -> Result<f64, Diagnostic> {
        let value = self.number(number)?;
        if (low..=high).contains(&value) {
            Ok(value)
        } else {
            Err(self.wrong(number, &format!("from {low} to {high}")))
        }
    }

    /// Floored, and kept small enough that sums of a few cannot overflow.
    #[inline(always)]
    pub fn whole(&self, number: usize) -> Result<i32, Diagnostic> {
        // Adding this rounds a number into the low bits, sooner than a cast would.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let floor = |value: f64| (value + SHIFT).to_bits() as i32 - i32::from(value + SHIFT - SHIFT > value);
        match self.call.number(number) {
            Some(value) if value.abs() <= 1e8 => Ok(floor(value)),
            _ => self.huge(number),
        }
    }

    #[cold]
    fn huge(&self, number: usize) -> Result<i32, Diagnostic> {
        Ok(1e8f64.copysign(self.number(number)?) as i32)
    }

    /// Arguments `number` and the next.
    #[inline(always)]
    pub fn pos(&self, number: usize) -> Result<Pos, Diagnostic> {
        Ok(self.origin + [self.whole(number)?, self.whole(number + 1)?])
    }

    #[inline]
    pub fn text(&self, number: usize) -> Result<&'a str, Diagnostic> {
        if let Arg::Text(text) = self.call.arg(number) { Ok(text) } else { Err(self.wrong(number, "a string")) }
    }

    /// `None` for one of an absent optional mod.
    #[inline]
    pub fn material_named(&mut self, name: &str) -> Result<Option<MaterialId>, Diagnostic> {
        let scope = &mut self.host.scopes[self.scope];
        if let Some(&material) = scope.materials.get(name) {
            return Ok(material);
        }
        let material = self.host.world.registry().resolve(name, &scope.owner)?;
        Ok(*remember(&mut scope.materials, name, material))
    }

    /// Something to draw with.
    pub fn material(&mut self, number: usize) -> Result<Option<MaterialId>, Diagnostic> {
        let material = self.material_named(self.text(number)?)?;
        if material == Some(EDGE) { Err(Diagnostic::error("`edge` cannot be drawn")) } else { Ok(material) }
    }

    /// A match's terms, one to a line.
    #[inline]
    pub fn terms(&self, number: usize) -> Result<std::borrow::Cow<'a, str>, Diagnostic> {
        let wrong = || self.wrong(number, "a match, such as \"water\" or {\"#liquid\", \"!lava\"}");
        match self.call.arg(number) {
            Arg::Text(term) if !term.is_empty() => Ok(term.into()),
            Arg::Table(list) => {
                let mut terms = String::new();
                list.each(|key, term| match (key, term) {
                    (Arg::Number(_), Arg::Text(term)) => {
                        terms.extend([term, "\n"]);
                        meter::charge(2)
                    }
                    _ => Err(wrong()),
                })?;
                Ok(terms.into())
            }
            _ => Err(wrong()),
        }
    }

    /// Lends the set that a match stands for, with the world.
    #[inline]
    pub fn matching<T>(
        &mut self,
        number: usize,
        work: impl FnOnce(&MaterialSet, &mut World) -> T,
    ) -> Result<T, Diagnostic> {
        let terms = self.terms(number)?;
        let (scope, world) = (&mut self.host.scopes[self.scope], &mut self.host.world);
        if let Some(set) = scope.matches.get(&*terms) {
            return Ok(work(set, world));
        }
        meter::charge((world.registry().materials.len() * terms.lines().count()) as i64)?;
        let set = world.registry().matching(terms.lines(), &scope.owner)?;
        Ok(work(remember(&mut scope.matches, &terms, set), world))
    }

    /// A field that `material` declares, and its default.
    #[inline]
    pub fn field_of(&self, material: MaterialId, name: &str) -> Result<(FieldId, StateValue), Diagnostic> {
        let registry = &self.host.world.registry();
        let material = &registry[material];
        material.state.0.iter().copied().find(|&(field, _)| **registry.field_name(field) == *name).ok_or_else(|| {
            let known = material.state.0.iter().map(|&(field, _)| &**registry.field_name(field));
            Diagnostic::error(format!("`{name}` is not a state field of {}", material.id))
                .help("declare it in the material's `state`, with its default")
                .suggest(name, known)
        })
    }

    /// `value`, checked for the field `name` of `material`.
    pub fn field_value(
        &mut self,
        material: MaterialId,
        name: &str,
        value: Arg,
    ) -> Result<(FieldId, StateValue), Diagnostic> {
        let (field, default) = self.field_of(material, name)?;
        let value = match (default, value) {
            (StateValue::Number(_), Arg::Number(number)) if (number as f32).is_finite() => {
                StateValue::Number(number as f32)
            }
            (StateValue::Flag(_), Arg::Flag(flag)) => StateValue::Flag(flag),
            (StateValue::Material(_), Arg::Text(name)) => {
                self.material_named(name)?.map_or(default, StateValue::Material)
            }
            _ => {
                let (holds, given) = (default.type_name(), value.describe());
                return Err(Diagnostic::error(format!(
                    "the state field `{name}` holds {holds}, and cannot be set to {given}"
                )));
            }
        };
        Ok((field, value))
    }

    pub fn temperature(&self, number: usize) -> Result<f32, Diagnostic> {
        Ok(self.number(number)?.clamp(limits::COLDEST, limits::HOTTEST) as f32)
    }
}

fn remember<'a, T>(cache: &'a mut FxHashMap<Box<str>, T>, key: &str, value: T) -> &'a T {
    if cache.len() >= CACHED_NAMES || key.len() > CACHED_NAMES {
        cache.clear();
    }
    cache.entry(key.into()).or_insert(value)
}
