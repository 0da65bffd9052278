//! A table with people connected to it.

use serde_json::{Value, json};

use super::{Client, Http};

/// People in the first seats; `players[0]` is the host.
pub struct Seated {
    pub code: String,
    pub tokens: Vec<String>,
    pub players: Vec<Client>,
}

impl Http {
    /// A lobby with `people` seated. `settings` is added to the request that makes it.
    pub async fn lobby(&self, people: usize, settings: Value) -> Seated {
        let mut body = json!({"seats": 4, "name": "P0"});
        json_patch::merge(&mut body, &settings);
        let (status, created) = self.post("/api/tables", body).await;
        assert_eq!(status, 201, "{created}");
        let code = created["code"].as_str().unwrap().to_owned();
        let mut tokens = vec![created["token"].as_str().unwrap().to_owned()];
        for seat in 1..people {
            let (status, joined) =
                self.post(&format!("/api/tables/{code}/join"), json!({"name": format!("P{seat}")})).await;
            assert_eq!((status, &joined["seat"]), (200, &json!(seat)), "{joined}");
            tokens.push(joined["token"].as_str().unwrap().to_owned());
        }
        let mut table = Seated { code, tokens, players: Vec::new() };
        table.reconnect(&[self]).await;
        table
    }

    /// A game that has been dealt, with easy bots in the other seats.
    pub async fn game(&self, people: usize, settings: Value) -> Seated {
        let mut table = self.lobby(people, settings).await;
        table.start().await;
        table
    }
}

impl Seated {
    /// Gives everyone a new socket, going round these servers.
    pub async fn reconnect(&mut self, servers: &[&Http]) {
        self.players.clear();
        for (token, server) in self.tokens.iter().zip(servers.iter().cycle()) {
            self.players.push(server.connect(&self.code, token).await);
        }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/tables/{}{rest}", self.code)
    }

    pub async fn start(&mut self) {
        let host = &mut self.players[0];
        for seat in self.tokens.len() as u64..host.view["table"]["size"].as_u64().unwrap() {
            host.ok(json!({"type": "add_bot", "seat": seat, "level": "easy"})).await;
        }
        host.ok(json!({"type": "start"})).await;
    }

    /// Waits until a person is on turn and everyone knows it, and gives that seat; none if the game is over.
    pub async fn next_turn(&mut self) -> Option<usize> {
        let people = self.players.len() as u64;
        let latest = self.players.iter().map(|player| player.seq).max().unwrap();
        let first = &mut self.players[0];
        first.reach(latest).await;
        first
            .until(|view| {
                view["game"]["phase"] == "over" || view["game"]["turn"].as_u64().is_some_and(|turn| turn < people)
            })
            .await;
        let (seq, turn) =
            (first.seq, (!first.is_over()).then(|| first.view["game"]["turn"].as_u64().unwrap() as usize));
        for player in &mut self.players {
            player.reach(seq).await;
        }
        turn
    }

    /// Takes people's turns, this many or until the game is over.
    pub async fn play(&mut self, turns: usize) {
        for _ in 0..turns {
            let Some(seat) = self.next_turn().await else { return };
            let act = self.players[seat].act();
            self.players[seat].ok(act).await;
        }
    }

    pub async fn finish(&mut self) {
        self.play(20_000).await;
        assert!(self.players.iter().all(Client::is_over));
    }
}
