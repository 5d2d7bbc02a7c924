//! The system's file picker, waited for on another thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use crate::document::{CodeCommand, Command, Export, FileCommand, Picture, Theirs, ViewCommand};
use crate::formats::{Output, has_extension};
use crate::picture::Palette;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    Save(Export),
    Compare {
        generation: u64,
    },
    CodeFile,
    CodeFolder,
    /// These two are for Add to Lesson.
    NewLesson,
    OldLesson,
}

/// What a picked file leads to.
pub(super) enum Picked {
    Command(Command),
    /// The stop to add to it is still to be asked for.
    Lesson(PathBuf),
}

impl Purpose {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a board or a lesson",
            Self::NewLesson => "Name the new lesson",
            Self::OldLesson => "Choose the lesson to add to",
            Self::Save(Export::Board(_) | Export::Example(_) | Export::Failure(_)) => "Save the board",
            Self::CodeFile => "Choose your code",
            Self::CodeFolder => "Choose your project's folder",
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
            Self::NewLesson | Self::OldLesson => ("Lessons", "md", "my-lesson.md"),
            Self::CodeFile | Self::CodeFolder => ("Java source", "java", "GameOfLife.java"),
            Self::Save(Export::Failure(check)) if check.file_name.ends_with(".rle") => ("RLE", "rle", check.file_name),
            Self::Save(Export::Failure(check)) => ("Course grids (grid*.txt)", "txt", check.file_name),
            Self::Save(Export::Board(Output::Rle)) => ("RLE", "rle", "board.rle"),
            Self::Save(Export::Board(Output::Screen)) => ("Screen text", "txt", "screen.txt"),
            Self::Save(Export::Picture(Picture::Png, _)) => ("PNG picture", "png", "board.png"),
            Self::Save(Export::Picture(Picture::Gif { .. } | Picture::UnionsGif, _)) => {
                ("GIF animation", "gif", "board.gif")
            }
        }
    }

    /// Whether the file need not be there yet.
    pub(super) fn is_saving(self) -> bool {
        matches!(self, Self::Save(_) | Self::NewLesson)
    }

    /// A picture gets the colors that are on screen.
    pub(super) fn command(self, mut path: PathBuf, palette: Palette) -> Picked {
        Picked::Command(match self {
            Self::NewLesson if path.extension().is_none() && !path.exists() => {
                return Picked::Lesson(path.with_extension("md"));
            }
            Self::NewLesson | Self::OldLesson => return Picked::Lesson(path),
            Self::Open => Command::File(FileCommand::Open(path)),
            Self::CodeFile | Self::CodeFolder => Command::Code(CodeCommand::AttachCode(path)),
            Self::Compare { generation } => {
                Command::View(ViewCommand::Compare { generation, theirs: Theirs::File(path) })
            }
            Self::Save(Export::Board(_)) if has_extension(&path, "rle") => {
                Command::File(FileCommand::Save(path, Export::Board(Output::Rle)))
            }
            Self::Save(export) => {
                // Some pickers add no extension. Adding one must not overwrite a file that nobody was asked about.
                let completed = path.with_extension(self.file_type().1);
                if path.extension().is_none() && !path.exists() && !completed.exists() {
                    path = completed;
                }
                let export =
                    if let Export::Picture(picture, _) = export { Export::Picture(picture, palette) } else { export };
                Command::File(FileCommand::Save(path, export))
            }
        })
    }
}

pub(super) enum PickerReply {
    Chose(PathBuf),
    Cancelled,
    NoPicker,
}

/// With no picker, rfd answers as if it had been cancelled. On Linux it tries the desktop's portal, and then zenity.
#[cfg(target_os = "linux")]
fn has_picker() -> bool {
    let ask_portal = async {
        let bus = zbus::Connection::session().await?;
        let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        let portal = zbus::Proxy::new(&bus, name, path, "org.freedesktop.portal.FileChooser").await?;
        portal.get_property::<u32>("version").await
    };
    std::process::Command::new("zenity").arg("--version").output().is_ok() || pollster::block_on(ask_portal).is_ok()
}

#[derive(Default)]
pub(super) struct Picker {
    waiting: Option<(Purpose, mpsc::Receiver<PickerReply>)>,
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
            let _ = sender.send(PickerReply::NoPicker);
            return;
        }

        let (type_name, extension, file_name) = purpose.file_type();
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(parent).set_title(purpose.title());
        let is_saving = purpose.is_saving();
        // macOS merges all filters into one that cannot be switched off.
        let has_filters = !cfg!(target_os = "macos") && purpose != Purpose::CodeFolder;
        if has_filters && purpose == Purpose::CodeFile {
            dialog = dialog.add_filter("Java source or an archive", &[extension, "zip", "tar", "gz", "tgz"]);
        } else if has_filters && purpose == Purpose::Open {
            dialog = dialog.add_filter("Course grids and lessons (*.txt, *.md)", &[extension, "md"]);
        } else if is_saving || has_filters {
            dialog = dialog.add_filter(type_name, &[extension]);
        }
        if has_filters {
            if matches!(purpose, Purpose::Open | Purpose::Compare { .. }) {
                dialog = dialog.add_filter("Life patterns", &["rle", "life", "lif", "cells"]);
            }
            dialog = dialog.add_filter("All files", &["*"]);
        }
        // The Finder starts an app in the root folder.
        let start = std::env::current_dir().ok().filter(|folder| folder.parent().is_some()).or_else(dirs::home_dir);
        if let Some(folder) = folder.filter(|folder| folder.is_dir()).map(Path::to_owned).or(start) {
            dialog = dialog.set_directory(folder);
        }

        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = if is_saving {
            Box::pin(dialog.set_file_name(file_name).save_file())
        } else if purpose == Purpose::CodeFolder {
            Box::pin(dialog.pick_folder())
        } else {
            Box::pin(dialog.pick_file())
        };
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let _ = sender.send(match pollster::block_on(choice) {
                Some(file) => PickerReply::Chose(file.path().to_owned()),
                #[cfg(target_os = "linux")]
                None if !has_picker() => PickerReply::NoPicker,
                None => PickerReply::Cancelled,
            });
            ctx.request_repaint();
        });
    }

    pub(super) fn reply(&mut self) -> Option<(Purpose, PickerReply)> {
        let reply = match self.waiting.as_ref()?.1.try_recv() {
            Ok(reply) => reply,
            Err(mpsc::TryRecvError::Empty) => return None,
            Err(mpsc::TryRecvError::Disconnected) => PickerReply::NoPicker,
        };
        self.is_missing = matches!(reply, PickerReply::NoPicker);
        self.waiting.take().map(|(purpose, _)| (purpose, reply))
    }
}
