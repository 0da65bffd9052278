//! Any file is read without a panic, and a tally that is kept has as many games in the circle's own export.
#![no_main]

use pegs_circle::{Circle, DeviceToken, Separator, Standings};
use pegs_protocol::circle::CircleCode;
use pegs_table::TokenHash;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut circle = Circle::new(CircleCode::from_random(1), "Sundays").expect("the title is fine");
    let device = DeviceToken::new(TokenHash::of("token"), None, 0).expect("it has no label");
    // An Azerbaijani name takes part in guessing the code page.
    let organiser = circle.join("Gülnarə", device).expect("the name is fine");

    let reading = circle.read_tally(file);
    assert!(reading.rows.iter().all(|row| row.line.won <= row.line.played));
    assert_eq!(circle.keep_tally(organiser, &reading).is_ok(), reading.problems.is_empty());

    let games =
        |reading: &pegs_protocol::circle::TallyReading| reading.rows.iter().map(|row| row.line.played).sum::<u64>();
    let again = circle.read_tally(&circle.standings_csv(&Standings::resume(&circle, None), Separator::Comma, 0));
    if reading.problems.is_empty() && again.problems.is_empty() {
        assert_eq!(games(&again), games(&reading));
    }
});
