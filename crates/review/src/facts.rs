//! Facts about what a choice does at once. Each is about any peg of the team, whoever moves it.

use pegs_bots::judging::LEAP;
use pegs_engine::{Peg, Place, Step};
use pegs_protocol::Fact;

use crate::after::{After, Shift};

impl After<'_> {
    pub(crate) fn wins(&self) -> Option<Fact> {
        self.board.winner().map(|_| Fact::Wins)
    }

    fn entering(&self) -> impl Iterator<Item = Shift> {
        self.ours().filter(|shift| matches!((shift.from, shift.to), (Place::Track(_), Place::Home(_))))
    }

    pub(crate) fn enters_home(&self) -> Option<Fact> {
        self.entering().next().map(|Shift { peg, .. }| Fact::EntersHome { peg })
    }

    /// A peg enters home, and stays in front of an empty hole.
    pub(crate) fn stops_short(&self) -> Option<Fact> {
        let is_free = |peg: Peg, hole| peg.seat().pegs().all(|own| self.board.place(own) != Place::Home(hole));
        let is_short = |&Shift { peg, to, .. }: &Shift| match to {
            Place::Home(hole) => (hole + 1..=5).any(|deeper| is_free(peg, deeper)),
            _ => false,
        };
        self.entering().find(is_short).map(|Shift { peg, .. }| Fact::StopsShort { peg })
    }

    pub(crate) fn makes_room(&self) -> Option<Fact> {
        let shift = self.ours().find(|shift| matches!(shift.from, Place::Home(_)))?;
        Some(Fact::MakesRoom { peg: shift.peg })
    }

    pub(crate) fn comes_out(&self) -> Option<Fact> {
        self.ours().find(|shift| shift.from == Place::Start).map(|Shift { peg, .. }| Fact::ComesOut { peg })
    }

    /// A peg that a bounce or a teammate then sends to its in-spot has not passed home after all.
    pub(crate) fn passes_home(&self) -> Option<Fact> {
        let play = self.play()?;
        let passing = self.before.board.overshooting(self.before.seat, self.card(), play);
        let has_passed = |step: &&Step| passing.contains(&step.peg) && self.board.place(step.peg) == step.to;
        play.steps.iter().find(has_passed).map(|step| Fact::PassesHome { peg: step.peg })
    }

    /// The costliest of its hits. For a peg that had not come far, the loss is less the holes than having to come out again.
    pub(crate) fn hits(&self) -> Option<Fact> {
        let Shift { peg, gain, .. } = self.theirs().filter(|it| it.to == Place::Start).min_by_key(|it| it.gain)?;
        let holes = self.countable(-gain).unwrap_or(0);
        Some(if -gain < LEAP { Fact::SendsToStart { peg, holes } } else { Fact::Hits { peg, holes } })
    }

    /// A peg of the team is landed on, and goes to its in-spot.
    pub(crate) fn helps(&self) -> Option<Fact> {
        let steps = &self.play()?.steps;
        let struck = self.ours().filter(|shift| steps.iter().all(|step| step.peg != shift.peg));
        self.most_gained(struck, 1).map(|(peg, holes)| Fact::Helps { peg, holes })
    }

    pub(crate) fn shortcut(&self) -> Option<Fact> {
        // A sheet's longest walks gain as much, but are no shortcuts.
        let steps = || self.play().into_iter().flat_map(|play| play.steps.iter().zip(&play.by));
        let is_walked = |shift: &Shift| steps().any(|(step, &by)| step.peg == shift.peg && i32::from(by) == shift.gain);
        self.most_gained(self.ours().filter(|shift| !is_walked(shift)), LEAP)
            .map(|(peg, holes)| Fact::Shortcut { peg, holes })
    }

    pub(crate) fn advances(&self) -> Option<Fact> {
        match self.ours().filter(|shift| shift.gain > 0).collect::<Vec<_>>()[..] {
            [one, other] => {
                let holes = self.countable(one.gain + other.gain)?;
                Some(Fact::AdvancesTwo { peg: one.peg, other: other.peg, holes })
            }
            _ => self.most_gained(self.ours(), 1).map(|(peg, holes)| Fact::Advances { peg, holes }),
        }
    }

    /// A peg of the team loses at least `least` holes.
    pub(crate) fn sets_back(&self, least: i32) -> Option<Fact> {
        self.most_lost(self.ours(), least).map(|(peg, holes)| Fact::SetsBack { peg, holes })
    }

    /// An opponent's peg stays on the track, and loses at least `least` holes.
    pub(crate) fn sets_opponent_back(&self, least: i32) -> Option<Fact> {
        let on_track = self.theirs().filter(|shift| shift.to != Place::Start);
        self.most_lost(on_track, least).map(|(peg, holes)| Fact::SetsOpponentBack { peg, holes })
    }

    /// An opponent's peg gains at least `least` holes.
    pub(crate) fn helps_opponent(&self, least: i32) -> Option<Fact> {
        self.most_gained(self.theirs(), least).map(|(peg, holes)| Fact::HelpsOpponent { peg, holes })
    }

    fn most_gained(&self, shifts: impl Iterator<Item = Shift>, least: i32) -> Option<(Peg, u16)> {
        let most = shifts.filter(|shift| shift.gain >= least).max_by_key(|shift| shift.gain)?;
        Some((most.peg, self.countable(most.gain)?))
    }

    fn most_lost(&self, shifts: impl Iterator<Item = Shift>, least: i32) -> Option<(Peg, u16)> {
        self.most_gained(shifts.map(|shift| Shift { gain: -shift.gain, ..shift }), least)
    }
}
