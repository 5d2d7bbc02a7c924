//! What the answer area says: the mode's answer, and the reply to the latest command.

use super::messages::Reply;
use crate::document::{DriverButton, Mode, ModeText, Workspace};
use crate::explain::{Answer, counted};

pub(crate) struct AnswerArea {
    pub(crate) answer: Answer,
    /// A reply that is said beside an answer that stays.
    pub(crate) remark: Option<Answer>,
    /// The button whose answer this is.
    pub(crate) lit: Option<DriverButton>,
}

pub(crate) fn answer_area(workspace: &Workspace) -> AnswerArea {
    let computing =
        workspace.job(|task| !task.is_in_background()).and_then(|job| job.generations).map(|generations| Reply {
            answer: Answer::plain(format!("Computing {}…", counted(generations, "generation", "generations"))),
            button: Some(DriverButton::NextN),
        });
    let lit = workspace.screen().parts().button;
    if let Some(words) = workspace.topic().lesson().and_then(|lesson| lesson.words.clone()) {
        return AnswerArea { answer: words, remark: None, lit };
    }
    match (workspace.screen().view.answer(workspace.board()), workspace.messages.reply().cloned().or(computing)) {
        // The button that was just pressed has the first word. The open question's new answer follows.
        (ModeText::Answer(open), Some(Reply { answer, button: Some(button) })) => {
            let detail = format!("{} {}", open.headline, open.detail).trim_end().to_owned();
            AnswerArea { answer: Answer::new(answer.headline, detail), remark: None, lit: Some(button) }
        }
        (ModeText::Answer(answer), reply) => AnswerArea { answer, remark: reply.map(|reply| reply.answer), lit },
        (ModeText::Prompt(_), Some(reply)) => AnswerArea { answer: reply.answer, remark: None, lit: reply.button },
        // A presented lesson shows no buttons.
        (ModeText::Prompt(prompt), None)
            if workspace.topic().lesson().is_some() && matches!(workspace.mode(), Mode::Idle) =>
        {
            AnswerArea {
                answer: Answer::new(prompt.headline, "Click a cell, or go on with Page Down."),
                remark: None,
                lit,
            }
        }
        (ModeText::Prompt(answer), None) => AnswerArea { answer, remark: None, lit },
    }
}
