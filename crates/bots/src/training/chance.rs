//! Learns the chance of winning by TD(λ), from games between equal bots.

use pegs_engine::{Board, Rules, TableSize, Team, Teams};
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{MAX_TURNS, Piles, random_rules};
use crate::{
    cards::RankTable,
    evaluation::{ChanceModel, Chances, Critic, Race, RaceEncoder},
    scorer::Scorer,
    shortlist::Limits,
};

/// One position in this many is learned from, since neighbours say much the same.
const TURNS_PER_EXAMPLE: u32 = 4;
/// How much of a position's target comes from the next example's target, and not from its estimate.
const LAMBDA: f32 = 0.85;
/// The first game's learning rate. It falls to nothing by the last.
const RATE: f32 = 0.05;

/// Learns from `games` games. `progress` is told how many have been played.
pub fn train_chance(games: u32, seed: u64, mut progress: impl FnMut(u32)) -> ChanceModel {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut model = ChanceModel::untrained(&mut rng);
    for game in 0..games {
        let board = random_table(&mut rng);
        if let Some((races, winner)) = play(board, &mut rng) {
            let rate = RATE * (1.0 - game as f32 / games as f32).powi(2);
            let mut target: Chances = board.rules().teams.all().map(|team| f32::from(team == winner)).collect();
            for race in races.iter().rev() {
                let estimate = model.learn(race, &target, rate);
                target.iter_mut().zip(estimate).for_each(|(target, own)| *target += (1.0 - LAMBDA) * (own - *target));
            }
        }
        progress(game + 1);
    }
    model
}

/// Any size and number of teams, under a preset or under any house rules.
fn random_table(rng: &mut impl Rng) -> Board {
    let size = match rng.random_range(0..10) {
        0..6 => TableSize::Four,
        6..8 => TableSize::Six,
        _ => TableSize::Eight,
    };
    let presets = Rules::presets();
    let preset = if rng.random() { presets.first() } else { presets.choose(rng) };
    let preset = preset.map(|&(_, rules)| rules).unwrap_or_default();
    let rules = if rng.random_ratio(1, 3) { random_rules(size, rng) } else { preset };
    let any_teams = Teams::choices(size).collect::<Vec<_>>().choose(rng).copied().unwrap_or_default();
    Board::new(size, Rules { teams: if rng.random_ratio(2, 3) { any_teams } else { Teams::default() }, ..rules })
}

/// Some of a game's positions, and its winner. In half the games every seat is `normal`; in the others every seat
/// plays by the critic.
fn play(board: Board, rng: &mut impl Rng) -> Option<(Vec<Race>, Team)> {
    let (ranks, encoder) = (RankTable::new(board.rules()), RaceEncoder::new(&board));
    let limits = if rng.random() { Limits::ONE } else { Limits::NARROW };
    let (mut piles, mut playout) = Piles::deal(&ranks, board, rng);
    let mut races = Vec::new();
    for _ in 0..MAX_TURNS {
        if let Some(winner) = playout.board().winner() {
            return Some((races, winner));
        }
        if rng.random_ratio(1, TURNS_PER_EXAMPLE) {
            races.push(encoder.encode(playout.board(), playout.seat()));
        }
        let choices = playout.begin_turn(piles.draw(rng));
        let mut scorer = Scorer::new(Critic::bundled(), &ranks, piles.card_odds(&playout));
        let best = *scorer.score(playout.position(), playout.hand(), &choices, limits).first()?;
        piles.played.add(ranks.kind(best.choice.card()));
        playout.end_turn(&ranks, &best);
    }
    None
}
