//! Making a round, and the online tables that it needs.

use std::collections::BTreeMap;

use pegs_engine::{Seat, TableSize, Teams};
use pegs_protocol::{
    Error, MemberId, Reason, TableCode, TableKind,
    circle::{CirclePermission, Fill, NewRound, NightFormat},
};
use pegs_table::{CircleInput, GivenTable, Millis, TokenHash};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Company, Night, Round, Table, mixing::Field};
use crate::{Circle, MINUTE, SignedIn};

const MAX_ROUNDS: usize = 40;

/// Who sits at a table, and which fixed pairs they are.
type Seating = (Vec<Option<MemberId>>, Option<[usize; 2]>);

impl Circle {
    /// Starts the next round, unless the request with this `key` has started one, and gives the round's number.
    /// `codes` are unused table codes, one for every two members or more.
    pub fn start_round(
        &mut self,
        by: SignedIn,
        asked: &NewRound,
        (key, codes): (TokenHash, &[TableCode]),
        company: &Company,
    ) -> Result<usize, Error> {
        let (now, night) = (company.time, self.open_night_now(company.time)?);
        let earlier = night.rounds.iter().position(|round| round.key == key).map(|place| place + 1);
        if let Some(number) = earlier.or(asked.round.filter(|number| (1..=night.rounds.len()).contains(number))) {
            return Ok(number);
        }
        self.may_lead(by, night, company)?;
        if night.unfinished().next().is_some() {
            return Err(Reason::RoundUnderWay.into());
        }
        let (pairs, mut round) = self.next_round(night, key)?;
        if codes.len() < round.tables.len() {
            return Err(Error::unavailable());
        }
        round.tables.iter_mut().zip(codes).for_each(|(table, &code)| table.code = code);
        round.ends_at = (night.minutes > 0).then(|| now + Millis::from(night.minutes) * MINUTE);
        for &id in round.tables.iter().flat_map(|table| table.seats.iter().flatten()) {
            self.member_mut(id)?.has_sat = true;
        }
        let deputy = self.allows(by, CirclePermission::Organise, now).is_err().then_some(by.member);
        let night = self.night_mut()?;
        (night.pairs, night.active_at, night.deputy) = (pairs, now, deputy);
        night.rounds.push(round);
        Ok(night.rounds.len())
    }

    /// The fixed pairs and the round that would come next. It is the same until someone checks in or out.
    pub(super) fn next_round(&self, night: &Night, key: TokenHash) -> Result<(Vec<Vec<MemberId>>, Round), Error> {
        if night.rounds.len() >= MAX_ROUNDS || self.champions(night).is_some() {
            return Err(Reason::NightComplete.into());
        }
        let present = self.present(night);
        let (pairs, seatings) = match night.format {
            NightFormat::Mixed => (Vec::new(), self.mixed(night, &present)),
            NightFormat::Pairs | NightFormat::Knockout => self.matched(night, &present),
        };
        let table = |(seats, sides): Seating| {
            let wooden = night.wooden || seats.iter().flatten().any(|&id| self.needs_wood(night, id));
            Table { code: self.code, seats, sides, wooden, given_up: false, outcome: None, entries: 0 }
        };
        let mut tables: Vec<_> = seatings.into_iter().map(table).collect();
        // The wooden boards keep their numbers from round to round.
        tables.sort_by_key(|table| !table.wooden);
        let is_out =
            |id: &MemberId| pairs.iter().position(|it| it.contains(id)).is_some_and(|it| self.is_out(night, it));
        let sits = |id: &MemberId| tables.iter().any(|table| table.seats.contains(&Some(*id)));
        let byes = present.into_iter().filter(|id| !sits(id) && !is_out(id)).collect();
        if tables.is_empty() {
            let has_bracket = night.format == NightFormat::Knockout && !night.rounds.is_empty();
            return Err(if has_bracket { Reason::OpponentsMissing } else { Reason::TooFewPlayers }.into());
        }
        Ok((pairs, Round { key, ends_at: None, tables, byes }))
    }

    /// The places in `pairs` of those of whom someone is present.
    pub(super) fn pairs_here(pairs: &[Vec<MemberId>], present: &[MemberId]) -> Vec<usize> {
        (0..pairs.len()).filter(|&pair| pairs[pair].iter().any(|id| present.contains(id))).collect()
    }

    fn matched(&self, night: &Night, present: &[MemberId]) -> (Vec<Vec<MemberId>>, Vec<Seating>) {
        let pairs = self.pairs_now(night);
        let (here, mut free) = (Self::pairs_here(&pairs, present), present.to_vec());
        let matches = match night.format {
            NightFormat::Knockout => self.ready_matches(night, pairs.len(), &here),
            _ => self.round_robin(night, pairs.len(), &here),
        };
        // Merging two members may have put one person in two pairs.
        let mut take = |id: &MemberId| free.iter().position(|it| it == id).map(|place| free.swap_remove(place));
        let mut seating = |sides: [usize; 2]| {
            let seats = (0..night.seats.count()).map(|seat| pairs[sides[seat % 2]].get(seat / 2).and_then(&mut take));
            (seats.collect(), Some(sides))
        };
        let seatings = matches.into_iter().map(&mut seating).collect();
        (pairs, seatings)
    }

    fn mixed(&self, night: &Night, present: &[MemberId]) -> Vec<Seating> {
        let (mut rng, mut people) = (ChaCha8Rng::seed_from_u64(night.key.number()), present.to_vec());
        // The same people are numbered alike all night, in whatever order they checked in.
        people.sort_unstable();
        people.shuffle(&mut rng);
        rng.set_stream(night.rounds.len() as u64 + 1);
        let field = self.field(night, &people);
        let online = if night.wooden { 0 } else { field.needs_wood.iter().filter(|&&needs| !needs).count() };
        let sizes = table_sizes(people.len(), online, night.seats.count(), night.fill);
        let tables = if sizes.is_empty() { Vec::new() } else { field.mix(&sizes, &mut rng) };
        tables.iter().map(|table| (table.iter().map(|&it| people.get(it).copied()).collect(), None)).collect()
    }

    fn field(&self, night: &Night, people: &[MemberId]) -> Field {
        let (numbers, bot): (BTreeMap<_, _>, _) = (people.iter().copied().zip(0..).collect(), people.len());
        let (mut played, mut met) = (vec![0; bot + 1], vec![vec![[0; 2]; bot + 1]; bot + 1]);
        for table in night.tables() {
            let number = |seat: &Option<MemberId>| seat.map_or(Some(bot), |id| numbers.get(&self.resolve(id)).copied());
            let seated: Vec<_> =
                table.seats.iter().enumerate().filter_map(|(at, it)| Some((at, number(it)?))).collect();
            for &(seat, one) in &seated {
                played[one] += 1;
                let others = seated.iter().filter(|&&(other_seat, _)| other_seat != seat);
                others.for_each(|&(other_seat, other)| met[one][other][(seat + other_seat) % 2] += 1);
            }
        }
        played.truncate(bot);
        let sharing = self.sharing_tonight(night, people).into_iter().filter(|_| !night.wooden);
        let needs_wood = people.iter().map(|&id| !night.wooden && self.needs_wood(night, id)).collect();
        Field { played, needs_wood, share_device: sharing.map(|both| both.map(|id| numbers[&id])).collect(), met }
    }

    /// The online tables of the latest round that have no result yet.
    pub fn round_tables(&self) -> Vec<TableCode> {
        self.night.iter().flat_map(Night::unfinished).filter(|table| !table.wooden).map(|table| table.code).collect()
    }

    /// The first input of one of the [`round_tables`](Self::round_tables).
    pub fn round_opening(&self, code: TableCode) -> Option<CircleInput> {
        let table = self.night.iter().flat_map(Night::unfinished).find(|table| table.code == code)?;
        let seats = table.seats.iter().map(|seat| self.given(self.resolve((*seat)?))).collect();
        let mut sheet = self.rules.clone();
        sheet.rules = sheet.rules.with_teams(Teams::default());
        let given = GivenTable::new(self.code, TableKind::Round, sheet, self.call_link.clone(), seats);
        Some(CircleInput::OpenGiven(Box::new(given)))
    }

    /// During a round: the member's online table, and the input that makes sure of their seat there. None for someone
    /// who takes no part in it.
    pub fn round_seat(&self, member: MemberId, now: Millis) -> Result<Option<(TableCode, CircleInput)>, Error> {
        let under_way = self.open_night_now(now).ok().filter(|night| night.unfinished().next().is_some());
        let Some((night, round)) = under_way.and_then(|night| Some((night, night.rounds.last()?))) else {
            return Ok(None);
        };
        match self.place_in(round, member).map(|(table, seat)| (&round.tables[table], seat)) {
            Some((table, seat)) if !table.wooden && !table.is_over() => {
                Ok(Some((table.code, CircleInput::GiveSeat(seat_at(seat), self.given(member)))))
            }
            _ if self.present(night).contains(&member) => Err(Reason::NoSeatInRound.into()),
            _ => Ok(None),
        }
    }
}

pub(super) fn seat_at(place: usize) -> Seat {
    TableSize::Eight.seats().nth(place).unwrap_or(Seat::FIRST)
}

/// The tables for so many `people`, of whom so many can play `online` and so beside bots.
fn table_sizes(people: usize, online: usize, seats: usize, fill: Fill) -> Vec<usize> {
    let (mut sizes, over) = (vec![seats; people / seats], people % seats);
    match fill {
        Fill::Bots if over > 0 && online >= over => sizes.push(seats),
        Fill::Larger if over < 4 => {
            sizes.iter_mut().take(over / 2).for_each(|size| *size = (*size + 2).min(TableSize::Eight.count()));
        }
        _ if over >= 4 && (fill == Fill::Larger || sizes.is_empty()) => sizes.push(over / 2 * 2),
        _ => {}
    }
    sizes
}
