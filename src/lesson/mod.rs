//! A lecturer's lesson: a Markdown file of stops, each with a board and a question.
//!
//! No answer is written in the file. `markdown` finds its lines, `keys` and `question` tell what they say, `reading`
//! makes stops of them, and `solution` works each answer out.

mod boards;
mod files;
mod keys;
mod markdown;
pub(crate) mod mistakes;
mod question;
mod reading;
mod solution;
mod subject;
#[cfg(test)]
mod tests;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub(crate) use self::files::{Files, is_lesson};
pub(crate) use self::question::Question;
pub(crate) use self::solution::Solution;
pub(crate) use self::subject::{Subject, Unions};
pub(crate) use self::writing::{Wording, append};
use crate::core::{Progress, unwatched};
use crate::explain::Answer;
use crate::formats::printable;

/// Our own lesson, which `--example` saves under this name.
pub(crate) const OURS_NAME: &str = "lesson.md";
pub(crate) const OURS: &str = include_str!("../../assets/lesson.md");

pub(crate) struct Lesson {
    /// `None` for our own.
    pub(crate) path: Option<PathBuf>,
    /// There is at least one.
    pub(crate) stops: Vec<Stop>,
    /// Doubts about its boards.
    pub(crate) warnings: Vec<String>,
    pub(crate) files: Files,
}

pub(crate) struct Stop {
    /// Empty before the first `#`.
    pub(crate) part: String,
    pub(crate) wording: Wording,
    pub(crate) subject: Subject,
    /// `None` if it asks nothing.
    pub(crate) solution: Option<Solution>,
}

/// One press of the clicker: a stop's question, or its answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// Counted through all the parts, from 0.
    pub(crate) stop: usize,
    pub(crate) is_answered: bool,
}

/// Why a lesson did not open. Its text names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LessonError(String);

/// The same, before the file's name is added.
#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    fn in_file(&self, path: &Path) -> LessonError {
        let place = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        LessonError(printable(&format!("{}{place}: {}", path.display(), self.cause)))
    }
}

impl Lesson {
    pub(crate) fn ours() -> Arc<Self> {
        static LESSON: LazyLock<Arc<Lesson>> = LazyLock::new(|| {
            Arc::new(reading::read(OURS, None, Files::default(), &unwatched).expect("our lesson is right"))
        });
        Arc::clone(&LESSON)
    }

    /// Reads every board and works out every answer, so that nothing can go wrong in front of the class.
    pub(crate) fn open(path: &Path, progress: Progress) -> Result<Self, LessonError> {
        let open = || {
            let mut files = Files::default();
            let text = files::text_of(files.read(path).map_err(Fault::new)?)?;
            reading::read(&text, Some(path), files, progress)
        };
        open().map_err(|fault| fault.in_file(path))
    }

    pub(crate) fn next(&self, place: Place) -> Option<Place> {
        match !place.is_answered && self.stops[place.stop].has_answer() {
            true => Some(Place { is_answered: true, ..place }),
            false => (place.stop + 1 < self.stops.len()).then_some(Place { stop: place.stop + 1, is_answered: false }),
        }
    }

    pub(crate) fn previous(&self, place: Place) -> Option<Place> {
        match place.is_answered {
            true => Some(Place { is_answered: false, ..place }),
            false => place.stop.checked_sub(1).map(|stop| Place { stop, is_answered: self.stops[stop].has_answer() }),
        }
    }

    /// Whether the class is waiting for an answer here.
    pub(crate) fn is_asking(&self, place: Place) -> bool {
        !place.is_answered && self.stops[place.stop].solution.is_some()
    }

    /// Where it goes on once something else has been shown. A question comes up again before it is answered.
    pub(crate) fn after_detour(&self, place: Place) -> Place {
        self.next(place).filter(|_| !self.is_asking(place)).unwrap_or(place)
    }

    /// The nearest place that this lesson has.
    pub(crate) fn holding(&self, place: Place) -> Place {
        let stop = place.stop.min(self.stops.len() - 1);
        Place { stop, is_answered: place.is_answered && self.stops[stop].has_answer() }
    }

    /// Where a place of an earlier version of the file is now: at the same title, or else at the same number.
    pub(crate) fn place_after_edit(&self, earlier: &Self, place: Place) -> Place {
        let title = &earlier.stops[place.stop].wording.title;
        let same = (0..self.stops.len()).filter(|&stop| self.stops[stop].wording.title == *title);
        self.holding(Place { stop: same.min_by_key(|stop| stop.abs_diff(place.stop)).unwrap_or(place.stop), ..place })
    }
}

impl Stop {
    /// Whether it takes a second press.
    pub(crate) fn has_answer(&self) -> bool {
        self.solution.is_some() || !self.wording.point.is_empty()
    }

    /// The title, and under it the question in full and the lecturer's words.
    pub(crate) fn asking(&self) -> Answer {
        let question = self.subject.in_words().filter(|question| !question.eq_ignore_ascii_case(&self.wording.title));
        Answer::new(&self.wording.title, paragraphs([question.as_deref().unwrap_or(""), &self.wording.lead]))
    }

    pub(crate) fn answering(&self) -> Answer {
        let words =
            self.solution.as_ref().map_or(Answer::plain(&self.wording.title), |solution| solution.words.clone());
        Answer::new(words.headline, paragraphs([&words.detail, &self.wording.point]))
    }
}

fn paragraphs(texts: [&str; 2]) -> String {
    texts.join("\n").trim().to_owned()
}
