//! Keeping all the seats of one person on one team, while seats are traded, shuffled or divided anew.

use pegs_engine::Seat;
use pegs_protocol::MemberId;
use rand::{Rng, seq::SliceRandom};

use super::{Holder, Seating};

/// Enough for any seating that can be mended: four pairs take three trades, two people with four seats each two.
const MAX_TRADES: usize = 4;
/// At worst one shuffle in 105 keeps everyone on one team.
const MAX_SHUFFLES: usize = 10_000;

pub(super) fn person_on_two_teams(seating: &Seating) -> Option<MemberId> {
    let is_astray = |&seat: &Seat| {
        seating.member_at(seat).and_then(|id| seating.team_of(id)) != Some(seating.rules.teams().of(seat))
    };
    seating.extra_seats().find(is_astray).and_then(|seat| seating.member_at(seat))
}

/// Trades as few seats as it takes, none of them `fixed`, and says whether that could be done.
pub(crate) fn keep_people_on_one_team(seating: &mut Seating, fixed: &[Seat]) -> bool {
    (0..=MAX_TRADES).any(|trades| regroup(seating, fixed, trades))
}

/// After a failure the seating is as it was.
fn regroup(seating: &mut Seating, fixed: &[Seat], trades: usize) -> bool {
    let Some(person) = person_on_two_teams(seating) else { return true };
    let teams = seating.rules.teams();
    let own: Vec<Seat> = seating.seats_of(person).collect();
    if trades == 0 || own.len() * teams.index() > seating.size.count() {
        return false;
    }
    let mut targets: Vec<Seat> = seating.size.seats().filter(|to| !own.contains(to) && !fixed.contains(to)).collect();
    // Free seats first, then bots', so that people are moved last.
    targets.sort_by_key(|&to| (seating.member_at(to).is_some(), seating.occupant(to).is_some()));
    for to in targets.into_iter().filter(|&to| own.iter().any(|&seat| teams.of(seat) == teams.of(to))) {
        let stray = own.iter().rev().find(|&&from| teams.of(from) != teams.of(to) && !fixed.contains(&from));
        let Some(from) = stray else { continue };
        seating.seats.swap(from.index(), to.index());
        if regroup(seating, fixed, trades - 1) {
            return true;
        }
        seating.seats.swap(from.index(), to.index());
    }
    false
}

/// After the size or the teams have changed. Second colours that no longer fit are given up.
pub(crate) fn fit_people_to_teams(seating: &mut Seating) {
    while !keep_people_on_one_team(seating, &[]) {
        let holdings = |&seat: &Seat| seating.member_at(seat).map(|id| seating.seats_of(id).count());
        let Some(seat) = seating.extra_seats().max_by_key(holdings) else { return };
        seating.seats[seat.index()] = None;
    }
}

/// Gives a free seat to each person who has only one, if their team has room for it.
pub(crate) fn give_second_colours(seating: &mut Seating) {
    for person in seating.people().filter(|&id| seating.seats_of(id).count() == 1).collect::<Vec<_>>() {
        let beside = seating.seat_of(person).and_then(|seat| seating.free_partner_seat(seat));
        let Some(seat) = beside.or_else(|| seating.free_seats().next()) else { return };
        let mut tried = seating.clone();
        if tried.place(seat, Holder::Person(person)).is_ok() && keep_people_on_one_team(&mut tried, &[]) {
            *seating = tried;
        }
    }
}

/// Every seating that keeps people on one team is equally likely.
pub(crate) fn shuffle(seating: &mut Seating, rng: &mut impl Rng) {
    let mut shuffled = seating.clone();
    for _ in 0..MAX_SHUFFLES {
        shuffled.seats.shuffle(rng);
        if person_on_two_teams(&shuffled).is_none() {
            return *seating = shuffled;
        }
    }
}
