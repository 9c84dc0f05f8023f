//! The natives of `world` that listen to the player, and that tell them things.

use super::guards::{
    Effect::{Reads, Writes},
    Native,
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{Sound, names::full_id},
    script::{
        access::{Access, LARGEST_COORDINATE},
        log, meter, offers,
        player::{Followed, plain_text},
        vm::{Arg, Reply},
    },
    world::{Playable, Request},
};

/// The steps that it costs to look for a control among each one that there is.
const STEPS_PER_CONTROL: i64 = 1;
/// The steps that it costs to say something, whether or not it gets through.
const SAYING_STEPS: i64 = 100;
/// The steps that it costs to play a sound, whether or not it is heard.
const SOUND_STEPS: i64 = 30;
/// The camera shows no fewer rows of cells than this.
const FEWEST_ROWS: f64 = 16.0;

pub const FUNCTIONS: &[Native] = &[
    ("held", held, Reads),
    ("pointer", pointer, Reads),
    ("playing", playing, Reads),
    ("say", say, Reads),
    ("sound", sound, Reads),
    ("follow", follow, Reads),
    ("open", open, Writes),
];

/// `world.held(id)` returns whether a control is down.
fn held(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (wanted, asker) = (access.text(1)?, access.owner());
    let host = &mut *access.host;
    meter::charge(host.offers.controls.len() as i64 * STEPS_PER_CONTROL)?;
    let control = offers::find(&host.offers.controls, wanted, &asker, "control")?;
    Ok(Reply::Flag(host.player.ask_for(&control.id, &control.owner, host.world.tick())))
}

/// `world.pointer()` returns the cell under the pointer, or nil.
fn pointer(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(access.host.player.pointer().map_or(Reply::Nil, |pos| Reply::pair([pos.x, pos.y])))
}

/// `world.playing()` returns whether all controls are live.
fn playing(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::Flag(!access.host.player.hands.is_building))
}

/// Reads text that is to be shown. A number will do too.
pub fn read_shown_text(access: &Access, argument: usize) -> Result<Name, Diagnostic> {
    match access.call.arg(argument) {
        Arg::Number(number) => Ok(plain_text(&number.to_string())),
        _ => Ok(plain_text(access.text(argument)?)),
    }
}

/// `world.say(text)` shows the player a message.
fn say(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(SAYING_STEPS)?;
    let (text, owner, tick) = (read_shown_text(access, 1)?, access.owner(), access.host.world.tick());
    if access.host.player.tell(&owner, text.clone(), tick) {
        log::print(&text);
    } else if !std::mem::replace(&mut access.host.scopes[access.scope].has_flooded, true) {
        let message = format!("more than {} messages in a second are not shown", limits::MESSAGES);
        let warning = Diagnostic::warning(message).at(&access.place()?);
        access.host.warn(warning.help("show what keeps changing with `draw.text` instead"));
    }
    Ok(Reply::Nothing)
}

/// `world.sound(name, x, y, volume, pitch)` plays a family of sound, or one of the mod's files.
fn sound(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(SOUND_STEPS)?;
    let (name, at) = (access.text(1)?, access.pos(2)?);
    let number_or_one = |argument: usize, low: f64, high: f64| {
        if access.is_given(argument) { access.number_in(argument, low, high) } else { Ok(1.0) }
    };
    let volume = number_or_one(4, 0.0, limits::SOUND_VOLUME)? as f32;
    let pitch = number_or_one(5, limits::SOUND_PITCH.recip(), limits::SOUND_PITCH)? as f32;
    let sound = if let Some(index) = Sound::NAMES.iter().position(|family| family.eq_ignore_ascii_case(name)) {
        Playable::Family(Sound::ALL[index])
    } else if name.contains('.') {
        let owner = access.owner();
        Playable::File(access.host.sounds.open(&owner, name)?)
    } else {
        let help = format!("name a .wav or .ogg file of the mod's, or one of {}", Sound::NAMES[1..].join(", "));
        return Err(Diagnostic::error(format!("unknown sound `{name}`")).help(help).suggest(name, Sound::NAMES));
    };
    access.host.world.request_sound(Request { at, sound, volume, pitch });
    Ok(Reply::Nothing)
}

/// `world.follow(x, y, rows)` has the camera follow a point. With no point, it lets the camera go.
fn follow(access: &mut Access) -> Result<Reply, Diagnostic> {
    access.host.player.followed = if access.is_given(1) {
        let point =
            [access.number(1)?, access.number(2)?].map(|value| value.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE));
        let rows =
            if access.is_given(3) { Some(access.number_in(3, FEWEST_ROWS, LARGEST_COORDINATE)? as f32) } else { None };
        Some(Followed { point, rows })
    } else {
        None
    };
    Ok(Reply::Nothing)
}

/// `world.open(scene)` has the window open a scene, once the button's hook has ended.
fn open(access: &mut Access) -> Result<Reply, Diagnostic> {
    if !access.host.player.is_pressing {
        let error = Diagnostic::error("`world.open` works only in a button's `on_press`");
        return Err(error.help("a world is never taken from the player unless they have asked"));
    }
    let id = full_id(access.text(1)?, &access.owner());
    let scenes = &access.host.scenes;
    if !scenes.contains(&id) {
        return Err(Diagnostic::error(format!("unknown scene `{id}`")).suggest(&id, scenes.iter().map(|id| &**id)));
    }
    access.host.player.wanted_scene = Some(id);
    Ok(Reply::Nothing)
}
