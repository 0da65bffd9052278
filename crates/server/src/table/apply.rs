//! From a table and a stored entry to the next table. Never calls the move generator or the shuffler.

use std::collections::VecDeque;

use pegs_engine::{Game, Outcome, Phase, Rules, TableSize};
use pegs_protocol::{Event, Notice, Status, TableCode};

use super::{
    Change, Entry, Table,
    entry::{Deal, Note},
    room::Room,
};
use crate::clock::Millis;

/// The events that a view keeps: a round of eight seats, with room to spare.
pub(super) const LOG_KEPT: usize = 32;
const CHAT_KEPT: usize = 50;

/// A stored history that makes no sense.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("entry {seq} is damaged: {cause}")]
pub(crate) struct Damage {
    seq: u64,
    cause: String,
}

impl Damage {
    pub(super) fn new(seq: u64, cause: impl ToString) -> Self {
        Self { seq, cause: cause.to_string() }
    }
}

impl Table {
    /// Replays stored entries, the first of which is the table's first or a deal.
    pub(crate) fn load(code: TableCode, rows: &[(u64, String)]) -> Result<Self, Damage> {
        let mut table = Self::blank(code);
        for (index, (seq, body)) in rows.iter().enumerate() {
            let entry = Entry::decode(*seq, body)?;
            if index == 0 && matches!(entry.change, Change::Deal(_)) {
                table.seq = seq.saturating_sub(1);
            }
            table.apply(*seq, entry)?;
        }
        Ok(table)
    }

    /// A table before its first entry.
    pub(crate) fn blank(code: TableCode) -> Self {
        Self {
            code,
            seq: 0,
            changed_at: 0,
            room: Room::new(TableSize::Four, Rules::default(), false),
            game: None,
            games_dealt: 0,
            last_dealer: None,
            turn_id: 0,
            turn_since: 0,
            log: VecDeque::new(),
            chat: VecDeque::new(),
            chat_stored: 0,
        }
    }

    /// Moves on to entry `seq`, and returns what the table is told of it.
    pub(crate) fn apply(&mut self, seq: u64, entry: Entry) -> Result<Option<Event>, Damage> {
        if seq != self.seq + 1 {
            return Err(Damage::new(self.seq + 1, "it is missing"));
        }
        let event = self.change(seq, entry.at, entry.change).map_err(|cause| Damage::new(seq, cause))?;
        (self.seq, self.changed_at) = (seq, entry.at);
        if let Some(event) = event.as_ref().filter(|event| !matches!(event, Event::Chat(_))) {
            keep_latest(&mut self.log, LOG_KEPT, (seq, event.clone()));
        }
        Ok(event)
    }

    fn change(&mut self, seq: u64, at: Millis, change: Change) -> Result<Option<Event>, String> {
        Ok(match change {
            Change::Room(room, note) => {
                self.change_room(*room, at)?;
                note.map(Event::from)
            }
            Change::Deal(deal) => Some(self.begin_game(*deal, at)?),
            Change::Cut { bot, .. } | Change::Turn { bot, .. } => {
                Some(self.take_turn(change.outcome().ok_or("it moves too many pegs")?, bot, at)?)
            }
            Change::Chat(said) => {
                let line = said.line();
                keep_latest(&mut self.chat, CHAT_KEPT, (seq, said));
                self.chat_stored += 1;
                Some(Event::Chat(line))
            }
            Change::End(note) => {
                self.game.as_mut().ok_or("there is no game to end")?.abandon();
                self.room.end_game();
                self.next_turn(at);
                Some(note.into())
            }
            Change::Lobby(note) => {
                self.game = None;
                Some(note.into())
            }
        })
    }

    fn change_room(&mut self, room: Room, at: Millis) -> Result<(), String> {
        if !room.is_sound() || self.game.is_some() && (room.size, room.rules) != (self.room.size, self.room.rules) {
            return Err("its seats and rules don't fit".to_owned());
        }
        let clock = self.turn_clock();
        self.room = room;
        if self.status() == Status::Playing && self.turn_clock() != clock {
            self.turn_since = at;
        }
        Ok(())
    }

    fn begin_game(&mut self, deal: Deal, at: Millis) -> Result<Event, String> {
        let Deal { game, dealer, seed, deck, turn_id, room, chat } = deal;
        self.game = None;
        self.change_room(room, at)?;
        let restored = Game::restore(self.room.size, self.room.rules, dealer, seed, deck);
        self.game = Some(restored.map_err(|misfit| misfit.to_string())?);
        (self.games_dealt, self.last_dealer) = (game, Some(dealer));
        (self.turn_id, self.turn_since) = (turn_id, at);
        (self.chat, self.chat_stored) = (chat, 0);
        self.log.clear();
        Ok(Event::Dealt { game, dealer })
    }

    fn take_turn(&mut self, outcome: Outcome, bot: bool, at: Millis) -> Result<Event, String> {
        let game = self.game.as_mut().ok_or("there is no game")?;
        let seat = game.turn();
        game.apply(&outcome).map_err(|misfit| misfit.to_string())?;
        let winner = if let Phase::Over(winner) = game.phase() { winner } else { None };
        if let Some(team) = winner {
            self.room.score[team.index()] += 1;
            self.room.end_game();
        }
        if !bot && let Ok(person) = self.room.person_mut(seat) {
            person.stand_in = None;
        }
        self.next_turn(at);
        Ok(match outcome {
            Outcome::Cut { at } => Event::Cut { seat, at },
            Outcome::Turn { card, moves, reshuffle } if moves.is_empty() => {
                Event::Discard { seat, card, bot, reshuffled: reshuffle.is_some() }
            }
            Outcome::Turn { card, moves, reshuffle } => {
                Event::Play { seat, card, moves: moves.to_vec(), bot, reshuffled: reshuffle.is_some(), winner }
            }
        })
    }

    const fn next_turn(&mut self, at: Millis) {
        self.turn_id += 1;
        self.turn_since = at;
    }
}

impl From<Note> for Event {
    fn from(Note { kind, seat, name }: Note) -> Self {
        Self::Notice(Notice { kind, seat, name })
    }
}

fn keep_latest<T>(kept: &mut VecDeque<T>, most: usize, item: T) {
    if kept.len() >= most {
        kept.pop_front();
    }
    kept.push_back(item);
}
