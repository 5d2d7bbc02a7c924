//! Writes a stop as Markdown, and adds one to a lesson's file.

use std::io;
use std::path::Path;

use strum::VariantArray;

use super::keys::Key;
use super::{Fault, Files, Lesson, LessonError, Subject, files, reading};
use crate::core::{Board, Progress, Size, unwatched};
use crate::explain::calls;
use crate::formats::{self, LoadOptions, Output, plain_cause, save_with, with_text_added};

/// A larger board is written as RLE.
const LARGEST_DRAWING: Size = Size::new(40, 80);
const CALLS_IN_A_LINE: usize = 5;

/// What the lecturer says at a stop.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Wording {
    pub(crate) title: String,
    /// With the question.
    pub(crate) lead: String,
    /// With the answer.
    pub(crate) point: String,
}

/// It holds its own board, so it stays right wherever it is moved.
pub(super) fn stop(wording: &Wording, subject: &Subject) -> String {
    let Subject { board, question, unions } = subject;
    let mut values = vec![(Key::Edges, board.edges().name().to_owned())];
    if let Some(own) = &unions.own {
        let line =
            |calls: &[_]| calls.iter().map(|&call| calls::written(call, board.size())).collect::<Vec<_>>().join("; ");
        values.extend(own.chunks(CALLS_IN_A_LINE).map(|calls| (Key::Unions, line(calls))));
        values.extend(own.is_empty().then(|| (Key::Unions, "none".to_owned())));
    }
    values.extend((!unions.strategy.weighting).then(|| (Key::Weighting, "off".to_owned())));
    values.extend(unions.strategy.path_compression.then(|| (Key::PathCompression, "on".to_owned())));
    values.extend(unions.is_side_by_side.then(|| (Key::SideBySide, "on".to_owned())));
    values.extend(question.map(|question| (Key::Ask, question.written(board.size()))));

    let keys: String = values.iter().map(|(key, value)| format!("- {key}: {value}\n")).collect();
    let paragraph =
        |mark: &str, text: &str| if text.is_empty() { String::new() } else { format!("\n{mark}{}\n", escaped(text)) };
    let (lead, point) = (paragraph("", wording.lead.trim()), paragraph("> ", wording.point.trim()));
    format!("## {}\n{keys}{lead}{point}\n```board\n{}```\n", escaped(wording.title.trim()), block(board))
}

/// One line that is read as this very text, and never as markup or as a key.
fn escaped(text: &str) -> String {
    let mut written = String::new();
    let digits = text.len() - text.trim_start_matches(|character: char| character.is_ascii_digit()).len();
    let first_colon = text.find(':').filter(|&at| Key::VARIANTS.iter().any(|key| key.is_near(&text[..at])));
    for (at, character) in text.char_indices() {
        let starts_a_list = at == 0 && "-+=".contains(character) || at == digits && at > 0 && ".)".contains(character);
        if "\\`*_[]<>#&~|".contains(character) || starts_a_list || Some(at) == first_colon {
            written.push('\\');
        }
        written.push(if character.is_control() { ' ' } else { character });
    }
    written
}

/// A drawing, if that reads back as this board. One with no live cell, for instance, would be a pattern without its size.
fn block(board: &Board) -> String {
    let size = board.size();
    if LARGEST_DRAWING.holds(size) {
        let row =
            |row| (0..size.cols).map(move |col| if board.cell_state((row, col)) { 'X' } else { '.' }).chain(['\n']);
        let drawing: String = (0..size.rows).flat_map(row).collect();
        let with_size = format!("{} {}\n{drawing}", size.rows, size.cols);
        let reads_back = |text: &String| {
            let loaded = formats::load_bytes("", text.as_bytes(), &LoadOptions::default(), &unwatched);
            loaded.is_ok_and(|loaded| loaded.board.has_cells_of(board) && loaded.warnings.is_empty())
        };
        if let Some(text) = [drawing, with_size].into_iter().find(reads_back) {
            return text;
        }
    }
    let mut rle = Vec::new();
    formats::write(board, Output::Rle, &mut rle, &unwatched).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&rle).into_owned()
}

/// Adds a stop to the file as it is now, or starts the file. Every byte that was there stays.
/// Nothing is written unless the result opens, with the new stop at its end.
pub(crate) fn append(
    path: &Path,
    wording: &Wording,
    subject: &Subject,
    progress: Progress,
) -> Result<Lesson, LessonError> {
    let refused = |fault: Fault| LessonError(format!("Nothing was added. {}", fault.in_file(path)));
    let saved = match files::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| refused(Fault::new(plain_cause(&error))))?,
    };
    let longer = with_stop(saved.clone(), path, &stop(wording, subject), progress).map_err(refused)?;
    // Trying a long lesson takes a while, in which an editor may have saved it.
    if files::read(path).unwrap_or_default() != saved {
        return append(path, wording, subject, progress);
    }
    save_with(path, |out| out.write_all(&longer))
        .map_err(|error| LessonError(format!("Nothing was added. {error}")))?;
    Lesson::open(path, &unwatched)
}

fn with_stop(saved: Vec<u8>, path: &Path, stop: &str, progress: Progress) -> Result<Vec<u8>, Fault> {
    let text = files::text_of(saved.clone())?;
    let before = reading::drafts(&text)?.len();
    if before == 0 && !text.trim().is_empty() && !files::is_lesson(path) {
        return Err(Fault::new("this file is no lesson. Choose one whose name ends in .md"));
    }
    let line_ends = text.len() - text.trim_end_matches('\n').len();
    let gap = if text.is_empty() { String::new() } else { "\n".repeat(2_usize.saturating_sub(line_ends)) };
    let longer = with_text_added(saved, &(gap + stop));
    files::check_size(&longer).map_err(Fault::new)?;
    let new_text = files::text_of(longer.clone())?;
    if reading::drafts(&new_text).is_ok_and(|drafts| drafts.len() != before + 1) {
        return Err(Fault::at(text.lines().count(), "the file ends inside a block. Close that first"));
    }
    match reading::read(&new_text, Some(path), Files::default(), progress) {
        Ok(_) => Ok(longer),
        // The lines of the new stop are in no file.
        Err(fault) => Err(Fault { line: fault.line.filter(|&line| line <= text.lines().count()), ..fault }),
    }
}
