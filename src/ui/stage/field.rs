//! The field in which unions and finds are typed.

use egui::{Context, Event, Id, Key, TextEdit, Ui, vec2};

use crate::core::Size;
use crate::document::{Command, StageCommand};
use crate::explain::{calls, sentence};
use crate::ui::request::Queue;
use crate::ui::theme;

const MOST_CHARACTERS: usize = 2_000;

/// What the field held at the end of the latest frame.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    had_focus: bool,
}

#[derive(Clone, Default)]
struct EarlyKeys {
    /// They are dropped if the stage is not shown in this frame.
    frame: u64,
    keys: Vec<Event>,
}

fn id() -> Id {
    Id::unique("unions to make")
}

pub(in crate::ui) fn focus(ctx: &Context) {
    ctx.memory_mut(|memory| memory.request_focus(id()));
}

pub(in crate::ui) fn leave(ctx: &Context) {
    ctx.memory_mut(|memory| memory.surrender_focus(id()));
}

/// Takes this frame's keys out of the input. They were typed for the field, which is there only in the next frame.
pub(in crate::ui) fn keep_early_keys(ctx: &Context) {
    let is_key = |event: &mut Event| matches!(event, Event::Key { .. } | Event::Text(_));
    let keys: Vec<Event> = ctx.input_mut(|input| input.events.extract_if(.., is_key).collect());
    let frame = ctx.cumulative_frame_nr() + 1;
    ctx.data_mut(|data| data.insert_temp(id(), EarlyKeys { frame, keys }));
}

pub(in crate::ui) fn hand_over_early_keys(ctx: &Context) {
    let early = ctx.data_mut(|data| data.remove_temp::<EarlyKeys>(id()));
    if let Some(early) = early.filter(|early| early.frame == ctx.cumulative_frame_nr()) {
        ctx.input_mut(|input| _ = input.events.splice(..0, early.keys));
    }
}

/// Esc takes the focus away before the keys are read, so this tells whether it was meant for the field.
pub(in crate::ui) fn had_focus(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<Typed>(id())).is_some_and(|typed| typed.had_focus)
}

/// What is being typed, for the heading to show to the room.
pub(super) fn typed(ctx: &Context) -> Option<String> {
    ctx.data(|data| data.get_temp::<Typed>(id())).map(|typed| typed.text).filter(|text| !text.trim().is_empty())
}

pub(super) fn show(ui: &mut Ui, size: Size, queue: &mut Queue) {
    let mut text = ui.data(|data| data.get_temp::<Typed>(id())).unwrap_or_default().text;
    let scale = theme::scale(ui);
    ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::palette(ui).line.into();
    let field = TextEdit::singleline(&mut text).id(id()).hint_text("union 3 7, or find 7").return_key(None);
    let field = field.char_limit(MOST_CHARACTERS).margin(vec2(6.0, 4.0) * scale);
    let response = ui.add_sized(vec2((ui.available_width() - 4.0).min(220.0 * scale), 27.0 * scale), field);
    let response = response
        .accessible_name("Union or find")
        .on_hover_text("Goes on from the forest that is shown. Just start to type");
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        match calls::parse(&text, size) {
            Ok(operations) => {
                if !operations.is_empty() {
                    queue.push(StageCommand::Run(operations));
                }
                // The keys of a clicker must work again.
                response.surrender_focus();
            }
            Err(reason) => queue.push(Command::Report(sentence(reason))),
        }
    }
    if !ui.memory(|memory| memory.has_focus(id())) {
        text.clear();
    }
    let typed = Typed { text, had_focus: response.has_focus() };
    ui.data_mut(|data| data.insert_temp(id(), typed));
}
