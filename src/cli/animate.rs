//! `life FILE`: one generation after another, until Ctrl+C or a closed pipe.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use console::Term;

use super::{Status, interrupt};
use crate::core::{Board, Size, unwatched};
use crate::formats::{self, Output};

pub(super) fn run(mut board: Board, delay: Duration) -> Result<Status> {
    // Asking about colors also switches on escape codes in a Windows console.
    let screen = Term::stdout();
    let screen = (screen.is_term() && (cfg!(unix) || screen.features().colors_supported())).then_some(screen);
    if screen.is_some() {
        interrupt::catch();
    }
    let screen = screen.map(Screen::enter).transpose()?;
    for generation in 0_u64.. {
        let mut frame = Vec::new();
        formats::write(&board, Output::Screen, &mut frame, &unwatched)?;
        match &screen {
            Some(screen) => screen.draw(&frame, board.size(), generation)?,
            None => print(&frame)?,
        }
        let shown = Instant::now();
        while let (Ok(()), Some(wait)) = (interrupt::check(), delay.checked_sub(shown.elapsed())) {
            std::thread::park_timeout(wait);
        }
        if interrupt::check().is_err() {
            break;
        }
        board = board.next_generation();
    }
    Ok(Status::Success)
}

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// The terminal's second screen. Dropping it brings back the first. The cursor stays visible, since
/// Ctrl+Z or a kill gives no chance to show it again.
struct Screen(Term);

impl Screen {
    fn enter(terminal: Term) -> io::Result<Self> {
        print(b"\x1b[?1049h").map(|()| Self(terminal))
    }

    fn draw(&self, frame: &[u8], board: Size, generation: u64) -> io::Result<()> {
        let (height, width) = self.0.size();
        let room = Size::new(height.into(), width.into());
        let caption = if !room.holds(board) {
            Some(format!("Generation {generation}: only part of {} by {} fits. Ctrl+C stops.", board.rows, board.cols))
        } else {
            (room.rows > board.rows).then(|| format!("Generation {generation}. Ctrl+C stops."))
        };
        let rows = frame
            .chunks(board.cols + 1)
            .map(|line| &line[..board.cols])
            .take(room.rows.saturating_sub(caption.iter().len()));
        let mut text = Vec::new();
        // Placing each line, instead of ending it, keeps a full screen from scrolling.
        for (index, line) in rows.chain(caption.as_deref().map(str::as_bytes)).enumerate() {
            write!(text, "\x1b[{};1H\x1b[K", index + 1)?;
            text.extend(line.iter().take(room.cols));
        }
        print(&text)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = print(b"\x1b[?1049l");
    }
}
