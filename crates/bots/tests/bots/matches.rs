//! Whole games in the arena, where the engine referees every move.

use pegs_bots::{
    Effort, Strategy,
    arena::{Contestant, IllegalAction, Match, Report},
};
use pegs_engine::{Action, Observation, Rules, TableSize};
use rand_chacha::ChaCha8Rng;

use crate::{random_rules, seeded};

fn standard(games: u64) -> Match {
    Match { size: TableSize::Four, rules: Rules::default(), games: games.try_into().unwrap(), seed: 1 }
}

fn play_on(threads: usize, series: Match, players: [&dyn Contestant; 2]) -> Result<Report, IllegalAction> {
    series.play(players, threads.try_into().unwrap(), |_| ())
}

fn play(series: Match, strategies: [Strategy; 2], effort: Effort) -> Report {
    play_on(1, series, [&(strategies[0], effort), &(strategies[1], effort)]).unwrap()
}

#[test]
fn normal_beats_easy_in_98_games_of_100_at_every_size() {
    for size in TableSize::ALL {
        let report = play(Match { size, ..standard(100) }, [Strategy::Normal, Strategy::Easy], Effort::FULL);
        assert!(report.wins >= 98, "{size:?}: {report}");
    }
}

#[test]
fn strong_beats_normal_by_the_critic_alone_at_every_size() {
    for size in TableSize::ALL {
        let series = Match { size, ..standard(300) };
        let report = play(series, [Strategy::Strong, Strategy::Normal], Effort::FULL.shared_by(100_000));
        assert!(report.win_rate() > 0.6, "{size:?}: {report}");
    }
}

#[test]
fn strong_beats_normal_two_games_in_three_on_a_tenth_of_its_effort() {
    let report = play(standard(60), [Strategy::Strong, Strategy::Normal], Effort::FULL.shared_by(10));
    assert!(report.wins >= 40, "{report}");
}

#[test]
fn games_end_without_an_illegal_action_at_every_size_under_random_rules() {
    let mut rng = seeded(3);
    for (seed, size) in (0..30).zip(TableSize::ALL.into_iter().cycle()) {
        let series = Match { size, rules: random_rules(size, &mut rng), seed, ..standard(1) };
        let first = if seed < 6 { Strategy::Strong } else { Strategy::Normal };
        let report = play(series, [first, Strategy::Normal], Effort::FULL.shared_by(24));
        assert_eq!(report.unfinished, 0, "{series:?}");
    }
}

#[test]
fn sides_are_swapped_on_the_same_deal_so_equals_win_half_each() {
    assert_eq!(play(standard(30), [Strategy::Normal; 2], Effort::FULL).wins, 15);
}

#[test]
fn a_match_follows_from_its_seed_on_any_number_of_threads() {
    let easy = (Strategy::Easy, Effort::FULL);
    let turns = |seed, threads| play_on(threads, Match { seed, ..standard(9) }, [&easy, &easy]).unwrap().turns();
    assert_eq!(turns(1, 1), turns(1, 4));
    assert_ne!(turns(1, 1), turns(2, 1));
}

#[test]
fn the_quick_preset_takes_about_half_the_turns() {
    let [standard, quick, _] = Rules::presets()
        .map(|(_, rules)| play(Match { rules, ..standard(200) }, [Strategy::Easy; 2], Effort::FULL).mean_turns());
    assert!((0.45..0.55).contains(&(quick / standard)), "{quick} against {standard}");
}

#[test]
fn an_illegal_action_stops_the_match_and_is_named() {
    struct Cutter;
    impl Contestant for Cutter {
        fn choose(&self, _: &Observation, _: &mut ChaCha8Rng) -> Option<Action> {
            Some(Action::Cut { at: 3 })
        }
    }
    let error = play_on(2, standard(50), [&Cutter, &Cutter]).unwrap_err().to_string();
    assert!(error.contains("chose Cut { at: 3 }"), "{error}");
}

#[test]
fn normal_beats_easy_under_every_named_sheet() {
    for (name, rules) in pegs_engine::RuleSet::named() {
        let series = pegs_bots::arena::Series { size: TableSize::Four, rules, games: 20.try_into().unwrap(), seed: 1 };
        let [normal, easy] = [Strategy::Normal, Strategy::Easy].map(|strategy| (strategy, Effort::FULL));
        let report = series.play([&normal, &easy], 1.try_into().unwrap(), |_| ()).unwrap();
        assert!(report.wins >= 17, "{name}: {report}");
    }
}
