//! Plays the unions that the attached code made.

use std::sync::Arc;

use crate::check::model::UnionFinding;
use crate::check::render::{Agreement, about_named_unions, about_roots};
use crate::core::Walkthrough;
use crate::document::modes::{StudentUnions, bad_link};
use crate::document::{AttachedCode, ShowHow, Workspace};
use crate::explain::{Answer, answers, counted};
use crate::picture::Trees;

/// A failure's board has few unions, which at the usual speed would be over before they are seen.
const SHORTEST_PLAY_SECONDS: f32 = 16.0;

pub(super) fn show(code: Option<&AttachedCode>, workspace: &mut Workspace) {
    let (Some(log), Some(student_answer), Some(code)) =
        (workspace.screen().their_unions(), workspace.screen().student_answer(), code)
    else {
        return workspace
            .say("There are no unions of yours to show.", "Attach your class with My Code, then press Communities.");
    };
    let board = Arc::clone(&workspace.state().board);
    let (mut unions, finding): (Vec<_>, _) = (log.unions(&board).collect(), log.finding(&board));
    // The forest knows cells by their ids.
    let what_they_did = about_named_unions(log, &board, &|cell| answers::with_id(&board, cell));
    let ending = match finding {
        UnionFinding::Extra { index, .. } => {
            unions.truncate(index + 1);
            Answer::new("That union is one too many.", what_they_did)
        }
        UnionFinding::Missing(..) | UnionFinding::NoForest => Answer::new("A union is missing.", what_they_did),
        UnionFinding::Right if !log.is_flawless(&board) || log.size != board.size() => {
            Answer::new(&student_answer.words.headline, what_they_did)
        }
        UnionFinding::Right if student_answer.agreement == Agreement::Agrees => Answer::new(
            "Your unions are right.",
            format!("Your code made {}, and its count is right too.", counted(unions.len(), "union", "unions")),
        ),
        UnionFinding::Right => Answer::new(
            "Your unions are right, but your count is not.",
            format!("{} {}", student_answer.words.headline, about_roots(log, &board)),
        ),
    };
    let student_unions = StudentUnions {
        lines: unions.iter().map(|&(.., line)| line).collect(),
        source: (1..=code.report().source.lines().count())
            .map(|line| code.report().source_line(line).unwrap_or_default())
            .collect(),
        ending,
        bad_link: bad_link(finding),
    };
    let pace = unions.len() as f32 / SHORTEST_PLAY_SECONDS;
    let walkthrough = Walkthrough::of_unions(&board, unions.into_iter().map(|(first, second, _)| (first, second)));
    let show_how = ShowHow { theirs: Some(Arc::new(student_unions)), ..ShowHow::of(Trees::new(board, walkthrough)) };
    workspace.enter(show_how.into_mode());
    workspace.playback.play_no_faster_than(pace);
}
