use std::io::Read;
use std::process::{Command, Stdio};

use crate::{DEFAULT_GRID, Folder};

fn folder() -> Folder {
    Folder::with(&[("grid.txt", DEFAULT_GRID), ("blinker.rle", "x = 3, y = 1\n3o!\n"), ("wide.rle", "100o!")])
}

#[test]
fn a_pattern_prints_24_lines_of_80_characters() {
    let line = |row| format!("{:<80}\n", if (10..=12).contains(&row) { format!("{:>40}", "X") } else { String::new() });
    assert_eq!(folder().out("blinker.rle 1"), (0..24).map(line).collect::<String>());
}

#[test]
fn each_result_is_printed_exactly() {
    let folder = folder();
    let cases = [
        ("grid.txt 1", "     \n  X  \n X   \n  XX \n     \n"),
        ("grid.txt --format grid", DEFAULT_GRID),
        ("grid.txt --format rle --edges dead", "x = 5, y = 5, rule = B3/S23:P5,5\n$bobo$2bo$2b2o!\n"),
        ("grid.txt --format neighbors", "11211\n11311\n13442\n02221\n01221\n"),
        ("blinker.rle --rows 1 --cols 4 --format communities", "1 1 1 .\n"),
        (
            "grid.txt 1 --stats",
            "{\"rows\":5,\"cols\":5,\"edges\":\"wrap\",\"generation\":1,\"population\":4,\"is_alive\":true,\"communities\":1}\n",
        ),
        ("grid.txt --fate", "{\"fate\":\"extinct\",\"from\":4,\"period\":1}\n"),
        ("grid.txt --fate --limit 3", "{\"fate\":\"unknown\",\"from\":null,\"period\":null}\n"),
        (
            "blinker.rle 18446744073709551615 --fate",
            "{\"fate\":\"cycle\",\"from\":18446744073709551615,\"period\":2}\n",
        ),
    ];
    for (arguments, expected) in cases {
        assert_eq!(folder.out(arguments), expected, "{arguments}");
    }
    assert!(folder.out("--example").contains("grid-default.txt ") && folder.out("--example default") == DEFAULT_GRID);
    assert_eq!(folder.pipe("1 2 true false", "- 0").out, "X \n");
    assert!(folder.out("--help").contains("Examples:") && folder.out("--version").starts_with("life "));
}

#[test]
fn an_error_has_status_2_a_message_and_no_output() {
    let folder = folder();
    let cases = [
        ("", "no file"),
        ("grid.txt 1 2", "at most two"),
        ("grid.txt -3", "negative"),
        ("--example nothing", "lists them"),
        ("nowhere.rle 0", "nowhere.rle"),
        (". 0", "folder"),
        ("wide.rle 0", "--fit"),
        ("grid.txt 0 --rows 2", "5 rows"),
        ("grid.txt --stats --fate", "cannot be used with"),
        ("grid.txt --stats --output a.png", "choose one"),
        ("grid.txt 0 --json", "--compare"),
        ("grid.txt 0 --output missing/a.txt", "not saved"),
        ("grid.txt 1000000 --output a.gif", "limit"),
        ("grid.txt 0 --edges \x1b[2J", "invalid value"),
    ];
    for (arguments, expected) in cases {
        let run = folder.run(arguments);
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(expected) && !run.err.contains('\x1b'),
            "{arguments}: {run:?}"
        );
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn the_output_name_chooses_the_format() {
    let folder = folder();
    for (arguments, start) in [
        ("grid.txt --output a", &b"5\n5\n"[..]),
        ("blinker.rle --output a", b"   "),
        ("grid.txt --output a.RLE", b"x = 5"),
        ("grid.txt --output a.png", b"\x89PNG"),
        ("grid.txt 2 --output a.gif", b"GIF89a"),
    ] {
        assert_eq!(folder.out(arguments), "");
        assert!(folder.read(arguments.rsplit(' ').next().unwrap()).starts_with(start), "{arguments}");
    }
    assert!(folder.run("blinker.rle --format grid --output a").err.contains("reopens with wrap edges"));
}

#[test]
fn a_piped_animation_is_plain_and_ends_quietly_with_its_reader() {
    let folder = folder();
    let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
    let mut child = command
        .current_dir(folder.path())
        .args(["grid.txt", "--delay", "0"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut frames = String::new();
    child.stdout.take().unwrap().take(60).read_to_string(&mut frames).unwrap();
    assert_eq!(frames, folder.out("grid.txt 0") + &folder.out("grid.txt 1"));
    let end = child.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty());
}

#[test]
fn the_key_goes_on_past_a_bad_file_and_keeps_names_as_text() {
    let folder = Folder::with(&[("=1+1", DEFAULT_GRID), ("bad.txt", "2 2 true"), ("a,b", "3o!")]);
    let run = folder.run("--key =1+1 bad.txt a,b --generations 0,4");
    let expected = "file,generation,population,is_alive,communities,fate,from,period\n\
                    '=1+1,0,5,true,1,extinct,4,1\n'=1+1,4,0,false,0,extinct,4,1\n\
                    \"a,b\",0,3,true,1,cycle,0,2\n\"a,b\",4,3,true,1,cycle,0,2\n";
    assert_eq!((run.status, run.out.as_str()), (2, expected));
    assert!(run.err.contains("bad.txt"));
    assert_eq!(folder.out("--key a,b").lines().count(), 1 + 6);
    assert_eq!(folder.out("--key a,b --generations 2").lines().count(), 1 + 3);
}

#[test]
fn a_comparison_explains_form_first_then_cells() {
    let folder = Folder::with(&[
        ("grid.txt", DEFAULT_GRID),
        ("trimmed", "\n  X\n X\n  XX\n"),
        ("wrong", "     \n  X  \n XX  \n  XX \n     \n"),
        ("small", "X \n"),
    ]);
    assert!(folder.out("grid.txt 1 --compare trimmed").starts_with("trimmed, line 1: the line has 0 characters"));
    assert!(folder.run("grid.txt 1 --compare trimmed --json").err.contains("the line has 0 characters"));
    assert!(folder.run("grid.txt 3 --compare trimmed").out.contains("exactly generation 1."));
    let wrong = folder.run("grid.txt 1 --compare wrong");
    assert!(
        wrong.status == 1
            && wrong.out.contains("Cell (2, 2) should be dead")
            && wrong.out.contains("4 alive neighbors. Rule 4"),
        "{wrong:?}"
    );
    assert!(folder.run("grid.txt 1 --compare small").out.starts_with("The sizes differ"));
    assert!(folder.run("grid.txt 1000 --compare wrong --limit 1").out.contains("Replays skipped"));
}

#[cfg(unix)]
#[test]
fn interrupting_a_save_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(&[("a.csv", "old"), ("in", "3o!")]);
    let files = || std::fs::read_dir(folder.path()).unwrap().count();
    let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
    let mut child = command
        .current_dir(folder.path())
        .args(["--key", "in", "--generations", "1000000000000000000", "--output", "a.csv"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // So long a key is never finished, so the signal always comes in mid-save.
    while files() == 2 {
        assert!(child.try_wait().unwrap().is_none());
    }
    Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), files(), folder.read("a.csv")), (Some(2), 2, b"old".to_vec()));
}
