//! Errors and warnings that point at a place in a file, and how they are shown.
//!
//! A [`Source`] is the text of one file, a [`Place`] is a stretch of that text, and a [`Diagnostic`] is a message
//! with an optional place and an optional line of help. The *owner* of any of them is the mod that it belongs to.

mod advice;
mod place;
mod source;

use std::{
    fmt,
    panic::{AssertUnwindSafe, UnwindSafe},
    sync::{Arc, LazyLock},
};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

pub use self::{
    advice::{suggestion, typography_advice},
    place::Place,
    source::{Name, Source},
};

/// An error or a warning. It displays as a compiler would print it, with the line that it is about.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The contents of a [`Diagnostic`]. They are boxed so that a `Result` that can fail with one stays small.
#[derive(Clone, Debug)]
struct Details {
    /// This is false for a warning.
    is_error: bool,
    message: String,
    /// What the reader can do about the fault.
    help: Option<String>,
    /// Help that is worked out only if it is read. It counts if there is no other.
    later_help: Option<Arc<LazyLock<Option<String>, HelpMaker>>>,
    /// How the fault came about, such as the calls that led to it.
    notes: Vec<String>,
    place: Option<Place>,
    /// The mod that is to blame. A diagnostic can have an owner without having a place.
    owner: Option<Name>,
    topic: Option<Topic>,
}

/// The kinds of diagnostic that the game itself must tell from the rest, however they are worded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Nothing defines this name, which is given as it was written.
    MissingName(Name),
    /// A mod has a Lua file that nothing runs.
    NotRun,
    /// A mod uses another that its manifest does not declare.
    Undeclared,
}

type HelpMaker = Box<dyn FnOnce() -> Option<String> + Send + UnwindSafe>;

impl Diagnostic {
    /// Makes an error that has no place, owner or help yet.
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            is_error: true,
            message: message.into(),
            help: None,
            later_help: None,
            notes: Vec::new(),
            place: None,
            owner: None,
            topic: None,
        }))
    }

    /// Makes a warning that has no place, owner or help yet.
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.is_error = false;
        warning
    }

    /// Points the diagnostic at `place`, and blames the mod that the place is in.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
        self.about(place.owner())
    }

    /// Blames the mod `owner`.
    pub(crate) fn about(mut self, owner: &Name) -> Self {
        self.0.owner = Some(owner.clone());
        self
    }

    /// Says what kind of fault it reports.
    pub(crate) fn with_topic(mut self, topic: Topic) -> Self {
        self.0.topic = Some(topic);
        self
    }

    /// Sets the line of help, replacing any earlier one.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers as help the candidate that `name` is most likely a typo of. If none is close, the help stays as it is.
    pub(crate) fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match suggestion(name, candidates) {
            Some(help) => self.help(help),
            None => self,
        }
    }

    /// Sets help that is costly to work out. Of thousands of errors only a few are shown, and only those pay for it.
    pub(crate) fn help_later(mut self, make: impl FnOnce() -> Option<String> + Send + UnwindSafe + 'static) -> Self {
        self.0.later_help = Some(Arc::new(LazyLock::new(Box::new(make))));
        self
    }

    /// Gives it the help of `other` if it turns out to have none of its own. Neither is worked out until it is read.
    pub(crate) fn or_help_of(self, other: Self) -> Self {
        let both = AssertUnwindSafe([self.clone(), other]);
        self.help_later(move || both.iter().find_map(Self::advice).map(str::to_owned))
    }

    /// Adds a line that tells how the fault came about.
    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Returns true for an error and false for a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// The message alone, without the place or the help.
    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of help that [`help`](Self::help) or [`suggest`](Self::suggest) set.
    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.help.as_deref().or_else(|| self.0.later_help.as_ref()?.as_deref())
    }

    /// Where the fault was written, if that is known.
    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What kind of fault it reports, if that is one which the game must recognise.
    pub(crate) fn topic(&self) -> Option<&Topic> {
        self.0.topic.as_ref()
    }

    /// The mod that is to blame, if any is.
    pub(crate) fn owner(&self) -> Option<&Name> {
        self.0.owner.as_ref()
    }

    /// A key for sorting diagnostics and dropping duplicates: the path and byte offset of the place, then the
    /// message. It is equal for two reports of one fault, and ordered as the files are read.
    pub(crate) fn identity(&self) -> (Option<(String, usize)>, String) {
        let position = self.place().map(|place| (place.source.path.clone(), place.span().start));
        (position, self.0.message.clone())
    }

    /// Whether one of `others` says the same of the same place.
    pub(crate) fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.identity() == self.identity())
    }

    /// Lays out the message, the line that it is about and the help. `renderer` decides whether they are coloured.
    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let level = if self.0.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.0.message));
        if let Some(place) = &self.0.place {
            group = group.element(underlined_line(place));
        }
        for note in &self.0.notes {
            group = group.element(Level::NOTE.message(note));
        }
        if let Some(help) = self.advice() {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

/// The line on which `place` starts, with as much of the place underlined as lies on that line.
fn underlined_line(place: &Place) -> Snippet<'_, Annotation<'_>> {
    let (line_number, _) = place.line_and_column();
    let line = place.source.line(line_number);
    let span = place.span();
    let start = span.start.min(line.end) - line.start;
    let end = span.end.min(line.end) - line.start;
    Snippet::source(&place.source.text[line])
        .line_start(line_number)
        .path(&place.source.path)
        .annotation(AnnotationKind::Primary.span(start..end))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}
