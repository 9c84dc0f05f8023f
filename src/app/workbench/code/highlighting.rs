//! Colours Lua and RON by their tokens.

use std::{collections::BTreeSet, sync::Arc};

use egui::{
    Color32, FontId, Galley, TextFormat, Ui,
    cache::{ComputerMut, FrameCache},
    text::LayoutJob,
};
use egui_code_editor::{Syntax, Token, TokenType};

use crate::app::theme;

pub const FONT: FontId = FontId::monospace(12.5);
const KEYWORD: Color32 = Color32::from_rgb(204, 150, 240);
const NUMBER: Color32 = theme::ACCENT;
const FUNCTION: Color32 = Color32::from_rgb(120, 186, 250);

#[derive(Clone, Copy, Hash)]
pub enum Language {
    Lua,
    Ron,
}

impl Language {
    /// The language of a file, by its name, if it is one that can be edited.
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "lua" | "luau" => Some(Self::Lua),
            "ron" => Some(Self::Ron),
            _ => None,
        }
    }

    fn syntax(self) -> Syntax {
        let mut syntax = Syntax::lua();
        match self {
            Self::Lua => syntax.keywords.extend(["continue", "export", "type"]),
            Self::Ron => {
                (syntax.comment, syntax.comment_multiline) = ("//", ["/*", "*/"]);
                (syntax.keywords, syntax.types) = (BTreeSet::from(["None", "Some"]), BTreeSet::new());
            }
        }
        syntax
    }
}

#[derive(Default)]
struct Highlighter;

impl ComputerMut<(Language, &str), LayoutJob> for Highlighter {
    fn compute(&mut self, (language, text): (Language, &str)) -> LayoutJob {
        let mut job = LayoutJob::default();
        for token in Token::default().tokens(&language.syntax(), text) {
            let color = match token.ty() {
                TokenType::Comment(_) => theme::FAINT,
                TokenType::Keyword | TokenType::Type => KEYWORD,
                TokenType::Numeric(_) | TokenType::Special => NUMBER,
                TokenType::Str(_) => theme::GOOD,
                TokenType::Function => FUNCTION,
                _ => theme::TEXT,
            };
            job.append(token.buffer(), 0.0, TextFormat::simple(FONT, color));
        }
        // An empty text must still have the height of a line.
        job.append("", 0.0, TextFormat::simple(FONT, theme::TEXT));
        job
    }
}

/// Lays a text out in colour, with no wrapping.
pub fn lay_out(ui: &Ui, language: Language, text: &str) -> Arc<Galley> {
    let job = ui.memory_mut(|memory| memory.caches.cache::<FrameCache<LayoutJob, Highlighter>>().get((language, text)));
    ui.fonts(|fonts| fonts.layout_job(job))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colouring_keeps_every_character_of_every_built_in_file() {
        let game = crate::Game::new(crate::Options::default().threads(1)).unwrap();
        for (name, file) in game.mods.iter().flat_map(|listed| &listed.package.files) {
            if let Some(language) = Language::of(name) {
                let text = str::from_utf8(&file.bytes).unwrap();
                assert_eq!(Highlighter.compute((language, text)).text, text);
            }
        }
    }
}
