//! Turns Markdown into the lines that a lesson is made of: headings, boards and text.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Part(String),
    Stop(String),
    /// What a `board` block holds. It starts on the next line.
    Board(String),
    Text(Text<'a>),
    /// It would hide all that follows.
    UnclosedComment,
}

pub(super) struct Text<'a> {
    /// Without its markup.
    pub(super) shown: String,
    /// The whole line, as it was typed.
    pub(super) source: &'a str,
    pub(super) is_quoted: bool,
    /// Whether it is in a fenced block, where nothing means anything to us.
    pub(super) is_code: bool,
    /// Whether it goes on with the paragraph of the line before.
    pub(super) continues: bool,
}

/// What the text that comes belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Prose,
    Heading(HeadingLevel),
    Board,
    Code,
    Comment,
}

struct Splitter<'a> {
    source: &'a str,
    /// Where each line of the source starts.
    starts: Vec<usize>,
    lines: Vec<Line<'a>>,
    within: Within,
    quotes: usize,
    /// The number of the line that is being put together, and its text so far.
    current: Option<(usize, String)>,
    continues: bool,
}

pub(super) fn lines(source: &str) -> Vec<Line<'_>> {
    let starts = [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let mut splitter = Splitter {
        source,
        starts,
        lines: Vec::new(),
        within: Within::Prose,
        quotes: 0,
        current: None,
        continues: false,
    };
    for (event, range) in Parser::new(source).into_offset_iter() {
        splitter.take(event, &source[range.clone()], range.start);
    }
    splitter.end_line();
    splitter.lines
}

impl<'a> Splitter<'a> {
    fn take(&mut self, event: Event<'_>, typed: &str, offset: usize) {
        let number = self.starts.partition_point(|&start| start <= offset);
        let is_inside_word = typed.starts_with('*')
            && self.source[..offset].ends_with(|last: char| last.is_ascii_alphanumeric() || last == ')');
        match event {
            // The stars of n*n*8 are no emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_inside_word => self.add("*", number),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_inside_word => self.add("**", number),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {}
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::Start(block) => {
                self.end_block();
                self.start_block(&block, typed, number);
            }
            Event::End(block) => {
                self.end_block();
                self.quotes -= usize::from(matches!(block, TagEnd::BlockQuote(_)));
            }
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.add(&text, number)
            }
            Event::SoftBreak | Event::HardBreak => {
                self.end_line();
                self.continues = event == Event::SoftBreak;
            }
            _ => {}
        }
    }

    fn start_block(&mut self, block: &Tag<'_>, typed: &str, number: usize) {
        self.within = match block {
            // A line of dashes under a key would make it a heading too.
            &Tag::Heading { level, .. } if level <= HeadingLevel::H2 && self.quotes == 0 && typed.starts_with('#') => {
                Within::Heading(level)
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(name)) if name.trim().eq_ignore_ascii_case("board") => Within::Board,
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => Within::Code,
            Tag::HtmlBlock if typed.trim_start().starts_with("<!--") => Within::Comment,
            _ => Within::Prose,
        };
        if self.within == Within::Comment && !typed.contains("-->") {
            self.lines.push(Line { number, kind: Kind::UnclosedComment });
        }
        self.quotes += usize::from(matches!(block, Tag::BlockQuote(_)));
        if matches!(self.within, Within::Heading(_) | Within::Board) {
            self.current = Some((number, String::new()));
        }
    }

    fn add(&mut self, text: &str, number: usize) {
        match self.within {
            Within::Comment => {}
            Within::Board | Within::Heading(_) => self.current.get_or_insert_default().1.push_str(text),
            Within::Prose | Within::Code => {
                for (down, piece) in text.split_inclusive('\n').enumerate() {
                    self.current.get_or_insert((number + down, String::new())).1.push_str(piece);
                    if piece.ends_with('\n') {
                        self.end_line();
                    }
                }
            }
        }
    }

    fn end_block(&mut self) {
        self.end_line();
        (self.within, self.continues) = (Within::Prose, false);
    }

    fn end_line(&mut self) {
        let Some((number, text)) = self.current.take() else { return };
        let kind = match self.within {
            Within::Board => Kind::Board(text),
            Within::Heading(HeadingLevel::H1) => Kind::Part(text),
            Within::Heading(_) => Kind::Stop(text),
            _ if text.trim().is_empty() => return,
            Within::Prose | Within::Code | Within::Comment => self.text(number, &text),
        };
        self.lines.push(Line { number, kind });
    }

    /// A heading that lacks its space, or is indented, is still meant as one.
    fn text(&self, number: usize, shown: &str) -> Kind<'a> {
        let start = self.starts.get(number - 1).copied().unwrap_or(self.source.len());
        let source = self.source[start..].lines().next().unwrap_or("");
        let is_code = self.within == Within::Code;
        let after_marks = source.trim_start().trim_start_matches('#');
        let title = || shown.trim().trim_start_matches('#').trim().to_owned();
        match source.trim_start().len() - after_marks.len() {
            1 if !is_code && after_marks.trim_start().starts_with(char::is_alphabetic) => Kind::Part(title()),
            2 if !is_code => Kind::Stop(title()),
            _ => {
                let shown = if is_code { shown.trim_end() } else { shown.trim() }.replace('\t', "    ");
                // ">3 neighbors" is a comparison, and no quote.
                let is_comparison = source
                    .strip_prefix('>')
                    .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit() || next == '='))
                    && self.quotes == 1;
                let shown = if is_comparison { format!(">{shown}") } else { shown };
                Kind::Text(Text {
                    shown,
                    source,
                    is_quoted: self.quotes > 0 && !is_comparison,
                    is_code,
                    continues: self.continues,
                })
            }
        }
    }
}
