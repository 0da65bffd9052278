//! Why one choice is better than another. A reason must pass two tests: a good part of the gap lies there, and the two
//! choices really differ in it, on the board or in what follows in playouts.

use pegs_bots::{
    Effort,
    judging::{self, Forecast, Gap, Happening, LEAP},
};
use pegs_engine::{Choice, Observation};
use pegs_protocol::Fact;

use crate::{
    after::{After, total},
    outlook::Exposure,
};

/// A difference is clear if it is this many turns, and this many standard errors.
const CLEAR_TURNS: f32 = 0.5;
const CLEAR_ERRORS: f32 = 2.5;
/// A fact on the board with this share of the gap is the reason, and saves the playouts.
const LARGE_SHARE: f32 = 1.0 / 3.0;
/// Nothing with less of the gap is a reason, unless it would be a mistake by itself.
const LEAST_SHARE: f32 = 1.0 / 5.0;
/// A smaller difference in holes is no reason.
const FEW_HOLES: i32 = 4;

pub(crate) fn is_clear(gap: Gap) -> bool {
    gap.turns >= CLEAR_TURNS.max(CLEAR_ERRORS * gap.error)
}

/// Why the first choice is clearly ahead of the second, by `gap` turns. It may spend `effort` on playouts.
pub(crate) fn explain(observation: &Observation, choices: [&Choice; 2], gap: f32, effort: Effort, seed: u64) -> Fact {
    let [better, worse] = choices.map(|choice| After::new(&observation.position, choice));
    let pair = Pair { better, worse };
    if let Some(wins) = pair.merit(After::wins) {
        return wins;
    }
    let breakdown = judging::breakdown(observation, choices);
    let blunder = pair.blunder().or_else(|| pair.fault(|it| it.helps_opponent(LEAP)));
    let parts: [(f32, &dyn Fn() -> Option<Fact>); 5] = [
        (breakdown.others, &|| pair.others()),
        (breakdown.pegs, &|| pair.pegs()),
        (breakdown.safety, &|| pair.safety()),
        (breakdown.threats, &|| pair.threats()),
        // Whoever has thrown away half a lap doesn't want to hear about the card.
        (breakdown.cards, &|| blunder.or_else(|| pair.cards())),
    ];
    let least = CLEAR_TURNS.min(LEAST_SHARE * gap);
    let parts = parts.into_iter().filter(|&(turns, _)| turns >= least);
    let mut reasons: Vec<_> = parts.filter_map(|(turns, fact)| Some((turns, fact()?))).collect();
    if reasons.iter().all(|&(turns, _)| turns < LARGE_SHARE * gap) {
        let forecasts = judging::forecasts(observation, choices, effort, seed);
        reasons.extend(forecasts.iter().filter_map(|forecast| pair.what_follows(forecast)));
    }
    let largest = reasons.into_iter().max_by(|this, that| this.0.total_cmp(&that.0));
    largest.filter(|&(turns, _)| turns >= least).map(|(_, reason)| reason).or(blunder).unwrap_or(Fact::Unclear)
}

struct Pair<'a> {
    better: After<'a>,
    worse: After<'a>,
}

impl<'a> Pair<'a> {
    /// A fact about the better choice, if the worse has none of its kind.
    fn merit(&self, fact: impl Fn(&After<'a>) -> Option<Fact>) -> Option<Fact> {
        fact(&self.better).filter(|_| fact(&self.worse).is_none())
    }

    /// A fact about the worse choice, if the better has none of its kind.
    fn fault(&self, fact: impl Fn(&After<'a>) -> Option<Fact>) -> Option<Fact> {
        fact(&self.worse).filter(|_| fact(&self.better).is_none())
    }

    /// The worse choice alone loses more holes than a card walks.
    fn blunder(&self) -> Option<Fact> {
        let loss = self.fault(|it| it.sets_back(LEAP))?;
        self.fault(After::passes_home).or(Some(loss))
    }

    fn others(&self) -> Option<Fact> {
        (self.merit(After::hits))
            .or_else(|| self.merit(After::helps))
            .or_else(|| self.fault(|it| it.helps_opponent(LEAP)))
            .or_else(|| self.merit(|it| it.sets_opponent_back(LEAP)))
            .or_else(|| self.costs_more())
            .or_else(|| self.leaps())
            .or_else(|| self.gains_more())
    }

    /// The differences that are plain to see, in any of the team's pegs.
    fn leaps(&self) -> Option<Fact> {
        (self.blunder()).or_else(|| self.merit(After::enters_home)).or_else(|| self.merit(After::shortcut))
    }

    fn pegs(&self) -> Option<Fact> {
        let Self { worse, .. } = self;
        (self.leaps())
            .or_else(|| self.fault(After::stops_short))
            .or_else(|| self.merit(After::makes_room))
            .or_else(|| self.merit(After::lines_up).filter(|_| worse.enters_home().is_none()))
            .or_else(|| self.merit(After::is_ready_to_back_up).filter(|_| worse.shortcut().is_none()))
            .or_else(|| self.merit(After::comes_out))
            .or_else(|| self.merit(After::waits_to_back_up).filter(|_| worse.shortcut().is_none()))
            .or_else(|| self.fault(|it| it.sets_back(FEW_HOLES)))
            .or_else(|| self.gains_more())
    }

    fn gains_more(&self) -> Option<Fact> {
        let Self { better, worse } = self;
        let more = Some(total(better.ours()) - total(worse.ours())).filter(|&more| more >= FEW_HOLES)?;
        let peg = better.ours().max_by_key(|shift| shift.gain).or_else(|| worse.ours().next())?.peg;
        Some(Fact::GainsMore { peg, holes: better.countable(more)? })
    }

    fn costs_more(&self) -> Option<Fact> {
        let Self { better, worse } = self;
        let more = Some(total(worse.theirs()) - total(better.theirs())).filter(|&more| more >= FEW_HOLES)?;
        let peg = better.theirs().min_by_key(|shift| shift.gain).or_else(|| worse.theirs().next())?.peg;
        Some(Fact::CostsMore { peg, holes: better.countable(more)? })
    }

    fn safety(&self) -> Option<Fact> {
        let Self { better, worse } = self;
        if let Some(fact @ Fact::OnComeOut { seat, .. }) = self.fault(After::is_on_a_come_out)
            && better.board.occupant(seat.come_out()).is_none_or(|peg| better.is_opponent(peg.seat()))
        {
            return Some(fact);
        }
        let (fewer, more) = (better.exposures(), worse.exposures());
        let is_new =
            |it: &&Exposure| fewer.iter().all(|other| other.peg != it.peg) && !better.has_peg_in_front_by(it.holes);
        let &Exposure { peg, behind, holes } = more.iter().find(is_new).filter(|_| more.len() > fewer.len())?;
        Some(Fact::InFront { peg, other: behind, holes: holes.into() })
    }

    fn threats(&self) -> Option<Fact> {
        self.merit(After::aims).filter(|_| self.worse.hits().is_none())
    }

    fn cards(&self) -> Option<Fact> {
        let Self { better, worse } = self;
        let card = Some(worse.card()).filter(|&card| !worse.is_like(card, better.card()))?;
        let has_another = worse.kept.iter().any(|&kept| worse.is_like(kept, card));
        Some(if has_another { Fact::Spends { card } } else { Fact::SpendsOnly { card } })
    }

    /// A reason, with the turns that it is worth, if the better choice clearly makes a good thing likelier or a bad one
    /// less likely.
    fn what_follows(&self, forecast: &Forecast) -> Option<(f32, Fact)> {
        use Fact::*;
        let &Forecast { happening, deals, happened, disagreed, turns } = forecast;
        // Playouts prove nothing certain or impossible.
        let [to, from] = happened.map(|count| ((100.0 * count as f32 / deals as f32).round() as u8).clamp(1, 99));
        // What a choice does at once is told as a fact, not as a chance.
        let (is_good, at_once, chance) = match happening {
            Happening::IsHit => (false, None, AvoidsHit { from, to }),
            Happening::PassesHome => (false, self.blunder(), AvoidsPassing { from, to }),
            Happening::OpponentsShortcut => {
                (false, self.fault(|it| it.helps_opponent(LEAP)), DeniesShortcut { from, to })
            }
            Happening::Hits => (true, self.merit(After::hits), PreparesHit { from, to }),
            Happening::IsHelped => (true, self.merit(After::helps), PreparesHelp { from, to }),
            Happening::Shortcut => (true, self.merit(After::shortcut), PreparesShortcut { from, to }),
            Happening::EntersHome => (true, self.merit(After::enters_home), PreparesHome { from, to }),
        };
        let more_often = happened[0] as f32 - happened[1] as f32;
        let in_favour = if is_good { more_often } else { -more_often };
        let is_clear = in_favour > CLEAR_ERRORS * (disagreed as f32).sqrt();
        is_clear.then(|| (turns / deals as f32, at_once.unwrap_or(chance)))
    }
}
