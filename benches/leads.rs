//! Breaks the right solutions in `tests/solutions` one token at a time, and counts how often a lead finds that line.
//!
//! It knows nothing of Java's grammar, or of the changes that the search tries. The compiler sorts out what is no Java.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const BREAKS_OF_EACH: usize = 120;
const SEED: u64 = 1;

/// A token gives way to another of its group.
const GROUPS: [&[&str]; 8] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["+", "-", "*", "/", "%"],
    &["&&", "||"],
    &["++", "--"],
    &["=", "+=", "-=", "|="],
    &["0", "1", "2", "3", "4", "5", "9"],
    &["true", "false"],
    &["!", ""],
];

/// Words, and runs of the characters that operators are made of. Every other character stands alone.
fn tokens(line: &str) -> Vec<&str> {
    let kind = |byte: u8| if byte.is_ascii_alphanumeric() { 1 } else { 2 * u8::from(b"<>=!+-*/%&|".contains(&byte)) };
    let runs = line.as_bytes().chunk_by(|&one, &next| kind(one) == kind(next) && kind(one) != 0);
    runs.map(|run| str::from_utf8(run).expect("the solutions are ASCII")).collect()
}

/// The names within two lines that are no calls, types or keywords.
fn names_near<'a>(lines: &[Vec<&'a str>], line: usize) -> Vec<&'a str> {
    const KEYWORDS: &str = "boolean break case continue default do else false final for if int new private public \
                            return static switch this true void while";
    let near = lines[line.saturating_sub(2)..lines.len().min(line + 3)].concat();
    let is_name = |pair: &&[&str]| {
        let is_type = pair[0].starts_with(char::is_uppercase) && pair[0].contains(char::is_lowercase);
        pair[0].starts_with(char::is_alphabetic)
            && pair[1] != "("
            && !is_type
            && !KEYWORDS.split(' ').any(|it| it == pair[0])
    };
    near.windows(2).filter(is_name).map(|pair| pair[0]).collect()
}

/// The source with one token changed, and the number of that line.
fn broken(source: &str, random: &mut fastrand::Rng) -> (String, usize) {
    let mut lines: Vec<Vec<&str>> = source.lines().map(tokens).collect();
    let places: Vec<(usize, usize)> =
        (0..lines.len()).flat_map(|line| (0..lines[line].len()).map(move |place| (line, place))).collect();
    loop {
        let (line, place) = places[random.usize(..places.len())];
        let (token, names) = (lines[line][place], names_near(&lines, line));
        let group = GROUPS.into_iter().chain([&names[..]]).find(|group| group.contains(&token));
        let is_code = !["/**", "import", "package"].iter().any(|start| lines[line].contains(start));
        if let Some(&other) = group.and_then(|group| random.choice(group)).filter(|&&other| other != token && is_code) {
            lines[line][place] = other;
            return (lines.iter().map(|line| line.concat() + "\n").collect(), line + 1);
        }
    }
}

#[derive(Default)]
struct Tally {
    failures: usize,
    first_lead_is_on_it: usize,
    some_lead_is_on_it: usize,
    without_lead: usize,
}

impl Tally {
    /// Counts the first failing check, which is the one that a student reads.
    fn add(&mut self, report: &Value, broken_line: usize) {
        let mut checks = report["checks"].as_array().into_iter().flatten();
        let Some(failure) = checks.find(|check| check["status"] == "fail") else { return };
        let lines: Vec<&Value> = failure["lines"].as_array().into_iter().flatten().map(|lead| &lead["line"]).collect();
        self.failures += 1;
        self.first_lead_is_on_it += usize::from(lines.first().is_some_and(|&line| line == broken_line));
        self.some_lead_is_on_it += usize::from(lines.iter().any(|&line| line == broken_line));
        self.without_lead += usize::from(lines.is_empty());
    }

    fn print(&self, name: &str) {
        let Self { failures, first_lead_is_on_it: first, some_lead_is_on_it: some, without_lead } = self;
        println!(
            "{name}: {failures} fail; the broken line is the first lead of {first}, and a lead of {some}; {without_lead} have none"
        );
    }
}

fn reports_on(files: &[PathBuf]) -> Vec<Value> {
    let output = Command::new(LIFE).args(["--check", "--json"]).args(files).output().expect("life is built");
    let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect::<Vec<Value>>();
    assert_eq!(reports.len(), files.len(), "{}", String::from_utf8_lossy(&output.stderr));
    reports
}

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let pattern = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/*.java");
    let mut all = Tally::default();
    for solution in glob::glob(pattern).expect("the pattern is sound").flatten() {
        let name = solution.file_stem().unwrap_or_default().to_string_lossy();
        let source = fs::read_to_string(&solution).expect("the solution can be read");
        let mut random = fastrand::Rng::with_seed(SEED);
        let (mut files, mut broken_lines) = (Vec::new(), Vec::new());
        for number in 0..BREAKS_OF_EACH {
            let (text, line) = broken(&source, &mut random);
            let file = files.push_mut(folder.join(format!("{name}-{number}-line-{line}.java")));
            fs::write(file, text).expect("the scratch folder is writable");
            broken_lines.push(line);
        }
        let mut tally = Tally::default();
        for (report, line) in reports_on(&files).iter().zip(broken_lines) {
            tally.add(report, line);
            all.add(report, line);
        }
        tally.print(&name);
    }
    all.print("all");
}
