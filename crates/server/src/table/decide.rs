//! From a table and a command to a change or a refusal: who may ask for what, and when.

use pegs_engine::Seat;
use pegs_protocol::{Command, Error, Reason, Status, clean_chat};
use rand::CryptoRng;

use super::{
    Change, Table,
    entry::{Note, Said},
    room::{Person, Room},
};
use crate::{
    clock::Millis,
    token::{Token, TokenHash},
};

/// The most lines stored between one deal and the next, which bounds the cost of loading a table.
const CHAT_PER_GAME: usize = 2000;
const MAX_CHAT_KEY_BYTES: usize = 32;

/// What a command comes to.
#[derive(Default)]
pub(crate) struct Decision {
    /// None if things are already as asked.
    pub(crate) change: Option<Change>,
    /// A token that is valid once the change is stored.
    pub(crate) token: Option<Token>,
}

pub(crate) type Decided = Result<Decision, Error>;

impl From<Change> for Decision {
    fn from(change: Change) -> Self {
        Self { change: Some(change), token: None }
    }
}

impl Table {
    pub(crate) fn decide(
        &self,
        sender: Option<&TokenHash>,
        command: &Command,
        now: Millis,
        rng: &mut impl CryptoRng,
    ) -> Decided {
        let me = self.player(sender)?;
        let host = || self.host_only(me);
        let lobby = || self.only_when(Status::Lobby);
        let playing = || self.only_when(Status::Playing);
        let finished = || self.only_when(Status::Finished);
        match command {
            Command::Act { turn_id, action } => self.act(me, *turn_id, action, false),
            Command::Chat { text, key } => self.chat(me, text, sender.copied().zip(key.clone())),
            Command::SetName { name } => self.set_name(me, name),
            Command::Leave => self.leave(me),
            Command::MakeHost { seat } => self.make_host(me, *seat, now),
            Command::Sit { seat } => lobby().and_then(|()| self.sit(me, *seat)),
            Command::SetColour { colour } => lobby().and_then(|()| self.set_colour(me, *colour)),
            Command::StandIn { seat, on } => self.stand_in(me, *seat, *on),
            Command::Pause { on } => playing().and_then(|()| self.pause(me, *on)),
            Command::VoteEnd { agree } => playing().and_then(|()| self.vote_end(me, *agree)),
            Command::AddBot { seat, level } => host().and_then(|()| self.add_bot(*seat, *level)),
            Command::Remove { seat } => host().and_then(|()| self.remove(*seat)),
            Command::Configure(settings) => host().and_then(|()| self.configure(settings)),
            Command::Reissue { seat } => host().and_then(|()| self.reissue(*seat, Token::new(rng))),
            Command::AnswerRequest { request, accept } => host().and_then(|()| self.answer_request(*request, *accept)),
            Command::MovePlayer { from, to } => host().and(lobby()).and_then(|()| self.trade_seats(*from, *to)),
            Command::ShuffleSeats => host().and(lobby()).and_then(|()| self.shuffle_seats(rng)),
            Command::Start => host().and(lobby()).and_then(|()| self.deal(rng)),
            Command::Rematch => host().and(finished()).and_then(|()| self.deal(rng)),
            Command::ToLobby => host().and(finished()).map(|()| self.back_to_lobby(me)),
            _ => Err(Error::bad_request("that command changes no table")),
        }
    }

    /// The seat of whoever sent a command.
    pub(super) fn player(&self, sender: Option<&TokenHash>) -> Result<Seat, Error> {
        match sender {
            Some(token) if !self.knows(token) => Err(Error::bad_token()),
            _ => sender.and_then(|token| self.seat_of(token)).ok_or_else(|| Reason::PlayersOnly.into()),
        }
    }

    pub(super) fn host_only(&self, me: Seat) -> Result<(), Error> {
        if self.room.host() == Some(me) { Ok(()) } else { Err(Reason::HostOnly.into()) }
    }

    pub(super) fn only_when(&self, status: Status) -> Result<(), Error> {
        match status {
            _ if status == self.status() => Ok(()),
            Status::Lobby => Err(Reason::LobbyOnly.into()),
            Status::Playing => Err(Reason::GameOnly.into()),
            Status::Finished => Err(Reason::AfterGameOnly.into()),
        }
    }

    /// Decides on a copy of the room, changed by `edit`, which also says what the table is told.
    pub(super) fn edit_room(&self, edit: impl FnOnce(&mut Room) -> Result<Option<Note>, Error>) -> Decided {
        let mut room = self.room.clone();
        let note = edit(&mut room)?;
        room.ensure_host();
        if room == self.room {
            return Ok(Decision::default());
        }
        if self.teams_differ_in(&room) {
            room.score = vec![0; room.rules.teams.index()];
        }
        Ok(Change::Room(Box::new(room), note).into())
    }

    fn teams_differ_in(&self, room: &Room) -> bool {
        let teams = room.rules.teams;
        let changed_team = |(seat, person): (Seat, &Person)| {
            self.seat_of(&person.token).is_some_and(|before| teams.of(before) != teams.of(seat))
        };
        (room.size, teams) != (self.room.size, self.room.rules.teams) || room.people().any(changed_team)
    }

    fn chat(&self, seat: Seat, text: &str, key: Option<(TokenHash, String)>) -> Decided {
        let text = clean_chat(text)?;
        if key.as_ref().is_some_and(|(_, key)| key.len() > MAX_CHAT_KEY_BYTES) {
            return Err(Error::bad_request(format!("a chat key has at most {MAX_CHAT_KEY_BYTES} bytes")));
        }
        if key.is_some() && self.chat.iter().any(|(_, said)| said.key == key) {
            return Ok(Decision::default());
        }
        if self.chat_stored >= CHAT_PER_GAME {
            return Err(Reason::ChatFull.into());
        }
        Ok(Change::Chat(Said { seat, name: self.room.name(seat).to_owned(), text, key }).into())
    }
}
