//! Long random sequences of commands, as an impatient user might send them.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::select;

use super::jobs::InLine;
use super::*;
use crate::builtin::Example;
use crate::core::edit::Turn::Clockwise;
use crate::core::testing::{any_edges, seeded};
use crate::core::walkthrough::Operation;
use crate::core::{Board, Size, unwatched};
use crate::document::answer_area;
use crate::document::workspace::{questions, stepping};
use crate::explain::answers;
use crate::formats::{self, LoadOptions, Output};
use crate::lesson::Place;
use crate::picture::Layer;
use crate::practice::QuestionNumber;

const FILES: [&str; 2] = ["a.rle", "b.txt"];

/// On both sides of each threshold: the walkthrough and counting at once, the unasked search, and coloring.
fn any_size() -> impl Strategy<Value = Size> {
    let small = select(&[(1, 1), (3, 3), (5, 7), (32, 32), (33, 8)][..]);
    let large = select(&[(256, 256), (257, 256), (1024, 1024), (1025, 1024)][..]);
    let huge = select(&[(4096, 4096), (4097, 4096)][..]);
    prop_oneof![40 => small, 12 => large, 1 => huge].prop_map(|(rows, cols)| Size::new(rows, cols))
}

fn any_command() -> impl Strategy<Value = Command> {
    use {
        CodeCommand::*, EditCommand::*, FileCommand::*, PracticeCommand::*, StageCommand::*, TimeCommand::*,
        ViewCommand::*,
    };
    fn any_of(commands: Vec<impl Into<Command> + Clone + std::fmt::Debug + 'static>) -> impl Strategy<Value = Command> {
        select(commands).prop_map(Into::into)
    }
    let cell = || (0..6_usize, 0..8_usize);
    let file = || select(&FILES[..]).prop_map(PathBuf::from);
    let numbered = |number| Numbered(QuestionNumber::new(number).unwrap());
    let example = |name| OpenExample(Example::named(name));
    prop_oneof![
        7 => any_of(vec![
            CellState, IsAlive, AliveNeighbors, Communities, LeaveMode, ToggleNeighborCounts, ToggleBirthsAndDeaths,
            MoveSelection { down: 1, right: -1 },
            Compare { generation: 1, theirs: Theirs::Count(2) },
            Compare { generation: 2, theirs: Theirs::Text("XXX\n   \n   \n".to_owned()) },
        ]),
        3 => any_of(vec![
            ToggleScan, ToggleScan, OwnUnions, AwaitCall, ToggleWeighting, TogglePathCompression, ToggleSideBySide,
            Run(vec![Operation::Union(0, 8), Operation::Find(8)]),
        ]),
        6 => any_of(vec![
            NextGeneration, NextGeneration, NextGenerations(7), Forward, Back, Seek(0), Seek(3), GoToEnd, TogglePlay,
            Reset, SetSpeed(TOP_SPEED),
        ]),
        5 => any_of(vec![ToggleDraw, ToggleDraw, ToggleDraw, ChooseStamp(Some(7)), EditCommand::Turn(Clockwise), MakeRoom, Clear, SwitchEdges, Undo, Redo]),
        2 => any_of(vec![SelectCommand::All, SelectCommand::Move { down: 1, right: -2 }, SelectCommand::Cut]),
        1 => any_of(vec![Paste("bo$2bo$3o!".to_owned()), OpenPasted]),
        4 => any_of(vec![Reload, Return, Quit, DiscardDrawing, KeepDrawing, example("grid-bug-all.txt"), example("grid-rule1-lonely.txt")]),
        3 => any_of(vec![
            OpenNextMethod, ShowSummary, OpenCourseBoard, ShowTheirUnions, PutAway, TakeOut, Watch(WatchCommand::Start),
            Watch(WatchCommand::StepOver), Watch(WatchCommand::ToLead(1)),
        ]),
        2 => any_of(vec![LessonCommand::GoTo(Place { stop: 23, is_answered: false }), LessonCommand::Forward, LessonCommand::Back]),
        4 => any_of(vec![ShowAnswer, numbered(1234), numbered(3000), OnOwnBoard, Check, TryAgain, ShowStep(2, Some(1)), BackToQuestion]),
        1 => Just(Command::CancelJobs),
        6 => cell().prop_map(|cell| Click(cell).into()),
        2 => cell().prop_map(|cell| BeginStroke(cell).into()),
        2 => (cell(), cell()).prop_map(|(from, to)| ContinueStroke { from, to }.into()),
        3 => any_size().prop_map(|size| Resize(size).into()),
        1 => (any_size(), any_edges()).prop_map(|(size, edges)| New(size, edges, None).into()),
        1 => file().prop_map(|file| Open(file).into()),
        4 => file().prop_map(|file| Save(file, Export::Board(Output::Rle)).into()),
    ]
}

/// Keeps its own list of what was drawn, and reads the files to see what is saved.
struct Witness<'a> {
    folder: &'a Path,
    drawn: Vec<(u128, Board)>,
}

impl Witness<'_> {
    fn is_in_a_file(&self, board: &Board) -> bool {
        let load = |name| formats::load(&self.folder.join(name), &LoadOptions::default(), &unwatched);
        FILES.into_iter().any(|name| load(name).is_ok_and(|loaded| loaded.board.has_cells_of(board)))
    }

    fn check(&mut self, document: &mut Document) -> Result<(), TestCaseError> {
        let has_quit = document.take_effects().contains(&Effect::Quit);
        for (generation, board) in std::mem::take(&mut self.drawn) {
            let is_guarded =
                !has_quit && document.workspace().unsaved_drawings().any(|kept| kept.board.has_cells_of(&board));
            prop_assert!(is_guarded || self.is_in_a_file(&board), "the drawing of generation {generation} is lost");
            // A saved drawing of a board that has been left is no longer this window's to guard.
            if document.workspace().screens.drawings().any(|kept| kept.board.has_cells_of(&board)) {
                self.drawn.push((generation, board));
            }
        }
        Ok(())
    }
}

fn mode_and_answer_fit_the_board(document: &Document) -> Result<(), TestCaseError> {
    let workspace = document.workspace();
    let board = workspace.board();
    let scene = workspace.screen().scene();
    let last_cell = board.cell_of(board.size().cells() - 1);
    scene.look(last_cell);
    prop_assert!(workspace.screen().selection().is_none_or(|cell| board.contains(cell)));
    match (workspace.mode(), scene.layer) {
        (Mode::Walkthrough(show_how), _) => prop_assert!(show_how.trees.board() == board),
        (Mode::Practice(attempt), _) => prop_assert!(*attempt.exercise.board == *board),
        (Mode::Compare(compared), _) => prop_assert!(compared.comparison.expected == *board),
        (_, Layer::Communities(map)) => {
            prop_assert_eq!(map.communities.list().iter().map(|one| one.size).sum::<usize>(), board.population())
        }
        _ => {}
    }
    prop_assert!(!workspace.topic().holds_answers_back() || matches!(workspace.mode(), Mode::Practice(_)));
    let shown = answer_area(workspace);
    let has_stepped = matches!(shown.lit, Some(DriverButton::NextGeneration | DriverButton::NextN));
    let headline = if has_stepped {
        shown.answer.detail.split_inclusive('.').next().unwrap_or("")
    } else {
        &shown.answer.headline
    };
    let count = || answers::communities(crate::core::communities(board));
    match (workspace.mode(), workspace.screen().selection()) {
        // The lesson has words of its own.
        _ if workspace.topic().stop_subject().is_some() => {}
        (Mode::Communities(CommunityCount::Pending), _) => {}
        (Mode::Communities(_), _) if board.size().cells() < 100_000 => prop_assert_eq!(headline, count()),
        (Mode::IsAlive, _) => prop_assert_eq!(headline, answers::is_alive(board.population())),
        (Mode::CellState, Some(cell)) => prop_assert_eq!(headline, answers::cell_state(board, cell)),
        (Mode::AliveNeighbors, Some(cell)) => prop_assert_eq!(headline, answers::alive_neighbors(board, cell)),
        _ => {}
    }
    Ok(())
}

#[test]
fn a_second_save_in_answer_to_the_question_still_saves_the_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let executor = InLine::default();
    let mut document = Document::new(Rc::new(executor.clone()), crate::check::tests::fake::build);
    let file = folder.path().join(FILES[0]);
    for command in
        [Command::Edit(EditCommand::Clear), Command::File(FileCommand::OpenExample(Example::named("grid-glider.txt")))]
    {
        document.apply(command);
    }
    executor.hold();
    for _ in 0..2 {
        document.apply(FileCommand::Save(file.clone(), Export::Board(Output::Rle)));
    }
    executor.release();
    document.catch_up(|_| false);
    assert!(
        document.screen().board().is_alive()
            && !formats::load(&file, &LoadOptions::default(), &unwatched).unwrap().board.is_alive()
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_sequence_of_commands_panics_misleads_or_loses_a_drawing(
        commands in prop::collection::vec((any_command(), prop::bool::weighted(0.1)), 150),
        has_code in prop::bool::weighted(0.08),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let executor = InLine::default();
        let mut document = Document::new(Rc::new(executor.clone()), crate::check::tests::fake::build);
        if has_code {
            std::fs::write(folder.path().join("GameOfLife.java"), "UnionsDoNotWrap").unwrap();
            document.apply(CodeCommand::AttachCode(folder.path().to_owned()));
        }
        let mut witness = Witness { folder: folder.path(), drawn: Vec::new() };
        for (index, (mut command, is_slow)) in commands.into_iter().enumerate() {
            if let Command::File(FileCommand::Open(path)) | Command::File(FileCommand::Save(path, _)) = &mut command {
                *path = folder.path().join(&path);
            }
            let edits = matches!(
                command,
                Command::View(ViewCommand::Click(_)) | Command::Edit(EditCommand::BeginStroke(_)) | Command::Edit(EditCommand::ContinueStroke { .. }) | Command::Edit(EditCommand::Clear) | Command::Edit(EditCommand::Resize(_))
                    | Command::Edit(EditCommand::Turn(_) | EditCommand::MakeRoom | EditCommand::Selection(_))
            );
            let gives_up_drawing = matches!(command, Command::Edit(EditCommand::Undo) | Command::Edit(EditCommand::Redo) | Command::File(FileCommand::DiscardDrawing));
            if is_slow {
                executor.hold();
            }
            let revision = document.workspace().screens.revision();
            let must_wait = !document.waiting.is_empty();
            document.apply(command);
            if gives_up_drawing || edits && must_wait {
                witness.drawn.clear();
            } else if edits && document.workspace().screens.revision() > revision {
                let now = document.screen().state().generation;
                witness.drawn.retain(|&(generation, _)| generation < now);
                witness.drawn.push((now, document.screen().board().clone()));
            }
            mode_and_answer_fit_the_board(&document)?;
            witness.check(&mut document)?;
            if !is_slow {
                executor.release();
                document.catch_up(|_| false);
                stepping::play(&mut document.workspace, Duration::from_secs(index as u64));
                questions::watch_count(&mut document.workspace);
                document.catch_up(|_| false);
                mode_and_answer_fit_the_board(&document)?;
                witness.check(&mut document)?;
            }
        }
    }
}
