//! A finished game's record, from its stored entries.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use pegs_engine::{EffectKind, Game, Outcome, Peg, Phase, Seat, Team};
use pegs_protocol::{
    CreditedRecord, Kind, MemberId, RankPowers, RecordedPlayer, RecordedSeat, ServedRecord, Status, TableCode,
    TableKind, TurnDetail,
};

use crate::{
    PlayedGame, PlayedTurn, Sitter, Table, Unreadable,
    credit::credited,
    participation::Participation,
    room::{RoomState, shown_name},
    stored::{self, Change},
};

/// Builds a record from entries that it is given one at a time. It keeps the turns, and nothing of the other entries.
#[derive(Debug)]
pub struct Recorder {
    table: Table,
    deal_seq: u64,
    start: Arc<Game>,
    /// The cut and the turns that have not been taken back.
    moves: Vec<Move>,
    /// The ids in the table's circle of those who have moved, some of whom may have left.
    circle_members: BTreeMap<MemberId, MemberId>,
    participation: Participation,
    /// Those whom the operator has removed since the game ended, and before.
    removed_later: Vec<MemberId>,
}

#[derive(Debug)]
struct Move {
    turn_id: u64,
    outcome: Outcome,
    player: RecordedPlayer,
    effects: Vec<pegs_engine::Effect>,
}

impl Recorder {
    /// Begins with the entry that dealt the game.
    pub fn new(code: TableCode, seq: u64, body: &str) -> Result<Self, Unreadable> {
        let (mut table, entry) = stored::open(code, seq, body, &[])?;
        let (deals, participation) = (entry.dealt_game().is_some(), Participation::new(&table.room, &entry));
        table.apply(entry)?;
        let start = table.games.current.clone().filter(|_| deals);
        let start = start.ok_or_else(|| Unreadable::damaged(seq, "it should be a deal"))?;
        let (moves, circle_members, removed_later) = Default::default();
        Ok(Self { table, deal_seq: seq, start, moves, circle_members, participation, removed_later })
    }

    /// Also hides the names that the operator has removed since the game, going by the table as it is now.
    pub fn hide_removed(&mut self, latest: &Table) {
        self.removed_later.clone_from(&latest.room.removed);
    }

    fn removed(&self) -> &[MemberId] {
        // The later list begins with the earlier.
        std::cmp::max_by_key(&self.table.room.removed, &self.removed_later, |removed| removed.len())
    }

    /// The circle's ids of its members who had a seat, but may not have played in person, or went before the end.
    pub fn absent_members(&self) -> Vec<MemberId> {
        let room = &self.table.room;
        let seated = || room.seating.people().filter_map(|id| Some((id, room.circle_member(id)?)));
        let mut members: BTreeSet<_> = seated().map(|ids| ids.1).chain(self.circle_members.values().copied()).collect();
        for (_, there) in seated().filter(|&(id, _)| self.participation.was_surely_there(id)) {
            members.remove(&there);
        }
        members.into_iter().collect()
    }

    /// Whether a circle should count the game for this member of the table.
    pub fn counts_for(&self, member: MemberId) -> bool {
        self.participation.counts_for(member)
    }

    /// Whether the game has ended, so that no further entry is needed.
    pub fn is_complete(&self) -> bool {
        self.table.status() != Status::Playing
    }

    /// How many cuts and turns it holds.
    pub const fn moves(&self) -> usize {
        self.moves.len()
    }

    /// Takes the next entry, or ignores it once the game has ended.
    pub fn push(&mut self, seq: u64, body: &str) -> Result<(), Unreadable> {
        let Some(seat) = self.table.games.current.as_deref().filter(|_| !self.is_complete()).map(Game::turn) else {
            return Ok(());
        };
        let entry = stored::decode(&self.table, seq, body)?;
        let (turn_id, change) = (self.table.games.turn_id, entry.change.clone());
        self.participation.note(&self.table.room, &entry, self.table.room.seating.member_at(seat));
        let before = self.table.room.clone();
        let applied = self.table.apply(entry)?;
        if applied.room_changed {
            self.follow_renamed_bots(&before);
        }
        match change {
            Some(Change::TakeBack { turn_id }) => self.moves.retain(|earlier| earlier.turn_id < turn_id),
            Some(change @ (Change::Cut { bot, .. } | Change::Turn { bot, .. })) => {
                let (room, kind) = (&self.table.room, if bot { Kind::Bot } else { Kind::Human });
                let (member, name) = (room.seating.member_at(seat), room.name_at(seat).to_owned());
                self.circle_members.extend(member.and_then(|id| Some((id, room.circle_member(id)?))));
                let player = RecordedPlayer { seat, name, kind, stand_in: bot && member.is_some(), member };
                let effects = applied.event.map(|event| event.effects.clone()).unwrap_or_default();
                self.moves.extend(change.outcome().map(|outcome| Move { turn_id, outcome, player, effects }));
            }
            _ => {}
        }
        Ok(())
    }

    /// A bot gives up its name to a person who comes with it, but is still the same player.
    fn follow_renamed_bots(&mut self, before: &RoomState) {
        let room = &self.table.room;
        let is_renamed =
            |&seat: &Seat| before.seating.member_at(seat).is_none() && before.name_at(seat) != room.name_at(seat);
        for seat in room.seating.bots_seats().filter(is_renamed) {
            let own =
                self.moves.iter_mut().map(|it| &mut it.player).filter(|it| it.seat == seat && it.member.is_none());
            own.filter(|it| it.name == before.name_at(seat)).for_each(|it| room.name_at(seat).clone_into(&mut it.name));
        }
    }

    /// What a circle counts; none if the game has not ended, or was practice.
    pub fn played_game(&self) -> Option<PlayedGame> {
        let (table, mut game) = (&self.table, Game::clone(&self.start));
        let Phase::Over(winner) = table.games.current.as_ref().filter(|_| table.room.policy().counts)?.phase() else {
            return None;
        };
        let mut turns = Vec::new();
        for Move { outcome, player, effects, .. } in &self.moves {
            game.apply(outcome).ok()?;
            let is_opponent = |peg: Peg| game.board().team(peg.seat()) != game.board().team(player.seat);
            let hits =
                effects.iter().filter(|it| it.kind == EffectKind::SentToStart && is_opponent(it.peg)).count() as u32;
            turns.extend(matches!(outcome, Outcome::Turn { .. }).then(|| PlayedTurn {
                seat: player.seat,
                sitter: self.sitter(&player.name, player.member),
                by_bot: player.kind == Kind::Bot,
                hits,
                progress: game.board().progress().to_vec(),
            }));
        }
        let (teams, seats) = (table.room.seating.rules.teams(), self.last_sitters());
        Some(PlayedGame {
            table: table.code,
            number: table.games.dealt,
            at: table.changed_at,
            teams,
            winner,
            seats,
            turns,
        })
    }

    /// The team that was [ahead](Table::ahead_at_time), if time was called.
    pub fn ahead_at_time(&self) -> Option<Team> {
        self.table.ahead_at_time()
    }

    /// If a vote ended the game: whose it was, and who was passed over.
    pub fn ended_by(&self) -> Option<(Sitter, Vec<Sitter>)> {
        let (ended, sitter) =
            (self.table.room.ended.as_ref()?, |(id, name): &(MemberId, String)| self.sitter(name, Some(*id)));
        Some((sitter(&ended.by), ended.without.iter().map(sitter).collect()))
    }

    fn sitter(&self, name: &str, member: Option<MemberId>) -> Sitter {
        let in_circle = |id| self.table.room.circle_member(id).or(self.circle_members.get(&id).copied());
        let circle_member = member.filter(|&id| self.participation.counts_for(id)).and_then(in_circle);
        Sitter { name: shown_name(name, member, self.removed()), member, circle_member }
    }

    fn last_sitters(&self) -> Vec<(Seat, Sitter)> {
        self.table.sitters().map(|(seat, it)| (seat, self.sitter(&it.name, it.member))).collect()
    }

    /// A circle's member who left and came back has had several ids at the table. This is the one that they ended with.
    fn latest_id(&self, id: MemberId) -> MemberId {
        let in_circle = |id| self.sitter("", Some(id)).circle_member;
        let Some(there) = in_circle(id) else { return id };
        let mut ids = self.table.room.seating.people().chain(self.circle_members.keys().rev().copied());
        ids.find(|&other| in_circle(other) == Some(there)).unwrap_or(id)
    }

    fn turns(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|it| matches!(it.outcome, Outcome::Turn { .. }))
    }

    fn credited(&self) -> Vec<RecordedPlayer> {
        let held = |Move { player, .. }: &Move| (player.seat, self.sitter(&player.name, player.member));
        let (seats, turns) = (self.last_sitters(), self.turns().map(held).collect::<Vec<_>>());
        let player = |(seat, Sitter { name, member, .. }): (_, &Sitter)| {
            let kind = if member.is_some() { Kind::Human } else { Kind::Bot };
            let member = member.map(|id| self.latest_id(id));
            RecordedPlayer { seat, name: name.clone(), kind, stand_in: false, member }
        };
        let turns = turns.iter().map(|(seat, sitter)| (*seat, sitter));
        credited(self.table.room.seating.rules.teams(), &seats, turns).into_iter().map(player).collect()
    }

    /// Everyone who took a turn, and who took each. Someone who changed their name is one player, under the name of
    /// their last turn.
    fn players_and_turns(&self) -> (Vec<RecordedPlayer>, Vec<TurnDetail>) {
        let (mut players, mut details) = (Vec::<&RecordedPlayer>::new(), Vec::new());
        for Move { player, effects, .. } in self.turns() {
            let is_same = |known: &&RecordedPlayer| {
                (known.member, known.seat, known.kind) == (player.member, player.seat, player.kind)
                    && (player.member.is_some() || known.name == player.name)
            };
            let index = players.iter().position(is_same).unwrap_or(players.len());
            match players.get_mut(index) {
                Some(known) => *known = player,
                None => players.push(player),
            }
            details.push(TurnDetail { player: index, effects: effects.clone() });
        }
        let shown = |it: &RecordedPlayer| RecordedPlayer {
            name: shown_name(&it.name, it.member, self.removed()),
            member: it.member.map(|id| self.latest_id(id)),
            ..*it
        };
        (players.into_iter().map(shown).collect(), details)
    }

    /// [`into_record`](Self::into_record) for a game under house rules.
    pub fn finish(self) -> Result<Option<CreditedRecord>, Unreadable> {
        Ok(self.into_record()?.map(CreditedRecord::from))
    }

    /// The record; none if the game has not ended.
    pub fn into_record(self) -> Result<Option<ServedRecord>, Unreadable> {
        if !self.is_complete() {
            return Ok(None);
        }
        let (credited, (players, turn_details)) = (self.credited(), self.players_and_turns());
        let (room, seating, removed) = (&self.table.room, &self.table.room.seating, self.removed().to_vec());
        let seats = seating.occupants().map(|(seat, occupant)| RecordedSeat {
            name: shown_name(room.name_at(seat), seating.member_at(seat), &removed),
            colour: occupant.colour,
            kind: if seating.member_at(seat).is_some() { Kind::Human } else { Kind::Bot },
        });
        let outcomes: Vec<Outcome> = self.moves.iter().map(|it| it.outcome.clone()).collect();
        let (start, code) = (Arc::unwrap_or_clone(self.start), self.table.code.into());
        let record = pegs_record::record_game(start, code, self.table.games.dealt, seats.collect(), &outcomes);
        let record = record.map_err(|misfit| Unreadable::damaged(self.deal_seq, misfit))?;
        let seat_teams = seating.size.seats().map(|seat| seating.rules.teams().of(seat)).collect();
        let (practice, ended) =
            (room.setup.kind == TableKind::Practice, room.ended.as_ref().map(|it| it.shown(&removed)));
        let powers = RankPowers::under(&seating.rules);
        Ok(Some(ServedRecord { record, seat_teams, players, credited, turn_details, powers, practice, ended }))
    }
}
