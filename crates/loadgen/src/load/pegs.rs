//! A table's side of the Pegs protocol.

use anyhow::Context;
use serde_json::json;

use super::{Seat, Shape, Target, scan, socket::Socket};

const HOST: usize = 0;

/// What the people at a table know of its game.
pub struct Game {
    turn_id: u64,
    over: bool,
    /// By seat.
    views: Vec<SeatView>,
    games_finished: usize,
    dawdles: bool,
}

#[derive(Clone, Default)]
struct SeatView {
    seq: u64,
    /// What it will play, if it is on turn.
    choice: Option<String>,
}

/// Makes a table and seats its people. It gives the code and each seat's `hello`.
pub async fn create(target: &Target, shape: Shape) -> anyhow::Result<(String, Vec<String>)> {
    let rules = if shape.short_games { json!({"pegs_home": 3, "one_out": true}) } else { json!({}) };
    let asked = json!({"seats": shape.seats, "name": "Player 0", "public": shape.public, "rules": rules});
    let host: Seat = target.post("/api/tables", &asked).read().await?;
    let (code, mut hellos) = (host.code.clone(), vec![host.hello()]);
    for seat in 1..shape.people() {
        let asked = json!({"name": format!("Player {seat}")});
        hellos.push(target.post(&format!("/api/tables/{code}/join"), &asked).read::<Seat>().await?.hello());
    }
    Ok((code, hellos))
}

impl Game {
    pub fn new(shape: Shape) -> Self {
        let views = vec![SeatView::default(); shape.people()];
        Self { turn_id: 0, over: false, views, games_finished: 0, dawdles: shape.dawdles }
    }

    pub const fn games_finished(&self) -> usize {
        self.games_finished
    }

    /// Takes in a message to `seat`.
    pub fn note(&mut self, seat: usize, text: &str) -> anyhow::Result<()> {
        let view = &mut self.views[seat];
        view.seq = scan::SEQ.number(text).unwrap_or(view.seq);
        if let Some(legal) = scan::LEGAL.after(text) {
            view.choice = scan::choose(legal, self.dawdles)?.map(str::to_owned);
        }
        self.turn_id = self.turn_id.max(scan::TURN_ID.number(text).unwrap_or(0));
        if seat == HOST
            && let Some(phase) = scan::PHASE.after(text)
        {
            self.over = phase.starts_with("over");
        }
        Ok(())
    }

    pub async fn start(&mut self, sockets: &mut [Socket], shape: Shape) -> anyhow::Result<()> {
        for seat in shape.people()..shape.seats {
            let add = json!({"type": "add_bot", "id": 0, "seat": seat, "level": "strong"});
            self.command(sockets, HOST, add.to_string()).await?;
        }
        self.command(sockets, HOST, json!({"type": "start", "id": 0}).to_string()).await
    }

    /// Waits until a person is on turn, and deals again if the game ends. It gives the turns that bots took meanwhile.
    pub async fn await_turn(&mut self, sockets: &mut [Socket]) -> anyhow::Result<u64> {
        let mut bot_turns = 0;
        while self.views.iter().all(|view| view.choice.is_none()) {
            if self.over {
                self.games_finished += 1;
                self.command(sockets, HOST, json!({"type": "rematch", "id": 0}).to_string()).await?;
            } else {
                let before = self.turn_id;
                self.note(HOST, &sockets[HOST].hear().await?)?;
                bot_turns += self.turn_id - before;
            }
        }
        Ok(bot_turns)
    }

    pub async fn act(&mut self, sockets: &mut [Socket]) -> anyhow::Result<()> {
        let on_turn = self.views.iter_mut().enumerate().find_map(|(seat, view)| Some((seat, view.choice.take()?)));
        let (seat, action) = on_turn.context("nobody is on turn")?;
        let id = self.turn_id;
        self.command(sockets, seat, format!(r#"{{"type":"act","id":{id},"turn_id":{id},"action":{action}}}"#)).await
    }

    /// Sends a command, and waits until every seat has been shown it.
    pub async fn command(&mut self, sockets: &mut [Socket], seat: usize, command: String) -> anyhow::Result<()> {
        sockets[seat].say(command.into()).await?;
        let stored = loop {
            let text = sockets[seat].hear().await?;
            if text.starts_with(r#"{"type":"ok""#) {
                break scan::SEQ.number(&text).context("an ok has no seq")?;
            }
            self.note(seat, &text)?;
        };
        for (seat, socket) in sockets.iter_mut().enumerate() {
            while self.views[seat].seq < stored {
                self.note(seat, &socket.hear().await?)?;
            }
        }
        Ok(())
    }
}
