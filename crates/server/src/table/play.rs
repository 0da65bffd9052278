//! A game at the table: the deal, turns, hints, pausing and ending by agreement.

use pegs_engine::{Action, Game, Phase, Refusal, Seat, SeatView, Seed};
use pegs_protocol::{Error, ErrorCode, NoticeKind, Reason, Status};
use rand::{CryptoRng, RngExt, seq::IteratorRandom};

use super::{Change, Decided, Table, entry::Deal, room::Room};
use crate::token::TokenHash;

impl Table {
    pub(super) fn deal(&self, rng: &mut impl CryptoRng) -> Decided {
        if self.room.free_seats().next().is_some() {
            return Err(Reason::SeatsEmpty.into());
        }
        let size = self.room.size;
        let seed = Seed::from(rng.random::<[u8; 32]>());
        let dealer = self.last_dealer.map(|last| size.left_of(last)).or_else(|| size.seats().choose(rng));
        let deal = Deal {
            game: self.games_dealt + 1,
            dealer: dealer.unwrap_or(Seat::FIRST),
            seed,
            deck: seed.deck(size),
            turn_id: self.turn_id + 1,
            room: self.room.clone(),
            chat: self.chat.clone(),
        };
        Ok(Change::Deal(Box::new(deal)).into())
    }

    pub(super) fn act(&self, me: Seat, turn_id: u64, action: &Action, bot: bool) -> Decided {
        if self.game.is_some() && turn_id != self.turn_id || turn_id < self.turn_id {
            let message = format!("turn {turn_id} is not the current turn, which is {}", self.turn_id);
            return Err(Error::new(ErrorCode::StaleTurn, message));
        }
        Ok(Change::from_outcome(self.game_to_play()?.decide(me, action)?, bot).into())
    }

    /// What a bot may know in order to give the sender a hint; none for the cut.
    pub(crate) fn view_for_hint(&self, sender: Option<&TokenHash>) -> Result<Option<SeatView>, Error> {
        let me = self.player(sender)?;
        if !self.room.hints {
            return Err(Reason::HintsOff.into());
        }
        if self.game_to_play()?.turn() != me {
            return Err(Refusal::NotYourTurn.into());
        }
        Ok(self.view_on_turn())
    }

    /// What the seat on turn knows; none for the cut.
    pub(crate) fn view_on_turn(&self) -> Option<SeatView> {
        self.game.as_ref().filter(|game| game.phase() == Phase::Play).map(|game| game.view(game.turn()))
    }

    /// The cut that is offered to people and made by bots.
    pub(crate) fn middle_cut(&self) -> u16 {
        self.game.as_ref().map_or(0, |game| game.draw_pile().len() as u16 / 2)
    }

    fn game_to_play(&self) -> Result<&Game, Error> {
        self.only_when(Status::Playing)?;
        self.running_game().ok_or_else(|| Reason::Paused.into())
    }

    pub(super) fn pause(&self, me: Seat, on: bool) -> Decided {
        self.edit_room(|room| {
            room.paused = on;
            Ok(Some(room.note(if on { NoticeKind::Paused } else { NoticeKind::Resumed }, me)))
        })
    }

    pub(super) fn vote_end(&self, me: Seat, agree: bool) -> Decided {
        if agree && self.room.holdouts().all(|seat| seat == me) {
            return Ok(Change::End(self.room.note(NoticeKind::Ended, me)).into());
        }
        self.edit_room(|room| {
            if agree {
                room.person_mut(me)?.wants_end = true;
            } else {
                room.people_mut().for_each(|person| person.wants_end = false);
            }
            Ok(Some(room.note(if agree { NoticeKind::EndProposed } else { NoticeKind::EndDeclined }, me)))
        })
    }
}

impl Room {
    /// The people who are playing for themselves and haven't agreed to end the game.
    pub(super) fn holdouts(&self) -> impl Iterator<Item = Seat> {
        self.people().filter(|(_, person)| !person.wants_end && person.stand_in.is_none()).map(|(seat, _)| seat)
    }

    pub(super) fn end_votes(&self) -> impl Iterator<Item = Seat> {
        self.people().filter(|(_, person)| person.wants_end).map(|(seat, _)| seat)
    }
}
