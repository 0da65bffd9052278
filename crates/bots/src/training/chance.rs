//! Learns the chance of winning by TD(λ), from games between equal bots.

use pegs_engine::{Board, Rules, Seat, TableSize, Team, Teams};
use rand::{
    Rng, RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{MAX_TURNS, Piles, random_rules};
use crate::{
    cards::RankTable,
    evaluation::{ChanceLearner, ChanceModel, Chances, Critic, Race, RaceEncoder},
    scorer::Scorer,
    shortlist::Cutoff,
};

/// One position in this many is learned from, since neighbours say much the same.
const TURNS_PER_EXAMPLE: u32 = 4;
/// How much of a position's target comes from the next example's target, and not from its estimate.
/// Much less learns worse, since an estimate forgets the hidden hands that a position was played for.
const LAMBDA: f32 = 0.93;
/// The first game's learning rate. It falls to nothing by the last.
const RATE: f32 = 0.2;
/// The examples of this many games are shuffled together.
const GAMES_PER_BATCH: u32 = 32;

/// Some of a game's positions, each with the seat on turn, and its winner.
type SampledGame = (Vec<(Board, Seat)>, Team);

/// Learns from `games` games. `progress` is told how many have been played.
pub fn train_chance(games: u32, seed: u64, mut progress: impl FnMut(u32)) -> ChanceModel {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut learner = ChanceLearner::new(&mut rng);
    let mut batch = Vec::new();
    for game in 1..=games {
        let mut game_rng = ChaCha8Rng::seed_from_u64(seed);
        game_rng.set_stream(game.into());
        if let Some(played) = play(random_table(&mut game_rng), &mut game_rng) {
            add_examples(&mut batch, &learner.model, &played);
        }
        if game.is_multiple_of(GAMES_PER_BATCH) || game == games {
            let rate = RATE * (games - game + 1) as f32 / games as f32;
            batch.shuffle(&mut rng);
            batch.drain(..).for_each(|(race, target)| learner.learn(&race, &target, rate));
        }
        progress(game);
    }
    learner.model
}

fn add_examples(batch: &mut Vec<(Race, Chances)>, model: &ChanceModel, (positions, winner): &SampledGame) {
    let Some((first, _)) = positions.first() else { return };
    let encoder = RaceEncoder::new(first);
    let mut target: Chances = first.rule_set().teams().all().map(|team| f32::from(team == *winner)).collect();
    for (board, turn) in positions.iter().rev() {
        let race = encoder.encode(board, *turn);
        let estimate = model.chances(&race);
        batch.push((race, target.clone()));
        target.iter_mut().zip(estimate).for_each(|(target, own)| *target += (1.0 - LAMBDA) * (own - *target));
    }
}

/// Any size and number of teams, under a preset or under any house rules.
fn random_table(rng: &mut impl Rng) -> Board {
    let size = match rng.random_range(0..20) {
        0..14 => TableSize::Four,
        14..18 => TableSize::Six,
        _ => TableSize::Eight,
    };
    let presets = Rules::presets();
    let preset = if rng.random() { presets.first() } else { presets.choose(rng) };
    let preset = preset.map(|&(_, rules)| rules).unwrap_or_default();
    let rules = if rng.random_ratio(1, 5) { random_rules(size, rng) } else { preset };
    let any_teams = Teams::choices(size).collect::<Vec<_>>().choose(rng).copied().unwrap_or_default();
    Board::new(size, Rules { teams: if rng.random_ratio(1, 3) { any_teams } else { Teams::default() }, ..rules })
}

/// In a third of the games every seat plays by the critic; in the others every seat is `normal`.
fn play(board: Board, rng: &mut impl Rng) -> Option<SampledGame> {
    let ranks = RankTable::new(board.rule_set());
    let limits = if rng.random_ratio(1, 3) { Cutoff::NARROW } else { Cutoff::ONE };
    let (mut piles, mut playout) = Piles::deal(&ranks, board, rng);
    let mut positions = Vec::new();
    for _ in 0..MAX_TURNS {
        if let Some(winner) = playout.board().winner() {
            return Some((positions, winner));
        }
        if rng.random_ratio(1, TURNS_PER_EXAMPLE) {
            positions.push((*playout.board(), playout.seat()));
        }
        let choices = playout.begin_turn(piles.draw(rng));
        let mut scorer = Scorer::new(Critic::bundled(), &ranks, piles.card_odds(&ranks, &playout));
        let best = *scorer.score(playout.position(), playout.hand(), &choices, limits).first()?;
        piles.played.add(ranks.kind(best.choice.card()));
        playout.end_turn(&ranks, &best);
    }
    None
}
