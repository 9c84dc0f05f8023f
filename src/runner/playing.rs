//! The functions of `world` with which a scene, a test or the console stands in for the player: it holds keys, uses
//! tools and presses buttons, and reads what the mods have said and drawn.

use mlua::Function;

use super::driver::{refuse_in_hook, with_world};
use crate::{
    diagnostic::{Diagnostic, Name},
    game::{BrushShape, Command, Effect},
    registry::{Field, Read},
    script::{
        Access, LuaHooks, NamedFunctions, Reply, Script, ToolUseDef, meter,
        offers::{self, Offer, OptionValues},
        player::ToolUse,
        read_option_values,
    },
    world::{
        Pos, World,
        figures::{Figure, Shape},
        shapes::Rect,
    },
};

/// The radius of a brush that covers one cell.
const SMALLEST_BRUSH: f64 = 0.5;
/// The steps that it costs to list one figure.
const FIGURE_STEPS: i64 = 40;

/// What a function does once it has read its arguments, and the script has given the world back.
type Deed = Box<dyn FnOnce(&mut World, &mut LuaHooks) -> Result<Reply, Diagnostic>>;

/// Makes the functions, for a script of the mod `owner`.
pub fn functions(script: &Script, owner: &Name) -> mlua::Result<NamedFunctions<'static>> {
    let scope = script.scope_of(owner);
    let bind = |name: &str, native: fn(&mut Access) -> Result<Reply, Diagnostic>| {
        Access::bind(&script.vm, &script.host, scope, format!("world.{name}"), move |access| {
            refuse_in_hook(access.host.is_in_hook, access.name)?;
            native(access)
        })
    };
    Ok(vec![
        ("use_tool", bind_deed(script, scope, "world.use_tool", use_tool)?),
        ("press", bind_deed(script, scope, "world.press", press)?),
        ("click", bind_deed(script, scope, "world.click", click)?),
        ("erase", bind_deed(script, scope, "world.erase", erase)?),
        ("drawn", bind_deed(script, scope, "world.drawn", drawn)?),
        ("describe", bind_deed(script, scope, "world.describe", describe)?),
        ("generate", script.call_helper("make_generate", bind("generate", find_generator)?)?),
        ("hold", bind("hold", hold)?),
        ("point", bind("point", point)?),
        ("said", bind("said", said)?),
        ("followed", bind("followed", followed)?),
    ])
}

/// Makes a Lua function that runs hooks. `read` reads its arguments, and returns what to do.
fn bind_deed(
    script: &Script,
    scope: usize,
    name: &'static str,
    read: fn(&mut Access) -> Result<Deed, Diagnostic>,
) -> mlua::Result<Function> {
    let host = script.host.clone();
    script.vm.native(move |call| {
        refuse_in_hook(host.borrow().is_in_hook, name)?;
        let deed = read(&mut Access { call, host: &mut host.borrow_mut(), scope, name, origin: Pos::new(0, 0) })?;
        with_world(call, &host, name, deed)
    })
}

/// Reads the values for an offer's options from an argument that may be left out.
fn read_options<T>(access: &mut Access, offer: &Offer<T>, argument: usize) -> Result<OptionValues, Diagnostic> {
    if access.is_given(argument) {
        read_option_values(offer, &access.record(argument)?)
    } else {
        Ok(OptionValues::new())
    }
}

/// `world.use_tool(id, x, y, radius, details)` presses the button with a mod's tool in hand, and lets it go.
fn use_tool(access: &mut Access) -> Result<Deed, Diagnostic> {
    let tool = offers::find(&access.host.offers.tools, access.text(1)?, &access.owner(), "tool")?.clone();
    let at = access.pos(2)?;
    let def = if access.is_given(5) { ToolUseDef::read_or_fail(&access.record(5)?)? } else { ToolUseDef::default() };
    let material = def.material.as_ref().map(|name| access.drawable_material(name)).transpose()?.flatten();
    let usage = ToolUse {
        id: tool.id.clone(),
        at,
        from: Pos::new(def.from_x.or_else_use(at.x.into()) as i32, def.from_y.or_else_use(at.y.into()) as i32),
        radius: if access.is_given(4) { access.number(4)? } else { SMALLEST_BRUSH },
        material: material.map(|id| access.world().registry()[id].id.clone()),
        has_shift: def.shift.or_else_use(false),
        is_secondary: def.secondary.or_else_use(false),
        options: def.options.as_ref().map(|node| read_option_values(&tool, node)).transpose()?.unwrap_or_default(),
        is_release: false,
    };
    Ok(Box::new(move |world, hooks| {
        hooks.use_tool(world, &usage)?;
        if !def.held.or_else_use(false) {
            hooks.use_tool(world, &ToolUse { is_release: true, ..usage })?;
        }
        Ok(Reply::Nothing)
    }))
}

/// `world.press(id, options)` presses a mod's button, and returns the scene that it asks for, if any.
fn press(access: &mut Access) -> Result<Deed, Diagnostic> {
    let button = offers::find(&access.host.offers.buttons, access.text(1)?, &access.owner(), "button")?.clone();
    let values = read_options(access, &button, 2)?;
    Ok(Box::new(move |world, hooks| {
        hooks.press(world, &button.id, &values)?;
        Ok(hooks.host.borrow_mut().player.wanted_scene.take().map_or(Reply::Nothing, Reply::Text))
    }))
}

/// `world.click(x, y)` runs a cell's `on_click` hooks.
fn click(access: &mut Access) -> Result<Deed, Diagnostic> {
    let at = access.pos(1)?;
    Ok(Box::new(move |world, hooks| {
        hooks.click(world, at);
        Ok(Reply::Nothing)
    }))
}

/// `world.erase(x, y, w, h)` takes the eraser to a cell, or to a rectangle.
fn erase(access: &mut Access) -> Result<Deed, Diagnostic> {
    let corner = access.pos(1)?;
    let [width, height] = if access.is_given(3) { [access.whole(3)?, access.whole(4)?] } else { [1, 1] };
    let area = Rect::new(corner.x, corner.y, width, height).within(access.world().bounds());
    meter::charge(area.area() * meter::CELL_WRITE)?;
    Ok(Box::new(move |world, hooks| {
        Command::Apply(Effect::Erase, BrushShape::Rectangle(area)).apply(world, hooks)?;
        Ok(Reply::Nothing)
    }))
}

/// `world.describe(x, y)` returns what a cell's `describe` hooks say, or nil.
fn describe(access: &mut Access) -> Result<Deed, Diagnostic> {
    let at = access.pos(1)?;
    Ok(Box::new(move |world, hooks| {
        let text = hooks.describe(world, at);
        Ok(if text.is_empty() { Reply::Nil } else { Reply::Text(text) })
    }))
}

/// `world.drawn(view)` runs the hooks that draw, and returns their figures.
fn drawn(access: &mut Access) -> Result<Deed, Diagnostic> {
    let mut view = None;
    if access.is_given(1) {
        view = Some(offers::find(&access.host.offers.views, access.text(1)?, &access.owner(), "view")?.id.clone());
    }
    Ok(Box::new(move |world, hooks| {
        let figures = hooks.draw(world, view.as_deref(), world.bounds()).figures;
        meter::charge(figures.len() as i64 * FIGURE_STEPS)?;
        Ok(Reply::List(figures.iter().map(record_of).collect()))
    }))
}

/// A figure as a table, whose fields are named as the arguments that drew it are.
fn record_of(figure: &Figure) -> Reply {
    let number = |value: i32| Reply::Number(value.into());
    let (shape, at, more) = match figure.shape {
        Shape::Dot(at) => ("dot", at, Vec::new()),
        Shape::Line(from, to) => ("line", from, vec![("x2", number(to.x)), ("y2", number(to.y))]),
        Shape::Rect(area) => ("rect", area.corner(), vec![("w", number(area.width())), ("h", number(area.height()))]),
        Shape::Circle { centre, radius } => ("circle", centre, vec![("radius", Reply::Number(radius))]),
        Shape::Text { corner, ref text, scale } => {
            ("text", corner, vec![("text", Reply::Text(text.clone())), ("scale", number(scale))])
        }
        Shape::Image { corner, ref file, scale, .. } => {
            ("image", corner, vec![("file", Reply::Text(file.clone())), ("scale", number(scale))])
        }
    };
    let common = [
        ("shape", Reply::Text(shape.into())),
        ("x", number(at.x)),
        ("y", number(at.y)),
        ("color", Reply::Text(figure.color.hex().into())),
        ("glow", Reply::Number(figure.glow.into())),
    ];
    Reply::Record(common.into_iter().chain(more).map(|(name, value)| (name.into(), value)).collect())
}

/// Reads the arguments of `world.generate(id, options)`, for the prelude to make the call.
fn find_generator(access: &mut Access) -> Result<Reply, Diagnostic> {
    let generator =
        offers::find(&access.host.offers.generators, access.text(1)?, &access.owner(), "generator")?.clone();
    let values = read_options(access, &generator, 2)?;
    Ok(access.host.generator_call(&generator, &values))
}

/// `world.hold(id, down)` puts a control down, or lets it up.
fn hold(access: &mut Access) -> Result<Reply, Diagnostic> {
    let id = offers::find(&access.host.offers.controls, access.text(1)?, &access.owner(), "control")?.id.clone();
    let is_down = access.flag(2)?;
    let held = &mut access.host.player.simulated.held;
    if is_down {
        held.insert(id);
    } else {
        held.remove(&id);
    }
    Ok(Reply::Nothing)
}

/// `world.point(x, y)` puts the pointer over a cell. With no cell, it takes the pointer away.
fn point(access: &mut Access) -> Result<Reply, Diagnostic> {
    access.host.player.simulated.pointer = if access.is_given(1) { Some(access.pos(1)?) } else { None };
    Ok(Reply::Nothing)
}

/// `world.said()` returns the messages since it was last called.
fn said(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::List(access.host.player.messages.drain(..).map(Reply::Text).collect()))
}

/// `world.followed()` returns the point that the camera follows, or nil.
fn followed(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(access.host.player.followed.map_or(Reply::Nil, |followed| Reply::Pair(followed.point)))
}
