//! The part of a game that one seat can see.

use crate::{Card, MAX_SEATS, Position};

/// What one seat knows, and nothing else. Bots are given only this.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Observation {
    /// The board and the seat's own hand.
    pub position: Position,
    /// How many cards each seat holds.
    pub hand_sizes: [u8; MAX_SEATS],
    /// Each seat's discards in a row.
    pub discards_in_a_row: [u8; MAX_SEATS],
    /// The cards that everyone has seen go to the discard pile since the last shuffle.
    pub played: Vec<Card>,
}

impl From<Position> for Observation {
    /// The view of someone who has just sat down, and knows nothing of earlier turns.
    fn from(position: Position) -> Self {
        let mut hand_sizes = [0; MAX_SEATS];
        hand_sizes[..position.board.size().count()].fill(position.board.rule_set().hand_dealt() as u8);
        hand_sizes[position.seat.index()] = position.hand.len() as u8;
        let mut discards_in_a_row = [0; MAX_SEATS];
        discards_in_a_row[position.seat.index()] = position.discards;
        Self { position, hand_sizes, discards_in_a_row, played: Vec::new() }
    }
}
