//! What a student's code is tried on. Every board is seeded, so the same code always gets the same report.

use std::sync::LazyLock;

use crate::check::run::submission::Course;
use crate::check::{Call, Check, Trial};
use crate::core::{Board, Cell, Edges, Size};
use crate::formats::famous::{BLINKER, GOSPERS_GUN, PULSAR};
use crate::formats::{LoadOptions, SCREEN, load_bytes};

/// Every board of up to this many cells is tried.
pub(crate) const EXHAUSTED_CELLS: usize = 12;

/// Most boards have settled by then, so longer runs get boards of their own.
pub(crate) const LONGEST_SHORT_RUN: u64 = 13;

/// Each list is in order of [`smallness`].
pub(crate) static THREE_BY_THREE: LazyLock<Vec<Board>> = LazyLock::new(|| sorted(every_board(3, 3).collect()));
pub(crate) static TWELVE_CELLS: LazyLock<Vec<Board>> =
    LazyLock::new(|| sorted(every_board(3, 4).chain(every_board(4, 3)).collect()));
static FIRST: LazyLock<Vec<Board>> = LazyLock::new(|| sorted(first_boards()));
static LARGER: LazyLock<Vec<Board>> = LazyLock::new(|| sorted(larger_boards()));

/// Fewest cells first, then fewest live ones.
pub(crate) fn smallness(board: &Board) -> (usize, usize) {
    (board.size().cells(), board.population())
}

fn sorted(mut boards: Vec<Board>) -> Vec<Board> {
    boards.sort_by_key(smallness);
    boards
}

fn board_where(size: Size, edges: Edges, is_alive: impl Fn(Cell) -> bool) -> Board {
    Board::new(size, edges).expect("every trial has a size within the limits").with_cells(is_alive)
}

fn every_board(rows: usize, cols: usize) -> impl Iterator<Item = Board> {
    (0..1 << (rows * cols)).map(move |bits| {
        board_where(Size::new(rows, cols), Edges::Wrap, |(row, col)| bits >> (row * cols + col) & 1 == 1)
    })
}

/// Random cells, but none within `margin` of an edge.
fn soup(size: Size, edges: Edges, density: f64, margin: usize, seed: u64) -> Board {
    let random = Board::random(size, edges, density, seed).expect("every trial has a size within the limits");
    let is_inside = |at: usize, len: usize| at >= margin && at + margin < len;
    board_where(size, edges, |cell| {
        random.cell_state(cell) && is_inside(cell.0, size.rows) && is_inside(cell.1, size.cols)
    })
}

/// Every size and kind of board, each no larger than it need be.
fn first_boards() -> Vec<Board> {
    let small = [(3, 3), (3, 4), (4, 3), (4, 4), (3, 7), (7, 3), (5, 5), (4, 6), (6, 4), (6, 6), (5, 8), (8, 5)];
    let mut boards = Vec::new();
    for (rows, cols) in small {
        let size = Size::new(rows, cols);
        let (bottom, right) = (rows - 1, cols - 1);
        let drawings: [&[Cell]; 9] = [
            &[],
            &[(0, 0)],
            &[(0, right)],
            &[(bottom, 0)],
            &[(bottom, right)],
            &[(0, 1), (bottom, 1)],
            &[(1, 0), (1, right)],
            &[(0, 0), (bottom, right)],
            &[(0, right), (bottom, 0)],
        ];
        boards.extend(drawings.map(|cells| board_where(size, Edges::Wrap, |cell| cells.contains(&cell))));
        for (density, margin) in [(0.2, 0), (0.3, 0), (0.35, 0), (0.45, 0), (0.6, 0), (0.85, 0), (0.7, 1)] {
            boards.push(soup(size, Edges::Wrap, density, margin, boards.len() as u64));
        }
    }
    // Ids past 127 and 255, and sides past 64.
    for (rows, cols) in [(9, 9), (12, 12), (11, 14), (14, 11), (4, 66), (66, 4)] {
        boards.push(soup(Size::new(rows, cols), Edges::Wrap, 0.3, 0, boards.len() as u64));
    }
    // One large community, and hundreds of small ones.
    boards.push(board_where(Size::new(12, 12), Edges::Wrap, |_| true));
    boards.push(board_where(Size::new(30, 30), Edges::Wrap, |(row, col)| row % 2 == 0 && col % 2 == 0));
    boards
}

/// A glider comes back to its place only after 4 × rows × cols generations, if those have no common factor.
fn glider(rows: usize, cols: usize) -> Board {
    board_where(Size::new(rows, cols), Edges::Wrap, |cell| [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)].contains(&cell))
}

fn larger_boards() -> Vec<Board> {
    let squares = [4, 4, 5, 5, 6, 7, 8, 10, 12, 16].map(|side| (side, side));
    let wide = [(3, 5), (3, 8), (4, 5), (4, 6), (5, 7), (6, 9), (5, 20), (11, 13), (9, 24), (3, 70)];
    let mut boards = Vec::new();
    for (rows, cols) in squares.into_iter().chain(wide).chain(wide.map(|(rows, cols)| (cols, rows))) {
        // Boards with an empty margin tell whether a fault needs the border.
        for (density, margin) in [(0.1, 0), (0.2, 0), (0.35, 0), (0.7, 0), (0.25, 1), (0.45, 2)] {
            boards.push(soup(Size::new(rows, cols), Edges::Wrap, density, margin, boards.len() as u64));
        }
    }
    // Hundreds of communities, and one of hundreds of cells.
    boards.extend([
        board_where(Size::new(36, 36), Edges::Wrap, |(row, col)| row % 2 == 0 && col % 2 == 0),
        board_where(Size::new(32, 45), Edges::Wrap, |(row, col)| row % 2 == 0 && col % 3 != 0),
        soup(Size::new(50, 44), Edges::Wrap, 0.15, 2, 1),
        board_where(Size::new(20, 20), Edges::Wrap, |_| true),
    ]);
    boards
}

/// Calls to make first, and the question to ask then.
type Script = (Vec<Call>, Call);

/// The ways to try a Java method, plainest first. The later ones find what goes stale.
fn scripts(check: Check) -> Vec<Script> {
    let (question, next, twice) = (check.question(), Call::NextGeneration, Call::NextGenerations(2));
    let setups = match check {
        Check::Constructor => vec![vec![]],
        Check::NextGeneration => vec![vec![], vec![next], vec![twice], vec![Call::ComputeNewGrid]],
        Check::NextGenerationN => {
            let fresh =
                [1, 0, 2, 3, 4, LONGEST_SHORT_RUN].map(|generations| (vec![], Call::NextGenerations(generations)));
            return [&fresh[..], &[(vec![next], twice.clone()), (vec![twice.clone()], twice)]].concat();
        }
        _ => vec![vec![], vec![next.clone()], vec![twice], vec![question.clone()], vec![question.clone(), next]],
    };
    setups.into_iter().map(|setup| (setup, question.clone())).collect()
}

fn each_on<'a>(scripts: &[Script], boards: impl Iterator<Item = &'a Board> + Clone) -> Vec<Trial> {
    let mut trials = Vec::new();
    for (setup, question) in scripts {
        let trial = |board: &Board| Trial { setup: setup.clone(), ..Trial::new(board.clone(), question.clone()) };
        trials.extend(boards.clone().map(trial));
    }
    trials
}

fn at(board: Board, generations: &[u64]) -> Vec<Trial> {
    generations.iter().map(|&generation| Trial::new(board.clone(), Call::NextGenerations(generation))).collect()
}

/// What a check must get through to pass.
pub(crate) fn first_round(check: Check) -> Vec<Trial> {
    if Check::all(Course::Program).contains(&check) {
        return program_trials(check);
    }
    let scripts = scripts(check);
    let mut trials = each_on(&scripts[..1], FIRST.iter());
    // A stride of 7 meets every kind of drawing and soup.
    trials.extend(each_on(&scripts[1..], FIRST.iter().filter(|board| board.size().cells() <= 40).step_by(7)));
    if check == Check::NextGenerationN {
        trials.extend(at(glider(7, 8), &[21, 130, 301]));
        // A square board, and one with a quiet border, show whether a fault in long runs needs neither.
        trials.extend(at(glider(7, 7), &[75, 300]));
        trials
            .extend(at(board_where(Size::new(5, 5), Edges::Wrap, |(row, col)| row == 2 && col % 4 != 0), &[300, 301]));
    }
    trials
}

/// Each is made only once it is wanted.
pub(crate) fn later_rounds(check: Check) -> impl Iterator<Item = Vec<Trial>> {
    let larger = |least, most| LARGER.iter().filter(move |board| (least..most).contains(&board.size().cells()));
    let scripts = scripts(check);
    (0..).map_while(move |round| match round {
        _ if Check::all(Course::Program).contains(&check) => None,
        0 => Some(each_on(&scripts[..1], THREE_BY_THREE.iter())),
        1 => Some(each_on(&scripts[1..], THREE_BY_THREE.iter())),
        2 => Some(each_on(&scripts[..1], TWELVE_CELLS.iter())),
        3 => Some(each_on(&scripts, larger(0, 101))),
        4 => Some(each_on(&scripts, larger(101, 300))),
        5 => Some(each_on(&scripts, larger(300, usize::MAX))),
        6 if check == Check::NextGenerationN => Some(at(glider(11, 10), &[50, 100, 256, 400])),
        _ => None,
    })
}

/// What a program is tried on, simplest first.
fn program_trials(check: Check) -> Vec<Trial> {
    let screen_soup = |density, margin, seed| soup(SCREEN, Edges::Dead, density, margin, seed);
    match check {
        Check::Arguments => [0, 3].map(|count| Trial::new(pattern(BLINKER), Call::Misuse(count))).into(),
        Check::Generation0 => {
            let boards = [
                pattern(BLINKER),
                pattern(GOSPERS_GUN),
                screen_soup(0.3, 1, 1),
                screen_soup(0.3, 0, 2),
                screen_soup(1.0, 0, 0),
            ];
            boards.into_iter().flat_map(|board| at(board, &[0])).collect()
        }
        Check::Oscillators => [at(pattern(BLINKER), &[1, 2]), at(pattern(PULSAR), &[1, 2, 3])].concat(),
        _ => {
            let mut trials = at(pattern(BLINKER), &[1]);
            for seed in 0..3 {
                trials.extend(at(screen_soup(0.35, 6, seed), &[1, 2, 5]));
            }
            // Dense soups try every cell of every edge and corner in many surroundings.
            for seed in 0..32 {
                trials
                    .extend(at(screen_soup([0.3, 0.45, 0.6, 0.8][seed % 4], 0, seed as u64), &[1 + seed as u64 / 24]));
            }
            trials.extend(at(screen_soup(0.35, 0, 7), &[3, 10, 25, 100, 301]));
            trials.extend(at(pattern(PULSAR), &[100, 1000]));
            trials.extend(at(pattern(GOSPERS_GUN), &[30, 257, 999, 1000]));
            trials
        }
    }
}

fn pattern(rle: &str) -> Board {
    load_bytes("trial", format!("{rle}!").as_bytes(), &LoadOptions::default(), &crate::core::unwatched)
        .expect("every trial loads")
        .board
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{advance, unwatched};

    #[test]
    fn long_runs_show_any_cap_on_square_and_other_boards() {
        let all = first_round(Check::NextGenerationN).into_iter();
        let long: Vec<Trial> = all.filter(|trial| trial.question.generations() > Some(LONGEST_SHORT_RUN)).collect();
        let after = |trial: &Trial, generations| advance(trial.board.clone(), generations, &unwatched).unwrap();
        for cap in LONGEST_SHORT_RUN..300 {
            let shows_cap = |trial: &&Trial| {
                let wanted = trial.question.generations().unwrap();
                wanted > cap && after(trial, cap) != after(trial, wanted)
            };
            let sizes: Vec<Size> = long.iter().filter(shows_cap).map(|trial| trial.board.size()).collect();
            assert!(sizes.contains(&Size::new(5, 5)) && sizes.iter().any(|size| size.rows != size.cols), "{cap}");
        }
    }
}
