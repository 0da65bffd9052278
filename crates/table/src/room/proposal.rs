//! A question that one player puts to the others. Only an answer accepts one, never a timer or a lost connection.

use pegs_protocol::MemberId;

use super::Seating;
use crate::Millis;

/// A table has at most one proposal on each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    /// Ending the game, which takes everyone.
    End,
    /// Taking a turn back, which takes one opponent.
    TakeBack,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Proposal {
    pub(crate) by: MemberId,
    /// Begins with whoever asked.
    pub(crate) agreed: Vec<MemberId>,
    pub(crate) lapses_at: Option<Millis>,
}

impl Proposal {
    pub(crate) fn new(by: MemberId, lapses_at: Option<Millis>) -> Self {
        Self { by, agreed: vec![by], lapses_at }
    }

    /// Whether it is still open.
    pub(crate) fn is_open(&self, now: Millis) -> bool {
        self.lapses_at.is_none_or(|at| now < at)
    }

    /// The people whose answer is awaited.
    pub(crate) fn missing<'a>(&'a self, topic: Topic, seating: &'a Seating) -> impl Iterator<Item = MemberId> + 'a {
        seating.people().filter(move |&person| match topic {
            Topic::End => !self.agreed.contains(&person),
            Topic::TakeBack => seating.team_of(person) != seating.team_of(self.by),
        })
    }

    /// Drops the votes of people who have gone, and says whether the proposal still stands.
    pub(super) fn keep_seated(&mut self, seating: &Seating) -> bool {
        self.agreed.retain(|&person| seating.sits(person));
        let Some(&first) = self.agreed.first() else { return false };
        self.by = first;
        true
    }
}
