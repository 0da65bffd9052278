//! Shows how far a review can be trusted: `cargo run --release -p pegs-review --example evidence -- WHAT GAMES`.
//! `docs/review.md` explains each measurement.

use std::{env, error::Error};

use cpu_time::ThreadTime;
use pegs_bots::{
    Effort, Strategy,
    arena::{Contestant, play_on, self_play},
    judging,
};
use pegs_engine::{Action, Choice, Game, GameState, Observation, Outcome, Rules, Seed, TableSize};
use pegs_protocol::{Colour, Explanation, GameRecord, Kind, RecordedSeat, Review, Verdict};
use pegs_review::{Reviewer, game_before};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: evidence levels|playouts|luck GAMES";
const SIZE: TableSize = TableSize::Four;
const NORMAL: (Strategy, Effort) = (Strategy::Normal, Effort::FULL);
const PLAYOUTS_PER_TURN: usize = 40;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Each seat has its own way to play; `None` is at random.
struct Table([Option<Strategy>; 4]);

impl Contestant for Table {
    fn choose(&self, observation: &Observation, rng: &mut ChaCha8Rng) -> Option<Action> {
        match self.0[observation.position.seat.index()] {
            Some(strategy) => pegs_bots::choose(strategy, observation, Effort::FULL, rng),
            None => observation.position.legal_actions().choose(rng).map(Choice::action),
        }
    }
}

fn main() -> Fallible<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [what, games] = &arguments[..] else { return Err(USAGE.into()) };
    let (games, rng) = (games.parse()?, &mut ChaCha8Rng::seed_from_u64(1));
    match what.as_str() {
        "levels" => levels(games, rng),
        "playouts" => playouts(games, rng),
        "luck" => luck(games, rng),
        _ => Err(USAGE.into()),
    }
}

fn play_and_review(table: &Table, rng: &mut ChaCha8Rng) -> Fallible<(GameRecord, Review)> {
    let (mut first, mut outcomes) = (None, Vec::<Outcome>::new());
    self_play(SIZE, Rules::default(), table, rng, &mut |game, action| {
        first.get_or_insert_with(|| game.clone());
        outcomes.extend(game.decide(game.turn(), action));
    });
    let seats = Colour::ALL[..4].iter().map(|&colour| RecordedSeat { name: "Bot".into(), colour, kind: Kind::Bot });
    let record = pegs_record::build_from(first.ok_or("no turn")?, String::new(), 1, seats.collect(), &outcomes)?;
    let began = ThreadTime::now();
    let mut reviewer = Reviewer::new(&record)?;
    while reviewer.judge_next() {}
    eprintln!("reviewed {} turns in {:.1?} of processor time", record.turns.len(), began.elapsed());
    Ok((record, reviewer.finish(None)))
}

/// What the review makes of each way to play, all at one table.
fn levels(games: usize, rng: &mut ChaCha8Rng) -> Fallible<()> {
    let table = Table([None, Some(Strategy::Easy), Some(Strategy::Strong), Some(Strategy::Normal)]);
    let reviews = (0..games).map(|_| Ok(play_and_review(&table, rng)?.1)).collect::<Fallible<Vec<_>>>()?;
    for (seat, strategy) in SIZE.seats().zip(table.0) {
        let turns = reviews.iter().flat_map(|review| &review.turns).filter(|turn| turn.seat == seat);
        let (count, name) = (turns.clone().count() as f64, strategy.map_or("random".into(), |it| it.to_string()));
        let loss = turns.clone().map(|turn| turn.loss).sum::<f64>() / count;
        let mistakes = 100.0 * turns.filter(|turn| turn.verdict == Verdict::Mistake).count() as f64 / count;
        println!("{name}: {loss:.3} turns lost a turn, {mistakes:.1}% mistakes, of {count} turns");
        let shown = reviews.iter().flat_map(|review| &review.players[seat.index()].costliest);
        let explained = shown.clone().filter(|moment| moment.reason != Explanation::Unclear).count();
        println!("  {explained} of its {} costliest moves have a reason", shown.count());
    }
    Ok(())
}

/// For `easy`'s turns, how much more often the review's best action wins than the one played.
fn playouts(games: usize, rng: &mut ChaCha8Rng) -> Fallible<()> {
    let mut groups = ["close", "mistake under 2 turns", "mistake of 2 to 4", "mistake of 4 or more"]
        .map(|name| (name, Vec::new(), Vec::new()));
    for _ in 0..games {
        let (record, review) = play_and_review(&Table([Some(Strategy::Easy); 4]), rng)?;
        for (index, turn) in review.turns.iter().enumerate().filter(|(_, turn)| turn.loss > 0.0) {
            let group = if turn.verdict == Verdict::Close { 0 } else { 1 + (turn.loss as usize / 2).min(2) };
            let game = game_before(&record, index)?;
            let mut extra_wins = 0.0;
            for _ in 0..PLAYOUTS_PER_TURN {
                let dealt = redeal(&game, rng)?;
                extra_wins += wins(&dealt, &turn.best, rng)? - wins(&dealt, &record.turns[index].action, rng)?;
            }
            groups[group].1.push(turn.loss);
            groups[group].2.push(100.0 * extra_wins / PLAYOUTS_PER_TURN as f64);
        }
    }
    for (name, losses, gains) in groups {
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let (loss, gain, count) = (mean(&losses), mean(&gains), gains.len());
        let error = gains.iter().map(|it| (it - gain).powi(2)).sum::<f64>().sqrt() / count as f64;
        println!("{name}: {count} turns, mean loss {loss:.1}; the best wins {gain:.1} ± {error:.1} points more often");
    }
    Ok(())
}

/// The game with every card that the seat on turn can't see shuffled afresh.
fn redeal(game: &Game, rng: &mut ChaCha8Rng) -> Fallible<Game> {
    let mut state = GameState { seed: Seed::from(rng.random::<[u8; 32]>()), ..game.into() };
    let others = state.hands.iter_mut().enumerate().filter(|&(seat, _)| seat != game.turn().index());
    let hidden: Vec<_> = others.flat_map(|(_, hand)| hand).chain(&mut state.draw_pile).collect();
    let mut cards: Vec<_> = hidden.iter().map(|card| **card).collect();
    cards.shuffle(rng);
    hidden.into_iter().zip(cards).for_each(|(place, card)| *place = card);
    Ok(state.try_into()?)
}

/// 1 if the mover's team wins when `normal` plays every seat after the action.
fn wins(game: &Game, action: &Action, rng: &mut ChaCha8Rng) -> Fallible<f64> {
    let mut after = game.clone();
    after.apply(&game.decide(game.turn(), action)?)?;
    Ok(f64::from(play_on(after, &NORMAL, rng, &mut |_, _| ()) == Some(game.board().team(game.turn()))))
}

/// Between equal players, luck should average nothing and name the winner.
fn luck(games: usize, rng: &mut ChaCha8Rng) -> Fallible<()> {
    let (mut luckier_won, mut total, mut turns) = (0, 0.0, 0);
    for _ in 0..games {
        let mut luck = [0.0; 2];
        let winner = self_play(SIZE, Rules::default(), &NORMAL, rng, &mut |game, _| {
            let newest = game.hand(game.turn()).len() - 1;
            luck[game.board().team(game.turn()).index()] += judging::luck(&game.view(game.turn()), newest);
            turns += 1;
        });
        luckier_won += usize::from(winner.ok_or("a game did not end")?.index() == usize::from(luck[1] > luck[0]));
        total += luck[0] + luck[1];
    }
    println!("the luckier team won {luckier_won} of {games}; a card's mean luck is {:.3} turns", total / turns as f32);
    Ok(())
}
