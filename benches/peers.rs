//! Times our work beside its peers in one run, and prints the ratios. A missing peer is skipped.
//!
//! `cargo bench --bench peers -- acorn` runs only the rows whose name holds that word.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use life_driver::core::{Board, Edges, Size, advance, count_communities, unwatched};
use life_driver::formats::{Output, save};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const LIFE: &str = env!("CARGO_BIN_EXE_life");
/// Prints the seconds that labelling takes at best, and the count.
const SCIPY: &str = "
import sys, timeit, numpy, scipy.ndimage
cells = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(4096, 4097)[:, :4096] == ord('X')
label = lambda: scipy.ndimage.label(cells, numpy.ones((3, 3)))[1]
print(min(timeit.repeat(label, number=1, repeat=5)), label())";

fn soup(side: usize, edges: Edges) -> Board {
    Board::random(Size { rows: side, cols: side }, edges, 0.35, 1).expect("the size is within the limits")
}

fn saved(board: &Board, output: Output, path: PathBuf) -> PathBuf {
    save(board, output, &path, &unwatched).expect("the scratch folder is writable");
    path
}

/// The least time of several runs, in seconds; noise only ever adds to it.
fn best<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut once = || {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(|_| once()).fold(f64::MAX, f64::min)
}

/// What the command printed, if it ran and succeeded.
fn output_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    String::from_utf8([output.stdout, output.stderr].concat()).ok()
}

fn life(file: &Path, generations: u64) -> Command {
    let mut command = Command::new(LIFE);
    command.arg(file).arg(generations.to_string()).arg("--output").arg(file.with_extension("ours.rle"));
    command
}

fn time_life(file: &Path, generations: u64, runs: usize) -> f64 {
    best(runs, || output_of(&mut life(file, generations)).expect("life runs"))
}

fn ratio(ours: f64, peer: &str, theirs: Option<f64>) -> String {
    let comparison = theirs.map_or_else(
        || format!("{peer} is not installed"),
        |theirs| format!("{peer} {:.1} ms, {:.1}×", theirs * 1e3, theirs / ours),
    );
    format!("{:.1} ms; {comparison}", ours * 1e3)
}

fn beside_golly(file: &Path, generations: u64, golly_runs: usize) -> String {
    let golly = |generations: u64| {
        output_of(
            Command::new("bgolly")
                .args(["-q", "-q", "-m", &generations.to_string(), "-o"])
                .arg(file.with_extension("golly.rle"))
                .arg(file),
        )
    };
    ratio(time_life(file, generations, 7), "bgolly", golly(0).map(|_| best(golly_runs, || golly(generations))))
}

fn soup_beside_golly(folder: &Path, side: usize, golly_runs: usize) -> String {
    beside_golly(&saved(&soup(side, Edges::Wrap), Output::Rle, folder.join("soup.rle")), 1000, golly_runs)
}

fn acorn(folder: &Path) -> String {
    let file = folder.join("acorn.rle");
    fs::write(&file, "x = 7, y = 3, rule = B3/S23:T4096,4096\nbo$3bo$2o2b3o!\n")
        .expect("the scratch folder is writable");
    beside_golly(&file, 5000, 7)
}

fn stepping(_: &Path) -> String {
    let board = soup(4096, Edges::Dead);
    let seconds = best(7, || advance(board.clone(), 1000, &unwatched));
    format!("{:.1} ms, {:.0} billion cells a second", seconds * 1e3, 4096.0 * 4096.0 * 1000.0 / seconds / 1e9)
}

fn communities(folder: &Path) -> String {
    let board = soup(4096, Edges::Dead);
    let file = saved(&board, Output::Screen, folder.join("soup.txt"));
    let printed = ["python3", "/usr/bin/python3"]
        .iter()
        .find_map(|python| output_of(Command::new(python).args(["-c", SCIPY]).arg(&file)));
    let theirs = printed.as_deref().and_then(|printed| printed.trim().split_once(' ')).and_then(|(seconds, count)| {
        assert_eq!(count.parse().ok(), count_communities(&board, &unwatched).ok(), "SciPy counts otherwise");
        seconds.parse().ok()
    });
    ratio(best(7, || count_communities(&board, &unwatched)), "scipy.ndimage.label", theirs)
}

fn huge_n(folder: &Path) -> String {
    let grids = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/grids")).expect("the grids are there").flatten();
    let copy = folder.join("grid.txt");
    let slowest = grids
        .filter_map(|grid| fs::copy(grid.path(), &copy).ok().map(|_| time_life(&copy, 10_u64.pow(18), 3)))
        .fold(0.0, f64::max);
    format!("{:.1} ms for the slowest", slowest * 1e3)
}

fn largest_board(folder: &Path) -> String {
    let [small, large] =
        [4096, 16_384].map(|side| saved(&soup(side, Edges::Wrap), Output::Rle, folder.join(format!("{side}.rle"))));
    let per_cell = time_life(&large, 10, 2) / 16.0 / time_life(&small, 10, 5);
    let peak = output_of(Command::new("/usr/bin/time").args(["-f", "%M", LIFE]).args(life(&large, 10).get_args()));
    let peak = peak
        .and_then(|kib| kib.trim().parse::<u64>().ok())
        .map_or_else(|| "unknown without GNU time".to_owned(), |kib| format!("{} MiB", kib >> 10));
    let file = fs::metadata(&large).map_or(0, |metadata| metadata.len() >> 20);
    format!("{per_cell:.2}× the time per cell of 4096²; file {file} MiB, peak memory {peak}")
}

const SOLUTION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/GameOfLife.java");

fn check_beside_javac(folder: &Path) -> String {
    // The helpers as the course has them, which record nothing.
    let mut files = vec![PathBuf::from(SOLUTION)];
    for name in ["StdIn.java", "StdOut.java", "WeightedQuickUnionUF.java"] {
        let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/check/run/java/conwaygame").join(name);
        let text =
            fs::read_to_string(ours).expect("the helpers are there").replace("BoardFile.textIfNamed(name)", "null");
        let plain: Vec<&str> =
            text.lines().filter(|line| !line.contains("Recorder") && !line.contains("BoardFile")).collect();
        fs::write(files.push_mut(folder.join(name)), plain.join("\n")).expect("the scratch folder is writable");
    }
    let javac = || output_of(Command::new("javac").arg("-d").arg(folder).args(&files));
    if javac().is_none() {
        return "javac is not installed".to_owned();
    }
    let theirs = best(5, javac);
    let ours = best(5, || output_of(Command::new(LIFE).args(["--check", SOLUTION])).expect("the solution passes"));
    format!("{:.0} ms; javac {:.0} ms; {:.1} times as long", ours * 1e3, theirs * 1e3, ours / theirs)
}

/// The most memory that `life` and all its processes hold at one time while they grade a class, in MiB.
fn peak_memory_of_class(size: usize) -> Option<u64> {
    let mut command = Command::new(LIFE);
    command.args(["--check", "--grades", "csv"]).args(vec![SOLUTION; size]).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut life, mut system, mut peak) = (command.spawn().ok()?, System::new().ok()?, 0);
    let id = Pid::from_u32(life.id());
    while life.try_wait().ok()?.is_none() {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let family = system.processes().values().filter(|process| process.pid() == id || process.parent() == Some(id));
        peak = peak.max(family.map(sysinfo::Process::memory).sum());
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    life.wait().ok()?.success().then_some(peak >> 20)
}

fn class_memory(_: &Path) -> String {
    match (peak_memory_of_class(10), peak_memory_of_class(300)) {
        (Some(few), Some(many)) => format!("{few} MiB for 10, {many} MiB for 300, {:.2}×", many as f64 / few as f64),
        _ => "javac is not installed".to_owned(),
    }
}

fn main() {
    type Row = (&'static str, fn(&Path) -> String);
    let rows: [Row; 9] = [
        ("checking a right Java solution", check_beside_javac),
        ("stepping alone, 4096² soup, dead edges", stepping),
        ("communities of a 4096² soup", communities),
        ("acorn on 4096², 5,000 generations", acorn),
        ("every example grid at N = 10^18", huge_n),
        ("16384² soup, 10 generations", largest_board),
        ("1024² soup, 1,000 generations", |folder| soup_beside_golly(folder, 1024, 3)),
        ("4096² soup, 1,000 generations", |folder| soup_beside_golly(folder, 4096, 1)),
        ("memory for a class", class_memory),
    ];
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    for (name, measure) in rows.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}: {}", measure(folder.path()));
    }
}
