//! `--check`: runs each submission, several at a time, and reports on them in the order given.

mod class;
mod drawing;
mod grades;
mod json;
mod text;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::grades::Gradebook;
pub(super) use self::grades::{GradeFormat, Points};
use super::args::Args;
use super::stderr::{complain, note, warn};
use super::{Status, emit, interrupt};
use crate::check::run::submission::Submission;
use crate::check::verdict::{Report, Standing};
use crate::formats::{printable, save_with};

/// A submission that was checked.
struct Checked {
    /// As it was given, and safe to print.
    name: String,
    /// The file or folder that was found there.
    found: PathBuf,
    report: Report,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let paths = args.expanded_inputs();
    if paths.len() > 1 && (args.save_boards.is_some() || args.grades.is_some_and(|format| format != GradeFormat::Csv)) {
        bail!(
            "--save-boards, --grades autolab and --grades gradescope take one submission, but {} were given",
            paths.len()
        );
    }
    let found: Vec<Result<Submission, String>> = paths.iter().map(|path| Submission::find(path)).collect();
    let courses: Vec<_> = found.iter().flatten().map(Submission::course).collect();
    let mut gradebook =
        args.grades.map(|format| Gradebook::new(format, &courses, args.points.clone().unwrap_or_default()));
    for check in gradebook.iter().flat_map(Gradebook::unused_points) {
        warn(format_args!("--points names {}, which is a check of the other course", check.id()));
    }
    let (mut has_trouble, mut has_failure) = (false, false);

    // Their processes are in groups of their own, which Ctrl+C would not reach.
    interrupt::catch();
    class::check_all(&found, |results| {
        let mut reports = paths
            .iter()
            .zip(&found)
            .zip(results)
            .filter_map(|((path, submission), result)| match (submission, result) {
                (Ok(submission), Ok(report)) => {
                    has_failure |= report.standing() != Standing::Pass;
                    Some(Checked {
                        name: printable(&path.to_string_lossy()),
                        found: submission.path().to_owned(),
                        report,
                    })
                }
                (_, result) => {
                    has_trouble = true;
                    if let (Err(reason), Ok(())) = (result, interrupt::check()) {
                        complain(format_args!("{}: {reason}", path.display()));
                    }
                    None
                }
            })
            .peekable();
        // With nothing checked there is no output, and an older file is left alone.
        if reports.peek().is_none() {
            return Ok(());
        }
        emit(args, |out| {
            for (index, checked) in reports.enumerate() {
                write_one(args, &checked, index, gradebook.as_mut(), out)?;
            }
            interrupt::check().map_err(io::Error::other)
        })
    })?;
    interrupt::check()?;
    if let Some(summary) = gradebook.as_ref().and_then(Gradebook::class_summary) {
        note(&summary);
    }
    Ok(match (has_trouble, has_failure && gradebook.is_none()) {
        (true, _) => Status::Error,
        (false, true) => Status::Differences,
        (false, false) => Status::Success,
    })
}

fn write_one(
    args: &Args,
    checked: &Checked,
    index: usize,
    gradebook: Option<&mut Gradebook>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(folder) = &args.save_boards {
        save_boards(&checked.report, folder)?;
    }
    let mut text = Vec::new();
    match gradebook {
        Some(gradebook) => gradebook.write(checked, &mut text)?,
        None if args.json => writeln!(text, "{}", json::line(checked)?)?,
        None => {
            let is_colored = args.output().is_none() && io::stdout().is_terminal() && console::colors_enabled();
            let saving = match (&args.save_boards, args.expanded_inputs().len()) {
                (Some(_), _) => text::Saving::Done,
                (None, 1) => text::Saving::Offered,
                (None, _) => text::Saving::Unmentioned,
            };
            writeln!(text, "{}{}", if index > 0 { "\n" } else { "" }, text::report(checked, is_colored, saving))?;
        }
    }
    super::stderr::without_bar(|| out.write_all(&text).and_then(|()| out.flush()))
}

fn save_boards(report: &Report, folder: &Path) -> io::Result<()> {
    for (check, failure) in report.own_failures().filter(|(check, _)| check.has_board()) {
        std::fs::create_dir_all(folder).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?;
        save_with(&folder.join(check.file_name()), |out| out.write_all(&failure.board_file()))
            .map_err(io::Error::other)?;
    }
    Ok(())
}
