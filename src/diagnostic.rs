//! Errors and warnings that point at a place in a file, and how they are shown.

use std::{fmt, ops::Range, sync::Arc, sync::OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A cheaply cloned name: of a mod, a definition or a field.
pub type Name = Arc<str>;

/// The decoded text of one file.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
    /// The mod that it belongs to, which decides what a bare name in it means.
    pub owner: Name,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>, owner: Name) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), owner, line_starts: OnceLock::new() })
    }

    fn line_starts(&self) -> &[usize] {
        let breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(breaks()).collect())
    }

    /// The bytes of a line, counted from 1, without its line break.
    pub fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts[number.clamp(1, starts.len()) - 1];
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }
}

/// Where something was written.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    span: Range<usize>,
    /// Lua values carry no position: these words, looked up in turn from `span`, lead to one.
    trail: Vec<Name>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { source: source.clone(), span, trail: Vec::new() }
    }

    /// A whole line, less its indentation.
    pub fn line(source: &Arc<Source>, number: usize) -> Self {
        let line = source.line(number);
        Self::new(source, line.end - source.text[line.clone()].trim_start().len()..line.end)
    }

    /// The next `word` from here on, if it is written nearby.
    pub fn seek(&self, word: &Name) -> Self {
        let mut place = self.clone();
        place.trail.push(word.clone());
        place
    }

    /// `word` on this very line, if it is there.
    pub fn narrowed_to(self, word: &str) -> Self {
        let span = find_word(&self.source.text[..self.span.end], self.span.start, word);
        Self { span: span.unwrap_or(self.span), ..self }
    }

    pub fn owner(&self) -> &Name {
        &self.source.owner
    }

    fn span(&self) -> Range<usize> {
        const NEARBY_BYTES: usize = 4_000;
        let text = &self.source.text;
        let nearby = &text[..text.floor_char_boundary(self.span.end + NEARBY_BYTES)];
        let follow = |span: Range<usize>, word: &Name| find_word(nearby, span.start, word).unwrap_or(span);
        self.trail.iter().fold(self.span.clone(), follow)
    }

    /// Counted from 1; the column is in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let (start, starts) = (self.span().start, self.source.line_starts());
        let line = starts.partition_point(|&line_start| line_start <= start);
        (line, self.source.text[starts[line - 1]..start].chars().count() + 1)
    }
}

fn find_word(text: &str, from: usize, word: &str) -> Option<Range<usize>> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut spans = text[from..].match_indices(word).map(|(at, _)| from + at..from + at + word.len());
    spans.find(|span| !text[..span.start].ends_with(in_word) && !text[span.end..].starts_with(in_word))
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.path)
    }
}

/// An error or a warning. It displays as a compiler would print it, with the line that it is about.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    is_error: bool,
    message: String,
    help: Option<String>,
    place: Option<Place>,
    owner: Option<Name>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details { is_error: true, message: message.into(), help: None, place: None, owner: None }))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.is_error = false;
        warning
    }

    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
        self.about(place.owner())
    }

    /// Blames a mod.
    pub(crate) fn about(mut self, owner: &Name) -> Self {
        self.0.owner = Some(owner.clone());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the candidate that `name` is most likely a typo of, if any is close.
    pub(crate) fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The first name that the message quotes.
    pub(crate) fn subject(&self) -> Option<&str> {
        self.0.message.split('`').nth(1)
    }

    pub(crate) fn owner(&self) -> Option<&Name> {
        self.0.owner.as_ref()
    }

    /// Equal for two reports of one fault, and ordered as the files are read.
    pub(crate) fn identity(&self) -> (Option<(String, usize)>, String) {
        let place = self.0.place.as_ref().map(|place| (place.source.path.clone(), place.span().start));
        (place, self.0.message.clone())
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let level = if self.0.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.0.message));
        if let Some(place) = &self.0.place {
            let (number, _) = place.line_and_column();
            let (line, span) = (place.source.line(number), place.span());
            let within = |at: usize| at.min(line.end) - line.start;
            let snippet = Snippet::source(&place.source.text[line.clone()])
                .line_start(number)
                .path(&place.source.path)
                .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end)));
            group = group.element(snippet);
        }
        renderer.render(&[group.elements(self.0.help.as_ref().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// Compares what follows `mod:` too, so that a bare name finds another mod's definition.
fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let tolerance = name.len().div_ceil(3).min(8);
    let distance = |to: &str| match to.len().abs_diff(name.len()) <= tolerance {
        true => strsim::osa_distance(&name, &to.to_lowercase()),
        false => usize::MAX,
    };
    let scored = candidates.into_iter().map(|candidate| {
        let bare = candidate.rsplit(':').next().unwrap_or(candidate);
        (distance(candidate).min(distance(bare)), candidate)
    });
    scored.min().filter(|&(distance, _)| distance <= tolerance).map(|(_, candidate)| candidate)
}

/// For a line with a syntax error: what a word processor may have done to it.
pub fn typography_advice(line: &str) -> Option<&'static str> {
    if line.contains(['“', '”', '„', '‘', '’']) {
        Some("these are curly quotes: type straight ones, `\"`")
    } else if line.contains('\u{a0}') {
        Some("this line has a non-breaking space in it: type an ordinary one")
    } else {
        None
    }
}
