//! The window's own work: layout, painting and tessellation, but not the graphics driver's. It needs no display.
//!
//! `cargo bench --bench window -- stroke` runs only the rows whose name holds that word.

mod common;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use life_driver::core::{Board, Edges, Size};
use life_driver::formats::Output;
use life_driver::ui::App;

use self::common::{saved, soup};

const FRAMES: usize = 240;
const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// A point on the board, whatever its size.
const GRIP: Pos2 = pos2(615.0, 540.0);

struct Window(Harness<'static, App>);

impl Window {
    fn open(folder: &Path, board: &Board, output: Output) -> Self {
        let file = saved(board, output, folder.join("board.txt"));
        let builder = Harness::builder().with_size(vec2(1920.0, 1080.0)).with_step_dt(FRAME_TIME.as_secs_f32());
        let mut window = Self(builder.build_eframe(|creation| App::new(&creation.egui_ctx, Some(file), None)));
        window.wait_for("Opened board.txt.");
        window
    }

    /// The rest of the first text that starts so.
    fn text_after(&self, start: &str) -> Option<String> {
        let mut texts = self.0.root().children_recursive().filter_map(|node| node.accesskit_node().value());
        texts.find_map(|text| text.strip_prefix(start).map(str::to_owned))
    }

    fn number_after(&self, start: &str) -> f64 {
        self.text_after(start).and_then(|text| text.replace(',', "").parse().ok()).expect("the status line is there")
    }

    fn wait_for(&mut self, start: &str) {
        while self.text_after(start).is_none() {
            self.0.step();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn keys(&mut self, key: Key, times: usize) {
        for _ in 0..times {
            self.0.key_press(key);
        }
        self.0.step();
    }

    /// Runs one frame at the pace of a screen, and returns the milliseconds of work in it.
    fn frame(&mut self) -> f64 {
        let start = Instant::now();
        self.0.step();
        std::hint::black_box(self.0.ctx.tessellate(self.0.output().shapes.clone(), 1.0));
        let work = start.elapsed();
        std::thread::sleep(FRAME_TIME.saturating_sub(work));
        work.as_secs_f64() * 1e3
    }

    /// Drags along a circle, one point a frame, and describes the frames.
    fn drag(&mut self, points: usize) -> String {
        let modifiers = Modifiers::NONE;
        self.0.event(Event::PointerMoved(GRIP));
        self.0.event(Event::PointerButton { pos: GRIP, button: PointerButton::Primary, pressed: true, modifiers });
        self.0.step();
        let mut times = Vec::new();
        for point in 0..points {
            self.0.event(Event::PointerMoved(GRIP + Vec2::angled(point as f32 / 10.0) * 200.0));
            times.push(self.frame());
        }
        times.sort_by(f64::total_cmp);
        format!("median {:.1} ms a frame, 95th percentile {:.1} ms", times[points / 2], times[points * 95 / 100])
    }
}

/// The most memory that this process has held so far, in MiB. Only Linux tells.
fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    kib.trim().parse::<u64>().ok().map(|kib| kib >> 10)
}

fn paste_beside_file(folder: &Path) -> String {
    let mut window = Window::open(folder, &soup(1000, Edges::Wrap), Output::Grid);
    window.keys(Key::PageDown, 1);
    window.wait_for("Generation 1");
    let start = Instant::now();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::R);
    window.wait_for("Opened board.txt.");
    let (file_time, file_memory) = (start.elapsed().as_secs_f64(), peak_memory());

    window.0.key_press_modifiers(Modifiers::COMMAND, Key::K);
    window.0.run_steps(3);
    window.0.get_by_label("A board to paste").click();
    window.0.run_steps(3);
    window.0.input_mut().events.push(Event::Paste(fs::read_to_string(folder.join("board.txt")).expect("it was saved")));
    let start = Instant::now();
    window.0.step();
    window.keys(Key::Enter, 1);
    window.wait_for("Your board matches");
    let paste_time = start.elapsed().as_secs_f64();
    let memory = match file_memory.zip(peak_memory()) {
        Some((file, paste)) => format!("peak memory {paste} MiB against {file} MiB"),
        None => "peak memory unknown".to_owned(),
    };
    format!("{:.0} ms; opening the file {:.0} ms; {memory}", paste_time * 1e3, file_time * 1e3)
}

fn stroke(folder: &Path) -> String {
    let board = Board::new(Size { rows: 16_384, cols: 16_384 }, Edges::Wrap).expect("the size is within the limits");
    let mut window = Window::open(folder, &board, Output::Rle);
    window.keys(Key::D, 1);
    let frames = window.drag(200);
    format!("{frames}; {} cells drawn", window.number_after("Population "))
}

fn top_speed(folder: &Path) -> String {
    let speeds = [256, 1024, 4096].map(|side| {
        let mut window = Window::open(folder, &soup(side, Edges::Wrap), Output::Rle);
        window.keys(Key::CloseBracket, 5);
        window.keys(Key::P, 1);
        let start = Instant::now();
        for _ in 0..FRAMES {
            window.frame();
        }
        format!("{:.0} on {side}²", window.number_after("Generation ") / start.elapsed().as_secs_f64())
    });
    format!("generations a second: {}", speeds.join(", "))
}

fn playing_and_panning(folder: &Path) -> String {
    let zooms = [0, 2, 4, 6, 8, 10].map(|zoom_steps| {
        let mut window = Window::open(folder, &soup(4096, Edges::Wrap), Output::Rle);
        window.keys(Key::CloseBracket, 4);
        window.keys(Key::Plus, zoom_steps);
        window.keys(Key::P, 1);
        let frames = window.drag(FRAMES);
        format!("\n  zoomed in {zoom_steps:>2} steps: {frames}; {} generations", window.number_after("Generation "))
    });
    zooms.concat()
}

fn main() {
    // The row that reads the peak memory must come first.
    common::run(&[
        ("a 1000² grid pasted into Compare", paste_beside_file),
        ("a stroke of 200 points on 16384²", stroke),
        ("a soup at top speed", top_speed),
        ("frames of a 4096² soup that plays while it is panned", playing_and_panning),
    ]);
}
