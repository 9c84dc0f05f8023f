//! What native functions can reach, and how they read their arguments.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use rustc_hash::FxHashMap;

use super::{
    Shared,
    api::{Setting, Tool},
    functions::Functions,
    sources::Sources,
    storage::Storage,
    values::{Arg, Reply},
    vm::{Call, Pinned, Vm},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
    registry::{Draft, EDGE, FieldId, FunctionId, MaterialId, MaterialSet, Registry, StateValue},
    world::{Pos, World, WorldSettings},
};

pub struct Host {
    /// A placeholder while mods load.
    pub world: World,
    pub draft: Draft,
    pub is_loading: bool,
    /// Of hooks that have been switched off.
    pub faults: Vec<Diagnostic>,
    pub storage: Storage,
    pub settings: Vec<Setting>,
    /// What the player has set, by a setting's id.
    pub chosen_values: BTreeMap<String, f64>,
    pub tools: Vec<Tool>,
    /// Whether hooks are timed, which slows them a little.
    pub is_profiling: bool,
    /// To raise the memory limit, which a host cannot do through a [`Call`].
    pub(super) lua: Option<mlua::WeakLua>,
    pub(super) after_load: Vec<FunctionId>,
    /// The cell whose hook is running.
    pub(super) cursor: Option<Pos>,
    /// Which of [`Scope::cells`] that hook was given.
    pub(super) turn: bool,
    pub(super) functions: Functions,
    pub(super) sources: Sources,
    pub(super) scopes: Vec<Scope>,
}

/// One mod's view of the names. Scope 0 is that of scripts outside any mod.
#[derive(Default)]
pub(super) struct Scope {
    pub owner: Name,
    /// Each of its hooks is given these two by turns, so that a `cell` that was kept fails at the next call.
    /// A new one for every call would cost more than most hooks do.
    pub cells: Option<[Pinned; 2]>,
    materials: FxHashMap<Box<str>, Option<MaterialId>>,
    /// By their terms, one to a line.
    matches: FxHashMap<Box<str>, MaterialSet>,
}

/// A cache is emptied at this size, so that a script that makes up names cannot fill memory.
const CACHED_NAMES: usize = 4_096;

impl Host {
    pub(super) fn new(storage: Storage) -> Self {
        Self {
            world: World::new(
                WorldSettings { width: 1, height: 1, ..WorldSettings::default() },
                Arc::new(Registry::default()),
            ),
            draft: Draft::default(),
            is_loading: true,
            faults: Vec::new(),
            settings: Vec::new(),
            chosen_values: BTreeMap::new(),
            tools: Vec::new(),
            is_profiling: false,
            after_load: Vec::new(),
            cursor: None,
            turn: false,
            lua: None,
            functions: Functions::default(),
            sources: Sources::default(),
            scopes: vec![Scope::default()],
            storage,
        }
    }

    /// Starts an empty world, with storage as loading left it and every hook on. The settings must
    /// have been checked.
    pub fn restart(&mut self, settings: WorldSettings) -> Result<(), Diagnostic> {
        self.world = World::new(settings, self.world.registry.clone());
        self.functions.switch_all_on();
        self.storage.rewind()
    }

    /// The world's registry must number the mods' materials as the present one does.
    pub fn replace_world(&mut self, world: World) {
        self.world = world;
        self.functions.refill_budgets();
    }

    pub fn place_of(&self, function: FunctionId) -> &Place {
        self.functions.place_of(function)
    }

    /// Each hook that has been timed since this was last called, with its calls and their time.
    pub fn take_profile(&mut self) -> Vec<(Place, u64, Duration)> {
        let sites = self
            .functions
            .sites
            .iter_mut()
            .map(|site| (site.place.clone(), std::mem::take(&mut site.calls), std::mem::take(&mut site.time)));
        sites.filter(|&(_, calls, _)| calls > 0).collect()
    }

    pub(super) fn scope_of(&mut self, owner: &Name) -> usize {
        self.scopes.iter().rposition(|scope| scope.owner == *owner).unwrap_or_else(|| {
            self.scopes.push(Scope { owner: owner.clone(), ..Scope::default() });
            self.scopes.len() - 1
        })
    }
}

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
            function(&mut Access { call, host: &mut host.borrow_mut(), scope, name: &name, origin: Pos::new(0, 0) })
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
        let material = self.host.world.registry.resolve(name, &scope.owner)?;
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
                        super::meter::charge(2)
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
        super::meter::charge((world.registry.materials.len() * terms.lines().count()) as i64)?;
        let set = world.registry.matching(terms.lines(), &scope.owner)?;
        Ok(work(remember(&mut scope.matches, &terms, set), world))
    }

    /// A field that `material` declares, and its default.
    #[inline]
    pub fn field_of(&self, material: MaterialId, name: &str) -> Result<(FieldId, StateValue), Diagnostic> {
        let registry = &self.host.world.registry;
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
