//! Giving a lesson. Every stop is built afresh at its press, so no click in between can lead it astray.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::page;
use crate::document::workspace::opening::{Opening, file_name};
use crate::document::workspace::unsaved;
use crate::document::{Effect, Notice, Task, Workspace};
use crate::explain::Answer;
use crate::lesson::{self, Lesson, Place, Stop, Subject, Wording};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LessonCommand {
    /// Shows the lesson where it was left.
    Resume,
    GoTo(Place),
    Forward,
    Back,
    /// A lecturer's file, or with `None` our own lesson.
    Open(Option<PathBuf>),
    /// Reads the lesson's file again, and stays at the same stop.
    Reload,
    Add(PathBuf, Box<(Wording, Subject)>),
}

/// The lesson at hand and the place in it, which outlast a visit to the Driver.
pub(crate) struct Lecture {
    lesson: Arc<Lesson>,
    place: Place,
    /// The file that a stop was last added to, or else the one that was last opened.
    target: Option<PathBuf>,
}

impl Default for Lecture {
    fn default() -> Self {
        Self { lesson: Lesson::ours(), place: Place::default(), target: None }
    }
}

impl Lecture {
    pub(crate) fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn stop(&self) -> &Stop {
        &self.lesson.stops[self.place.stop]
    }

    pub(crate) fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    pub(in crate::document) fn arrive_at(&mut self, place: Place) {
        self.place = self.lesson.holding(place);
    }
}

impl Workspace {
    /// Where the clicker goes on to. `None` at the lesson's end.
    pub(crate) fn next_place(&self) -> Option<Place> {
        let Lecture { lesson, place, .. } = &self.lecture;
        if self.topic().stop_subject().is_some() { lesson.next(*place) } else { Some(lesson.after_detour(*place)) }
    }
}

pub(in crate::document) fn carry_out(command: LessonCommand, workspace: &mut Workspace) {
    let (lesson, now) = (Arc::clone(&workspace.lecture.lesson), workspace.lecture.place);
    let is_shown = workspace.topic().lesson().is_some();
    match command {
        LessonCommand::Resume => show(workspace, now),
        LessonCommand::GoTo(place) => show(workspace, lesson.holding(place)),
        // At either end of the lesson, the same place is shown again.
        LessonCommand::Forward if is_shown => show(workspace, workspace.next_place().unwrap_or(now)),
        LessonCommand::Forward => {}
        LessonCommand::Back => go_back(workspace),
        LessonCommand::Open(Some(path)) => open(workspace, std::path::absolute(&path).unwrap_or(path)),
        LessonCommand::Open(None) => begin(workspace, Lesson::ours()),
        LessonCommand::Reload => reload(workspace),
        LessonCommand::Add(path, stop) => add(workspace, std::path::absolute(&path).unwrap_or(path), stop.0, stop.1),
    }
}

fn show(workspace: &mut Workspace, place: Place) {
    unsaved::visit(workspace, page::opening(&workspace.lecture.lesson, place, workspace.screens.revision()));
}

/// On the way back, a detour stands just before the place that the lesson went on to from it.
fn go_back(workspace: &mut Workspace) {
    let (lesson, now) = (Arc::clone(&workspace.lecture.lesson), workspace.lecture.place);
    let here = if workspace.screen().is_detour() { lesson.after_detour(now) } else { now };
    let Some(shown) = workspace.topic().lesson().map(|page| page.number) else { return };
    match workspace.screens.detours.take(shown, |place| lesson.after_detour(place) == here) {
        Some((place, screen)) => {
            let reply = screen.mode().show_how().is_none().then(|| Answer::plain("The board that you drew."));
            unsaved::visit(workspace, Opening { place: Some(place), reply, ..Opening::of(screen) });
        }
        None if workspace.screen().is_detour() && lesson.previous(here).is_none() => {}
        None => show(workspace, lesson.previous(here).unwrap_or(here)),
    }
}

/// Another version of the same file keeps the place.
fn take_up(workspace: &mut Workspace, lesson: Arc<Lesson>) {
    let earlier = std::mem::replace(&mut workspace.lecture.lesson, Arc::clone(&lesson));
    let moved =
        |place| if lesson.path == earlier.path { lesson.place_after_edit(&earlier, place) } else { Place::default() };
    workspace.screens.detours.follow(moved);
    workspace.lecture.place = moved(workspace.lecture.place);
}

fn begin(workspace: &mut Workspace, lesson: Arc<Lesson>) {
    take_up(workspace, lesson);
    show(workspace, workspace.lecture.place);
    workspace.messages.set_notice(Notice::of_warnings(&workspace.lecture.lesson.warnings));
}

/// A lesson that fails to open leaves the one at hand alone.
fn open(workspace: &mut Workspace, path: PathBuf) {
    workspace.start_job(Task::Open, format!("Opening {}", file_name(&path)), move |progress| {
        let opened = Lesson::open(&path, progress);
        Ok(move |workspace: &mut Workspace| match opened {
            Ok(lesson) => {
                workspace.messages.send(Effect::UsedFile(path.clone()));
                workspace.lecture.target = Some(path);
                begin(workspace, Arc::new(lesson));
            }
            Err(error) => workspace.fail(error),
        })
    });
}

fn reload(workspace: &mut Workspace) {
    let Some(path) = workspace.lecture.lesson.path.clone() else { return };
    workspace.start_job(Task::ReloadLesson, format!("Opening {}", file_name(&path)), move |progress| {
        let opened = Lesson::open(&path, progress);
        Ok(move |workspace: &mut Workspace| match opened {
            _ if workspace.lecture.lesson.path != Some(path) => {}
            Ok(lesson) if workspace.topic().lesson().is_some() && !workspace.screen().is_detour() => {
                begin(workspace, Arc::new(lesson))
            }
            Ok(lesson) => {
                take_up(workspace, Arc::new(lesson));
                workspace.messages.set_notice(None);
            }
            Err(error) => workspace.fail(format!("{error}\nThe lesson stays as it was.")),
        })
    });
}

fn add(workspace: &mut Workspace, path: PathBuf, wording: Wording, subject: Subject) {
    let name = file_name(&path);
    workspace.start_job(Task::Save, format!("Adding to {name}"), move |progress| {
        let added = lesson::append(&path, &wording, &subject, progress);
        Ok(move |workspace: &mut Workspace| match added {
            Ok(lesson) => {
                // A lesson that is being given must not turn into another.
                let is_giving = workspace.topic().lesson().is_some();
                let advice = if is_giving { "" } else { "Press Lesson to give it." };
                workspace.screen_mut().topic.drop_words();
                workspace.say(format!("Added stop {} to {name}.", lesson.stops.len()), advice);
                workspace.messages.set_notice(None);
                workspace.messages.send(Effect::UsedFile(path.clone()));
                workspace.note_kept(&path, &subject.board);
                if !is_giving || lesson.path == workspace.lecture.lesson.path {
                    take_up(workspace, Arc::new(lesson));
                }
                workspace.lecture.target = Some(path);
            }
            Err(error) => workspace.messages.send(Effect::NotAdded(error.to_string())),
        })
    });
}
