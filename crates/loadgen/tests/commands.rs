//! The generator at a tiny size, against real servers. No figure is judged here, only that it is measured.

use std::{path::Path, process::Command};

const LOADGEN: &str = env!("CARGO_BIN_EXE_pegs-loadgen");

/// Whether the command succeeded, and all that it printed.
fn loadgen(arguments: &str, folder: &Path) -> (bool, String) {
    let output = Command::new(LOADGEN).args(arguments.split(' ')).current_dir(folder).output().expect("it starts");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

#[test]
fn whole_games_are_played_on_pegs_and_play_resumes_after_a_restart() {
    let pegs = Path::new(LOADGEN).with_file_name("pegs").with_extension(std::env::consts::EXE_EXTENSION);
    assert!(pegs.exists(), "this test needs the server: run `cargo build -p pegs`, or `cargo test --workspace`");
    let folder = tempfile::tempdir().unwrap();
    let rows = "bench --rows cpu,stored,spectators,restart --percent 1 --seconds 0.2 --rounds 1 --no-peers";
    let (succeeded, printed) = loadgen(&format!("{rows} --data-dir . --chart chart.svg"), folder.path());
    assert!(succeeded, "{printed}");
    for expected in ["| server CPU per move, 2 tables", "| start-up, 20 stored games |", "40 playing |"] {
        assert!(printed.contains(expected), "{expected} is not in {printed}");
    }
    let left: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["chart.svg"]);
}

#[test]
fn a_row_that_cannot_run_is_named_and_fails_the_benchmark() {
    let folder = tempfile::tempdir().unwrap();
    let (succeeded, printed) = loadgen("bench --rows churn --pegs ./missing --data-dir .", folder.path());
    assert!(!succeeded && printed.contains("Error in churn: can't start ./missing"), "{printed}");
}

#[test]
fn routed_and_idle_clusters_and_another_binary_are_measured() {
    let pegs = Path::new(LOADGEN).with_file_name("pegs").with_extension(std::env::consts::EXE_EXTENSION);
    let rows = "bench --rows cpu,routed,idle --percent 2 --seconds 0.2 --rounds 1 --no-peers";
    let (succeeded, printed) = loadgen(&format!("{rows} --against {}", pegs.display()), &std::env::temp_dir());
    assert!(succeeded, "{printed}");
    for expected in
        ["| server CPU per move, against", "four nodes, routed by table |", "| PostgreSQL's CPU, 200 connected"]
    {
        assert!(printed.contains(expected), "{expected} is not in {printed}");
    }
}

#[test]
fn heavy_work_is_measured_and_every_deed_of_the_greedy_client_works() {
    let rows = "bench --rows heavy,abuse --percent 1 --seconds 0.2 --rounds 1";
    let (succeeded, printed) = loadgen(rows, &std::env::temp_dir());
    assert!(succeeded && !printed.contains("has no route for"), "{printed}");
    for expected in [
        "| CPU for a tally of 2 KiB with one very wide header",
        "| CPU for a repeat of practice from a turn past the end, in a game of 160 turns |",
        "| CPU for a repeat of `follow_chances` off and on, in a game of 160 changes of a setting |",
        "after a strike | 200 (1.00×) |",
        "an `erase` that changes nothing is repeated |",
        "press `sit` at once are all seated |",
        "only serves a circle's pages | 0 (0.00×) |",
        "| people's p99 beside one greedy address with the longest names |",
    ] {
        assert!(printed.contains(expected), "{expected} is not in {printed}");
    }
}
