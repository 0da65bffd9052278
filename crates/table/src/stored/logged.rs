//! The events of the log, as a checkpoint holds them.

use pegs_engine::{Card, Effect, EffectKind, Peg, Seat, Team};
use pegs_protocol::{Event, EventInfo, Notice, NoticeKind};
use serde::{Deserialize, Serialize};

use super::{Spelt, entry::StoredMove};

/// An [`Event`] with its fields in the same order, and a number in place of a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Logged {
    Dealt(u32, Spelt<Seat>),
    Cut(Spelt<Seat>, u16),
    Play(Spelt<Seat>, Spelt<Card>, Vec<StoredMove>, bool, bool, Option<Spelt<Team>>, Vec<StoredEffect>),
    Discard(Spelt<Seat>, Spelt<Card>, bool, bool),
    Notice(Spelt<NoticeKind>, Spelt<Seat>, usize),
}

type StoredEffect = (Spelt<Peg>, Spelt<EffectKind>, Option<Spelt<Peg>>);

impl Logged {
    pub(super) fn of(info: &EventInfo, mut number: impl FnMut(&str) -> usize) -> Option<Self> {
        Some(match info.event {
            Event::Dealt { game, dealer } => Self::Dealt(game, Spelt(dealer)),
            Event::Cut { seat, at } => Self::Cut(Spelt(seat), at),
            Event::Play { seat, card, ref moves, bot, reshuffled, winner } => {
                let effect = |&Effect { peg, kind, target }| (Spelt(peg), Spelt(kind), target.map(Spelt));
                let (moves, effects) = (moves.iter().map(Into::into), info.effects.iter().map(effect).collect());
                Self::Play(Spelt(seat), Spelt(card), moves.collect(), bot, reshuffled, winner.map(Spelt), effects)
            }
            Event::Discard { seat, card, bot, reshuffled } => Self::Discard(Spelt(seat), Spelt(card), bot, reshuffled),
            Event::Notice(Notice { kind, seat, ref name }) => Self::Notice(Spelt(kind), Spelt(seat), number(name)),
            Event::Chat(_) => return None,
        })
    }

    pub(super) fn read(&self, name: impl Fn(usize) -> String) -> EventInfo {
        match *self {
            Self::Dealt(game, Spelt(dealer)) => Event::Dealt { game, dealer }.into(),
            Self::Cut(Spelt(seat), at) => Event::Cut { seat, at }.into(),
            Self::Play(Spelt(seat), Spelt(card), ref moves, bot, reshuffled, winner, ref effects) => {
                let effect = |&(Spelt(peg), Spelt(kind), target): &StoredEffect| Effect {
                    peg,
                    kind,
                    target: target.map(|peg| peg.0),
                };
                let (moves, winner) = (moves.iter().map(Into::into).collect(), winner.map(|team| team.0));
                let event = Event::Play { seat, card, moves, bot, reshuffled, winner };
                EventInfo { event, effects: effects.iter().map(effect).collect(), member: None }
            }
            Self::Discard(Spelt(seat), Spelt(card), bot, reshuffled) => {
                Event::Discard { seat, card, bot, reshuffled }.into()
            }
            Self::Notice(Spelt(kind), Spelt(seat), who) => Event::Notice(Notice { kind, seat, name: name(who) }).into(),
        }
    }
}
