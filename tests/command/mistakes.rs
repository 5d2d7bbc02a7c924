//! Students' programs, each with one mistake, written here without any of the product's code.

use crate::Folder;

type Grid = Vec<Vec<bool>>;

const BOARD_MISTAKES: [&str; 12] = [
    "other-edges",
    "no-corner-wrap",
    "counts-itself",
    "four-neighbors",
    "in-place",
    "border-frozen",
    "border-cleared",
    "birth-with-two",
    "row-spill",
    "one-behind",
    "one-ahead",
    "transposed",
];
/// Each with its grid, and with words that the report must use.
const COUNT_MISTAKES: [(&str, &str, &str); 9] = [
    ("other-edges", "join-edges", "(other-edges)"),
    ("no-corner-wrap", "join-corner", "(no-corner-wrap)"),
    ("four-neighbors", "join-diag", "(four-neighbors)"),
    ("ignores-isolated", "lone-missed", "(ignores-isolated)"),
    ("counts-dead", "counts-dead", "(counts-dead)"),
    ("roots-too-early", "early-roots", "(roots-too-early)"),
    ("lone-twice", "lone-twice", "(lone-twice)"),
    ("previous-root-only", "last-root", "(previous-root-only)"),
    ("boxed-equality", "boxed", "(boxed-equality)"),
];

fn file_name(bug: &str) -> &str {
    match bug {
        "no-corner-wrap" => "corners",
        "counts-itself" => "itself",
        "four-neighbors" => "diagonals",
        "border-frozen" => "frozen",
        "border-cleared" => "cleared",
        "birth-with-two" => "birth-two",
        "index-at-edge" => "edge-index",
        same => same,
    }
}

fn example(bug: &str) -> Grid {
    let text = Folder::with(&[]).out(&format!("--example bug-{}", file_name(bug)));
    text.lines().skip(2).map(|line| line.split(' ').map(|word| word == "true").collect()).collect()
}

fn text(grid: &Grid) -> String {
    let rows: Vec<String> =
        grid.iter().map(|row| row.iter().map(bool::to_string).collect::<Vec<_>>().join(" ")).collect();
    format!("{}\n{}\n{}\n", grid.len(), grid[0].len(), rows.join("\n"))
}

fn all_cells(grid: &Grid) -> Vec<(usize, usize)> {
    (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col))).collect()
}

const READING_ORDER: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// How a student wrote their loops.
#[derive(Clone, Copy)]
struct Code<'a> {
    bug: &'a str,
    wraps: bool,
    order: [(i32, i32); 8],
}

fn cs112(bug: &str) -> Code<'_> {
    Code { bug, wraps: true, order: READING_ORDER }
}

fn live_neighbors(grid: &Grid, (row, col): (usize, usize), code: Code<'_>) -> Vec<(usize, usize)> {
    let (rows, cols) = (grid.len() as i32, grid[0].len() as i32);
    let mut found = Vec::new();
    for (dr, dc) in code.order.into_iter().chain((code.bug == "counts-itself").then_some((0, 0))) {
        let (mut r, mut c) = (row as i32 + dr, col as i32 + dc);
        if code.bug == "row-spill" {
            (r, c) = (r + c.div_euclid(cols), c.rem_euclid(cols));
        }
        let outside = [r < 0 || r >= rows, c < 0 || c >= cols];
        let skipped = match code.bug {
            "other-edges" => code.wraps && (outside[0] || outside[1]),
            "no-corner-wrap" => outside[0] && outside[1],
            "row-spill" => outside[0],
            "four-neighbors" if dr != 0 && dc != 0 => true,
            _ => !code.wraps && (outside[0] || outside[1]),
        };
        let (r, c) = (r.rem_euclid(rows) as usize, c.rem_euclid(cols) as usize);
        if !skipped && grid[r][c] {
            found.push((r, c));
        }
    }
    found
}

fn generations(start: &Grid, n: usize, code: Code<'_>) -> Grid {
    let (mut grid, bug) = (start.clone(), code.bug);
    let mut cells = all_cells(start);
    if bug == "in-place by column" {
        cells.sort_by_key(|&(row, col)| (col, row));
    }
    for _ in 0..n + usize::from(bug == "one-ahead") - usize::from(bug == "one-behind") {
        let mut next = grid.clone();
        for &(row, col) in &cells {
            let count = live_neighbors(if bug.starts_with("in-place") { &next } else { &grid }, (row, col), code).len();
            let is_inner = (1..grid.len() - 1).contains(&row) && (1..grid[0].len() - 1).contains(&col);
            next[row][col] = match bug {
                "border-frozen" if !is_inner => grid[row][col],
                "border-cleared" if !is_inner => false,
                _ => count == 3 || count == 2 && (grid[row][col] || bug == "birth-with-two"),
            };
        }
        grid = next;
    }
    if bug == "transposed" {
        (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect()
    } else {
        grid
    }
}

/// `None` where Java would throw an index out of range.
fn communities(grid: &Grid, code: Code<'_>) -> Option<usize> {
    let bug = code.bug;
    let (rows, cols) = (grid.len(), grid[0].len());
    let id = |(row, col): (usize, usize)| row * if bug == "tall" { rows } else { cols } + col;
    // Quick-find: each id holds its root.
    let mut root: Vec<usize> = (0..rows * cols).collect();
    let live: Vec<_> = all_cells(grid).into_iter().filter(|&(row, col)| grid[row][col]).collect();
    let mut early = Vec::new();
    for &cell in &live {
        if bug == "index-at-edge" {
            grid.get(cell.0.checked_sub(1)?).and(grid.get(cell.0 + 1))?;
        }
        for neighbor in live_neighbors(grid, cell, code) {
            let (p, q) = (*root.get(id(cell))?, *root.get(id(neighbor))?);
            let size = |of: usize| root.iter().filter(|&&root| root == of).count();
            let (winner, loser) = if size(p) < size(q) { (q, p) } else { (p, q) };
            for root in root.iter_mut().filter(|root| **root == loser) {
                *root = winner;
            }
        }
        early.push(*root.get(id(cell))?);
    }

    let mut seen: Vec<usize> = Vec::new();
    let visited = if bug == "counts-dead" { all_cells(grid) } else { live };
    for (index, &cell) in visited.iter().enumerate() {
        let found = if bug == "roots-too-early" { early[index] } else { root[id(cell)] };
        let is_lone = live_neighbors(grid, cell, cs112("")).is_empty();
        let is_known = match bug {
            "ignores-isolated" if is_lone => true,
            "previous-root-only" => seen.last() == Some(&found),
            "boxed-equality" => found < 128 && seen.contains(&found),
            _ => seen.contains(&found),
        };
        seen.extend(std::iter::repeat_n(found, usize::from(!is_known) + usize::from(bug == "lone-twice" && is_lone)));
    }
    Some(seen.len())
}

/// The status, and the causes in the JSON.
fn compare_boards(start: &Grid, n: usize, theirs: &Grid) -> (i32, Vec<String>) {
    let run = Folder::with(&[("start", &text(start)), ("theirs", &text(theirs))])
        .run(&format!("start {n} --compare theirs --json"));
    let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    (run.status, serde_json::from_value(json["causes"].clone()).unwrap())
}

fn random_grid(rng: &mut fastrand::Rng) -> Grid {
    (0..9).map(|_| (0..12).map(|_| rng.f32() < 0.35).collect()).collect()
}

#[test]
fn each_generation_mistake_is_exposed_by_its_grid_and_named_alone() {
    for bug in BOARD_MISTAKES {
        for start in [example(bug), example("all")] {
            assert_eq!(compare_boards(&start, 1, &generations(&start, 1, cs112(bug))), (1, vec![bug.to_owned()]));
        }
    }
}

#[test]
fn each_count_mistake_is_exposed_by_its_grid_and_named_alone() {
    for (bug, grid, words) in COUNT_MISTAKES {
        for start in [example(grid), example("all")] {
            let run = Folder::with(&[("start", &text(&start))])
                .run(&format!("start --compare-communities {}", communities(&start, cs112(bug)).unwrap()));
            assert!(
                run.status == 1 && run.out.contains(words) && run.out.matches("Hint").count() == 1,
                "{bug}: {run:?}"
            );
            assert!(run.out.contains("would give this number") && run.out.contains(&format!("grid-bug-{grid}.txt")));
        }
    }
}

#[test]
fn the_crashes_are_exposed_by_their_grids_and_named() {
    for bug in ["index-at-edge", "tall"] {
        assert_eq!([example(bug), example("all")].map(|grid| communities(&grid, cs112(bug))), [None, None]);
        assert!(communities(&vec![vec![false; 3], vec![true; 3], vec![false; 3]], cs112(bug)).is_some());
    }
    for (index, shown, other) in [(-1, "bug-edge-index", "bug-tall"), (13, "bug-tall", "bug-edge-index")] {
        let crash = format!("java.lang.ArrayIndexOutOfBoundsException: Index {index} out of bounds for length 12\n");
        let run =
            Folder::with(&[("start", &text(&example("tall"))), ("theirs", &crash)]).run("start 1 --compare theirs");
        assert!(run.err.contains(shown) && !run.err.contains(other), "{run:?}");
    }
    let tall = example("tall");
    assert_eq!(
        compare_boards(&tall, 0, &generations(&tall, 0, cs112("transposed"))),
        (1, vec!["transposed".to_owned()])
    );
}

#[test]
fn mistakes_are_named_after_many_generations() {
    let start = random_grid(&mut fastrand::Rng::with_seed(7));
    for bug in BOARD_MISTAKES {
        assert!(compare_boards(&start, 6, &generations(&start, 6, cs112(bug))).1.contains(&bug.to_owned()), "{bug}");
    }
}

#[test]
fn a_right_answer_is_never_accused_and_a_random_one_gets_no_cause() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grids: Vec<Grid> =
        BOARD_MISTAKES.map(example).into_iter().chain((0..12).map(|_| random_grid(&mut rng))).collect();
    for (index, start) in grids.iter().enumerate() {
        assert_eq!(compare_boards(start, index % 4, &generations(start, index % 4, cs112(""))), (0, vec![]));
        assert_eq!(compare_boards(start, index % 4, &random_grid(&mut rng)), (1, vec![]));
        let report = Folder::with(&[("start", &text(start))])
            .out(&format!("start --compare-communities {}", communities(start, cs112("")).unwrap()));
        assert!(report.starts_with("Your count is right") && !report.contains("Hint"));
    }
}

#[test]
fn updating_in_place_is_named_by_column_too() {
    for start in [example("in-place"), example("all")] {
        let theirs = generations(&start, 1, cs112("in-place by column"));
        assert_eq!(compare_boards(&start, 1, &theirs), (1, vec!["in-place".to_owned()]));
    }
}

#[test]
fn the_early_roots_grid_catches_every_order_of_neighbors() {
    let grid = example("early-roots");
    assert_eq!(communities(&grid, cs112("")), Some(1));
    for mut number in 0..(1..=8).product::<usize>() {
        let mut order = READING_ORDER;
        for place in 0..8 {
            order.swap(place, place + number % (8 - place));
            number /= 8 - place;
        }
        assert_eq!(communities(&grid, Code { order, ..cs112("roots-too-early") }), Some(2), "{order:?}");
    }
}

#[test]
fn a_cse_220_student_gets_a_pattern_for_their_program_and_no_advice_to_wrap() {
    for bug in BOARD_MISTAKES {
        let (folder, file) = (Folder::with(&[]), format!("bug-{}.rle", file_name(bug)));
        folder.out(&format!("--example {file} --output ."));
        assert!(folder.read(&file).starts_with(b"x = 80, y = 24, rule = B3/S23\n"));
        let start: Grid = folder
            .out(&format!("{file} 0"))
            .lines()
            .map(|line| line.chars().map(|cell| cell == 'X').collect())
            .collect();
        let theirs = generations(&start, 1, Code { wraps: false, ..cs112(bug) });
        let report = folder.pipe(&text(&theirs), &format!("{file} 1 --compare -")).out;
        assert!(report.contains(&format!("({bug})")) && report.matches("Hint").count() == 1, "{report}");
        assert!(report.contains(&format!("--example {file}")), "{report}");
        assert!(report.lines().all(|line| !line.contains("Hint") || !line.contains("wrap")), "{report}");
    }
}

#[test]
fn every_example_of_a_mistake_is_tried_here_and_listed_in_the_manual() {
    let manual = include_str!("../../docs/checking-your-work.md");
    let mut tried = vec!["all", "edge-index", "tall"];
    tried.extend(BOARD_MISTAKES.map(file_name));
    tried.extend(COUNT_MISTAKES.map(|(_, name, _)| name));
    let list = Folder::with(&[]).out("--example");
    let names: Vec<&str> =
        list.split_whitespace().filter_map(|word| word.strip_prefix("grid-bug-")?.strip_suffix(".txt")).collect();
    for name in &names {
        assert!(tried.contains(name), "add the mistake of grid-bug-{name}.txt to BOARD_MISTAKES or COUNT_MISTAKES");
        assert!(*name == "all" || manual.contains(&format!("`{name}`")), "add {name} to docs/checking-your-work.md");
    }
    assert!(tried.iter().all(|name| names.contains(name)), "{list}");
}
