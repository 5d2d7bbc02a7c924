//! The window's own work: layout, painting and tessellation, but not the graphics driver's. It needs no display.
//!
//! `cargo bench --bench window -- stroke` runs only the rows whose name holds that word.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use life_driver::core::{Board, Edges, Size};
use life_driver::formats::Output;
use life_driver::ui::App;

use self::common::{saved, soup};

const NO_JDK: &str = "javac is not installed";
const FRAMES: usize = 240;
const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// A point on the board, whatever its size.
const GRIP: Pos2 = pos2(615.0, 540.0);

struct Window(Harness<'static, App>);

impl Window {
    fn start(file: PathBuf) -> Self {
        let builder = Harness::builder().with_size(vec2(1920.0, 1080.0)).with_step_dt(FRAME_TIME.as_secs_f32());
        Self(builder.build_eframe(|creation| App::new(&creation.egui_ctx, Some(file), None)))
    }

    fn open(folder: &Path, board: &Board, output: Output) -> Self {
        let mut window = Self::start(saved(board, output, folder.join("board.txt")));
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

    /// Within the next frame.
    fn press(&mut self, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.0.input_mut().events.extend([event(true), event(false)]);
    }

    /// A real window draws only when something has changed, and leaves the processor to the check until then.
    fn frame_when_woken(&mut self) {
        while !self.0.ctx.has_requested_repaint() {
            std::thread::sleep(Duration::from_millis(1));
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

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let [median, high, slowest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let share = slowest / 1e3 / FRAME_TIME.as_secs_f64();
    format!(
        "median {median:.1} ms, 95th percentile {high:.1} ms, slowest {slowest:.1} ms, which is {share:.2} of a frame"
    )
}

/// A key takes one frame to be carried out, and the next one shows what it did.
fn lesson_presses(folder: &Path) -> String {
    const PRESSES: usize = 57;
    let mut runs = vec![Vec::new(); PRESSES];
    for _ in 0..5 {
        let mut window = Window::open(folder, &soup(5, Edges::Wrap), Output::Grid);
        window.keys(Key::G, 1);
        window.keys(Key::F5, 1);
        window.0.run_steps(3);
        for times in &mut runs {
            window.press(Key::PageDown);
            times.push(window.frame() + window.frame());
        }
        assert!(window.text_after("That ends the lesson").is_some(), "every stop was shown");
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[2]
    };
    format!("from the key to the stop: {}", spread(runs.into_iter().map(median).collect()))
}

/// In the middle of the scan, a step is taken every few frames while the pointer crosses the stage.
fn stage_frames(folder: &Path) -> String {
    let board =
        Board::random(Size { rows: 24, cols: 80 }, Edges::Dead, 0.35, 1).expect("the size is within the limits");
    let views = [("following", None), ("the whole board", Some(Key::Z)), ("side by side", Some(Key::B))].map(
        |(name, switch)| {
            let mut window = Window::open(folder, &board, Output::Rle);
            window.keys(Key::H, 1);
            window.keys(Key::PageDown, 1_500);
            if let Some(switch) = switch {
                window.keys(switch, 1);
            }
            let frames = (0..FRAMES).map(|frame| {
                if frame % 6 == 0 {
                    window.press(if frame % 24 == 0 { Key::PageUp } else { Key::PageDown });
                }
                window.0.input_mut().events.push(Event::PointerMoved(pos2(8.0 * frame as f32, 540.0)));
                window.frame()
            });
            let frames = spread(frames.collect());
            assert!(window.text_after("Step 1520 of").is_some(), "every step was taken");
            let forests = window.0.query_all_by_label("The forest").count();
            assert_eq!(forests, if switch == Some(Key::B) { 2 } else { 1 }, "{name}");
            format!("\n  {name}: {frames}")
        },
    );
    views.concat()
}

const SOLUTION: &str = include_str!("../tests/solutions/GameOfLife.java");

/// Attaches the right solution with one edit, and waits for its failure's recording. `None` without a JDK.
fn with_code(folder: &Path, old: &str, new: &str) -> Option<Window> {
    Command::new("javac").arg("-version").output().ok()?;
    let file = folder.join("GameOfLife.java");
    fs::write(&file, SOLUTION.replace(old, new)).expect("the scratch folder is writable");
    let mut window = Window::start(file);
    window.0.run_steps(3);
    window.0.get_by_label("Run It").click();
    window.wait_for("Step ");
    Some(window)
}

/// Each save has another slip in the last method, which is the chosen one.
fn from_a_save(folder: &Path) -> String {
    let slips = [("id % width) == id", "id % height) == id"), ("id % width) == id", "id % width) > id")];
    let Some(mut window) = with_code(folder, slips[0].0, slips[0].1) else { return NO_JDK.to_owned() };
    let javac = common::javac_in(folder);
    let (mut verdicts, mut leads) = (Vec::new(), Vec::new());
    for (old, new) in slips.into_iter().cycle().skip(1).take(9) {
        let start = Instant::now();
        javac();
        let (peer, start) = (start.elapsed().as_secs_f64(), Instant::now());
        fs::write(folder.join("GameOfLife.java"), SOLUTION.replace(old, new)).expect("the scratch folder is writable");
        let mut wait_until = |is_it: fn(&str) -> bool| {
            while !window
                .0
                .root()
                .children_recursive()
                .filter_map(|node| node.accesskit_node().label())
                .any(|label| is_it(&label))
            {
                window.frame_when_woken();
            }
            start.elapsed().as_secs_f64() / peer
        };
        wait_until(|label| label.starts_with("numOfCommunities") && label.ends_with("old"));
        verdicts.push(wait_until(|label| label.starts_with("numOfCommunities") && !label.ends_with("old")));
        leads.push(wait_until(|label| label.starts_with("numOfCommunities fails, Look at")));
        while window.text_after("This recording and its source are old").is_some()
            || window.text_after("Step ").is_none()
        {
            window.frame();
        }
    }
    let [verdict, lead] = [verdicts, leads].map(|mut ratios| {
        ratios.sort_by(f64::total_cmp);
        ratios[4]
    });
    format!("to the verdict {verdict:.1} times as long as javac, and to the lead {lead:.1}")
}

fn a_million_steps(folder: &Path) -> String {
    let before = peak_memory();
    let Some(mut window) = with_code(folder, "n > 0; n--", "n > 0;") else { return NO_JDK.to_owned() };
    window.wait_for("Only the first 1,000,000 steps");
    let grown = peak_memory().zip(before).map_or("unknown".to_owned(), |(after, before)| (after - before).to_string());
    let rail = window.0.get_by_label("Steps").rect();
    let mut times = Vec::new();
    for place in 0..40 {
        let pos = rail.lerp_inside(vec2((place * 17 % 40) as f32 / 40.0 + 0.02, 0.5));
        let click =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        window.0.input_mut().events.extend([Event::PointerMoved(pos), click(true), click(false)]);
        times.push(window.frame());
        for key in [Key::ArrowRight, Key::ArrowLeft, Key::ArrowDown, Key::ArrowUp] {
            window.press(key);
            times.push(window.frame());
        }
    }
    times.sort_by(f64::total_cmp);
    format!(
        "a move and its frame: median {:.1} ms, slowest {:.1} ms; the peak memory grew by {grown} MiB",
        times[100], times[199]
    )
}

fn main() {
    // The rows that read the peak memory must come first.
    common::run(&[
        ("a 1000² grid pasted into Compare", paste_beside_file),
        ("watching a recording of a million steps", a_million_steps),
        ("from a save to the chosen method", from_a_save),
        ("each press of our lesson, presented", lesson_presses),
        ("frames of the stage on a 24×80 soup", stage_frames),
        ("a stroke of 200 points on 16384²", stroke),
        ("a soup at top speed", top_speed),
        ("frames of a 4096² soup that plays while it is panned", playing_and_panning),
    ]);
}
