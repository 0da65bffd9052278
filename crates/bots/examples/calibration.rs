//! Measures the chance of winning on fresh games, against a logistic fit on the lead in holes:
//! `cargo run --release -p pegs-bots --example calibration -- PLAYERS GAMES SEATS RULES`.
//! Standard errors take whole games as the independent trials.

mod rival;

use std::{env, error::Error};

use pegs_bots::{
    Effort, Strategy,
    arena::{Contestant, self_play_under},
    chances,
};
use pegs_engine::{Board, RuleSet, TableSize};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "usage: calibration easy|normal|critic|strong|linear GAMES SEATS PRESET|RULES";
/// Coprime to every table's size, so that each seat is on turn equally often.
const TURNS_PER_SAMPLE: usize = 5;

/// One position of a finished game.
struct Sample {
    game: usize,
    chances: Vec<f64>,
    holes_to_go: Vec<f64>,
    winner: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [players, games, seats, rules] = &arguments[..] else { return Err(USAGE.into()) };
    let (games, size) = (games.parse()?, TableSize::try_from(seats.parse::<u8>()?)?);
    let rules = match RuleSet::named().into_iter().find(|(name, _)| name == rules) {
        Some((_, preset)) => preset,
        None => RuleSet::from_json(&rules.parse()?, size)?,
    };
    let player: Box<dyn Contestant> = match players.as_str() {
        "critic" => Box::new((Strategy::Strong, Effort::NONE)),
        "linear" if size == rival::SIZE => Box::new(rival::Linear::learn()?),
        "linear" => return Err("the linear rival plays only at 4 seats".into()),
        level => Box::new((level.parse::<Strategy>()?, Effort::FULL)),
    };

    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut samples = Vec::new();
    for game in 0..games {
        let mut positions = Vec::new();
        let winner =
            self_play_under(size, rules, &*player, &mut rng, &mut |at, _| positions.push((*at.board(), at.turn())));
        let winner = winner.ok_or("a game did not end")?.index();
        samples.extend(positions.iter().skip(game % TURNS_PER_SAMPLE).step_by(TURNS_PER_SAMPLE).map(
            |(board, turn)| {
                let chances = chances(board, *turn).into_iter().map(f64::from).collect();
                Sample { game, chances, holes_to_go: holes_to_go(board), winner }
            },
        ));
    }

    let slope = fit_slope(&samples);
    let learned = brier(&samples, games, |sample| sample.chances.clone());
    let fitted = brier(&samples, games, |sample| logistic(sample, slope));
    print_gain(&learned, &fitted);
    (0..10).for_each(|tenth| print_tenth(&samples, games, tenth));
    Ok(())
}

fn holes_to_go(board: &Board) -> Vec<f64> {
    let mut holes = vec![0.0; board.rules().teams.index()];
    board.size().pegs().for_each(|peg| holes[board.team(peg.seat()).index()] += f64::from(board.distance_to_go(peg)));
    holes
}

/// With two teams, this is the logistic function of the lead.
fn logistic(sample: &Sample, slope: f64) -> Vec<f64> {
    let odds = sample.holes_to_go.iter().map(|holes| (slope * (sample.holes_to_go[0] - holes)).exp());
    let sum: f64 = odds.clone().sum();
    odds.map(|odds| odds / sum).collect()
}

/// The most likely slope, by Newton's method. Fitting on the measured games themselves flatters the fit.
fn fit_slope(samples: &[Sample]) -> f64 {
    (0..8).fold(0.0, |slope, _| {
        let (mut gradient, mut curvature) = (0.0, 0.0);
        for sample in samples {
            let weighted = logistic(sample, slope).into_iter().zip(&sample.holes_to_go);
            let mean: f64 = weighted.clone().map(|(chance, holes)| chance * holes).sum();
            gradient += mean - sample.holes_to_go[sample.winner];
            curvature += weighted.map(|(chance, holes)| chance * (holes - mean).powi(2)).sum::<f64>();
        }
        slope + gradient / curvature
    })
}

/// Each game's part of the Brier score, which is the mean squared error of a team's chance.
fn brier(samples: &[Sample], games: usize, forecast: impl Fn(&Sample) -> Vec<f64>) -> Vec<f64> {
    let mut parts = vec![0.0; games];
    for sample in samples {
        let errors = (0..).zip(forecast(sample)).map(|(team, chance)| chance - f64::from(team == sample.winner));
        parts[sample.game] +=
            errors.map(|error| error * error).sum::<f64>() / (sample.chances.len() * samples.len()) as f64;
    }
    parts
}

fn print_gain(learned: &[f64], fitted: &[f64]) {
    let [score, yardstick] = [learned, fitted].map(|parts| parts.iter().sum::<f64>());
    let ratio = score / yardstick;
    let squares = learned.iter().zip(fitted).map(|(learned, fitted)| (learned - ratio * fitted).powi(2));
    let (gain, error) = (100.0 * (1.0 - ratio), 100.0 * squares.sum::<f64>().sqrt() / yardstick);
    println!("Brier score {score:.4}, against {yardstick:.4}: {gain:.2} ± {error:.2}% better");
}

fn print_tenth(samples: &[Sample], games: usize, tenth: usize) {
    let (mut count, mut said, mut gaps) = (0.0, 0.0, vec![0.0; games]);
    for sample in samples {
        for (team, &chance) in sample.chances.iter().enumerate() {
            if ((chance * 10.0) as usize).min(9) == tenth {
                count += 1.0;
                said += chance;
                gaps[sample.game] += f64::from(team == sample.winner) - chance;
            }
        }
    }
    let error = gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt();
    let [said, gap, error] = [said, gaps.iter().sum(), error].map(|sum| 100.0 * sum / count);
    println!("said {said:4.1}%, won {:4.1}%: {gap:+.1} ± {error:.1} points, of {count} forecasts", said + gap);
}
