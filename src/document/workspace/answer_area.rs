//! What the answer area says: the mode's answer, and the reply to the latest command.

use crate::document::{DriverButton, Mode, ModeText, Workspace};
use crate::explain::{Answer, counted};

/// What a command has to say. It goes when the board changes.
#[derive(Clone)]
pub(super) struct Reply {
    pub(super) answer: Answer,
    /// The one that was pressed, if it is among the six.
    pub(super) button: Option<DriverButton>,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, button: None }
    }
}

pub(crate) struct AnswerArea {
    pub(crate) answer: Answer,
    /// A reply that is said beside an answer that stays.
    pub(crate) remark: Option<Answer>,
    /// The button whose answer this is.
    pub(crate) lit: Option<DriverButton>,
}

impl Workspace {
    /// Whether the answer on screen is that a guess was right.
    pub(crate) fn is_praising(&self) -> bool {
        let Mode::Practice(attempt) = self.mode() else { return false };
        self.selection().is_none() && attempt.marking.as_ref().is_some_and(|marking| marking.is_right)
    }

    pub(crate) fn answer_area(&self) -> AnswerArea {
        let computing =
            self.job(|task| !task.is_in_background()).and_then(|job| job.generations).map(|generations| Reply {
                answer: Answer::plain(format!("Computing {}…", counted(generations, "generation", "generations"))),
                button: Some(DriverButton::NextN),
            });
        let lit = self.parts().button;
        if let Some(words) = self.topic().lesson().and_then(|lesson| lesson.words.clone()) {
            return AnswerArea { answer: words, remark: None, lit };
        }
        match (self.screen.view.answer(self.board()), self.reply.clone().or(computing)) {
            (ModeText::Answer(answer), reply) => AnswerArea { answer, remark: reply.map(|reply| reply.answer), lit },
            (ModeText::Prompt(_), Some(reply)) => AnswerArea { answer: reply.answer, remark: None, lit: reply.button },
            (ModeText::Prompt(answer), None) => AnswerArea { answer, remark: None, lit },
        }
    }
}
