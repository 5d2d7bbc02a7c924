//! The system's file picker, waited for on another thread.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use crate::document::{Command, Export, Picture, Theirs};
use crate::formats::{Output, has_extension};
use crate::picture::palette::Palette;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    Save(Export),
    Compare { generation: u64 },
}

impl Purpose {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a board",
            Self::Save(Export::Board(_) | Export::Example(_)) => "Save the board",
            Self::Save(Export::Picture(..)) => "Save a picture",
            Self::Compare { .. } => "Open your board",
        }
    }

    /// The picker's first filter, and a name to suggest for saving.
    pub(super) fn file_type(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Open | Self::Compare { .. } | Self::Save(Export::Board(Output::Grid)) => {
                ("Course grids (grid*.txt)", "txt", "grid-saved.txt")
            }
            Self::Save(Export::Example(example)) if example.file.ends_with(".rle") => ("RLE", "rle", example.file),
            Self::Save(Export::Example(example)) => ("Course grids (grid*.txt)", "txt", example.file),
            Self::Save(Export::Board(Output::Rle)) => ("RLE", "rle", "board.rle"),
            Self::Save(Export::Board(Output::Screen)) => ("Screen text", "txt", "screen.txt"),
            Self::Save(Export::Picture(Picture::Png, _)) => ("PNG picture", "png", "board.png"),
            Self::Save(Export::Picture(Picture::Gif { .. } | Picture::UnionsGif, _)) => {
                ("GIF animation", "gif", "board.gif")
            }
        }
    }

    /// A picture gets the colors that are on screen.
    pub(super) fn command(self, mut path: PathBuf, palette: Palette) -> Command {
        match self {
            Self::Open => Command::Open(path),
            Self::Compare { generation } => Command::Compare { generation, theirs: Theirs::File(path) },
            Self::Save(Export::Board(_)) if has_extension(&path, "rle") => {
                Command::Save(path, Export::Board(Output::Rle))
            }
            Self::Save(export) => {
                // Some pickers add no extension. Adding one must not overwrite a file that nobody was asked about.
                let completed = path.with_extension(self.file_type().1);
                if path.extension().is_none() && !path.exists() && !completed.exists() {
                    path = completed;
                }
                Command::Save(
                    path,
                    if let Export::Picture(picture, _) = export { Export::Picture(picture, palette) } else { export },
                )
            }
        }
    }
}

pub(super) enum Reply {
    Chose(PathBuf),
    Cancelled,
    NoPicker,
}

/// On Linux with no portal and no zenity, rfd answers as if cancelled, and only its log tells.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

struct FailureLog;

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target() == "rfd::backend::xdg_desktop_portal"
    }

    fn log(&self, record: &log::Record<'_>) {
        HAS_FAILED.fetch_or(self.enabled(record.metadata()), Relaxed);
    }

    fn flush(&self) {}
}

pub(super) fn listen_for_failures() {
    if log::set_logger(&FailureLog).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

#[derive(Default)]
pub(super) struct Picker {
    waiting: Option<(Purpose, mpsc::Receiver<Reply>)>,
    /// Set once the system has shown that it has no picker.
    pub(super) is_missing: bool,
}

impl Picker {
    pub(super) fn is_open(&self) -> bool {
        self.waiting.is_some() && !self.is_missing
    }

    pub(super) fn open(
        &mut self,
        purpose: Purpose,
        folder: Option<&Path>,
        ctx: &egui::Context,
        parent: &eframe::Frame,
    ) {
        if self.is_open() {
            return;
        }
        let (sender, receiver) = mpsc::channel();
        self.waiting = Some((purpose, receiver));
        if self.is_missing {
            let _ = sender.send(Reply::NoPicker);
            return;
        }

        let (type_name, extension, file_name) = purpose.file_type();
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(parent).set_title(purpose.title());
        let is_saving = matches!(purpose, Purpose::Save(_));
        // macOS merges all filters into one that cannot be switched off.
        if is_saving || !cfg!(target_os = "macos") {
            dialog = dialog.add_filter(type_name, &[extension]);
        }
        if !cfg!(target_os = "macos") {
            dialog =
                if is_saving { dialog } else { dialog.add_filter("Life patterns", &["rle", "life", "lif", "cells"]) };
            dialog = dialog.add_filter("All files", &["*"]);
        }
        if let Some(folder) =
            folder.filter(|folder| folder.is_dir()).map(Path::to_owned).or_else(|| std::env::current_dir().ok())
        {
            dialog = dialog.set_directory(folder);
        }

        HAS_FAILED.store(false, Relaxed);
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = if is_saving {
            Box::pin(dialog.set_file_name(file_name).save_file())
        } else {
            Box::pin(dialog.pick_file())
        };
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let _ = sender.send(match pollster::block_on(choice) {
                Some(file) => Reply::Chose(file.path().to_owned()),
                None if HAS_FAILED.load(Relaxed) => Reply::NoPicker,
                None => Reply::Cancelled,
            });
            ctx.request_repaint();
        });
    }

    pub(super) fn reply(&mut self) -> Option<(Purpose, Reply)> {
        let reply = match self.waiting.as_ref()?.1.try_recv() {
            Ok(reply) => reply,
            Err(mpsc::TryRecvError::Empty) => return None,
            Err(mpsc::TryRecvError::Disconnected) => Reply::NoPicker,
        };
        self.is_missing = matches!(reply, Reply::NoPicker);
        self.waiting.take().map(|(purpose, _)| (purpose, reply))
    }
}
