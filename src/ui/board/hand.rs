//! What the pointer does in Draw: a stroke, a rectangle, or moving the selection. Also what that is about to do.

use egui::{Event, PointerButton, Pos2};

use super::viewport::{cell_at, clip};
use crate::core::{Cell, Region};
use crate::document::{EditCommand, Mode, SelectCommand, Tool, ViewCommand, Workspace};
use crate::picture::{CellGrid, Palette, Sketch};
use crate::ui::paint::from_screen;
use crate::ui::request::Queue;

/// Of a larger pattern, only a part is shown before it lands.
const MOST_PREVIEWED_CELLS: usize = 20_000;

#[derive(Default, Clone, Copy)]
pub(super) enum Hand {
    #[default]
    Up,
    /// With where the pointer last was.
    Stroking(Pos2),
    /// These two go from the cell that was pressed to the one under the pointer.
    Selecting {
        from: Cell,
        to: Cell,
        has_left: bool,
    },
    Moving {
        from: Cell,
        to: Cell,
    },
}

fn shift(from: Cell, to: Cell) -> (isize, isize) {
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}

impl Hand {
    pub(super) fn is_down(self) -> bool {
        !matches!(self, Self::Up)
    }

    /// Every movement counts, also those between two frames, so that a fast curve stays a curve.
    pub(super) fn read(&mut self, event: &Event, grid: &CellGrid, workspace: &Workspace, queue: &mut Queue) {
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                *self = match (cell_at(grid, pos), workspace.mode()) {
                    (None, _) => Self::Up,
                    (Some(cell), Mode::Draw(Tool::Select(selection))) => match selection.region {
                        Some(region) if region.contains(cell) => Self::Moving { from: cell, to: cell },
                        _ => Self::Selecting { from: cell, to: cell, has_left: false },
                    },
                    (Some(cell), _) => {
                        queue.push(EditCommand::BeginStroke(cell));
                        Self::Stroking(pos)
                    }
                };
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                self.move_to(pos, grid, queue);
                match std::mem::take(self) {
                    Self::Up | Self::Selecting { has_left: true, .. } => {}
                    Self::Stroking(_) => queue.push(EditCommand::EndStroke),
                    Self::Selecting { from, .. } => queue.push(ViewCommand::Click(from)),
                    Self::Moving { from, to } => {
                        let (down, right) = shift(from, to);
                        queue.push(SelectCommand::Move { down, right });
                    }
                }
            }
            Event::PointerMoved(pos) => self.move_to(pos, grid, queue),
            _ => {}
        }
    }

    fn move_to(&mut self, pos: Pos2, grid: &CellGrid, queue: &mut Queue) {
        let cell = grid.nearest_cell(from_screen(pos));
        match self {
            Self::Stroking(pen) => {
                let last = std::mem::replace(pen, pos);
                let line = clip(grid, from_screen(last), from_screen(pos));
                if let Some((from, to)) = line.filter(|&(from, to)| from != to || cell_at(grid, last).is_none()) {
                    queue.push(EditCommand::ContinueStroke { from, to });
                }
            }
            Self::Selecting { from, to, has_left } if *to != cell => {
                (*to, *has_left) = (cell, true);
                queue.push(SelectCommand::Select(Some(Region::between(*from, cell))));
            }
            Self::Moving { to, .. } => *to = cell,
            Self::Up | Self::Selecting { .. } => {}
        }
    }

    /// The selection's frame, and the cells that a stamp or a move would make alive.
    pub(super) fn preview(
        self,
        grid: &CellGrid,
        workspace: &Workspace,
        pointed: Option<Cell>,
        palette: &Palette,
    ) -> Sketch {
        let (mut sketch, board) = (Sketch::default(), workspace.board());
        let aim = pointed.or(workspace.screen().selection());
        let mut tint = |cells: &mut dyn Iterator<Item = Cell>| {
            for cell in cells.take(MOST_PREVIEWED_CELLS).filter(|&cell| !board.cell_state(cell)) {
                let (tile, radius) = grid.tile(grid.square(cell));
                sketch.fill(tile.intersect(grid.visible()), radius, palette.dead.toward(palette.accent, 0.6));
            }
        };
        let framed = match (workspace.mode(), workspace.mode().region(), self) {
            (Mode::Draw(Tool::Stamp(stamp)), ..) => {
                tint(&mut aim.and_then(|center| board.stamp_cells(&stamp.cells, center)).into_iter().flatten());
                None
            }
            (_, Some(region), Self::Moving { from, to }) => {
                let (down, right) = shift(from, to);
                let moved = region.moved(down, right, board.size());
                let landing =
                    |(row, col): Cell| (row + moved.corner.0 - region.corner.0, col + moved.corner.1 - region.corner.1);
                tint(&mut board.live_cells_within(region).map(landing));
                Some(moved)
            }
            (Mode::Draw(Tool::Select(selection)), region, _) => {
                region.or(selection.anchor.map(|anchor| Region::between(anchor, aim.unwrap_or(anchor))))
            }
            _ => None,
        };
        if let Some(region) = framed {
            let area = grid.square(region.corner).union(grid.square(region.last()));
            let width = (0.06 * grid.side).clamp(2.0, 5.0);
            sketch.frame(area.inset(width / 2.0), 3.0, width, palette.red);
        }
        sketch
    }
}
