//! Why one choice is better than another. A reason must pass two tests: a good part of the gap lies there, and the two
//! choices really differ in it, on the board or in what follows in playouts.

use pegs_bots::{
    Effort,
    judging::{self, Forecast, Happening, LEAP},
    wins,
};
use pegs_engine::{Choice, Observation};
use pegs_protocol::Explanation;

use crate::facts::After;

/// A difference is clear if it is this many turns, and this many standard errors.
pub(crate) const CLEAR_TURNS: f32 = 0.5;
pub(crate) const CLEAR_ERRORS: f32 = 2.5;
/// A fact on the board with this share of the gap is the reason, and saves the playouts.
const LARGE_SHARE: f32 = 1.0 / 3.0;
/// Nothing with less of the gap is a reason, unless it would be a mistake by itself.
const LEAST_SHARE: f32 = 1.0 / 5.0;
/// A smaller difference in holes is no reason.
const FEW_HOLES: i32 = 4;

type FindFact = fn(&After, &After) -> Option<Explanation>;

/// Why the first choice is clearly ahead of the second, by `gap` turns. It may spend `effort` on playouts.
pub(crate) fn explain(
    observation: &Observation,
    pair: [&Choice; 2],
    gap: f32,
    effort: Effort,
    seed: u64,
) -> Explanation {
    if wins(&observation.position, pair[0]) {
        return Explanation::Wins;
    }
    let [better, worse] = pair.map(|choice| After::new(&observation.position, choice));
    let breakdown = judging::breakdown(observation, pair);
    let parts: [(f32, FindFact); 5] = [
        (breakdown.others, others),
        (breakdown.pegs, pegs),
        (breakdown.safety, safety),
        (breakdown.threats, threats),
        (breakdown.cards, cards),
    ];
    let least = CLEAR_TURNS.min(LEAST_SHARE * gap);
    let parts = parts.into_iter().filter(|&(turns, _)| turns >= least);
    let mut reasons: Vec<_> = parts.filter_map(|(turns, fact)| Some((turns, fact(&better, &worse)?))).collect();
    if reasons.iter().all(|&(turns, _)| turns < LARGE_SHARE * gap) {
        let forecasts = judging::forecasts(observation, pair, effort, seed);
        reasons.extend(forecasts.iter().filter_map(|forecast| what_follows(forecast, &better, &worse)));
    }
    let largest = reasons.into_iter().max_by(|this, that| this.0.total_cmp(&that.0));
    largest.filter(|&(turns, _)| turns >= least).map_or(Explanation::Unclear, |(_, reason)| reason)
}

/// A reason, with the turns that it is worth, if the better choice clearly makes a good thing likelier or a bad one
/// less likely.
fn what_follows(forecast: &Forecast, better: &After, worse: &After) -> Option<(f32, Explanation)> {
    use Explanation::*;
    let &Forecast { happening, deals, happened, disagreed, turns } = forecast;
    // Playouts prove nothing certain or impossible.
    let [to, from] = happened.map(|count| ((100.0 * count as f32 / deals as f32).round() as u8).clamp(1, 99));
    // What a choice does at once is told as a fact, not as a chance.
    let hit = others(better, worse).filter(|fact| matches!(fact, HitsOpponent { .. }));
    let help = others(better, worse).filter(|fact| matches!(fact, HelpsPartner { holes } if i32::from(*holes) >= LEAP));
    let (is_good, reason) = match happening {
        Happening::IsHit => (false, AvoidsHit { from, to }),
        Happening::PassesHome if worse.passes_home() && !better.passes_home() => (false, PassesHome),
        Happening::PassesHome => (false, AvoidsPassing { from, to }),
        Happening::OpponentsShortcut => (false, DeniesShortcut { from, to }),
        Happening::Hits => (true, hit.unwrap_or(PreparesHit { from, to })),
        Happening::IsHelped => (true, help.unwrap_or(PreparesHelp { from, to })),
        Happening::Shortcut => (true, shortcut(better, worse).unwrap_or(PreparesShortcut { from, to })),
        Happening::EntersHome if better.enters_home() && !worse.enters_home() => (true, EntersHome),
        Happening::EntersHome => (true, PreparesHome { from, to }),
    };
    let more_often = happened[0] as f32 - happened[1] as f32;
    let in_favour = if is_good { more_often } else { -more_often };
    (in_favour > CLEAR_ERRORS * (disagreed as f32).sqrt()).then(|| (turns / deals as f32, reason))
}

fn holes(count: i32) -> u16 {
    count.unsigned_abs() as u16
}

fn others(better: &After, worse: &After) -> Option<Explanation> {
    if better.holes_hit() > worse.holes_hit() {
        Some(Explanation::HitsOpponent { holes: holes(better.holes_hit()) })
    } else if better.partners_gain() > worse.partners_gain().max(0) {
        Some(Explanation::HelpsPartner { holes: holes(better.partners_gain()) })
    } else {
        let sets_back = worse.partners_gain() < better.partners_gain().min(0);
        sets_back.then(|| Explanation::SetsPartnerBack { holes: holes(worse.partners_gain()) })
    }
}

fn pegs<'a>(better: &After<'a>, worse: &After<'a>) -> Option<Explanation> {
    let only_better = |fact: fn(&After<'a>) -> bool| fact(better) && !fact(worse);
    let only_worse = |fact: fn(&After<'a>) -> bool| fact(worse) && !fact(better);
    let further = better.own_gain() - worse.own_gain();
    let no_leap = worse.longest_leap() < LEAP;
    let lined_up = better.card_that_enters_home().filter(|_| !worse.enters_home());
    let facts = [
        only_worse(After::passes_home).then_some(Explanation::PassesHome),
        only_better(After::enters_home).then_some(Explanation::EntersHome),
        shortcut(better, worse),
        only_worse(After::stops_short_in_home).then_some(Explanation::BlocksHome),
        only_better(After::moves_in_home).then_some(Explanation::MakesRoom),
        lined_up.filter(|_| worse.card_that_enters_home().is_none()).map(|card| Explanation::LinesUp { card }),
        (only_better(After::can_back_up) && no_leap).then_some(Explanation::ReadyToBackUp),
        only_better(After::comes_out).then_some(Explanation::ComesOut),
        (only_better(After::could_back_up) && no_leap).then_some(Explanation::WaitsForEight),
        (further >= FEW_HOLES).then_some(Explanation::GainsHoles { holes: holes(further) }),
    ];
    facts.into_iter().flatten().next()
}

fn shortcut(better: &After, worse: &After) -> Option<Explanation> {
    let leap = better.longest_leap();
    (leap >= LEAP && worse.longest_leap() < LEAP).then_some(Explanation::Shortcut { holes: holes(leap) })
}

fn safety(better: &After, worse: &After) -> Option<Explanation> {
    if worse.is_on_a_come_out() && !better.is_on_a_come_out() {
        return Some(Explanation::OnComeOut);
    }
    let (fewer, more) = (better.exposures(), worse.exposures());
    let is_new = |&&(hole, _): &&(u8, u8)| fewer.iter().all(|&(other, _)| other != hole);
    let (_, behind) = more.iter().find(is_new).filter(|_| more.len() > fewer.len())?;
    Some(Explanation::InFront { holes: u16::from(*behind) })
}

fn threats(better: &After, worse: &After) -> Option<Explanation> {
    let is_new = worse.card_that_hits().is_none() && worse.holes_hit() == 0;
    better.card_that_hits().filter(|_| is_new).map(|card| Explanation::Aims { card })
}

/// The evaluation sees no difference here between cards that do the same.
fn cards(_: &After, worse: &After) -> Option<Explanation> {
    let card = worse.card();
    Some(if worse.keeps_one_like(card) { Explanation::Spends { card } } else { Explanation::SpendsOnly { card } })
}
