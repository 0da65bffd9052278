//! A whole game, as a deal and a checkpoint hold it.

use pegs_engine::{Board, Card, Game, GameState, MAX_SEATS, Phase, Place, Seat, Seed, Team};
use serde::{Deserialize, Serialize};

use super::AsStored;
use crate::room::Seating;

/// Its size and rules are the room's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredGame {
    phase: StoredPhase,
    dealer: AsStored<Seat>,
    turn: AsStored<Seat>,
    pegs: AsStored<Vec<Place>>,
    /// Each seat's cards, and its discards in a row.
    hands: Vec<(AsStored<Vec<Card>>, u8)>,
    draw_pile: AsStored<Vec<Card>>,
    discard_pile: AsStored<Vec<Card>>,
    seed: AsStored<Seed>,
    reshuffles: u64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPhase {
    Cut,
    Play,
    Over(Option<AsStored<Team>>),
}

impl From<&Game> for StoredGame {
    fn from(game: &Game) -> Self {
        let GameState {
            board,
            phase,
            dealer,
            turn,
            hands,
            discards_in_a_row,
            draw_pile,
            discard_pile,
            seed,
            reshuffles,
        } = game.into();
        let hands = hands.iter().map(|hand| AsStored(hand.to_vec())).zip(discards_in_a_row);
        Self {
            phase: match phase {
                Phase::Cut => StoredPhase::Cut,
                Phase::Play => StoredPhase::Play,
                Phase::Over(winner) => StoredPhase::Over(winner.map(AsStored)),
            },
            dealer: AsStored(dealer),
            turn: AsStored(turn),
            pegs: AsStored(board.places().concat()),
            hands: hands.take(board.size().count()).collect(),
            draw_pile: AsStored(draw_pile),
            discard_pile: AsStored(discard_pile),
            seed: AsStored(seed),
            reshuffles,
        }
    }
}

impl StoredGame {
    pub(crate) fn read(&self, seating: &Seating) -> Result<Game, String> {
        let board = Board::from_places_under(self.pegs.0.as_chunks().0, seating.rules);
        let mut state = GameState {
            board: board.map_err(|error| error.to_string())?,
            phase: match self.phase {
                StoredPhase::Cut => Phase::Cut,
                StoredPhase::Play => Phase::Play,
                StoredPhase::Over(winner) => Phase::Over(winner.map(|team| team.0)),
            },
            dealer: self.dealer.0,
            turn: self.turn.0,
            hands: Default::default(),
            discards_in_a_row: [0; MAX_SEATS],
            draw_pile: self.draw_pile.0.clone(),
            discard_pile: self.discard_pile.0.clone(),
            seed: self.seed.0,
            reshuffles: self.reshuffles,
        };
        for (seat, (cards, discards)) in self.hands.iter().enumerate().take(MAX_SEATS) {
            state.hands[seat] = cards.0.as_slice().try_into().map_err(|_| "a hand has too many cards")?;
            state.discards_in_a_row[seat] = *discards;
        }
        Game::try_from(state).map_err(|misfit| misfit.to_string())
    }
}
