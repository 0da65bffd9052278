//! Learns the critic by temporal differences between games that share their cards.
//!
//! At a fork, several of a turn's choices are each played on with the same cards. Luck is then nearly the same in
//! every branch, so how the branches differ says far more about the choices than how any one of them ends.

use std::{num::NonZeroUsize, ops::Range, panic::resume_unwind, thread};

use pegs_engine::{Rank, Seat};
use rand::{
    Rng, RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{Critic, MAX_TURNS, Piles, random_board};
use crate::{
    cards::RankTable,
    evaluation::Inputs,
    playout::Playout,
    scorer::{LeadEstimate, Scorer},
    shortlist::{Candidate, Cutoff},
};

/// The learning rate, which falls in a straight line to 0.
const INITIAL_RATE: f32 = 0.002;
/// The λ of TD(λ): how much of the next round's error is passed back.
const LAMBDA: f32 = 0.7;
/// This share of the branches' mean error is taken for luck, and subtracted. The rest is learned, so that estimates
/// stay comparable with the value of a won game.
const BASELINE_SHARE: f32 = 0.9;
/// A fork has this many of the critic's best choices, and one other so that low-rated choices are learned too.
const BEST_BRANCHES: usize = 3;
/// How far each branch is played.
const ROUNDS: usize = 4;
/// The share of the team's turns that have a fork.
const FORK_RATE: f64 = 0.25;
/// The critic is updated after each batch of this many games.
const GAMES_PER_BATCH: u32 = 100;
/// This seat's team plays with the critic, against `normal`.
const CRITIC_SEAT: Seat = Seat::FIRST;

/// The critic's inputs after the same turn in each branch, with the correction that it should have given.
type ExampleGroup = Vec<(Inputs, f32)>;

/// Trains a critic from random weights, over this many games. `progress` is told how many have been played.
///
/// ```
/// use pegs_bots::training::train_critic;
///
/// let file = train_critic(3, 1, 2.try_into()?, |_| ()).into_bytes();
/// assert_eq!(file, train_critic(3, 1, 1.try_into()?, |_| ()).into_bytes(), "the threads make no difference");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn train_critic(games: u32, seed: u64, threads: NonZeroUsize, mut progress: impl FnMut(u32)) -> Critic {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut critic = Critic::untrained(&mut rng);
    for first in (0..games).step_by(GAMES_PER_BATCH as usize) {
        let batch = first..games.min(first + GAMES_PER_BATCH);
        let mut groups = play_batch(&critic, seed, batch.clone(), threads);
        groups.shuffle(&mut rng);
        let rate = INITIAL_RATE * (1.0 - first as f32 / games as f32);
        groups.iter().for_each(|group| learn(&mut critic, group, rate));
        progress(batch.end);
    }
    critic
}

fn learn(critic: &mut Critic, group: &ExampleGroup, rate: f32) {
    const MAX_ERROR: f32 = 12.0;
    let errors: Vec<_> = group.iter().map(|(inputs, target)| target - critic.correction(inputs)).collect();
    let baseline = BASELINE_SHARE * errors.iter().sum::<f32>() / errors.len() as f32;
    for ((inputs, _), error) in group.iter().zip(errors) {
        critic.learn(inputs, rate * (error - baseline).clamp(-MAX_ERROR, MAX_ERROR));
    }
}

fn play_batch(critic: &Critic, seed: u64, games: Range<u32>, threads: NonZeroUsize) -> Vec<ExampleGroup> {
    let play_one = |&game: &u32| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(u64::from(game) + 1);
        play(critic, &mut rng)
    };
    let games: Vec<_> = games.collect();
    thread::scope(|scope| {
        let shares = games.chunks(games.len().div_ceil(threads.get()));
        let workers: Vec<_> =
            shares.map(|share| scope.spawn(|| share.iter().flat_map(play_one).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

fn play(critic: &Critic, rng: &mut impl Rng) -> Vec<ExampleGroup> {
    let board = random_board(rng);
    let ranks = RankTable::new(board.rule_set());
    let (mut piles, mut playout) = Piles::deal(&ranks, board, rng);
    let mut groups = Vec::new();
    for _ in 0..MAX_TURNS {
        let choices = playout.begin_turn(piles.draw(rng));
        let mut scorer = Scorer::new(critic, &ranks, piles.card_odds(&ranks, &playout));
        let uses_critic = board.team(playout.seat()) == board.team(CRITIC_SEAT);
        let limits = if uses_critic { Cutoff::WIDE } else { Cutoff::ONE };
        let candidates = scorer.score(playout.position(), playout.hand(), &choices, limits);
        let Some(best) = candidates.first() else { break };
        if candidates.len() > 1 && rng.random_bool(FORK_RATE) {
            let (best_few, others) = candidates.split_at(BEST_BRANCHES.min(candidates.len()));
            let mut piles = piles;
            let draws: Vec<_> = (0..ROUNDS * board.size().count()).map(|_| piles.draw(rng)).collect();
            let branches = best_few.iter().chain(others.choose(rng));
            groups.extend(group_by_turn(
                branches.map(|candidate| play_branch(&mut scorer, playout.clone(), candidate, &draws)),
            ));
        }
        playout.end_turn(&ranks, best);
        piles.played.add(ranks.kind(best.choice.card()));
    }
    groups
}

/// Plays a branch. Returns the critic's inputs and target after each of the team's turns, except in the last round.
fn play_branch(
    scorer: &mut Scorer,
    mut playout: Playout,
    candidate: &Candidate,
    draws: &[Option<Rank>],
) -> Vec<(Inputs, f32)> {
    let board = *playout.board();
    let first = playout.seat();
    playout.end_turn(scorer.ranks, candidate);
    let mut turns: Vec<(LeadEstimate, Inputs)> = vec![(playout.estimate_lead(scorer, first), scorer.inputs.clone())];
    let mut is_over = false;
    let mut seat = first;
    for &drawn in draws {
        seat = board.size().left_of(seat);
        is_over = is_over || !playout.take_turn(scorer, drawn, CRITIC_SEAT);
        if board.team(seat) == board.team(CRITIC_SEAT) {
            turns.push((playout.estimate_lead(scorer, seat), scorer.inputs.clone()));
        }
    }

    // TD(λ) from the end backward, along each seat's own turns.
    let round = board.team_from(CRITIC_SEAT).count();
    let mut returns: Vec<_> = turns.iter().map(|(estimate, _)| estimate.total()).collect();
    for turn in (0..turns.len() - round).rev() {
        returns[turn] += LAMBDA * (returns[turn + round] - returns[turn]);
    }
    let later = returns.into_iter().skip(round);
    let example = |((estimate, inputs), lambda_return): ((LeadEstimate, _), f32)| {
        estimate.correction.map(|_| (inputs, lambda_return - estimate.lead))
    };
    turns.into_iter().zip(later).map_while(example).collect()
}

/// Groups the branches' examples by turn. A turn that only one branch reached has nothing to be compared with.
fn group_by_turn(branches: impl Iterator<Item = Vec<(Inputs, f32)>>) -> impl Iterator<Item = ExampleGroup> {
    let mut groups: Vec<ExampleGroup> = Vec::new();
    for branch in branches {
        groups.resize_with(groups.len().max(branch.len()), Vec::new);
        groups.iter_mut().zip(branch).for_each(|(group, example)| group.push(example));
    }
    groups.into_iter().filter(|group| group.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learning_explains_some_of_how_branches_differ_in_games_it_has_not_seen() {
        let threads = NonZeroUsize::MIN;
        let unseen = play_batch(Critic::bundled(), 9, 0..30, threads);
        let error = |critic: &Critic| -> f32 {
            let gap = |(inputs, target): &(Inputs, f32)| target - critic.correction(inputs);
            unseen.iter().map(|group| (gap(&group[0]) - gap(&group[1])).powi(2)).sum()
        };
        let [before, after] = [0, 200].map(|games| error(&train_critic(games, 1, threads, |_| ())));
        assert!(after < 0.98 * before, "from {before} to {after}");
    }
}
