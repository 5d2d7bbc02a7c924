//! What all dialogs share: a title, named fields, the reason for a refusal, and the buttons.

use std::collections::HashMap;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Event, Id, Key, Layout, Response, RichText, TextBuffer, TextEdit, Ui};

use crate::explain::counted;
use crate::explain::number::parse_count;
use crate::ui::request::Request;
use crate::ui::{theme, widgets};

const WIDTH: f32 = 490.0;
const LABEL_WIDTH: f32 = 180.0;
/// A text field lays out every character, which takes seconds and gigabytes for a large grid.
const MOST_CHARACTERS: usize = 20_000;

pub(super) enum FormState {
    Open,
    Cancelled,
    Done(Request),
}

#[derive(Default)]
pub(super) struct Form {
    texts: HashMap<&'static str, String>,
    choices: HashMap<&'static str, usize>,
    refusal: Option<Refusal>,
    focus: Focus,
    /// Whether Enter was pressed in a field this frame.
    is_entered: bool,
}

/// Which field is to take the focus.
#[derive(Default, Clone, Copy, PartialEq)]
enum Focus {
    /// The next one drawn, which at first is the first.
    #[default]
    Next,
    /// One that a choice has just brought up, if there is one.
    Revealed,
    Named(&'static str),
    /// It has asked, and goes on asking until it has it: a click or a closing dialog can take it away.
    Asked(&'static str),
    Settled,
}

/// Why a form was not submitted.
pub(super) struct Refusal {
    /// The label of the field to go back to, if one is at fault.
    field: Option<&'static str>,
    reason: String,
}

impl Refusal {
    pub(super) fn of_field(label: &'static str, reason: &str) -> Self {
        Self { field: Some(label), reason: format!("{label}: {reason}") }
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self { field: None, reason }
    }
}

/// A field's whole number.
pub(super) fn count(label: &'static str, typed: &str) -> Result<u64, Refusal> {
    parse_count(typed).map_err(|reason| Refusal::of_field(label, &reason))
}

fn field_id(label: &'static str) -> Id {
    Id::unique(("field", label))
}

/// Does what the text area `id` would do with a paste, if the result is too long for it. A long text is replaced whole.
fn take_long_paste(ui: &Ui, id: Id, text: &mut String) {
    let is_long =
        |event: &mut Event| matches!(event, Event::Paste(pasted) if text.len() + pasted.len() > MOST_CHARACTERS);
    let Some(Event::Paste(pasted)) = ui.input_mut(|input| input.events.extract_if(.., is_long).last()) else { return };
    let selection = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    match selection.filter(|_| text.len() <= MOST_CHARACTERS) {
        Some(selection) => {
            let cursor = text.delete_selected(&selection);
            text.insert_text(&pasted, cursor.index);
        }
        None => *text = pasted,
    }
}

impl Form {
    pub(super) fn begin(&mut self, ui: &mut Ui, title: &str) {
        ui.set_width(WIDTH * theme::scale(ui));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        self.is_entered = false;
        if self.focus == Focus::Revealed {
            self.focus = Focus::Settled;
        }
    }

    /// Shows why it was not submitted.
    pub(super) fn refuse(&mut self, refusal: Refusal) {
        self.focus = refusal.field.map_or(Focus::Next, Focus::Named);
        self.refusal = Some(refusal);
    }

    /// The same texts, for a dialog that comes back.
    pub(super) fn reopened(self) -> Self {
        Self { texts: self.texts, ..Self::default() }
    }

    fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui, &Response) -> T) -> T {
        ui.horizontal(|ui| {
            let label = ui.label(label);
            ui.add_space((LABEL_WIDTH * theme::scale(ui) - label.rect.width()).max(0.0));
            contents(ui, &label)
        })
        .inner
    }

    /// A labelled line of text, and what it holds now.
    pub(super) fn field(&mut self, ui: &mut Ui, label: &'static str, initial: impl ToString) -> String {
        Self::row(ui, label, |ui, name| self.line(ui, label, initial, name))
    }

    /// The same with its label above, for a long text.
    pub(super) fn wide_field(&mut self, ui: &mut Ui, label: &'static str, initial: impl ToString) -> String {
        let name = ui.label(label);
        self.line(ui, label, initial, &name)
    }

    /// A field's id, and whether it takes the focus now. Doing so before it is drawn loses no key that is typed at once.
    fn claim_focus(&mut self, ui: &Ui, label: &'static str) -> (Id, bool) {
        let id = field_id(label);
        if self.focus == Focus::Asked(label) && ui.memory(|memory| memory.has_focus(id)) {
            self.focus = Focus::Settled;
        }
        let takes_focus =
            [Focus::Next, Focus::Revealed, Focus::Named(label), Focus::Asked(label)].contains(&self.focus);
        if takes_focus {
            ui.memory_mut(|memory| memory.request_focus(id));
            self.focus = Focus::Asked(label);
        }
        (id, takes_focus)
    }

    fn line(&mut self, ui: &mut Ui, label: &'static str, initial: impl ToString, name: &Response) -> String {
        let (id, takes_focus) = self.claim_focus(ui, label);
        let text = self.texts.entry(label).or_insert_with(|| initial.to_string());
        let select_all = |ui: &Ui, text: &str| {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            state.store(ui.ctx(), id);
        };
        if takes_focus {
            select_all(ui, text);
        }
        let field = TextEdit::singleline(text)
            .id(id)
            .desired_width(f32::INFINITY)
            .margin(4)
            .return_key(None)
            .char_limit(MOST_CHARACTERS);
        let response = ui.add(field).labelled_by(name.id);
        if response.gained_focus() && !response.changed() {
            select_all(ui, text);
        }
        self.is_entered |= response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.refusal.take_if(|_| response.changed());
        text.clone()
    }

    /// Several lines, in which spaces count. A long text is only described.
    pub(super) fn text_area(&mut self, ui: &mut Ui, label: &'static str) -> String {
        let (id, _) = self.claim_focus(ui, label);
        let text = self.texts.entry(label).or_default();
        let name = ui.label(label);
        if ui.memory(|memory| memory.has_focus(id)) || text.len() > MOST_CHARACTERS {
            take_long_paste(ui, id, text);
        }
        if text.len() > MOST_CHARACTERS {
            ui.horizontal(|ui| {
                ui.strong(format!("Pasted {}, too long to show.", counted(text.lines().count(), "line", "lines")));
                if ui.add(widgets::secondary(ui, "Clear")).clicked() {
                    text.clear();
                    self.focus = Focus::Named(label);
                }
            });
            if self.focus == Focus::Asked(label) {
                self.focus = Focus::Settled;
            }
            return text.clone();
        }
        egui::ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
            let area = TextEdit::multiline(text)
                .id(id)
                .font(egui::TextStyle::Monospace)
                .desired_rows(7)
                .desired_width(f32::INFINITY);
            ui.add(area).labelled_by(name.id);
        });
        text.clone()
    }

    /// A paste of several lines is meant for the text area, whichever field has the focus.
    /// This puts it there, and picks the option that shows the area.
    pub(super) fn steer_paste(&mut self, ui: &Ui, area: &'static str, choice: &'static str, option: usize) {
        if ui.memory(|memory| memory.has_focus(field_id(area))) {
            return;
        }
        let has_lines =
            |event: &mut Event| matches!(event, Event::Paste(pasted) if pasted.trim().contains(['\n', '\r']));
        if let Some(Event::Paste(pasted)) = ui.input_mut(|input| input.events.extract_if(.., has_lines).last()) {
            self.texts.insert(area, pasted);
            self.choices.insert(choice, option);
            self.refusal = None;
        }
    }

    /// Tabs at the right of the title. Returns the index of the chosen one.
    pub(super) fn page(&mut self, ui: &mut Ui, titles: &[&str]) -> usize {
        let chosen = self.choices.entry("page").or_default();
        let size = egui::vec2(340.0, 26.0) * theme::scale(ui);
        let room = egui::Align2::RIGHT_TOP.align_size_within_rect(size, ui.min_rect());
        let places: Vec<(&str, bool)> =
            titles.iter().enumerate().map(|(index, &title)| (title, index == *chosen)).collect();
        *chosen = widgets::tabs(ui, room, &places).iter().position(Response::clicked).unwrap_or(*chosen);
        *chosen
    }

    /// The index of the chosen option.
    pub(super) fn choice(&mut self, ui: &mut Ui, label: &'static str, options: &[&str]) -> usize {
        let chosen = self.choices.entry(label).or_default();
        Self::row(ui, label, |ui, _| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::palette(ui).wall.into();
                for (index, &option) in options.iter().enumerate() {
                    if ui.radio_value(chosen, index, option).changed() {
                        (self.refusal, self.focus) = (None, Focus::Revealed);
                        ui.request_repaint();
                    }
                }
            });
        });
        *chosen
    }

    /// The buttons. `submit` reads the fields, or says why it cannot.
    pub(super) fn end(
        &mut self,
        ui: &mut Ui,
        label: &str,
        submit: impl FnOnce() -> Result<Request, Refusal>,
    ) -> FormState {
        if let Some(refusal) = &self.refusal {
            ui.label(RichText::new(&refusal.reason).color(ui.visuals().error_fg_color));
        }
        match self.buttons(ui, &[label], "Cancel") {
            Some(0) => match submit() {
                Ok(request) => FormState::Done(request),
                Err(refusal) => {
                    self.refuse(refusal);
                    ui.request_repaint();
                    FormState::Open
                }
            },
            Some(_) => FormState::Cancelled,
            None => FormState::Open,
        }
    }

    /// The buttons of a dialog with no fields.
    pub(super) fn choose(&mut self, ui: &mut Ui, options: &[(&str, Request)], cancel: &str) -> FormState {
        let labels: Vec<&str> = options.iter().map(|&(label, _)| label).collect();
        match self.buttons(ui, &labels, cancel) {
            Some(index) => {
                options.get(index).map_or(FormState::Cancelled, |(_, request)| FormState::Done(request.clone()))
            }
            None => FormState::Open,
        }
    }

    /// The index of the button that was pressed. Enter presses the first.
    fn buttons(&self, ui: &mut Ui, labels: &[&str], cancel: &str) -> Option<usize> {
        let is_unfocused = ui.memory(|memory| memory.focused().is_none_or(|id| id == crate::ui::board::id()));
        let mut pressed =
            (self.is_entered || is_unfocused && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (index, &label) in labels.iter().chain([&cancel]).enumerate() {
                    let button = if index == 0 { widgets::primary(ui, label) } else { widgets::secondary(ui, label) };
                    if ui.add_sized(egui::vec2(100.0, 32.0) * theme::scale(ui), button).clicked() {
                        pressed = Some(index);
                    }
                }
            });
        });
        pressed
    }
}
