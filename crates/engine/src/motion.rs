//! How one peg moves: where a count takes it, what is in its way, and whom it hits.

use arrayvec::ArrayVec;

use crate::{
    Board, Peg, Place, Refusal, Step,
    action::MAX_HITS,
    place::LAST_HOME,
    rules::{Entry, PartnerHit, TakenInSpot},
    seat::HOLES_PER_SIDE,
};

/// The two ways a count can be walked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Track,
    Home,
}

impl Route {
    pub(crate) const BOTH: [Self; 2] = [Self::Track, Self::Home];
}

impl Board {
    /// Where `by` holes lead on an otherwise empty board, if the route exists.
    pub(crate) fn destination(&self, peg: Peg, by: i8, route: Route) -> Option<Place> {
        let size = self.size();
        let home = |depth: u8| (by > 0 && (1..=LAST_HOME).contains(&depth)).then_some(Place::Home(depth));
        match (self.place(peg), route) {
            (Place::Track(hole), Route::Track) => {
                // No count is as long as the track, so this wraps without a division, which would be the slowest step here.
                let (length, ahead) = (i16::from(size.track_length()), i16::from(hole) + i16::from(by));
                let wrapped = ahead
                    + if ahead < 0 {
                        length
                    } else if ahead >= length {
                        -length
                    } else {
                        0
                    };
                Some(Place::Track(wrapped as u8))
            }
            (Place::Track(hole), Route::Home) => {
                home(by.unsigned_abs().checked_sub(size.holes_between(hole, peg.seat().in_spot()))?)
            }
            (Place::Home(depth), Route::Home) => home(depth + by.unsigned_abs()),
            (Place::Home(_), Route::Track) | (Place::Start, _) => None,
        }
    }

    /// Checks the way to a peg's [`destination`](Self::destination), but not whom it hits there.
    pub(crate) fn check_way(&self, peg: Peg, by: i8, to: Place) -> Result<(), Refusal> {
        let entry = self.rule_set().keys.home_entry;
        if entry == Entry::Wait && self.overshoots(Step { peg, to }, by) {
            return Err(Refusal::MustWait);
        }
        if self.own_peg_in_way(peg, by, to) {
            return Err(Refusal::OwnPegInWay);
        }
        if entry == Entry::Automatic
            && matches!(to, Place::Track(_))
            && self.destination(peg, by, Route::Home).is_some_and(|home| !self.own_peg_in_way(peg, by, home))
        {
            return Err(Refusal::MustEnterHome);
        }
        Ok(())
    }

    /// Where another team's peg is pushed to. It stays on the track, whatever the rule for entering home says.
    pub(crate) fn push(&self, peg: Peg, by: i8) -> Result<Place, Refusal> {
        let to = self.destination(peg, by, Route::Track).ok_or(Refusal::PushStaysOnTrack)?;
        if self.own_peg_in_way(peg, by, to) { Err(Refusal::OwnPegInWay) } else { Ok(to) }
    }

    /// The corner after the one that a peg stands on.
    pub(crate) fn next_corner(&self, peg: Peg) -> Result<Place, Refusal> {
        let corner = matches!(self.place(peg), Place::Track(hole) if hole % HOLES_PER_SIDE == 0);
        let side = HOLES_PER_SIDE as i8;
        let to = self.destination(peg, side, Route::Track).filter(|_| corner).ok_or(Refusal::NotOnCorner)?;
        if self.rule_set().waits() && self.overshoots(Step { peg, to }, side) { Err(Refusal::MustWait) } else { Ok(to) }
    }

    fn own_peg_in_way(&self, peg: Peg, by: i8, to: Place) -> bool {
        let size = self.size();
        let from = self.place(peg);
        let (depth, on_track) = match to {
            Place::Home(depth) => (depth, by.unsigned_abs().saturating_sub(depth)),
            _ => (0, by.unsigned_abs()),
        };
        peg.seat().pegs().any(|other| match (from, self.place(other)) {
            (Place::Track(from), Place::Track(hole)) => {
                let away = if by > 0 { size.holes_between(from, hole) } else { size.holes_between(hole, from) };
                (1..=on_track).contains(&away)
            }
            (Place::Track(_), Place::Home(hole)) => hole <= depth,
            (Place::Home(from), Place::Home(hole)) => from < hole && hole <= depth,
            _ => false,
        })
    }

    /// Lands a peg and resolves the chain of hits. After a refusal the board is in no state to be used.
    pub(crate) fn land(&mut self, step: Step, hits: &mut ArrayVec<Step, MAX_HITS>) -> Result<(), Refusal> {
        self.lift(step.peg);
        let mut arriving = step;
        let mut own_colour_there = Refusal::OwnPegInWay;
        while let Place::Track(hole) = arriving.to
            && let Some(occupant) = self.occupant(hole)
        {
            if occupant.seat() == arriving.peg.seat() {
                return Err(own_colour_there);
            }
            let hit = self.hit(arriving.peg, occupant)?;
            if hit.peg == occupant {
                self.put(arriving.peg, arriving.to);
            }
            hits.push(hit);
            arriving = hit;
            own_colour_there = Refusal::InSpotTaken;
        }
        self.put(arriving.peg, arriving.to);
        Ok(())
    }

    /// Which peg is displaced, and to where, when `arriving` lands on `occupant`, which is of another colour.
    fn hit(&self, arriving: Peg, occupant: Peg) -> Result<Step, Refusal> {
        let keys = &self.rule_set().keys;
        let to_start = Step { peg: occupant, to: Place::Start };
        let to_in_spot = |peg: Peg| Step { peg, to: Place::Track(peg.seat().in_spot()) };
        if self.team(occupant.seat()) != self.team(arriving.seat()) {
            return Ok(to_start);
        }
        let on_in_spot = self.occupant(occupant.seat().in_spot()).filter(|peg| peg.seat() == occupant.seat());
        match (keys.partner_hit, keys.partner_on_in_spot, on_in_spot) {
            (PartnerHit::Forbidden, ..) => Err(Refusal::TeammateInWay),
            (PartnerHit::Start, ..) | (_, TakenInSpot::Start, Some(_)) => Ok(to_start),
            (_, TakenInSpot::Bounces, Some(peg)) if peg == occupant => Ok(to_in_spot(arriving)),
            (.., Some(_)) => Err(Refusal::InSpotTaken),
            (.., None) => Ok(to_in_spot(occupant)),
        }
    }
}
