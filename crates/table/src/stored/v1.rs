//! Reads the entries of format version 1, each as the entry of version 2 that has the same effect.
//!
//! Version 1 is released, so what this module accepts, and what it makes of it, must never change.

use pegs_engine::{Card, Game, Rules, Seat, Seed, TableSize};
use pegs_protocol::{Colour, Level, MemberId, NoticeKind, Status};
use serde::Deserialize;

use super::{AsStored, edit::Edit, edits_between, entry::StoredMove};
use crate::{
    Millis, Table, TokenHash,
    room::{self, Device, Holder, Member, Proposal, RoomState, Seating, StandIn, Topic, Wish},
    stored,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    #[serde(rename = "v")]
    _version: u32,
    at: Millis,
    change: Change,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Change {
    Room(Box<Room>, Option<Note>),
    Deal(Box<Deal>),
    Cut { at: u16, bot: bool },
    Turn { card: AsStored<Card>, moves: Vec<StoredMove>, reshuffle: Option<Vec<AsStored<Card>>>, bot: bool },
    Chat(Said),
    End(Note),
    Lobby(Note),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deal {
    game: u32,
    dealer: AsStored<Seat>,
    seed: AsStored<Seed>,
    deck: Vec<AsStored<Card>>,
    turn_id: u64,
    room: Room,
    chat: Vec<(u64, Said)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Room {
    size: AsStored<TableSize>,
    rules: AsStored<Rules>,
    public: bool,
    hints: bool,
    turn_seconds: u16,
    paused: bool,
    seats: Vec<Option<Occupant>>,
    score: Vec<u32>,
    requests: Vec<Request>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Occupant {
    name: String,
    colour: AsStored<Colour>,
    player: Player,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Player {
    Person { token: AsStored<TokenHash>, host: bool, stand_in: Option<AsStored<StandIn>>, wants_end: bool },
    Bot(AsStored<Level>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    id: u64,
    name: String,
    seat: AsStored<Seat>,
    token: AsStored<TokenHash>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Said {
    seat: AsStored<Seat>,
    name: String,
    text: String,
    key: Option<(AsStored<TokenHash>, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    kind: AsStored<NoticeKind>,
    seat: AsStored<Seat>,
    name: String,
}

impl Entry {
    /// `table` is as it was before this entry.
    pub(super) fn upgrade(self, table: &Table) -> Result<stored::Entry, String> {
        let mut entry = stored::Entry::new(self.at, None);
        match self.change {
            Change::Room(room, note) => {
                let room = room.upgrade();
                let restarts = table.status() == Status::Playing && clock(table, &room) != clock(table, &table.room);
                entry.clock = restarts.then_some(self.at);
                (entry.edits, entry.notice) = (edits_between(&table.room, &room), note.map(Note::upgrade));
            }
            Change::Deal(deal) => {
                let Deal { game: number, dealer, seed, deck, turn_id, room, chat } = *deal;
                let room = room.upgrade();
                let game = Game::restore_under(room.seating.size, room.seating.rules, dealer.0, seed.0, cards(deck));
                let game = (&game.map_err(|misfit| misfit.to_string())?).into();
                let line = |(seq, said): (u64, Said)| {
                    let (name, (by, said)) = (said.name.clone(), said.upgrade());
                    (seq, said.read(name, by))
                };
                let chat = Some(chat.into_iter().map(line).collect());
                entry.edits = edits_between(&table.room, &room);
                entry.change = Some(stored::Change::Deal(Box::new(stored::Deal { number, turn_id, game, chat })));
            }
            Change::Cut { at, bot } => take_turn(&mut entry, table, stored::Change::Cut { at, bot }, bot),
            Change::Turn { card, moves, reshuffle, bot } => {
                let reshuffle = reshuffle.map(cards).map(AsStored);
                take_turn(&mut entry, table, stored::Change::Turn { card, moves, reshuffle, bot }, bot);
            }
            Change::Chat(said) => {
                let (by, said) = said.upgrade();
                (entry.by, entry.change) = (by.map(AsStored), Some(stored::Change::Chat(said)));
            }
            Change::End(note) => (entry.change, entry.notice) = (Some(stored::Change::End), Some(note.upgrade())),
            Change::Lobby(note) => (entry.change, entry.notice) = (Some(stored::Change::Lobby), Some(note.upgrade())),
        }
        Ok(entry)
    }
}

/// A person's own move dismissed their stand-in.
fn take_turn(entry: &mut stored::Entry, table: &Table, turn: stored::Change, bot: bool) {
    let seat = table.games.current.as_deref().map(Game::turn).filter(|_| !bot);
    entry.by = seat.and_then(|seat| table.room.seating.member_at(seat)).map(AsStored);
    if seat.and_then(|seat| table.room.person_at(seat)).is_some_and(|person| person.stand_in.is_some()) {
        entry.edits.extend(entry.by.map(|id| Edit::StandIn(id, None)));
    }
    entry.change = Some(turn);
}

/// The bot on turn, or else the seconds on the timer. The turn's time started again whenever this changed.
fn clock(table: &Table, room: &RoomState) -> Option<Result<Level, u16>> {
    let seat = table.games.current.as_ref().filter(|_| !room.paused)?.turn();
    match room.seating.occupant(seat)?.holder {
        Holder::Bot { level, .. } => Some(Ok(level)),
        _ if room.person_at(seat)?.stand_in.is_some() => Some(Ok(Level::Normal)),
        _ => (room.setup.turn_seconds > 0).then_some(Err(room.setup.turn_seconds)),
    }
}

/// A token was a person, so every node makes the same id of it. Later ids are a `seq`, and far lower.
fn member_id(token: TokenHash) -> MemberId {
    let [a, b, c, d, e, ..] = token.to_bytes();
    MemberId(u64::from_be_bytes([0, 0, 1, a, b, c, d, e]))
}

fn cards(cards: Vec<AsStored<Card>>) -> Vec<Card> {
    cards.into_iter().map(|card| card.0).collect()
}

impl Room {
    fn upgrade(self) -> RoomState {
        let seating = Seating { size: self.size.0, rules: self.rules.0.into(), seats: Vec::new() };
        let mut state = RoomState { seating, paused: self.paused, ..RoomState::default() };
        (state.setup.public, state.setup.hints, state.setup.turn_seconds) =
            (self.public, self.hints, self.turn_seconds);
        state.score.current = self.score;
        let mut votes = Vec::new();
        let mut upgrade = |Occupant { name, colour, player }| {
            let holder = match player {
                Player::Bot(level) => Holder::Bot { name, level: level.0 },
                Player::Person { token: AsStored(token), host, stand_in, wants_end } => {
                    let (id, stand_in) = (member_id(token), stand_in.map(|why| why.0));
                    state.members.insert(id, Member { stand_in, ..Member::new(name, Device::full(token, 0)) });
                    state.host = state.host.or(host.then_some(id));
                    votes.extend(wants_end.then_some(id));
                    Holder::Person(id)
                }
            };
            room::Occupant { colour: colour.0, holder }
        };
        state.seating.seats = self.seats.into_iter().map(|seat| seat.map(&mut upgrade)).collect();
        if let Some(&by) = votes.first() {
            state.proposals.insert(Topic::End, Proposal { by, agreed: votes, lapses_at: None });
        }
        for Request { id, name, seat: AsStored(seat), token: AsStored(token) } in self.requests {
            let wish = state.seating.member_at(seat).map_or(Wish::Bot, Wish::SeatOf);
            let request = Some(room::Request { id, at: 0, wish, seat });
            state.members.insert(member_id(token), Member { request, ..Member::new(name, Device::full(token, id)) });
        }
        state
    }
}

impl Said {
    /// Only a line with a key says who spoke.
    fn upgrade(self) -> (Option<MemberId>, stored::Said) {
        let (by, key) = self.key.map(|(token, key)| (member_id(token.0), key)).unzip();
        (by, stored::Said { seat: self.seat, text: self.text, key, name: Some(self.name) })
    }
}

impl Note {
    fn upgrade(self) -> stored::Notice {
        stored::Notice { kind: self.kind, seat: self.seat, member: None, name: Some(self.name) }
    }
}
