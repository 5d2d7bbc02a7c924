use super::marking::Guess;
use super::*;
use crate::core::testing::drawn;
use crate::core::{Edges, Outcome};

fn numbered(number: u64) -> Exercise {
    Exercise::numbered(QuestionNumber::new(number).unwrap())
}

fn pairs(exercise: &Exercise) -> String {
    exercise.id_pairs().iter().map(|pair| format!("{pair:?}")).collect()
}

fn written(exercise: &Exercise) -> String {
    let (board, size) = (&exercise.board, exercise.board.size());
    let row = |row| (0..size.cols).map(|col| if board.cell_state((row, col)) { 'X' } else { '.' }).collect::<String>();
    let rows: Vec<String> = (0..size.rows).map(row).collect();
    format!("{} {} {}", board.edges().name(), rows.join("/"), pairs(exercise)).trim().to_owned()
}

/// If this fails, a class's shared numbers have changed. Mend the code, and not the test.
#[test]
fn a_number_gives_the_same_question_in_every_release() {
    let pinned = [1000, 1234, 2000, 2718, 3000, 3999].map(|number| written(&numbered(number)));
    assert_eq!(
        pinned,
        [
            "wrap ...XX/..X.X/X..../..X../..X..",
            "wrap X....X/....../.....X/.....X/.....X",
            "dead ..X.X../...X.X./.X...X./.X..XX./...XXXX/XX.....",
            "wrap ..XXX..X/......XX/....XX../..XX..../X.X...../X......X/........",
            "dead .XXXX/.XXXX (8, 2)(9, 8)(7, 3)(7, 8)(9, 3)(6, 1)(7, 1)",
            "dead XXXXX/.XXX. (1, 6)(1, 2)(2, 3)(4, 8)(7, 2)(3, 4)"
        ]
    );
    let all: String = (1000..4000).map(|number| written(&numbered(number))).collect();
    let checksum = all.bytes().fold(0_u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(checksum, 13_391_700_626_745_561_005);
    assert!([0, 999, 4000, u64::MAX].into_iter().all(|number| QuestionNumber::new(number).is_err()));
}

#[test]
fn generated_questions_are_small_and_worth_asking() {
    let boards = |first: u64| (first..first + 100).map(|number| numbered(number).board);
    for first in [1000, 2000] {
        assert!((40..90).contains(&boards(first).filter(|board| board.edges() == Edges::Wrap).count()));
    }
    let is_crowded = |board: &Arc<Board>| board.live_cells().any(|cell| board.outcome(cell) == Outcome::Overcrowded);
    assert!(boards(1000).filter(is_crowded).count() > 50);
    for exercise in (3000..3100).map(numbered) {
        assert!(exercise.walkthrough(Walkthrough::END).now().height() >= 2);
    }
    for exercise in (1000..4000).step_by(37).map(numbered) {
        assert!(exercise.board.size().cells() <= 64 && exercise.mark(&exercise.solution().0).unwrap().is_right);
    }
}

#[test]
fn a_wrong_entry_leads_to_the_union_that_settles_it() {
    let exercise = Exercise::on(Arc::new(drawn("X.X. XXX.", Edges::Dead)), Skill::ParentArray).unwrap();
    assert_eq!(pairs(&exercise), "(0, 4)(0, 5)(2, 5)(2, 6)(4, 5)(5, 6)");
    assert_eq!(exercise.parents(), [0, 1, 0, 3, 0, 0, 0, 7]);
    let guess = |typed: &str| exercise.mark(&Guess::Parents(typed.split(' ').map(str::to_owned).collect()));
    let wrong = guess("2 0 2 3 0 0 0 7").unwrap().wrong_entries;
    assert_eq!(wrong.iter().map(|entry| (entry.id, entry.step)).collect::<Vec<_>>(), [(2, 3), (0, 4), (1, 0)]);
    let why = "Union 3 is union(0, 2, 1, 1), for ids 2 and 5. Root 2 has 1 cell, and root 0 has 3. The smaller tree goes under the larger, so 2 goes under 0.";
    assert_eq!(wrong[0].reason, format!("parent[2] is 0, not 2. {why}"));
    assert!(guess("0 1 0 3 4 0 0 7").unwrap().wrong_entries[0].reason.contains("On a tie, the first id's root stays"));
    assert!(guess("0 1 0 3 0 0  7").unwrap_err().contains("parent[6] is empty"));
    assert!(guess("0 1 0 3 0 0 8 x").unwrap_err().contains("parent[6] must be an id from 0 to 7"));
}
