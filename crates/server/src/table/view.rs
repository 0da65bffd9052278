//! What a table shows. Views are built by naming what may be seen, never by blanking a copy of the state.

use pegs_engine::{Choice, Game, Phase, Seat};
use pegs_protocol::{
    self as wire, ChatLine, GameView, LegalAction, SeatRequest, SeatView, TableView, Unplayable, View, YouView,
};

use super::{
    Table,
    entry::Said,
    room::{Occupant, Player, Request},
};
use crate::token::TokenHash;

/// Who is connected, on any node. It is shown but never stored.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Presence {
    /// In order, each once.
    pub(crate) players: Vec<TokenHash>,
    pub(crate) spectators: usize,
    /// Some node can't be heard.
    pub(crate) unknown: bool,
}

impl Table {
    /// The view of a seat, or of a spectator.
    pub(crate) fn view(&self, seat: Option<Seat>, presence: &Presence) -> View {
        View {
            table: self.table_view(presence),
            game: self.game.as_ref().map(|game| self.game_view(game)),
            you: seat.map(|seat| self.you(seat)),
            log: self.log.iter().cloned().collect(),
            chat: self.chat.iter().map(|(seq, said)| (*seq, said.line())).collect(),
        }
    }

    pub(crate) fn table_view(&self, presence: &Presence) -> TableView {
        let room = &self.room;
        let request = |asked: &Request| (asked.id, SeatRequest { name: asked.name.clone(), seat: asked.seat });
        TableView {
            code: self.code,
            status: self.status(),
            size: room.size,
            teams: room.rules.teams,
            host: room.host(),
            rules: room.rules,
            spectators: presence.spectators,
            public: room.public,
            hints: room.hints,
            turn_seconds: room.turn_seconds,
            paused: room.paused,
            presence_unknown: presence.unknown,
            games: self.games_dealt,
            score: room.score.clone(),
            end_votes: room.end_votes().collect(),
            requests: room.requests.iter().map(request).collect(),
            seats: room.occupants().map(|(seat, occupant)| (seat, occupant.view(presence))).collect(),
        }
    }

    fn game_view(&self, game: &Game) -> GameView {
        let board = game.board();
        let (phase, seed, winner) = match game.phase() {
            Phase::Cut => (wire::Phase::Cut, None, None),
            Phase::Play => (wire::Phase::Play, None, None),
            Phase::Over(winner) => (wire::Phase::Over, Some(game.seed()), winner),
        };
        GameView {
            phase,
            dealer: game.dealer(),
            turn: game.turn(),
            turn_id: self.turn_id,
            turn_since: self.turn_since,
            moving: board.colours_moved_by(game.turn()),
            pegs: board.size().pegs().map(|peg| (peg, board.place(peg))).collect(),
            hand_sizes: board.size().seats().map(|seat| (seat, game.hand(seat).len())).collect(),
            draw_pile: game.draw_pile().len(),
            discard_top: game.discard_pile().last().copied(),
            progress: board.progress(),
            seed_hash: game.seed().hash(),
            seed,
            winner,
        }
    }

    /// What only `seat` is shown.
    pub(crate) fn you(&self, seat: Seat) -> YouView {
        let mut you = YouView {
            seat,
            hand: self.game.as_ref().map(|game| game.hand(seat).clone()).unwrap_or_default(),
            moving: self.game.as_ref().map(|game| game.board().colours_moved_by(seat)).unwrap_or_default(),
            legal: Vec::new(),
            unplayable: Default::default(),
        };
        match self.running_game().filter(|game| game.turn() == seat) {
            None => {}
            Some(game) if game.phase() == Phase::Cut => {
                you.legal = [0, self.middle_cut()].map(|at| LegalAction::Cut { at }).into();
            }
            Some(game) => {
                let position = game.position(seat);
                let choices = position.legal_actions();
                let has_play = |card| choices.iter().any(|choice| matches!(choice, Choice::Play(of, _) if *of == card));
                you.unplayable = position
                    .distinct_cards()
                    .filter(|&card| !has_play(card))
                    .map(|card| Unplayable { card, reason: position.why_unplayable(card.rank()) })
                    .collect();
                you.legal = choices.into_iter().map(|choice| LegalAction::new(choice, game.board())).collect();
            }
        }
        you
    }
}

impl Occupant {
    fn view(&self, presence: &Presence) -> SeatView {
        let (level, connected, stand_in) = match &self.player {
            Player::Person(person) => (None, presence.players.contains(&person.token), person.stand_in.is_some()),
            Player::Bot(level) => (Some(*level), true, false),
        };
        SeatView { name: self.name.clone(), colour: self.colour, kind: self.player.kind(), level, connected, stand_in }
    }
}

impl Said {
    pub(super) fn line(&self) -> ChatLine {
        ChatLine { seat: self.seat, name: self.name.clone(), text: self.text.clone() }
    }
}
