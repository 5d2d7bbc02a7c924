//! The arguments, and which one action they ask for.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Parser, ValueEnum};

use crate::check::model::Hints;
use crate::check::render::Points;
use crate::core::{DEFAULT_LIMIT, Edges};
use crate::explain::number::parse_count;
use crate::formats::LoadOptions;

const USAGE: &str = "life FILE N [OPTIONS]          print generation N
       life FILE [OPTIONS]            animate until Ctrl+C
       life --check PATH... [OPTIONS] run a student's code, and find the smallest board that it gets wrong
       life --key FILE... [OPTIONS]   print an answer key as CSV
       life --lesson FILE [--json]    print each stop of a lesson with its answer
       life --example [NAME]          list the built-in boards, or print one";

const EXAMPLES: &str = "Examples:
  life --check .                          test the GameOfLife.java or C project in this folder
  life --check submissions.zip --class    grade a class
 
  life glider.rle 4                       24 lines of 80 characters
  life grid3.txt 1 --stats                population and communities
  life grid3.txt --fate                   how the game ends
  life gun.rle 100 --fit --output g.gif   an animation for slides
  life grid3.txt 1 --compare mine.txt     what is wrong with my board
  life --key grid*.txt                    answers for a whole folder

Exit status: 0 on success, 1 if a comparison finds differences or a check fails, 2 on any error.";

/// Conway's Game of Life on a bounded board.
///
/// Reads course grids, RLE, Life 1.05, Life 1.06, .cells and its own output, recognized by content.
#[derive(Parser)]
#[command(name = "life", version, override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(group(ArgGroup::new("graded").args(["grades", "class"]).multiple(true)))]
#[command(group(ArgGroup::new("result").args(["format", "stats", "fate", "compare", "compare_communities", "key", "example", "check", "lesson"])))]
pub(super) struct Args {
    /// The file (- for standard input), then the generation; the file is generation 0
    #[arg(value_name = "FILE N")]
    inputs: Vec<PathBuf>,

    /// Override the file's edges
    #[arg(long, help_heading = "Board")]
    edges: Option<EdgesArg>,
    /// Center the pattern on a board with this many rows
    #[arg(long, value_name = "R", value_parser = parse_side, help_heading = "Board")]
    rows: Option<usize>,
    /// Center the pattern on a board with this many columns
    #[arg(long, value_name = "C", value_parser = parse_side, help_heading = "Board")]
    cols: Option<usize>,
    /// Grow the board where the pattern is larger
    #[arg(long, help_heading = "Board")]
    fit: bool,

    /// How to print the board
    #[arg(long, help_heading = "Results")]
    pub(super) format: Option<FormatArg>,
    /// Print the size, population and community count as JSON
    #[arg(long, help_heading = "Results")]
    stats: bool,
    /// Print how the game ends as JSON: extinct, stable, cycle or unknown
    #[arg(long, help_heading = "Results")]
    fate: bool,
    /// Compare a student's board with generation N
    #[arg(long, value_name = "THEIRS", help_heading = "Results")]
    compare: Option<PathBuf>,
    /// Compare a student's community count with that of generation N
    #[arg(long, value_name = "K", value_parser = parse_count, help_heading = "Results")]
    compare_communities: Option<u64>,
    /// Print an answer key for the files as CSV
    #[arg(long, help_heading = "Results")]
    key: bool,
    /// Print each stop of a lesson with its answer, as the lecturer's notes
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    #[arg(conflicts_with_all = ["inputs", "edges", "rows", "cols", "fit", "limit", "delay"])]
    lesson: Option<PathBuf>,
    /// Print a built-in board or lesson.md, or list them; with --output FOLDER it is saved under its own name
    #[arg(long, value_name = "NAME", num_args = 0..=1, help_heading = "Results")]
    #[arg(conflicts_with_all = ["inputs", "edges", "rows", "cols", "fit"])]
    example: Option<Option<String>>,

    /// Check each GameOfLife.java, project folder or CSE 220 program that is given. This runs their code, confined to a scratch folder
    #[arg(long, help_heading = "Checking code", conflicts_with_all = ["edges", "rows", "cols", "fit", "limit", "delay"])]
    check: bool,
    /// The path is a whole class's download from Autolab, Brightspace, Canvas, Gradescope or Moodle, or has an entry for each student. Or it is the class's saved CSV, to export
    #[arg(long, help_heading = "Checking code", requires = "check", conflicts_with = "save_boards")]
    pub(super) class: bool,
    /// Write a page for each student of the class into this folder, index.html for the staff, and mistakes.md for a lecture
    #[arg(long, value_name = "FOLDER", help_heading = "Checking code", requires = "class")]
    pub(super) feedback: Option<PathBuf>,
    /// Print points instead of a report
    #[arg(long, help_heading = "Checking code", requires = "check", conflicts_with = "json")]
    pub(super) grades: Option<GradeFormat>,
    /// For --grades canvas: the assignment's name, as Canvas has it
    #[arg(long, value_name = "T", help_heading = "Checking code", requires = "class")]
    pub(super) title: Option<String>,
    /// Other points for some checks, such as isAlive=2,numOfCommunities=7.5
    #[arg(long, value_name = "ID=N,...", value_parser = Points::parse, help_heading = "Checking code", requires = "graded")]
    pub(super) points: Option<Points>,
    /// How much a report gives away. It never changes a verdict or a grade [default: line]
    #[arg(long, help_heading = "Checking code", requires = "check")]
    pub(super) hints: Option<Hints>,
    /// Run code with your rights where it cannot be confined, such as C on Windows. All other code stays confined
    #[arg(long, help_heading = "Checking code", requires = "check")]
    pub(super) allow_unconfined: bool,
    /// For one submission, save each failing board in this folder, in the form that the student's program loads
    #[arg(long, value_name = "FOLDER", help_heading = "Checking code", requires = "check")]
    pub(super) save_boards: Option<PathBuf>,

    /// Save instead of printing; .rle, .png and .gif choose the format. With --class, earlier grades in the file stay
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Print a comparison, a check or a lesson as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// How many generations a fate or a replay may take [default: 100000]
    #[arg(long, value_name = "G", value_parser = parse_count)]
    limit: Option<u64>,
    /// The key's generations: 10 for 0 to 10, a range 3-5, or a list 0,1,100 [default: 0-5]
    #[arg(long, value_name = "LIST", value_parser = Generations::parse, requires = "key")]
    generations: Option<Generations>,
    /// Milliseconds for each frame of an animation or GIF [default: 400]
    #[arg(long, value_name = "MS", value_parser = parse_count)]
    delay: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum GradeFormat {
    /// A table for people
    Csv,
    /// With --class, what Canvas's gradebook imports
    Canvas,
    /// An autograder's scores, or with --class what Autolab's bulk import takes
    Autolab,
    /// An autograder's results, for one submission
    Gradescope,
}

#[derive(Clone, Copy, ValueEnum)]
enum EdgesArg {
    Wrap,
    Dead,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FormatArg {
    Text,
    Grid,
    Rle,
    Neighbors,
    Communities,
}

pub(super) enum Action<'a> {
    Check,
    Key,
    Lesson(&'a Path),
    ListExamples,
    Example(&'a str),
    Animate(&'a Path),
    Answer { file: &'a Path, generation: u64, question: Question<'a> },
}

pub(super) enum Question<'a> {
    Board,
    Stats,
    Fate,
    Compare(&'a Path),
    CompareCount(u64),
}

impl Args {
    pub(super) fn action(&self) -> Result<Action<'_>> {
        let question = match (&self.compare, self.compare_communities) {
            (Some(theirs), _) => Some(Question::Compare(theirs)),
            (_, Some(count)) => Some(Question::CompareCount(count)),
            _ if self.stats => Some(Question::Stats),
            _ if self.fate => Some(Question::Fate),
            _ if self.json && !self.check && self.lesson.is_none() => {
                bail!("--json goes with --check, --lesson, --compare or --compare-communities")
            }
            _ => (self.format.is_some() || self.output.is_some()).then_some(Question::Board),
        };
        if self.picture().is_some()
            && (self.key
                || self.check
                || self.lesson.is_some()
                || self.example.is_some()
                || !matches!(question, Some(Question::Board)))
        {
            bail!("a picture and another result were both asked for; choose one");
        }
        if let Some(lesson) = &self.lesson {
            return Ok(Action::Lesson(lesson));
        }
        if let Some(name) = &self.example {
            return Ok(name.as_deref().map_or(Action::ListExamples, Action::Example));
        }
        let (file, generation) = match &self.inputs[..] {
            [] if self.check => bail!("no code was given; life --check . checks the code in this folder"),
            [] => bail!("no file was given; the usage is life FILE N, and life --help tells more"),
            _ if self.check => return Ok(Action::Check),
            _ if self.key => return Ok(Action::Key),
            [file] if question.is_none() => return Ok(Action::Animate(file)),
            [file] => (file, 0),
            [file, n] => {
                (file, parse_count(&n.to_string_lossy()).map_err(|reason| anyhow!("the generation N: {reason}"))?)
            }
            more => bail!("{} arguments were given, but at most two are taken: life FILE N", more.len()),
        };
        if file == "-" && self.compare.as_deref() == Some(Path::new("-")) {
            bail!("only one of the two boards can come from standard input");
        }
        Ok(Action::Answer { file, generation, question: question.unwrap_or(Question::Board) })
    }

    /// Windows shells leave `grid*.txt` for the program to expand.
    pub(super) fn expanded_inputs(&self) -> Vec<PathBuf> {
        if cfg!(windows) { self.inputs.iter().flat_map(|input| expanded(input)).collect() } else { self.inputs.clone() }
    }

    pub(super) fn load_options(&self) -> LoadOptions {
        let edges = self.edges.map(|edges| match edges {
            EdgesArg::Wrap => Edges::Wrap,
            EdgesArg::Dead => Edges::Dead,
        });
        LoadOptions { rows: self.rows, cols: self.cols, edges, fit: self.fit, expected: None }
    }

    /// `-` is standard output, as it is standard input elsewhere.
    pub(super) fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub(super) fn output_ends_in(&self, extension: &str) -> bool {
        self.output().is_some_and(|path| crate::formats::has_extension(path, extension))
    }

    pub(super) fn picture(&self) -> Option<&'static str> {
        ["png", "gif"].into_iter().find(|extension| self.output_ends_in(extension))
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit.unwrap_or(DEFAULT_LIMIT)
    }

    pub(super) fn delay(&self) -> Duration {
        Duration::from_millis(self.delay.unwrap_or(400))
    }

    pub(super) fn generations(&self) -> impl Iterator<Item = u64> {
        self.generations.clone().map_or_else(|| vec![0..=5], |generations| generations.0).into_iter().flatten()
    }
}

fn parse_side(text: &str) -> Result<usize, String> {
    parse_count(text).map(|side| usize::try_from(side).unwrap_or(usize::MAX))
}

/// Ranges in rising order.
#[derive(Clone)]
struct Generations(Vec<RangeInclusive<u64>>);

impl Generations {
    fn parse(text: &str) -> Result<Self, String> {
        let range = |item: &str| match ["..=", "..", "-"]
            .iter()
            .find_map(|dash| item.split_once(dash))
            .filter(|(first, _)| !first.is_empty())
        {
            Some((first, last)) => Ok(parse_count(first)?..=parse_count(last)?),
            None if text.contains(',') => parse_count(item).map(|only| only..=only),
            None => parse_count(item).map(|last| 0..=last),
        };
        let ranges = text.split(',').map(range).collect::<Result<Vec<_>, String>>()?;
        if ranges.iter().any(RangeInclusive::is_empty) || ranges.windows(2).any(|pair| pair[0].end() >= pair[1].start())
        {
            return Err("The generations must be in rising order, such as 0-5 or 0,1,100.".to_owned());
        }
        Ok(Self(ranges))
    }
}

/// The files that a pattern names, in any case, as Windows matches them. With none, the pattern itself.
fn expanded(input: &Path) -> Vec<PathBuf> {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    // To Windows, brackets are letters like any other.
    let pattern = input.to_str().filter(|_| !input.exists()).map(|pattern| pattern.replace('[', "[[]"));
    let found = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    let matches: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if matches.is_empty() { vec![input.to_owned()] } else { matches }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_in_any_case() {
        let folder = tempfile::Builder::new().prefix("hw [1]").tempdir().unwrap();
        let [first, second, other] = ["GRID1.TXT", "grid2.txt", "notes.txt"].map(|name| folder.path().join(name));
        for file in [&first, &second, &other] {
            std::fs::write(file, "").unwrap();
        }
        assert_eq!(expanded(&folder.path().join("Grid*.txt")), [first, second]);
        assert_eq!(expanded(Path::new("none*.txt")), [Path::new("none*.txt")]);
    }
}
