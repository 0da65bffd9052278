//! One table and the sockets of all its people, with one move in flight at most.

use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::future::try_join_all;
use serde_json::Value;

use super::{Dialect, Seat, Target, pegs, relay, socket::Socket};

/// How long any one answer may take before it counts as an error.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// What kind of table to make.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub seats: usize,
    /// `strong` bots fill every seat but the host's.
    pub bots: bool,
    pub public: bool,
    /// Each colour has only two pegs to bring home.
    pub short_games: bool,
    /// Its people keep out of home, so that the game goes on.
    pub dawdles: bool,
}

impl Shape {
    pub const FOUR_PEOPLE: Self = Self { seats: 4, bots: false, public: false, short_games: false, dawdles: false };

    pub const fn people(self) -> usize {
        if self.bots { 1 } else { self.seats }
    }
}

pub struct Table {
    code: String,
    hellos: Vec<String>,
    sockets: Vec<Socket>,
    game: Game,
}

enum Game {
    Pegs(pegs::Game),
    Relay { turn: usize },
}

impl Table {
    /// Makes a table, connects its people and starts the game.
    pub async fn open(target: &Target, shape: Shape) -> anyhow::Result<Self> {
        let ((code, hellos), game) = match target.dialect {
            Dialect::Pegs => (pegs::create(target, shape).await?, Game::Pegs(pegs::Game::new(shape))),
            Dialect::Relay => (relay::create(shape.seats), Game::Relay { turn: 0 }),
        };
        let mut table = Self { code, hellos, sockets: Vec::new(), game };
        table.connect(target).await?;
        if let Game::Pegs(game) = &mut table.game {
            patiently(game.start(&mut table.sockets, shape)).await?;
        }
        table.take_bytes_heard();
        Ok(table)
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn host(&self) -> anyhow::Result<Seat> {
        Ok(Seat { code: self.code.clone(), ..serde_json::from_str(&self.hellos[0])? })
    }

    pub const fn games_finished(&self) -> usize {
        match &self.game {
            Game::Pegs(game) => game.games_finished(),
            Game::Relay { .. } => 0,
        }
    }

    pub fn disconnect(&mut self) {
        self.sockets.clear();
    }

    /// Opens every seat's socket at once.
    pub async fn connect(&mut self, target: &Target) -> anyhow::Result<()> {
        let seats = self.hellos.iter().enumerate();
        let opening = try_join_all(seats.map(|(seat, hello)| Socket::open(target, seat, &self.code, hello)));
        for (seat, (socket, snapshot)) in patiently(opening).await?.into_iter().enumerate() {
            self.sockets.push(socket);
            if let Game::Pegs(game) = &mut self.game {
                game.note(seat, &snapshot)?;
            }
        }
        Ok(())
    }

    /// Waits until one of the table's people is on turn. It gives the turns that bots took meanwhile.
    pub async fn await_turn(&mut self) -> anyhow::Result<u64> {
        match &mut self.game {
            Game::Pegs(game) => patiently(game.await_turn(&mut self.sockets)).await,
            Game::Relay { .. } => Ok(0),
        }
    }

    /// Makes the move of whoever is on turn, and waits until the last seat has it.
    pub async fn act(&mut self) -> anyhow::Result<()> {
        match &mut self.game {
            Game::Pegs(game) => patiently(game.act(&mut self.sockets)).await,
            Game::Relay { turn } => patiently(relay::act(&mut self.sockets, turn)).await,
        }
    }

    /// Sends a seat's command, and waits until the last seat has been shown it.
    pub async fn command(&mut self, seat: usize, command: &Value) -> anyhow::Result<()> {
        let Game::Pegs(game) = &mut self.game else { bail!("the relay takes only moves") };
        patiently(game.command(&mut self.sockets, seat, command.to_string())).await
    }

    /// Makes a move and gets ready for the next.
    pub async fn step(&mut self) -> anyhow::Result<()> {
        self.await_turn().await?;
        self.act().await?;
        self.await_turn().await.map(drop)
    }

    /// The bytes of text that all seats have heard since the last call.
    pub fn take_bytes_heard(&mut self) -> usize {
        self.sockets.iter_mut().map(Socket::take_bytes_heard).sum()
    }
}

pub async fn patiently<T>(answer: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    tokio::time::timeout(PATIENCE, answer).await.with_context(|| format!("no answer in {PATIENCE:?}"))?
}
