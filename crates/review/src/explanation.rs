//! Why one choice is better than another. A reason must pass two tests: the evaluation sees a good part of the gap
//! there, and its fact holds for one of the two choices and not for the other.

use pegs_bots::{judging, wins};
use pegs_engine::{Choice, Observation};
use pegs_protocol::Explanation;

use crate::facts::After;

/// A part of the evaluation explains a gap if it has this share of it.
const SHARE: f32 = 1.0 / 3.0;
/// More holes than any card walks.
const LEAP: i32 = 14;
/// A smaller difference in holes is no reason.
const FEW_HOLES: i32 = 4;

type FindFact = fn(&After, &After) -> Option<Explanation>;

pub(crate) fn explain(observation: &Observation, pair: [&Choice; 2], gap: f32) -> Explanation {
    if wins(&observation.position, pair[0]) {
        return Explanation::Wins;
    }
    let [better, worse] = pair.map(|choice| After::new(&observation.position, choice));
    let breakdown = judging::breakdown(observation, pair);
    let mut parts: [(f32, FindFact); 5] = [
        (breakdown.others, others),
        (breakdown.pegs, pegs),
        (breakdown.safety, safety),
        (breakdown.threats, threats),
        (breakdown.cards, cards),
    ];
    parts.sort_by(|this, that| that.0.total_cmp(&this.0));
    let mut large = parts.into_iter().take_while(|&(turns, _)| turns >= SHARE * gap);
    large.find_map(|(_, fact)| fact(&better, &worse)).unwrap_or(Explanation::Close)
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
    let (leap, further) = (better.longest_leap(), better.own_gain() - worse.own_gain());
    let lined_up = better.card_that_enters_home().filter(|_| !worse.enters_home());
    let facts = [
        only_worse(After::passes_home).then_some(Explanation::PassesHome),
        only_better(After::enters_home).then_some(Explanation::EntersHome),
        (leap >= LEAP && worse.longest_leap() < LEAP).then_some(Explanation::Shortcut { holes: holes(leap) }),
        only_worse(After::stops_short_in_home).then_some(Explanation::BlocksHome),
        only_better(After::moves_in_home).then_some(Explanation::MakesRoom),
        lined_up.filter(|_| worse.card_that_enters_home().is_none()).map(|card| Explanation::LinesUp { card }),
        (only_better(After::can_back_up) && worse.longest_leap() < LEAP).then_some(Explanation::ReadyToBackUp),
        only_better(After::comes_out).then_some(Explanation::ComesOut),
        (further >= FEW_HOLES).then_some(Explanation::GainsHoles { holes: holes(further) }),
    ];
    facts.into_iter().flatten().next()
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
