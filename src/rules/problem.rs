//! Problems in rule files and scripts, each tied to the text that caused it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::support::printable;

/// A rule file, a script or a command-line override.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Later layers override earlier ones: a parent, its child, an option, `--set`.
    pub layer: usize,
}

impl Source {
    pub fn new(name: &str, text: String, layer: usize) -> Arc<Self> {
        Arc::new(Self { name: printable::line(name), text, layer })
    }
}

/// A stretch of a source's text, in bytes.
#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let boundary = |offset: usize| {
            let offsets = 0..=offset.min(source.text.len());
            offsets.rev().find(|&offset| source.text.is_char_boundary(offset)).unwrap_or(0)
        };
        Self { source: Arc::clone(source), range: boundary(range.start)..boundary(range.end) }
    }

    /// Whether it lies in the file that was asked for, or its script, rather than an ancestor.
    pub fn is_in_top_file(&self) -> bool {
        self.source.layer == super::inherit::TOP_LAYER
    }

    pub fn line(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + 1
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.source.text[..self.range.start].chars().rev().take_while(|&it| it != '\n').count() + 1
    }

    fn snippet(&self, kind: AnnotationKind) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
        // Control characters give way to as many bytes, so that the span still fits.
        let mut text = String::with_capacity(self.source.text.len());
        for character in self.source.text.chars() {
            if printable::is_control(character) && !matches!(character, '\n' | '\t') {
                text.extend(std::iter::repeat_n('?', character.len_utf8()));
            } else {
                text.push(character);
            }
        }
        Snippet::source(text).path(&self.source.name).annotation(kind.span(self.range.clone()))
    }
}

/// One thing that is wrong, or suspect, in a rule file or script.
#[derive(Clone, Debug)]
pub struct Problem {
    message: String,
    span: Option<Span>,
    related: Option<Span>,
    help: Vec<String>,
    is_warning: bool,
}

impl Problem {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        let message = printable::shortened(&printable::line(message.as_ref()), 400);
        Self { message, span: None, related: None, help: Vec::new(), is_warning: false }
    }

    pub(crate) fn at<'a>(mut self, span: impl Into<Option<&'a Span>>) -> Self {
        self.span = span.into().cloned();
        self
    }

    /// Also shows a second place that takes part in the problem.
    pub(crate) fn also_at<'a>(mut self, span: impl Into<Option<&'a Span>>) -> Self {
        self.related = span.into().cloned();
        self
    }

    pub(crate) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help.extend(help.into().as_deref().map(printable::lines));
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.is_warning = true;
        self
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file and line of the cause, if it has a place.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.span.as_ref().map(|span| (span.source.name.as_str(), span.line()))
    }

    /// The names of the files that take part in it.
    #[cfg(feature = "cli")]
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let names = self.span.iter().chain(&self.related).map(|span| span.source.name.as_str());
        names.map(|name| name.trim_start_matches("script_text in "))
    }

    /// Whether the rules can be played in spite of it.
    pub(crate) fn is_warning(&self) -> bool {
        self.is_warning
    }

    pub(crate) fn order(&self) -> Option<(usize, usize)> {
        self.span.as_ref().map(|span| (span.source.layer, span.range.start))
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let span = self.span.as_ref();
        serde_json::json!({
            "message": self.message,
            "help": (!self.help.is_empty()).then(|| self.help.join("\n")),
            "file": span.map(|span| &span.source.name),
            "line": span.map(Span::line),
            "column": span.map(Span::column),
        })
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(self.span.iter().map(|span| span.snippet(AnnotationKind::Primary)))
            .elements(self.related.iter().map(|span| span.snippet(AnnotationKind::Context)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        renderer.render(&[report])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Problem {}

/// Everything that stopped a variant from loading. Displays as rustc would report it.
#[derive(Clone, Debug)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// The problems, in the order of the files' text.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// `Ok(value)` if `problems` is empty.
    pub(crate) fn unless<T>(problems: Vec<Problem>, value: T) -> Result<T, Self> {
        if problems.is_empty() { Ok(value) } else { Err(problems.into()) }
    }

    pub(crate) fn into_vec(self) -> Vec<Problem> {
        self.0
    }
}

impl From<Vec<Problem>> for Problems {
    fn from(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(Problem::order);
        problems
            .dedup_by(|one, other| one.order() == other.order() && one.message == other.message);
        problems.truncate(super::limits::PROBLEMS_REPORTED);
        Self(problems)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<String> = self.iter().map(Problem::to_string).collect();
        f.write_str(&reports.join("\n\n"))
    }
}

impl std::error::Error for Problems {}
