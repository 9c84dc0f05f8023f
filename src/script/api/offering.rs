//! The natives of `silt` with which a mod offers things to the player.

use super::{
    guards::{Effect::Writes, Native},
    offer_defs::{
        ButtonDef, ControlDef, GeneratorDef, OptionDef, SettingDef, ToolDef, ViewDef, compile_options, text_of,
    },
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{
        At, Field, Read,
        names::{new_name, sentence_case},
        read::{self, Table},
    },
    script::{
        access::Access,
        host::Host,
        meter,
        offers::{Control, Offer, Setting, SettingKind, SettingValue, Tool, keys},
        vm::Reply,
    },
};

/// Looking through this many settings for one of the same name costs a step.
const SETTINGS_SEARCHED_PER_STEP: i64 = 4;

/// These functions of `silt` work only while mods load.
pub const FUNCTIONS: &[Native] = &[
    ("setting", setting, Writes),
    ("control", control, Writes),
    ("tool", tool, Writes),
    ("button", button, Writes),
    ("view", view, Writes),
    ("generator", generator, Writes),
    ("on_draw", on_draw, Writes),
];

/// `silt.setting(name, def)` adds a setting, and returns the value that the player has chosen, or else its default.
fn setting(access: &mut Access) -> Result<Reply, Diagnostic> {
    let name = new_name(access.text(1)?)?.into();
    let mut setting = SettingDef::read_or_fail(&access.record(2)?)?.compile(&access.owner(), &name)?;
    let settings = &access.host.offers.settings;
    meter::charge(settings.len() as i64 / SETTINGS_SEARCHED_PER_STEP)?;
    let of_this_mod = settings.iter().filter(|other| other.owner == setting.owner);
    if of_this_mod.clone().any(|other| other.name == name) {
        return Err(Diagnostic::error(format!("the setting `{name}` is defined twice")));
    }
    if of_this_mod.count() == limits::OFFERS {
        let message = format!("settings past the limit of {} for a mod keep their defaults", limits::OFFERS);
        let warning = Diagnostic::warning(message).at(&access.place()?);
        access.host.warn(warning);
        return Ok(setting.default.reply());
    }
    if let Some(chosen) = chosen_value(&setting, access.host).filter(|value| setting.check(value).is_ok()) {
        setting.value = chosen;
    }
    let reply = setting.value.reply();
    access.host.offers.settings.push(setting);
    Ok(reply)
}

/// The value that the player has chosen for a setting, on the command line or else in the mod list.
fn chosen_value(setting: &Setting, host: &Host) -> Option<SettingValue> {
    let (id, chosen) = (setting.id(), &host.chosen);
    if let Some(typed) = chosen.typed.get(&id) {
        return setting.parse(typed).ok();
    }
    match setting.default {
        SettingValue::Flag(_) => Some(SettingValue::Flag(*chosen.numbers.get(&id)? != 0.0)),
        SettingValue::Number(_) => {
            let number = *chosen.numbers.get(&id)?;
            Some(SettingValue::Number(setting.range.map_or(number, |[least, most, _]| number.clamp(least, most))))
        }
        SettingValue::Text(ref default) => {
            let text = chosen.texts.get(&id)?;
            // A material whose mod has since gone would make this mod fail too.
            let is_material = setting
                .kind
                .map_or(host.draft.has_material(default, &setting.owner), |kind| kind == SettingKind::Material);
            let is_gone =
                is_material && text.split_once(':').is_some_and(|(owner, _)| !host.versions.contains_key(owner));
            (!is_gone).then(|| SettingValue::Text(text.as_str().into()))
        }
    }
}

/// The fields that all offers have, as they were written.
struct Listing<'a> {
    name: &'a Option<At<Name>>,
    description: &'a Option<At<Name>>,
    options: &'a Option<At<Table<OptionDef>>>,
}

/// Makes the offer whose name is the first argument.
fn make_offer<T>(access: &Access, listing: Listing, details: T) -> Result<Offer<T>, Diagnostic> {
    let (owner, bare_name) = (access.owner(), new_name(access.text(1)?)?);
    Ok(Offer {
        id: format!("{owner}:{bare_name}").into(),
        name: if listing.name.is_some() { text_of(listing.name) } else { sentence_case(&bare_name) },
        description: text_of(listing.description),
        options: compile_options(listing.options, &owner)?,
        owner,
        details,
    })
}

/// Adds an offer to those of its kind, which an error calls `noun`, and returns its id.
fn add<T>(offers: &mut Vec<Offer<T>>, offer: Offer<T>, noun: &str) -> Result<Reply, Diagnostic> {
    let id = offer.id.clone();
    let of_this_mod = offers.iter().filter(|other| other.owner == offer.owner);
    if of_this_mod.clone().any(|other| other.id == id) {
        return Err(Diagnostic::error(format!("the {noun} `{id}` is defined twice")));
    }
    if of_this_mod.count() == limits::OFFERS {
        return Err(Diagnostic::error(format!("`{id}` is past the limit of {} {noun}s for a mod", limits::OFFERS)));
    }
    offers.push(offer);
    Ok(Reply::Text(id))
}

/// The value of a field that its record `needs`, and so has.
fn needed<T: Clone>(field: &Option<At<T>>) -> T {
    field.value().expect("reading a record fails if a field that it needs is missing")
}

/// `silt.control(name, def)` adds a key that the player can rebind.
fn control(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = ControlDef::read_or_fail(&access.record(2)?)?;
    let keys = read::items(&def.key).iter().map(|key| keys::find(key).map_err(|error| error.at(&key.place)));
    let control = Control { keys: keys.collect::<Result<_, _>>()? };
    let offer =
        make_offer(access, Listing { name: &def.name, description: &def.description, options: &None }, control)?;
    add(&mut access.host.offers.controls, offer, "control")
}

/// `silt.tool(name, def)` adds a tool to the palette.
fn tool(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = ToolDef::read_or_fail(&access.record(2)?)?;
    if def.on_use.is_none() && def.on_release.is_none() {
        return Err(Diagnostic::error("a tool needs `on_use`, or `on_release`"));
    }
    let owner = access.owner();
    let icon =
        def.icon.as_ref().map(|file| access.host.images.open(&owner, file).map_err(|error| error.at(&file.place)));
    let tool = Tool {
        category: sentence_case(&def.category.or_else_use(owner)),
        icon: icon.transpose()?,
        is_once: def.once.or_else_use(false),
        repeats: def.repeats.or_else_use(false),
        on_use: def.on_use.value(),
        on_release: def.on_release.value(),
    };
    let listing = Listing { name: &def.name, description: &def.description, options: &def.options };
    let offer = make_offer(access, listing, tool)?;
    add(&mut access.host.offers.tools, offer, "tool")
}

/// `silt.button(name, def)` adds an entry to the Mods menu.
fn button(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = ButtonDef::read_or_fail(&access.record(2)?)?;
    let listing = Listing { name: &def.name, description: &def.description, options: &def.options };
    let offer = make_offer(access, listing, needed(&def.on_press))?;
    add(&mut access.host.offers.buttons, offer, "button")
}

/// `silt.view(name, def)` adds an entry to the View menu.
fn view(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = ViewDef::read_or_fail(&access.record(2)?)?;
    let listing = Listing { name: &def.name, description: &def.description, options: &None };
    let offer = make_offer(access, listing, needed(&def.on_draw))?;
    add(&mut access.host.offers.views, offer, "view")
}

/// `silt.generator(name, def)` adds a way to fill a new world.
fn generator(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = GeneratorDef::read_or_fail(&access.record(2)?)?;
    let listing = Listing { name: &def.name, description: &def.description, options: &def.options };
    let offer = make_offer(access, listing, needed(&def.on_generate))?;
    add(&mut access.host.offers.generators, offer, "generator")
}

/// `silt.on_draw(hook)` has a function draw over every picture.
fn on_draw(access: &mut Access) -> Result<Reply, Diagnostic> {
    let hook = access.function(1)?;
    access.host.offers.draw_hooks.push(hook);
    Ok(Reply::Nothing)
}
