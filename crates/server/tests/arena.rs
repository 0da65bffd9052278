//! `pegs arena`, run as a person would.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

use std::process::Command;

/// Whether it succeeded, its standard output and its standard error.
fn arena(arguments: &str) -> (bool, String, String) {
    arena_with(arguments.split(' '))
}

fn arena_with<'a>(arguments: impl IntoIterator<Item = &'a str>) -> (bool, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_pegs")).arg("arena").args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_prints_the_win_rate_with_its_interval_and_the_time_a_move_takes() {
    let (succeeded, figures, progress) = arena("normal easy --games 10 --seats 6 --seed 5");
    assert!(succeeded, "{progress}");
    let lines: Vec<_> = figures.lines().collect();
    assert_eq!(lines[0], "normal against easy, 6 seats, rules standard, seed 5");
    assert_eq!(lines[1], "normal won 10 of 10 games: 100.0% (95% interval 72.2% to 100.0%)");
    assert!(lines[2].ends_with(" turns a game"), "{figures}");
    assert!(lines[3].starts_with("normal took ") && lines[3].contains(" ms a move"), "{figures}");
    assert!(progress.ends_with("played 9 of 10, won 9\nplayed 10 of 10, won 10\n"), "{progress}");
}

#[test]
fn the_games_follow_from_the_seed_and_the_rules_but_not_the_threads() {
    let results = |flags: &str| {
        let (succeeded, figures, errors) = arena(&format!("easy easy --games 7 {flags}"));
        assert!(succeeded, "{errors}");
        figures.lines().skip(1).take(2).collect::<String>()
    };
    assert_eq!(results("--seed 3"), results("--seed 3 --threads 1"));
    assert_ne!(results("--seed 3"), results("--seed 4"));
    assert_ne!(results("--rules ranked"), results("--rules standard"));
    assert_eq!(results("--rules ranked"), results(r#"--rules {"faces":"ranked","nine":"may_split"}"#));
}

#[test]
fn with_more_than_two_teams_it_says_what_an_equal_would_win() {
    let (_, figures, _) = arena(r#"easy easy --games 4 --rules {"teams":4}"#);
    assert!(figures.contains("easy won 1 of 4 games") && figures.contains("one game in 4"), "{figures}");
}

#[test]
fn a_wrong_argument_is_refused_with_what_is_allowed() {
    for (arguments, told) in [
        ("hard easy", "the levels are easy, normal and strong"),
        ("easy easy --seats 5", "a table has 4, 6 or 8 seats"),
        ("easy easy --games 0", "--games"),
        ("easy easy --rules fast", "neither a preset (standard, quick, ranked, pushing_tens,"),
        (r#"easy easy --rules {"teams":3}"#, "can't be 3 at 4 seats; allowed: 2, 4"),
    ] {
        let (succeeded, figures, errors) = arena(arguments);
        assert!(!succeeded && figures.is_empty() && errors.contains(told), "{arguments}: {errors}");
    }
}

#[cfg(unix)]
#[test]
fn an_outside_program_plays_and_is_told_what_it_did_wrong() {
    let suggest = format!("exec:'{}' suggest --level normal", env!("CARGO_BIN_EXE_pegs"));
    let (succeeded, figures, errors) = arena_with([&suggest, "easy", "--games", "2", "--rules", "waiting"]);
    assert!(succeeded && figures.contains("won 2 of 2 games"), "{figures}{errors}");

    for (program, seconds, told) in [
        ("exec:exec sleep 60", "0.2", "gave no answer within 0.2 s"),
        ("exec:true", "60", "stopped without answering"),
        ("exec:echo hello", "60", r#"answered "hello", which is not {"action":…}"#),
        (r#"exec:echo '{"action":{"kind":"cut","at":0}}'"#, "60", "which is illegal: the cards have been cut already"),
    ] {
        let (succeeded, figures, errors) = arena_with(["easy", program, "--time-limit", seconds]);
        assert!(!succeeded && figures.is_empty() && errors.contains(told) && errors.contains(r#""pegs":"#), "{errors}");
    }
}
