use std::fs;

use egui::Key;

use super::*;

const GRID: &str = "2\n3\ntrue false false\nfalse true true\n";

#[test]
fn a_file_opens_from_the_argument_or_a_drop_and_reloads() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let path = file_in(&folder, "a.txt", GRID);
    let mut window = Window::start(Some(&path), None);
    window.expect("a.txt (course grid)").expect("2 rows × 3 columns");
    fs::write(&path, "100o!").unwrap();
    window
        .shortcut(Modifiers::COMMAND, Key::R)
        .expect("Read as RLE")
        .expect("grown to 24 rows × 100 columns")
        .expect("Edges: dead");
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file_in(&folder, "b.txt", BLINKER))));
    window.settle().expect("Opened b.txt").expect_no("grown");
}

#[test]
fn a_bad_file_names_its_line_and_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    Window::new()
        .press("Open…")
        .enter_path(&file_in(&folder, "bad.txt", "1\n2\ntrue flase\n"))
        .expect("bad.txt, line 3: \"flase\"")
        .expect("Population 5");
}

#[test]
fn opening_is_not_ignored_while_playing_or_computing() {
    let folder = tempfile::tempdir().unwrap();
    let path = file_in(&folder, "a.txt", GRID);
    let mut window = Window::pasted(BLINKER);
    window.key(Key::P).press("Open…").enter_path(&path).expect("2 rows × 3 columns").expect("Generation 0");
    assert!(!window.workspace().playback.is_playing());

    let mut window = Window::pasted(LARGE);
    window
        .press("Next N Generations")
        .write("1000000000000")
        .hold_jobs()
        .press("Submit")
        .press("Open…")
        .enter_path(&path)
        .finish_jobs()
        .expect("2 rows × 3 columns")
        .expect("Generation 0");
}

#[test]
fn saving_writes_the_board_and_warns_of_lost_edges() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::pasted(GRID);
    window.press("Save Grid").enter_path(&folder.path().join("mine")).expect("Saved mine.txt.").expect_no("Warning");
    assert_eq!(fs::read_to_string(folder.path().join("mine.txt")).unwrap(), GRID);
    window.key(Key::E).press("Save Grid").enter_path(&folder.path().join("dead.txt")).expect("reopens with wrap edges");
    window.press("Save Grid").enter_path(&folder.path().join("no/where.txt")).expect("not saved");
}

#[test]
fn pictures_are_saved_or_refused_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.press("File").press("Save Picture").enter_path(&folder.path().join("a.png"));
    window
        .press("File")
        .press("Save Animation")
        .write("999999")
        .key(Key::Enter)
        .expect("too large")
        .press("Choose File…")
        .write("2")
        .key(Key::Enter);
    window.enter_path(&folder.path().join("a.gif"));
    assert!(fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap().into_iter().count(), 3);
}

#[test]
fn copying_gives_rle_or_grid_text() {
    for (modifiers, expected) in [
        (Modifiers::COMMAND, "x = 3, y = 2, rule = B3/S23:T3,2\no$b2o!\n"),
        (Modifiers::COMMAND | Modifiers::SHIFT, GRID),
    ] {
        let mut window = Window::pasted(GRID);
        window.0.input_mut().events.extend([Event::ModifiersChanged(modifiers), Event::Copy]);
        window.wait(|window| {
            window.0.output().platform_output.commands.contains(&egui::OutputCommand::CopyText(expected.to_owned()))
        });
    }
}

#[test]
fn unsaved_drawing_is_never_dropped_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window
        .press("Draw")
        .click((0, 0))
        .press("Examples")
        .press("Glider on a torus")
        .expect("unsaved drawing")
        .key(Key::Escape)
        .expect("Population 6");
    window.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    window.0.step();
    assert!(
        window.0.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose)
    );
    window.settle().expect("unsaved drawing").press("Cancel");
    window
        .press("Next Generation")
        .press("Save Grid")
        .enter_path(&folder.path().join("later.txt"))
        .expect("Not saved: ");
    window.open_text(GRID).press("Save…").enter_path(&folder.path().join("kept.txt")).expect("2 rows × 3 columns");
    assert_eq!(fs::read_to_string(folder.path().join("kept.txt")).unwrap().matches("true").count(), 6);
}

#[test]
fn a_drawing_is_offered_back_after_a_crash_until_it_is_saved() {
    let store = tempfile::tempdir().unwrap();
    let start = || Window::start(None, Some(store.path()));
    let drawing = start().press("Draw").click((0, 0)).key(Key::E).board();
    start().expect("Restore your drawing?").press("Not Now").expect("Population 5");
    assert_eq!(start().press("Restore").board(), drawing);
    start().press("Restore").press("Save Grid").enter_path(&store.path().join("saved.rle"));
    start().expect_no("Restore");
}

#[test]
fn the_theme_folder_and_recent_files_are_remembered() {
    let (store, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let path = file_in(&folder, "a.txt", GRID);
    let mut window = Window::start(Some(&path), Some(store.path()));
    window.press("View").press("Light Theme");
    eframe::App::on_exit(window.0.state_mut(), None);
    assert_eq!(crate::store::settings::Settings::load(store.path()).window_size, Some([800.0, 600.0]));

    let mut window = Window::start(None, Some(store.path()));
    assert_eq!(window.0.ctx.options(|options| options.theme_preference), egui::ThemePreference::Light);
    window.press("Open…").expect(folder.path().to_str().unwrap()).press("Cancel");
    window
        .press("File")
        .press("Recent Files")
        .press(&folder.path().file_name().unwrap().to_string_lossy())
        .expect("Opened a.txt");
}

#[test]
fn a_drawing_from_an_earlier_generation_is_asked_about_too() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("first.txt"), folder.path().join("second.txt"));
    let mut window = Window::new();
    let drawn_first = window.press("Draw").click((0, 0)).board();
    window.press("Next Generation").click((4, 4)).press("Save Grid").enter_path(&second).expect("Not saved: ");
    window.open_text(GRID).expect("drew it at generation 0").press("Save…").enter_path(&second);
    window.expect("drew it at generation 1").press("Save…").enter_path(&first).expect("2 rows × 3 columns");
    assert_eq!(Window::start(Some(&second), None).board(), drawn_first);
}

#[test]
fn reload_shows_what_was_just_saved_and_follows_the_saved_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = file_in(&folder, "a.txt", GRID);
    let mut window = Window::start(Some(&path), None);
    window.press("Draw").click((0, 1)).shortcut(Modifiers::COMMAND, Key::R).press("Save…").enter_path(&path);
    window.expect("Opened a.txt").expect("Population 4");
    window.press("Draw").click((0, 2)).press("Save Grid").enter_path(&folder.path().join("b.txt"));
    window
        .expect("b.txt (course grid)")
        .shortcut(Modifiers::COMMAND, Key::R)
        .expect("Opened b.txt")
        .expect("Population 5");
}

#[test]
fn the_quit_key_asks_about_a_drawing_even_from_a_dialog() {
    let mut window = Window::new();
    window.press("Draw").click((0, 0)).key(Key::Num5).expect("How many generations?");
    window.shortcut(Modifiers::COMMAND, Key::Q).expect("Save your drawing first?");
}

#[test]
fn next_board_goes_through_the_folder_in_natural_order_and_a_clicker_does_on_the_projector() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("grid10.txt", "X.X"), ("Grid3.txt", "3\n3\ntrue"), ("grid9.md", "## A"), ("notes.pdf", "%PDF-1.4\0")]
    {
        file_in(&folder, name, text);
    }
    std::fs::create_dir(folder.path().join("grid4")).unwrap();
    let mut window = Window::start(Some(&file_in(&folder, "grid2.txt", GRID)), None);
    window.press("Next Board").expect("Opened grid10.txt.").expect("Skipped, as no board: Grid3.txt.");
    window
        .press("Next Board")
        .expect("grid10.txt is the folder's last board.")
        .press("Previous Board")
        .expect("Opened grid2.txt.");
    window
        .key(Key::PageDown)
        .expect("Generation 1")
        .key(Key::F5)
        .key(Key::PageDown)
        .expect("grid10.txt")
        .key(Key::ArrowLeft);
    window
        .expect("grid2.txt")
        .key(Key::Period)
        .expect("Generation 1")
        .key(Key::H)
        .key(Key::PageDown)
        .expect("Step 1 of");
}

#[test]
fn on_a_projector_a_warning_goes_with_the_next_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window
        .key(Key::E)
        .press("Save Grid")
        .enter_path(&folder.path().join("walled.txt"))
        .key(Key::Num2)
        .expect("Warning");
    window.key(Key::F5).expect("Warning").key(Key::Num6).expect_no("Warning");
}
