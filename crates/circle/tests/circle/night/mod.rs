//! Club nights, driven as a server drives them.

mod pairing;
mod running;

use pegs_circle::{Circle, GameResult, Orders};
use pegs_protocol::{MemberId, TableCode};
use pegs_table::TokenHash;
use serde_json::{Value, from_value, json};

use crate::{NOW, cause, circle_of, device, me};

/// A circle with its history. Ann organises, and the others are P1, P2 and so on.
struct Club {
    circle: Circle,
    ids: Vec<MemberId>,
    games: Vec<GameResult>,
    now: u64,
    requests: u64,
}

impl Club {
    /// Opens a night, at which nobody has checked in yet.
    fn open(members: usize, night: Value) -> Self {
        let (mut circle, [ann]) = circle_of(["Ann"]);
        let others =
            (1..members).map(|number| circle.join(&format!("P{number}"), device(&format!("P{number}"))).unwrap());
        let ids = [ann].into_iter().chain(others).collect();
        let mut club = Self { circle, ids, games: Vec::new(), now: NOW, requests: 0 };
        club.reopen(night).unwrap();
        club
    }

    fn with_everyone(members: usize, night: Value) -> Self {
        let mut club = Self::open(members, night);
        club.ids.clone().into_iter().for_each(|id| club.check_in(id, true));
        club
    }

    fn key(&mut self) -> TokenHash {
        self.requests += 1;
        TokenHash::of(&format!("{} {}", self.ids.len(), self.requests))
    }

    /// Stores the circle only if the change is accepted.
    fn change<T>(&mut self, change: impl FnOnce(&mut Circle) -> Result<T, pegs_protocol::Error>) -> Result<T, String> {
        let mut changed = self.circle.clone();
        let answer = change(&mut changed).map_err(cause)?;
        self.circle = changed;
        Ok(answer)
    }

    fn reopen(&mut self, night: Value) -> Result<(), String> {
        let (ann, key, now) = (me(&self.circle, "Ann"), self.key(), self.now);
        self.change(|circle| circle.open_night(ann, &from_value(night).unwrap(), key, now))
    }

    fn check_in(&mut self, member: MemberId, on: bool) {
        let asked = from_value(json!({"member": member, "leave": !on})).unwrap();
        self.circle.check_in(me(&self.circle, "Ann"), &asked, self.now).unwrap();
    }

    fn start_as(&mut self, token: &str) -> Result<Value, String> {
        let (by, key, company) = (me(&self.circle, token), self.key(), self.circle.company(Vec::new(), &[], self.now));
        let codes: Vec<_> =
            (0..self.ids.len() as u64).map(|it| TableCode::from_random(1000 * self.requests + it)).collect();
        let number =
            self.change(|circle| circle.start_round(by, &from_value(json!({})).unwrap(), (key, &codes), &company))?;
        self.circle = Circle::decode(&self.circle.encode()).unwrap();
        Ok(json!(self.circle.round(number)))
    }

    fn act_as(&mut self, token: &str, action: Value) -> Result<Orders, String> {
        let (by, company) = (me(&self.circle, token), self.circle.company(Vec::new(), &[], self.now));
        let spare = TableCode::from_random(self.key().number());
        let orders = self.change(|circle| circle.act_at_night(by, &from_value(action).unwrap(), spare, &company))?;
        orders.result.iter().for_each(|(.., result)| self.add(result.clone()));
        Ok(orders)
    }

    fn act(&mut self, action: Value) -> Orders {
        self.act_as("Ann", action).unwrap()
    }

    fn add(&mut self, result: GameResult) {
        self.circle.take_in(self.games.len() as u64 + 1, &result);
        self.games.push(result);
    }

    /// Plays a round, in which the first team wins at every table. It must be the round that was shown beforehand.
    fn play_round(&mut self) -> Result<Value, String> {
        let shown = self.circle.next_pairings(self.now).map(|round| json!(round));
        let round = self.start_as("Ann")?;
        assert_eq!(teams_of(&shown.unwrap()), teams_of(&round));
        for table in round["tables"].as_array().unwrap() {
            self.act(json!({"type": "result", "round": round["round"], "table": table["number"], "winner": 0}));
        }
        Ok(round)
    }

    fn page(&self) -> Value {
        json!(self.circle.night_page(me(&self.circle, "Ann"), &self.circle.company(Vec::new(), &[], self.now)).unwrap())
    }
}

fn teams_of(round: &Value) -> Vec<[Vec<MemberId>; 2]> {
    round["tables"].as_array().unwrap().iter().map(|table| from_value(table["teams"].clone()).unwrap()).collect()
}

fn ids(list: &Value) -> Vec<MemberId> {
    from_value(list.clone()).unwrap()
}
