//! Learns the critic by temporal differences between twin games.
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

use super::{Critic, MOST_TURNS, Piles, table};
use crate::{
    cards::Guide,
    evaluation::Inputs,
    mind::{Appraisal, Breadth, Candidate, Mind},
    playout::Playout,
};

/// The learning rate, which falls in a straight line to 0.
const FIRST_RATE: f32 = 0.002;
/// How much of the next round's surprise is passed back.
const LAMBDA: f32 = 0.7;
/// The share of an error common to all branches that is put down to luck. The rest keeps values level with wins.
const LUCK: f32 = 0.9;
/// A fork has the critic's favourites and one other choice, so that scorned ones get a value too.
const FAVOURITES: usize = 3;
const ROUNDS: usize = 4;
/// The share of the team's turns that have a fork.
const FORKS: f64 = 0.25;
/// The games that are played with one state of the critic.
const BATCH: u32 = 100;
/// This seat's team plays with the critic, against `normal`.
const OURS: Seat = Seat::FIRST;

/// What the critic saw after the same turn in each branch, with the correction that it should have given.
type Lesson = Vec<(Inputs, f32)>;

/// Learns from nothing, over this many games. `progress` is told how many have been played.
pub fn train_critic(games: u32, seed: u64, threads: NonZeroUsize, mut progress: impl FnMut(u32)) -> Critic {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut critic = Critic::untrained(&mut rng);
    for first in (0..games).step_by(BATCH as usize) {
        let batch = first..games.min(first + BATCH);
        let mut lessons = play_batch(&critic, seed, batch.clone(), threads);
        lessons.shuffle(&mut rng);
        let rate = FIRST_RATE * (1.0 - first as f32 / games as f32);
        lessons.iter().for_each(|lesson| learn(&mut critic, lesson, rate));
        progress(batch.end);
    }
    critic
}

fn learn(critic: &mut Critic, lesson: &Lesson, rate: f32) {
    const LARGEST_ERROR: f32 = 12.0;
    let errors: Vec<_> = lesson.iter().map(|(inputs, target)| target - critic.correction(inputs)).collect();
    let luck = LUCK * errors.iter().sum::<f32>() / errors.len() as f32;
    for ((inputs, _), error) in lesson.iter().zip(errors) {
        critic.learn(inputs, rate * (error - luck).clamp(-LARGEST_ERROR, LARGEST_ERROR));
    }
}

fn play_batch(critic: &Critic, seed: u64, games: Range<u32>, threads: NonZeroUsize) -> Vec<Lesson> {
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

fn play(critic: &Critic, rng: &mut impl Rng) -> Vec<Lesson> {
    let board = table(rng);
    let guide = Guide::new(board.rules());
    let (mut piles, mut playout) = Piles::deal(&guide, board, rng);
    let mut lessons = Vec::new();
    for _ in 0..MOST_TURNS {
        let choices = playout.begin_turn(piles.draw(rng));
        let mut mind = Mind::new(critic, &guide, piles.outlook(&playout));
        let is_ours = board.team(playout.seat()) == board.team(OURS);
        let breadth = if is_ours { Breadth::WIDE } else { Breadth::ONE };
        let ranked = mind.rank(playout.position(), playout.hand(), &choices, breadth);
        let Some(best) = ranked.first() else { break };
        if ranked.len() > 1 && rng.random_bool(FORKS) {
            let (favourites, scorned) = ranked.split_at(FAVOURITES.min(ranked.len()));
            let mut piles = piles;
            let draws: Vec<_> = (0..ROUNDS * board.size().count()).map(|_| piles.draw(rng)).collect();
            let branches = favourites.iter().chain(scorned.choose(rng));
            lessons.extend(compare(branches.map(|candidate| follow(&mut mind, playout.clone(), candidate, &draws))));
        }
        playout.end_turn(&guide, best);
        piles.played.add(guide.kind(best.choice.card()));
    }
    lessons
}

/// Plays a branch. Gives what the critic saw after each of the team's turns but the last round's, with its target.
fn follow(mind: &mut Mind, mut playout: Playout, candidate: &Candidate, draws: &[Option<Rank>]) -> Vec<(Inputs, f32)> {
    let board = *playout.board();
    let first = playout.seat();
    playout.end_turn(mind.guide, candidate);
    let mut turns: Vec<(Appraisal, Inputs)> = vec![(playout.appraise(mind, first), mind.inputs.clone())];
    let mut is_over = false;
    let mut seat = first;
    for &drawn in draws {
        seat = board.size().left_of(seat);
        is_over = is_over || !playout.take_turn(mind, drawn, OURS);
        if board.team(seat) == board.team(OURS) {
            turns.push((playout.appraise(mind, seat), mind.inputs.clone()));
        }
    }

    // TD(λ) from the end backward, along each seat's own turns.
    let round = board.team_from(OURS).count();
    let mut prospects: Vec<_> = turns.iter().map(|(appraisal, _)| appraisal.total()).collect();
    for turn in (0..turns.len() - round).rev() {
        prospects[turn] += LAMBDA * (prospects[turn + round] - prospects[turn]);
    }
    let later = prospects.into_iter().skip(round);
    let example = |((appraisal, inputs), prospect): ((Appraisal, _), f32)| {
        appraisal.correction.map(|_| (inputs, prospect - appraisal.lead))
    };
    turns.into_iter().zip(later).map_while(example).collect()
}

/// Puts each turn's examples side by side.
fn compare(branches: impl Iterator<Item = Vec<(Inputs, f32)>>) -> impl Iterator<Item = Lesson> {
    let mut lessons: Vec<Lesson> = Vec::new();
    for branch in branches {
        lessons.resize_with(lessons.len().max(branch.len()), Vec::new);
        lessons.iter_mut().zip(branch).for_each(|(lesson, example)| lesson.push(example));
    }
    lessons.into_iter().filter(|lesson| lesson.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learning_explains_some_of_how_branches_differ_in_games_it_has_not_seen() {
        let threads = NonZeroUsize::MIN;
        let unseen = play_batch(Critic::learned(), 9, 0..30, threads);
        let error = |critic: &Critic| -> f32 {
            let gap = |(inputs, target): &(Inputs, f32)| target - critic.correction(inputs);
            unseen.iter().map(|lesson| (gap(&lesson[0]) - gap(&lesson[1])).powi(2)).sum()
        };
        let [before, after] = [0, 200].map(|games| error(&train_critic(games, 1, threads, |_| ())));
        assert!(after < 0.98 * before, "from {before} to {after}");
    }
}
