//! A socket's message is read or refused, and so is what it carries: an action, house rules, a name, a line of chat.
#![no_main]

use std::sync::LazyLock;

use pegs_engine::{Action, Game, RuleSet, Rules, Seat, Seed, TableSize};
use pegs_protocol::{ClientMessage, Command, Settings, clean_chat, clean_name};

/// A game on its first turn, with a peg of each colour on the track.
static GAME: LazyLock<Game> = LazyLock::new(|| {
    let rules = Rules { one_out: true, ..Rules::default() };
    let mut game = Game::new(TableSize::Four, rules, Seat::FIRST, Seed::from([4; 32]));
    let cut = game.decide(game.turn(), &Action::Cut { at: 133 }).expect("a cut within the deck");
    game.apply(&cut).expect("the game's own cut");
    game
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(ClientMessage::Command { command, .. }) = ClientMessage::parse(text) else { return };
    match command {
        Command::Act { action, .. } => {
            if let Ok(outcome) = GAME.decide(GAME.turn(), &action) {
                GAME.clone().apply(&outcome).expect("what was decided can be applied");
            }
        }
        Command::Configure(Settings { rules: Some(rules), seats, .. }) => {
            let size = seats.unwrap_or(TableSize::Four);
            if let Ok(rules) = RuleSet::from_json(&rules, size) {
                assert_eq!(RuleSet::from_json(&serde_json::json!(rules), size), Ok(rules));
            }
        }
        Command::SetName { name } => drop(clean_name(&name)),
        Command::Chat { text, .. } => drop(clean_chat(&text)),
        _ => {}
    }
});
