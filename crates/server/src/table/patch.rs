//! The public part of a diff, serialised once for everyone at the table.
//!
//! An ordinary turn's patch is written straight from its outcome. Everything else is rare, and compares two views.

use pegs_engine::{Card, Place, Relocation, Seat};
use pegs_protocol::{Event, TableView, View, YouView};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Change, Entry, Table, apply::LOG_KEPT, entry::Moved};
use crate::clock::Millis;

/// A `diff` message up to where a seat's own `you` may go.
pub(crate) struct Patch {
    json: Vec<u8>,
    sections: usize,
}

/// What must be remembered from before an ordinary turn in order to describe it.
pub(crate) struct PlainTurn {
    mover: Seat,
    /// The log's entry that makes way.
    dropped: Option<u64>,
    /// A peg enters home, which may change whose pegs anyone moves.
    enters_home: bool,
}

#[derive(Serialize)]
struct GamePatch<'a, Pegs, Hands> {
    turn: Seat,
    turn_id: u64,
    turn_since: Millis,
    moving: &'a [Seat],
    pegs: Pegs,
    hand_sizes: Hands,
    draw_pile: usize,
    discard_top: Option<&'a Card>,
    progress: &'a [u8],
}

/// Pairs that are written as a JSON object.
struct Object<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl Table {
    /// False only for a turn that surely neither wins the game nor dismisses a stand-in.
    pub(super) fn may_change_room(&self, change: &Change) -> bool {
        let (Change::Turn { moves, bot, .. }, Some(game)) = (change, &self.game) else { return true };
        let board = game.board();
        let entering = moves.iter().filter(|moved| moved.enters_home()).count();
        let team_pegs = board.team_from(game.turn()).flat_map(Seat::pegs);
        let wins =
            entering > 0 && team_pegs.filter(|&peg| !matches!(board.place(peg), Place::Home(_))).count() <= entering;
        wins || !bot && self.room.person(game.turn()).is_some_and(|person| person.stand_in.is_some())
    }

    /// Whether `entry`, not yet applied, is an ordinary turn.
    pub(crate) fn plain_turn(&self, entry: &Entry) -> Option<PlainTurn> {
        let Change::Turn { moves, .. } = &entry.change else { return None };
        let turn = PlainTurn {
            mover: self.game.as_ref()?.turn(),
            dropped: self.log.front().filter(|_| self.log.len() >= LOG_KEPT).map(|(seq, _)| *seq),
            enters_home: moves.iter().any(Moved::enters_home),
        };
        (!self.may_change_room(&entry.change)).then_some(turn)
    }
}

impl PlainTurn {
    /// Whether the turn, now applied to `table`, may have changed this seat's `you`.
    pub(crate) fn concerns(&self, seat: Seat, table: &Table) -> bool {
        self.enters_home || seat == self.mover || seat == table.room.size.left_of(self.mover)
    }

    /// The patch for the turn, now applied to `table`.
    pub(crate) fn patch(&self, table: &Table, event: Option<&Event>) -> Patch {
        let mut patch = Patch::new(table.seq, event);
        let Some(game) = &table.game else { return patch };
        let board = game.board();
        let moves: &[Relocation] = if let Some(Event::Play { moves, .. }) = event { moves } else { &[] };
        let is_last =
            |&(index, moved): &(usize, &Relocation)| moves[index + 1..].iter().all(|later| later.peg != moved.peg);
        let game_patch = GamePatch {
            turn: game.turn(),
            turn_id: table.turn_id,
            turn_since: table.turn_since,
            moving: &board.colours_moved_by(game.turn()),
            pegs: Object(moves.iter().enumerate().filter(is_last).map(|(_, moved)| (moved.peg, moved.to))),
            hand_sizes: Object([self.mover, game.turn()].into_iter().map(|seat| (seat, game.hand(seat).len()))),
            draw_pile: game.draw_pile().len(),
            discard_top: game.discard_pile().last(),
            progress: &board.progress(),
        };
        patch.section("game", &game_patch);
        patch.section("log", &Object(self.dropped.map(|seq| (seq, None)).into_iter().chain([(table.seq, event)])));
        patch
    }
}

impl Patch {
    const END: &[u8] = b"}}";

    fn new(seq: u64, event: Option<&Event>) -> Self {
        let mut json = Vec::with_capacity(640);
        json.extend(br#"{"type":"diff","seq":"#);
        append(&mut json, &seq);
        json.extend(br#","events":"#);
        append(&mut json, event.as_slice());
        json.extend(br#","patch":{"#);
        Self { json, sections: 0 }
    }

    /// The patch from one spectator's view to another.
    pub(crate) fn between(seq: u64, event: Option<&Event>, before: &View, after: &View) -> Self {
        let mut patch = Self::new(seq, event);
        patch.compare("table", &before.table, &after.table);
        patch.compare("game", &before.game, &after.game);
        patch.compare("log", &before.log, &after.log);
        patch.compare("chat", &before.chat, &after.chat);
        patch
    }

    /// The patch for a change of presence, if it shows.
    pub(crate) fn of_table(seq: u64, before: &TableView, after: &TableView) -> Option<Self> {
        let mut patch = Self::new(seq, None);
        patch.compare("table", before, after);
        (patch.sections > 0).then_some(patch)
    }

    /// The whole message for someone whose `you` is unchanged, in pieces.
    pub(crate) fn public(&self) -> [&[u8]; 2] {
        [&self.json, Self::END]
    }

    /// The whole message with a new `you`. That has no optional field, so sending it whole replaces it.
    pub(crate) fn with_you(&self, you: Option<&YouView>) -> Vec<u8> {
        let mut own = Self { json: Vec::with_capacity(4096), sections: self.sections };
        own.json.extend(&self.json);
        own.section("you", &you);
        own.json.extend(Self::END);
        own.json
    }

    fn compare<T: Serialize + PartialEq>(&mut self, key: &str, before: &T, after: &T) {
        if before != after {
            self.section(key, &merge_patch(&json!(before), json!(after)));
        }
    }

    fn section(&mut self, key: &str, value: &impl Serialize) {
        if self.sections > 0 {
            self.json.push(b',');
        }
        self.sections += 1;
        append(&mut self.json, key);
        self.json.push(b':');
        append(&mut self.json, value);
    }
}

fn append(json: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(json, value).expect("a view's keys are all strings or numbers");
}

/// The RFC 7396 patch that turns `before` into `after`.
fn merge_patch(before: &Value, after: Value) -> Value {
    let (Value::Object(before), Value::Object(_)) = (before, &after) else { return after };
    let gone = before.keys().filter(|&key| after.get(key).is_none());
    let mut patch: Map<String, Value> = gone.map(|key| (key.clone(), Value::Null)).collect();
    let Value::Object(after) = after else { return after };
    for (key, new) in after {
        let old = before.get(&key).unwrap_or(&Value::Null);
        if *old != new {
            patch.insert(key, merge_patch(old, new));
        }
    }
    Value::Object(patch)
}
