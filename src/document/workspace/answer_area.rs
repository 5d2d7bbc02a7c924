//! What the answer area says: the mode's answer, and the reply to the latest command.

use crate::document::modes::ModeText;
use crate::document::{Document, DriverButton};
use crate::explain::{Answer, counted};

/// What a command has to say. It goes when the board changes.
#[derive(Clone)]
pub(in crate::document) struct Reply {
    pub(in crate::document) answer: Answer,
    /// The one that was pressed, if it is among the six.
    pub(in crate::document) button: Option<DriverButton>,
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

impl Document {
    pub(crate) fn answer_area(&self) -> AnswerArea {
        let computing = self.visible_job().and_then(|job| job.generations).map(|generations| Reply {
            answer: Answer::plain(format!("Computing {}…", counted(generations, "generation", "generations"))),
            button: Some(DriverButton::NextN),
        });
        let lit = self.mode().behavior().button();
        if let Some(words) = self.lesson().and_then(|lesson| lesson.words.clone()) {
            return AnswerArea { answer: words, remark: None, lit };
        }
        match (self.view.answer(self.board()), self.outbox.reply.clone().or(computing)) {
            (ModeText::Answer(answer), reply) => AnswerArea { answer, remark: reply.map(|reply| reply.answer), lit },
            (ModeText::Prompt(_), Some(reply)) => AnswerArea { answer: reply.answer, remark: None, lit: reply.button },
            (ModeText::Prompt(answer), None) => AnswerArea { answer, remark: None, lit },
        }
    }
}
