//! Students' programs, each with one mistake, written here without any of the product's code.

use crate::Folder;

type Grid = Vec<Vec<bool>>;

const BOARD_MISTAKES: [&str; 9] = [
    "other-edges",
    "no-corner-wrap",
    "counts-itself",
    "four-neighbors",
    "in-place",
    "border-frozen",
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
    ("lone-twice", "lone-twice", "lone cell twice"),
    ("previous-root-only", "last-root", "only with the previous"),
    ("boxed-equality", "boxed", "with =="),
];

fn example(bug: &str) -> Grid {
    let name = match bug {
        "no-corner-wrap" => "corners",
        "counts-itself" => "itself",
        "four-neighbors" => "diagonals",
        "border-frozen" => "frozen",
        "index-at-edge" => "edge-index",
        same => same,
    };
    let text = std::fs::read_to_string(format!("{}/grids/grid-bug-{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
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

fn live_neighbors(grid: &Grid, (row, col): (usize, usize), bug: &str) -> Vec<(usize, usize)> {
    let (rows, cols) = (grid.len() as i32, grid[0].len() as i32);
    let mut found = Vec::new();
    for (dr, dc) in (-1..=1).flat_map(|dr| (-1..=1).map(move |dc| (dr, dc))) {
        let (r, c) = (row as i32 + dr, col as i32 + dc);
        let outside = [r < 0 || r == rows, c < 0 || c == cols];
        let skipped = match bug {
            "other-edges" => outside[0] || outside[1],
            "no-corner-wrap" => outside[0] && outside[1],
            "four-neighbors" => dr != 0 && dc != 0,
            _ => false,
        };
        let (r, c) = (((r + rows) % rows) as usize, ((c + cols) % cols) as usize);
        if !skipped && ((dr, dc) != (0, 0) || bug == "counts-itself") && grid[r][c] {
            found.push((r, c));
        }
    }
    found
}

fn generations(start: &Grid, n: usize, bug: &str) -> Grid {
    let mut grid = start.clone();
    for _ in 0..n + usize::from(bug == "one-ahead") - usize::from(bug == "one-behind") {
        let mut next = grid.clone();
        for (row, col) in all_cells(&grid) {
            let count = live_neighbors(if bug == "in-place" { &next } else { &grid }, (row, col), bug).len();
            let is_inner = (1..grid.len() - 1).contains(&row) && (1..grid[0].len() - 1).contains(&col);
            if is_inner || bug != "border-frozen" {
                next[row][col] = count == 3 || count == 2 && grid[row][col];
            }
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
fn communities(grid: &Grid, bug: &str) -> Option<usize> {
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
        for neighbor in live_neighbors(grid, cell, bug) {
            let (p, q) = (*root.get(id(cell))?, *root.get(id(neighbor))?);
            let size = |of: usize| root.iter().filter(|&&root| root == of).count();
            let (winner, loser) = if size(p) < size(q) { (q, p) } else { (p, q) };
            root.iter_mut().filter(|root| **root == loser).for_each(|root| *root = winner);
        }
        early.push(*root.get(id(cell))?);
    }

    let mut seen: Vec<usize> = Vec::new();
    let visited = if bug == "counts-dead" { all_cells(grid) } else { live };
    for (index, &cell) in visited.iter().enumerate() {
        let found = if bug == "roots-too-early" { early[index] } else { root[id(cell)] };
        let is_lone = live_neighbors(grid, cell, "").is_empty();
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
            assert_eq!(compare_boards(&start, 1, &generations(&start, 1, bug)), (1, vec![bug.to_owned()]));
        }
    }
}

#[test]
fn each_count_mistake_is_exposed_by_its_grid_and_named_alone() {
    for (bug, grid, words) in COUNT_MISTAKES {
        for start in [example(grid), example("all")] {
            let run = Folder::with(&[("start", &text(&start))])
                .run(&format!("start --compare-communities {}", communities(&start, bug).unwrap()));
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
        assert_eq!([example(bug), example("all")].map(|grid| communities(&grid, bug)), [None, None]);
        assert!(communities(&vec![vec![false; 3], vec![true; 3], vec![false; 3]], bug).is_some());
        let folder = Folder::with(&[
            ("start", &text(&example(bug))),
            ("theirs", "java.lang.ArrayIndexOutOfBoundsException: Index 13\n"),
        ]);
        assert!(folder.run("start 1 --compare theirs").err.contains(&format!("grid-bug-{bug}.txt")));
    }
    let tall = example("tall");
    assert_eq!(compare_boards(&tall, 0, &generations(&tall, 0, "transposed")), (1, vec!["transposed".to_owned()]));
}

#[test]
fn mistakes_are_named_after_many_generations() {
    let start = random_grid(&mut fastrand::Rng::with_seed(7));
    for bug in BOARD_MISTAKES {
        assert!(compare_boards(&start, 6, &generations(&start, 6, bug)).1.contains(&bug.to_owned()), "{bug}");
    }
}

#[test]
fn a_right_answer_is_never_accused_and_a_random_one_gets_no_cause() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grids: Vec<Grid> =
        BOARD_MISTAKES.map(example).into_iter().chain((0..12).map(|_| random_grid(&mut rng))).collect();
    for (index, start) in grids.iter().enumerate() {
        assert_eq!(compare_boards(start, index % 4, &generations(start, index % 4, "")), (0, vec![]));
        assert_eq!(compare_boards(start, index % 4, &random_grid(&mut rng)), (1, vec![]));
        let report = Folder::with(&[("start", &text(start))])
            .out(&format!("start --compare-communities {}", communities(start, "").unwrap()));
        assert!(report.starts_with("Your count is right") && !report.contains("Hint"));
    }
}
