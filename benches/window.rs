//! The window's own work in a frame, on a 4096² soup that plays while it is panned: layout,
//! painting and tessellation, but not the graphics driver's. It needs no display.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use life_driver::core::{Board, Edges, Size, unwatched};
use life_driver::formats::{Output, save};
use life_driver::ui::App;

const FRAMES: usize = 120;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    save(&Board::random(Size { rows: 4096, cols: 4096 }, Edges::Wrap, 0.35, 1)?, Output::Rle, &file, &unwatched)?;

    for zoom_steps in [0, 2, 4, 6, 8, 10] {
        let mut window = Harness::builder()
            .with_size(vec2(1920.0, 1080.0))
            .build_eframe(|creation| App::new(&creation.egui_ctx, Some(file.clone()), None));
        while window.query_by_label("Opened soup.rle.").is_none() {
            window.step();
        }
        let keys = [Key::CloseBracket; 4].into_iter().chain(std::iter::repeat_n(Key::Plus, zoom_steps)).chain([Key::P]);
        for key in keys {
            window.key_press(key);
        }
        let grip = pos2(615.0, 540.0);
        window.event(Event::PointerMoved(grip));
        window.event(Event::PointerButton {
            pos: grip,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        });
        window.step();

        let mut times: Vec<Duration> = Vec::new();
        for frame in 0..FRAMES {
            window.event(Event::PointerMoved(grip + egui::Vec2::angled(frame as f32 / 10.0) * 200.0));
            let start = Instant::now();
            window.step();
            std::hint::black_box(window.ctx.tessellate(window.output().shapes.clone(), 1.0));
            times.push(start.elapsed());
            std::thread::sleep(FRAME_TIME.saturating_sub(start.elapsed()));
        }
        times.sort();
        let [median, slow] = [FRAMES / 2, FRAMES * 95 / 100].map(|rank| times[rank].as_secs_f64() * 1e3);
        println!("zoomed in {zoom_steps:>2} steps: median {median:.1} ms a frame, 95th percentile {slow:.1} ms");
    }
    Ok(())
}
