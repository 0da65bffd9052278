//! Writes a table with a chosen deal or position into a database, for tests. A server may be running on it.
//!
//! `stage DATABASE_URL` reads a [`Staging`] as JSON, and prints the table's code and a token for each seat.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, bail};
use pegs::store::{Access, Store, Stored, Writer};
use pegs_engine::{Board, Card, Game, GameState, Outcome, Phase, Place, RuleSet, Seat, Seed, TableSize};
use pegs_protocol::{Command, CreateTable, JoinTable, Level, TableCode};
use pegs_table::{Attendance, Input, Table, Token, TokenHash, Waits, decide};
use prometheus_client::metrics::histogram::Histogram;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Staging {
    /// One for each seat; the first is the host.
    players: Vec<Occupant>,
    #[serde(default)]
    rules: Value,
    #[serde(default)]
    seed: u64,
    /// By default the last seat, so that seat 0 plays first.
    dealer: Option<Seat>,
    /// Without one, the game waits for the cut, and its record will verify.
    position: Option<Position>,
}

/// The same name twice is one person with two colours.
#[derive(Deserialize)]
#[serde(untagged)]
enum Occupant {
    Person(String),
    Bot { bot: Level },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    /// By seat. The pegs that are not listed are in start.
    #[serde(default)]
    pegs: Vec<Vec<Place>>,
    /// By seat. A hand that is empty or not listed is dealt from the deck.
    #[serde(default)]
    hands: Vec<Vec<Card>>,
    turn: Option<Seat>,
    /// The discards in a row of the seat on turn.
    #[serde(default)]
    discards: u8,
    /// The top of the draw pile.
    #[serde(default)]
    draw: Vec<Card>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let url = std::env::args().nth(1).context("usage: stage DATABASE_URL < JSON")?.parse()?;
    let staging: Staging = serde_json::from_reader(std::io::stdin())?;
    let size = TableSize::try_from(u8::try_from(staging.players.len())?)?;
    let game = game(&staging, size)?;

    let store = Store::open(&url, Access::Maintain).await?;
    let writer = Writer::start(store.clone(), Histogram::new([]));
    let mut stage = Stage { table: Table::blank(TableCode::from_random(rand::random())), writer };
    let mut tokens: Vec<Option<String>> = Vec::new();
    for (seat, player) in size.seats().zip(&staging.players) {
        let token = stage.seat(&staging, &tokens, seat, player).await?;
        tokens.push(token);
    }
    stage.store(Input::Start(&game)).await?;
    store.close().await;
    println!("{}", json!({"code": stage.table.code(), "tokens": tokens}));
    Ok(())
}

fn game(staging: &Staging, size: TableSize) -> anyhow::Result<Game> {
    let rules = RuleSet::from_json(&staging.rules, size)?;
    let mut seed = [0; 32];
    seed[..8].copy_from_slice(&staging.seed.to_le_bytes());
    let mut game = Game::under(size, rules, staging.dealer.unwrap_or(size.right_of(Seat::FIRST)), Seed::from(seed));
    let Some(position) = &staging.position else { return Ok(game) };

    let (mut state, turn) = (GameState::from(&game), position.turn.unwrap_or(Seat::FIRST));
    game.apply(&Outcome::Cut { at: 0 })?;
    let dealt = |seat| game.hand(if seat == turn { game.turn() } else { game.dealer() }).len();
    let place = |seat: usize, peg: usize| position.pegs.get(seat).and_then(|pegs| pegs.get(peg)).copied();
    let pegs = (0..size.count()).map(|seat| std::array::from_fn(|peg| place(seat, peg).unwrap_or(Place::Start)));
    state.board = Board::from_places_under(&pegs.collect::<Vec<_>>(), rules)?;
    (state.phase, state.turn, state.discards_in_a_row[turn.index()]) = (Phase::Play, turn, position.discards);
    for card in position.hands.iter().flatten().chain(&position.draw) {
        let index = state.draw_pile.iter().position(|it| it == card).with_context(|| format!("too many of {card}"))?;
        state.draw_pile.remove(index);
    }
    for seat in size.seats() {
        state.hands[seat.index()] = match position.hands.get(seat.index()).filter(|hand| !hand.is_empty()) {
            Some(hand) => hand.as_slice().try_into().context("a hand has at most 6 cards")?,
            None => state.draw_pile.drain(..dealt(seat)).collect(),
        };
    }
    state.draw_pile.splice(..0, position.draw.iter().copied());
    Ok(state.try_into()?)
}

struct Stage {
    table: Table,
    writer: Writer,
}

impl Stage {
    /// Fills the next seat, and gives the token that holds it.
    async fn seat(
        &mut self,
        staging: &Staging,
        tokens: &[Option<String>],
        seat: Seat,
        player: &Occupant,
    ) -> anyhow::Result<Option<String>> {
        let hash = |token: &Option<String>| token.as_deref().map(TokenHash::of);
        let name = match *player {
            Occupant::Person(ref name) => name.clone(),
            Occupant::Bot { bot: level } => {
                let host = tokens.first().and_then(hash).context("seat 0 is the host's")?;
                return self.store(Input::Command(Some(host), &Command::AddBot { seat, level })).await.map(|()| None);
            }
        };
        let is_same = |other: &Occupant| matches!(other, Occupant::Person(other) if *other == name);
        if let Some((_, token)) = staging.players.iter().zip(tokens).find(|(other, _)| is_same(other)) {
            return self.store(Input::Command(hash(token), &Command::TakeSeat { seat })).await.map(|()| token.clone());
        }
        let token = Token::new(&mut rand::rng());
        if seat == Seat::FIRST {
            let (seats, rules) = (TableSize::try_from(staging.players.len() as u8).ok(), staging.rules.clone());
            self.store(Input::Create(&CreateTable { seats, name, rules, ..Default::default() }, token.hash())).await?;
        } else {
            self.store(Input::Join(&JoinTable { name, seat: Some(seat), colour: None }, token.hash())).await?;
        }
        Ok(Some(token.reveal()))
    }

    async fn store(&mut self, input: Input<'_>) -> anyhow::Result<()> {
        let at = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as u64;
        let attendance = Attendance::new(Waits { bot: 0, offline: 0 });
        let Some(entry) = decide(&self.table, input, &attendance, at, &mut rand::rng())?.into_entry() else {
            return Ok(());
        };
        let (next, _, append) = pegs::append(&self.table, entry)?;
        self.table = *next;
        if self.writer.append(append).await != Stored::Yes {
            bail!("the database did not store entry {}", self.table.seq());
        }
        Ok(())
    }
}
