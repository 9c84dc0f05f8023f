//! One entry of the palette: a material or a tool.

use egui::{Image, Rect, RichText, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2};

use super::matches_search;
use crate::{
    app::{
        action::Action,
        swatch::Swatches,
        theme,
        tools::{Icon, Tool, ToolListing, Toolbox, paint_icon},
    },
    registry::{MaterialId, Registry},
    script::offers::{self, Offer},
};

/// The size of an entry, in points.
pub const ENTRY_SIZE: Vec2 = vec2(121.0, 26.0);
pub const SWATCH_SIZE: Vec2 = vec2(20.0, 20.0);
/// The points from an entry's left edge to the middle of its swatch.
const SWATCH_OFFSET: f32 = 14.0;
/// The points from an entry's left edge to its name.
const NAME_OFFSET: f32 = 29.0;
/// The width in points past which a name is cut short.
const NAME_WIDTH: f32 = ENTRY_SIZE.x - NAME_OFFSET - 1.0;

/// Something that the palette lists.
#[derive(Clone)]
pub enum Entry {
    Material(MaterialId),
    ModTool(Offer<offers::Tool>),
    /// It is listed only when it is searched for, since it has a button of its own.
    BuiltInTool(&'static ToolListing),
}

impl Entry {
    pub fn name<'a>(&'a self, registry: &'a Registry) -> &'a str {
        match self {
            Self::Material(id) => &registry[*id].label.name,
            Self::ModTool(offer) => &offer.name,
            Self::BuiltInTool(listing) => listing.name,
        }
    }

    /// Whether `search`, which is in lower case, is in any of the words that tell of it.
    pub fn matches(&self, search: &str, registry: &Registry) -> bool {
        let texts = match self {
            Self::Material(id) => return matches_search(&registry[*id], search),
            Self::ModTool(offer) => [&*offer.name, &offer.description, &offer.id, "tool"],
            Self::BuiltInTool(listing) => [listing.name, listing.help, "", "tool"],
        };
        texts.iter().any(|text| text.to_lowercase().contains(search))
    }

    /// Takes it up.
    pub fn choose(&self, registry: &Registry, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        match self {
            Self::Material(id) => tools.choose_material(registry[*id].id.clone()),
            Self::ModTool(offer) => tools.choose_mod_tool(offer),
            Self::BuiltInTool(listing) => actions.push(Action::ChooseTool(listing.tool)),
        }
    }

    fn is_chosen(&self, registry: &Registry, tools: &Toolbox) -> bool {
        match self {
            Self::Material(id) => tools.material.as_ref() == Some(&registry[*id].id) && tools.tool.paints(),
            Self::ModTool(offer) => tools.mod_tool_in_hand().is_some_and(|held| held.id == offer.id),
            Self::BuiltInTool(listing) => tools.tool == listing.tool,
        }
    }

    fn show_tooltip(&self, ui: &mut Ui, registry: &Registry) {
        let (description, footnote) = match self {
            Self::Material(id) => {
                let material = &registry[*id];
                let footnote = format!("{} · {} · right-click for more", material.id, material.kind.name());
                (&*material.label.description, footnote)
            }
            Self::ModTool(offer) => (&*offer.description, format!("{} · tool", offer.id)),
            Self::BuiltInTool(listing) => (listing.help, format!("tool · key {}", listing.key_label())),
        };
        ui.set_max_width(300.0);
        ui.label(theme::accented(self.name(registry)));
        if !description.is_empty() {
            ui.label(description);
        }
        ui.label(theme::faint(footnote).small());
    }
}

/// How many entries stand side by side.
pub fn column_count(context: &egui::Context) -> usize {
    if theme::is_narrow(context) { 1 } else { 2 }
}

/// What it takes to show entries, and to act on a click on one.
pub struct Entries<'a> {
    pub registry: &'a Registry,
    pub swatches: &'a mut Swatches,
    pub tools: &'a mut Toolbox,
    pub actions: &'a mut Vec<Action>,
}

impl Entries<'_> {
    /// Shows entries in rows.
    pub fn show_all(&mut self, ui: &mut Ui, entries: &[Entry]) {
        for row in entries.chunks(column_count(ui.ctx())) {
            ui.horizontal(|ui| {
                for entry in row {
                    self.show_one(ui, entry);
                }
            });
        }
        ui.add_space(4.0);
    }

    /// Shows one entry. A click chooses it, and a right click on a material opens the encyclopedia there.
    fn show_one(&mut self, ui: &mut Ui, entry: &Entry) {
        let (rect, response) = ui.allocate_exact_size(ENTRY_SIZE, Sense::CLICK);
        if response.clicked() {
            entry.choose(self.registry, self.tools, self.actions);
        }
        if let (Entry::Material(id), true) = (entry, response.secondary_clicked()) {
            self.actions.push(Action::Describe(self.registry[*id].id.clone()));
        }
        if !ui.is_rect_visible(rect) {
            return;
        }

        if entry.is_chosen(self.registry, self.tools) {
            ui.painter().rect(rect, theme::BUTTON_RADIUS, theme::SELECTED, (1.0, theme::ACCENT), StrokeKind::Inside);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, theme::BUTTON_RADIUS, theme::RAISED);
        }
        self.paint_swatch(
            ui,
            entry,
            Rect::from_center_size(rect.left_center() + vec2(SWATCH_OFFSET, 0.0), SWATCH_SIZE),
        );

        let name = WidgetText::from(RichText::new(entry.name(self.registry)).size(theme::LIST_TEXT));
        let name = name.into_galley(ui, Some(TextWrapMode::Truncate), NAME_WIDTH, TextStyle::Body);
        ui.painter().galley(rect.left_center() + vec2(NAME_OFFSET, -name.size().y / 2.0), name, theme::TEXT);

        response.on_hover_ui(|ui| entry.show_tooltip(ui, self.registry));
    }

    fn paint_swatch(&mut self, ui: &Ui, entry: &Entry, place: Rect) {
        let paint_tool = |tool: Tool| paint_icon(ui.painter(), Icon::Tool(tool), place.center(), theme::TEXT);
        let texture = match entry {
            Entry::Material(id) => self.swatches.get(ui.ctx(), &self.registry[*id]),
            Entry::BuiltInTool(listing) => return paint_tool(listing.tool),
            Entry::ModTool(offer) => match &offer.details.icon {
                Some(icon) => self.swatches.of_tool(ui.ctx(), &offer.id, icon),
                None => return paint_tool(Tool::Mod),
            },
        };
        Image::new((texture, place.size())).paint_at(ui, place);
    }
}
