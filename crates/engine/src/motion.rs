//! How one peg moves: where a count takes it, what is in its way, and whom it hits.

use arrayvec::ArrayVec;

use crate::{Board, HomeEntry, PartnerOnInSpot, Peg, Place, Refusal, Step, action::MAX_HITS, place::LAST_HOME};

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
                let length = i16::from(size.track_length());
                Some(Place::Track((i16::from(hole) + i16::from(by)).rem_euclid(length) as u8))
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
        if self.own_peg_in_way(peg, by, to) {
            return Err(Refusal::OwnPegInWay);
        }
        if self.rules().home_entry == HomeEntry::Automatic
            && matches!(to, Place::Track(_))
            && self.destination(peg, by, Route::Home).is_some_and(|home| !self.own_peg_in_way(peg, by, home))
        {
            return Err(Refusal::MustEnterHome);
        }
        Ok(())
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
            let to_in_spot = |peg: Peg| Step { peg, to: Place::Track(peg.seat().in_spot()) };
            let hit = if occupant.seat() == arriving.peg.seat() {
                return Err(own_colour_there);
            } else if self.team(occupant.seat()) != self.team(arriving.peg.seat()) {
                Step { peg: occupant, to: Place::Start }
            } else if hole != occupant.seat().in_spot() {
                to_in_spot(occupant)
            } else {
                match self.rules().partner_on_in_spot {
                    PartnerOnInSpot::Blocks => return Err(Refusal::InSpotTaken),
                    PartnerOnInSpot::Bounces => to_in_spot(arriving.peg),
                }
            };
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
}
