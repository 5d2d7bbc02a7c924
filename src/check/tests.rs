//! The search and its evidence, on classes with known bugs.

use super::checks::Check::{self, *};
use super::exam::make_checks;
use super::facts::Only;
use super::fake::{CRASH_LINE, Fake};
use super::run::submission::Course;
use super::student::{Halt, Mishap};
use super::trials::smallness;
use super::verdict::{Failure, Report, Standing};
use crate::core::testing::drawn;
use crate::core::{Cancelled, Edges, unwatched};

/// The smallest failure of the first check that fails, once it is certain that just these fail, and what each follows.
#[track_caller]
fn first_failure(mut fake: Fake, failing: &[(Check, Option<Check>)]) -> Failure {
    let mut report = Report::new(Course::Java, String::new());
    make_checks(&mut fake, &mut report, &unwatched, &mut |_| {}).unwrap();
    let failures: Vec<(Check, Failure)> =
        report.verdicts.into_iter().filter_map(|verdict| Some((verdict.check, verdict.failure?))).collect();
    assert_eq!(failures.iter().map(|(check, failure)| (*check, failure.follows)).collect::<Vec<_>>(), failing);
    failures[0].1.clone()
}

fn with_steps_following(first: Check) -> Vec<(Check, Option<Check>)> {
    let steps = [ComputeNewGrid, NextGeneration, NextGenerationN].into_iter().filter(|&step| step != first);
    [(first, None)].into_iter().chain(steps.map(|step| (step, Some(first)))).collect()
}

fn causes(failure: &Failure) -> Vec<&str> {
    failure.causes.iter().map(|mistake| mistake.id).collect()
}

#[test]
fn right_code_is_not_accused_and_a_check_can_be_cancelled() {
    let (mut report, mut told) = (Report::new(Course::Java, "import java.util.HashSet;".to_owned()), 0);
    make_checks(&mut Fake::Right, &mut report, &unwatched, &mut |_| told += 1).unwrap();
    assert_eq!((report.standing(), report.summary().as_str(), told), (Standing::Pass, "all 8 checks pass", 9));
    assert!(report.notes[0].contains("java.util.HashSet"));
    assert_eq!(make_checks(&mut Fake::Right, &mut report, &|_| Err(Cancelled), &mut |_| {}), Err(Halt::Cancelled));
}

#[test]
fn a_class_that_loads_nothing_earns_nothing() {
    let failing: Vec<_> =
        Check::all(Course::Java).iter().map(|&check| (check, (check != Constructor).then_some(Constructor))).collect();
    assert_eq!(
        first_failure(Fake::CannotLoad, &failing).headline(),
        "The constructor gives no answer: NullPointerException."
    );
}

#[test]
fn a_stale_counter_shows_after_a_step() {
    let failure = first_failure(Fake::StaleCounter, &[(IsAlive, None), (TotalAliveCells, None)]);
    assert_eq!(failure.headline(), "After nextGeneration(), isAlive() returns true, but the answer is false.");
    assert_eq!((smallness(&failure.trial.board), &failure.only[..]), ((9, 1), &[Only::AfterStep][..]));
    assert!(failure.facts[0].contains("getTotalAliveCells() returns 1"));
}

#[test]
fn single_cells_show_what_a_neighbor_count_reads() {
    let failure = first_failure(Fake::MisreadsACorner, &with_steps_following(Neighbors));
    assert_eq!((&failure.calls[..], causes(&failure)), (&["numOfAliveNeighbors(0, 2)".to_owned()][..], vec![]));
    let facts = failure.facts.join(" ");
    assert!(
        facts.contains("misses (0, 1) on the left.") && facts.contains("counts (1, 2) below more than once."),
        "{facts}"
    );
    assert!(facts.ends_with("only for (0, 2)."), "{facts}");
}

#[test]
fn a_crash_has_its_line_and_its_kind_of_board() {
    let failure = first_failure(Fake::NeighborsThrowOnTallBoards, &with_steps_following(Neighbors));
    assert_eq!(
        (failure.got.unwrap_err().line(), failure.calls.concat(), failure.only),
        (Some(CRASH_LINE), "numOfAliveNeighbors(3, 0)".to_owned(), vec![Only::NonSquare])
    );
}

#[test]
fn a_rule_that_nobody_catalogued_is_described_and_not_named() {
    let failure = first_failure(Fake::SurvivesWithFour, &with_steps_following(ComputeNewGrid));
    assert_eq!((smallness(&failure.trial.board), causes(&failure)), ((9, 5), vec![]));
    assert_eq!(failure.facts[1], "Just these cells come out wrong, every time: live cells whose neighbor count is 4.");
}

#[test]
fn a_hang_fails_one_check_and_claims_nothing_about_untried_boards() {
    let failure = first_failure(Fake::HangsOnFiveGenerations, &[(NextGenerationN, None)]);
    assert_eq!((failure.got, smallness(&failure.trial.board), failure.only), (Err(Mishap::Timeout), (9, 0), vec![]));
}

#[test]
fn recorded_unions_tell_the_joining_from_the_counting() {
    let count = |fake| first_failure(fake, &[(Communities, None)]);
    let apart = count(Fake::UnionsDoNotWrap);
    assert_eq!((&apart.trial.board, causes(&apart)), (&drawn("X.X ... ...", Edges::Wrap), vec!["other-edges"]));
    assert_eq!(apart.evidence()[0], "(0, 0) and (0, 2) touch across the edge, and your unions never joined them.");
    assert_eq!(apart.only, [Only::Border]);

    let bridged = count(Fake::JoinsDeadCells);
    assert!(bridged.evidence()[0].contains("on line 7 puts two communities in one tree") && bridged.causes.is_empty());

    let early = count(Fake::TakesRootsEarly);
    assert!(early.evidence()[0].contains("unions are right") && causes(&early) == ["roots-too-early"]);
}

#[test]
fn a_large_failure_is_shrunk() {
    let failure = first_failure(Fake::CountsWrongPast130Cells, &[(Communities, None)]);
    let (cells, live) = smallness(&failure.trial.board);
    assert!((131..150).contains(&cells) && live == 1 && failure.is_smallest, "{cells} cells");
    assert_eq!((causes(&failure), &failure.only[..]), (vec![], &[Only::Large][..]));
}

#[test]
fn a_second_bug_is_not_folded_into_the_first() {
    let failure =
        first_failure(Fake::NothingWraps, &[&with_steps_following(Neighbors)[..], &[(Communities, None)]].concat());
    assert_eq!(causes(&failure), ["other-edges"]);
}
