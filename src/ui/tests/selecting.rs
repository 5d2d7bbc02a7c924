//! Selecting, moving and pasting parts of a board.

use super::*;

/// An L, and one cell apart from it.
const BOARD: &str = "........\n.X......\n.X......\n.XX..X..\n........\n........\n";
const START: [Cell; 5] = [(1, 1), (2, 1), (3, 1), (3, 2), (3, 5)];

impl Window {
    fn drag_cells(&mut self, from: Cell, to: Cell) -> &mut Self {
        let [from, to] = [from, to].map(|cell| self.center_of(cell));
        self.send([Event::PointerMoved(from), button(from, true)])
            .send([Event::PointerMoved(to)])
            .send([button(to, false)])
    }

    fn undo(&mut self) -> &mut Self {
        self.shortcut(Modifiers::COMMAND, Key::Z)
    }

    /// What this event puts on the clipboard.
    fn copied_by(&mut self, event: Event) -> String {
        self.0.input_mut().events.push(event);
        for _ in 0..4 {
            self.0.step();
            if let Some(egui::OutputCommand::CopyText(text)) = self.0.output().platform_output.commands.first() {
                return text.clone();
            }
        }
        panic!("nothing was copied");
    }
}

fn with_the_l_selected() -> Window {
    let mut window = Window::pasted(BOARD);
    window.key(Key::F4).drag_cells((3, 2), (1, 1)).expect("Selected 3 rows × 2 columns.");
    window
}

#[test]
fn a_selection_moves_over_other_cells_and_stops_at_the_edge() {
    let mut window = with_the_l_selected();
    assert_eq!(window.keys(Key::ArrowRight, 9).cells(), [(1, 6), (2, 6), (3, 5), (3, 6), (3, 7)]);
    assert_eq!(window.drag_cells((1, 6), (5, 0)).cells(), [(3, 0), (3, 5), (4, 0), (5, 0), (5, 1)]);
    for _ in 0..6 {
        window.undo();
    }
    assert_eq!(window.cells(), START);
    assert_eq!(window.key(Key::Delete).cells(), [(3, 5)], "the selection went back with its cells");
}

#[test]
fn gollys_keys_turn_and_mirror_it() {
    let mut window = with_the_l_selected();
    assert_eq!(window.key(Key::X).cells(), [(1, 2), (2, 2), (3, 1), (3, 2), (3, 5)]);
    assert_eq!(window.undo().key(Key::Y).cells(), [(1, 1), (1, 2), (2, 1), (3, 1), (3, 5)]);
    let period =
        Event::Key { key: Key::Period, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::SHIFT };
    window.undo().send([period, Event::Text(">".to_owned())]).expect("Generation 0");
    assert_eq!(window.cells(), [(1, 1), (1, 2), (1, 3), (2, 1), (3, 5)]);
    assert_eq!(window.write("<").write("<").write("<").write("<").write("<").cells(), START);
    window.drag_cells((5, 0), (5, 7)).write(">").expect("would not fit").key(Key::Escape).expect("Drag to select");
}

#[test]
fn what_is_cut_is_pasted_as_a_stamp_and_all_of_it_undoes() {
    let mut window = with_the_l_selected();
    let text = window.copied_by(Event::Cut);
    assert_eq!((text.as_str(), window.cells()), ("x = 2, y = 3, rule = B3/S23\no$o$2o!\n", vec![(3, 5)]));
    window.press("Communities").send([Event::Paste(text)]).expect("Click to place").expect("6 rows × 8 columns");
    assert_eq!(window.key(Key::Y).click((1, 7)).cells(), [(0, 6), (0, 7), (1, 6), (2, 6), (3, 5)]);
    assert_eq!(window.undo().undo().cells(), START);
}

#[test]
fn the_keyboard_and_two_clicks_select_too() {
    let mut window = Window::pasted(BOARD);
    window.shortcut(Modifiers::COMMAND, Key::A).expect("Selected 3 rows × 5 columns.");
    window
        .click((0, 0))
        .expect("opposite corner")
        .click((1, 3))
        .expect("Selected 2 rows × 4 columns.")
        .key(Key::Escape);
    window.keys(Key::Enter, 2).key(Key::ArrowRight).key(Key::Enter).expect("Selected 1 row × 2 columns.");
    assert_eq!(window.key(Key::Backspace).cells(), START[..4]);
}
