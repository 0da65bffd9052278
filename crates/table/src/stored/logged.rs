//! The events of the log, as a checkpoint holds them.

use pegs_engine::{Card, Effect, EffectKind, Peg, Seat, Team};
use pegs_protocol::{Event, EventInfo, Notice, NoticeKind};
use serde::{Deserialize, Serialize};

use super::{AsStored, entry::StoredMove};

/// An [`Event`] with its fields in the same order, and a number in place of a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Logged {
    Dealt(u32, AsStored<Seat>),
    Cut(AsStored<Seat>, u16),
    Play(AsStored<Seat>, AsStored<Card>, Vec<StoredMove>, bool, bool, Option<AsStored<Team>>, Vec<StoredEffect>),
    Discard(AsStored<Seat>, AsStored<Card>, bool, bool),
    Notice(AsStored<NoticeKind>, AsStored<Seat>, usize),
}

type StoredEffect = (AsStored<Peg>, AsStored<EffectKind>, Option<AsStored<Peg>>);

impl Logged {
    pub(super) fn of(info: &EventInfo, mut number: impl FnMut(&str) -> usize) -> Option<Self> {
        Some(match info.event {
            Event::Dealt { game, dealer } => Self::Dealt(game, AsStored(dealer)),
            Event::Cut { seat, at } => Self::Cut(AsStored(seat), at),
            Event::Play { seat, card, ref moves, bot, reshuffled, winner } => {
                let effect = |&Effect { peg, kind, target }| (AsStored(peg), AsStored(kind), target.map(AsStored));
                let (moves, effects) = (moves.iter().map(Into::into), info.effects.iter().map(effect).collect());
                Self::Play(
                    AsStored(seat),
                    AsStored(card),
                    moves.collect(),
                    bot,
                    reshuffled,
                    winner.map(AsStored),
                    effects,
                )
            }
            Event::Discard { seat, card, bot, reshuffled } => {
                Self::Discard(AsStored(seat), AsStored(card), bot, reshuffled)
            }
            Event::Notice(Notice { kind, seat, ref name }) => {
                Self::Notice(AsStored(kind), AsStored(seat), number(name))
            }
            Event::Chat(_) => return None,
        })
    }

    pub(super) fn read(&self, name: impl Fn(usize) -> String) -> EventInfo {
        match *self {
            Self::Dealt(game, AsStored(dealer)) => Event::Dealt { game, dealer }.into(),
            Self::Cut(AsStored(seat), at) => Event::Cut { seat, at }.into(),
            Self::Play(AsStored(seat), AsStored(card), ref moves, bot, reshuffled, winner, ref effects) => {
                let effect = |&(AsStored(peg), AsStored(kind), target): &StoredEffect| Effect {
                    peg,
                    kind,
                    target: target.map(|peg| peg.0),
                };
                let (moves, winner) = (moves.iter().map(Into::into).collect(), winner.map(|team| team.0));
                let event = Event::Play { seat, card, moves, bot, reshuffled, winner };
                EventInfo { event, effects: effects.iter().map(effect).collect(), member: None }
            }
            Self::Discard(AsStored(seat), AsStored(card), bot, reshuffled) => {
                Event::Discard { seat, card, bot, reshuffled }.into()
            }
            Self::Notice(AsStored(kind), AsStored(seat), who) => {
                Event::Notice(Notice { kind, seat, name: name(who) }).into()
            }
        }
    }
}
