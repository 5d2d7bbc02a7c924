//! What can be done on the union-find stage.

use std::sync::Arc;

use crate::core::union_find::Strategy;
use crate::core::walkthrough::{Operation, Script};
use crate::core::{Cell, Walkthrough};
use crate::document::{CommunityCount, Mode, ShowHow, Topic, Workspace};
use crate::explain::steps;
use crate::picture::Trees;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum StageCommand {
    /// Shows the handout's scan, or leaves the stage if that is shown.
    ToggleScan,
    OwnUnions,
    /// Shows the forest that a typed call will go on from: that of the communities, if they are on screen.
    AwaitCall,
    /// Makes these calls on the forest that is shown. All its calls are then the user's own.
    Run(Vec<Operation>),
    ToggleWeighting,
    TogglePathCompression,
    ToggleSkipping,
    ToggleSideBySide,
    ToggleWholeBoard,
}

pub(in crate::document) fn carry_out(workspace: &mut Workspace, command: StageCommand) {
    let script = workspace.mode().walkthrough().map(Walkthrough::script);
    match command {
        StageCommand::ToggleScan if script == Some(Script::Scan) => {
            workspace.enter(CommunityCount::mode_for(workspace.board()))
        }
        StageCommand::ToggleScan => show(workspace, Script::Scan),
        StageCommand::AwaitCall if matches!(workspace.mode(), Mode::Communities(_)) => {
            show(workspace, Script::Scan);
            workspace.walk(|walkthrough| walkthrough.go_to(Walkthrough::END));
        }
        StageCommand::OwnUnions | StageCommand::AwaitCall => show(workspace, Script::Own),
        StageCommand::Run(operations) => run(workspace, &operations),
        StageCommand::ToggleWeighting => switch_strategy(workspace, |strategy| strategy.weighting ^= true),
        StageCommand::TogglePathCompression => switch_strategy(workspace, |strategy| strategy.path_compression ^= true),
        StageCommand::ToggleSkipping => {
            switch(workspace, |stage| stage.trees.change(|walkthrough| walkthrough.skips_idle_unions ^= true))
        }
        StageCommand::ToggleSideBySide => {
            switch(workspace, |stage| stage.trees.set_side_by_side(!stage.trees.is_side_by_side()))
        }
        StageCommand::ToggleWholeBoard => switch(workspace, |stage| stage.is_board_whole ^= true),
    }
}

/// Enters the stage, or goes over to the other script as it was left. The switches stay as they are.
fn show(workspace: &mut Workspace, script: Script) {
    let board = Arc::clone(&workspace.state().board);
    if !Walkthrough::suits(&board) {
        workspace.enter(CommunityCount::mode_for(&board));
        let detail = format!("That takes {}.", steps::limits());
        return workspace.say("This board is too large to show step by step.", detail);
    }
    let old = workspace.mode().show_how();
    let mut known: Vec<Trees> =
        old.iter().flat_map(|old| [&old.trees].into_iter().chain(&old.put_by)).cloned().collect();
    let kept = known.extract_if(.., |trees| trees.walkthrough().script() == script).next();
    let mut trees = kept.unwrap_or_else(|| {
        let walkthrough = match script {
            Script::Own => Walkthrough::own(board.size(), &[], Strategy::WEIGHTED),
            Script::Scan | Script::Given => Walkthrough::new(&board),
        };
        Trees::new(board, walkthrough)
    });
    if let Some(old) = old {
        trees.change(|walkthrough| walkthrough.set_strategy(old.trees.walkthrough().strategy()));
        trees.set_side_by_side(old.trees.is_side_by_side());
    }
    let put_by = known.into_iter().find(|trees| trees.walkthrough().script() != Script::Given);
    workspace.enter(ShowHow { put_by, ..ShowHow::of(trees) }.into_mode());
}

fn run(workspace: &mut Workspace, operations: &[Operation]) {
    // A lesson's answer is about the finished forest, however far that has been played.
    if workspace.topic().lesson().is_some() && workspace.playback.is_playing() {
        workspace.walk(|walkthrough| walkthrough.go_to(Walkthrough::END));
    }
    let ids = workspace.board().size().cells();
    let is_on_board = |operation: &Operation| match *operation {
        Operation::Union(first, second) => first.max(second) < ids,
        Operation::Find(id) | Operation::Collect(id) => id < ids,
    };
    let Some(old) = workspace.mode().show_how().filter(|_| operations.iter().all(is_on_board)) else { return };
    let put_by =
        if old.trees.walkthrough().script() == Script::Scan { Some(old.trees.clone()) } else { old.put_by.clone() };
    let stage =
        ShowHow { put_by, is_board_whole: old.is_board_whole, ..ShowHow::of(old.trees.followed_by(operations)) };
    if let Topic::Lesson(page) = &mut workspace.screen_mut().topic {
        page.has_own_calls = true;
    }
    workspace.messages.set_notice(None);
    workspace.enter(stage.into_mode());
}

/// The first click picks a cell. The second joins it with another, or finds it.
pub(super) fn pick(workspace: &mut Workspace, cell: Cell) {
    let id = workspace.board().id(cell);
    // Only the keyboard needs a selection, to go on from.
    let selection = workspace.screen().selection().filter(|&selected| selected == cell);
    match workspace.mode().show_how().and_then(|stage| stage.picked) {
        Some(first) if first == id => run(workspace, &[Operation::Find(id)]),
        Some(first) => run(workspace, &[Operation::Union(first, id)]),
        None => {
            switch(workspace, |stage| stage.picked = Some(id));
            workspace.screen_mut().view.selection = selection;
        }
    }
}

/// Drops the first cell of a union, and tells whether one was picked.
pub(super) fn unpick(workspace: &mut Workspace) -> bool {
    let Mode::Walkthrough(stage) = &mut workspace.screen_mut().view.mode else { return false };
    stage.picked.take().is_some()
}

fn switch_strategy(workspace: &mut Workspace, change: fn(&mut Strategy)) {
    switch(workspace, |stage| {
        let mut strategy = stage.trees.walkthrough().strategy();
        change(&mut strategy);
        stage.trees.change(|walkthrough| walkthrough.set_strategy(strategy));
    });
}

fn switch(workspace: &mut Workspace, change: impl FnOnce(&mut ShowHow)) {
    let view = &mut workspace.screen_mut().view;
    let Mode::Walkthrough(stage) = &mut view.mode else {
        return workspace.say("That belongs to the union-find stage.", "Press Communities, then Show How.");
    };
    change(stage);
    view.selection = None;
    workspace.messages.set_reply(None);
}
