//! A circle's members, each with a token, and short games between them.

use serde_json::{Value, json};

use crate::support::{Http, Seated};

/// A game of about 100 turns.
pub fn short_rules() -> Value {
    json!({"pegs_home": 3, "one_out": true})
}

/// One device of a member, at one server.
#[derive(Clone)]
pub struct Person {
    pub circle: String,
    pub token: String,
    pub id: u64,
    pub http: Http,
}

impl Http {
    pub fn bearing(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    pub fn keyed(&self, key: &str) -> Self {
        self.with_header("idempotency-key", &format!("{key:.<32}"))
    }

    /// The first is the organiser, and the usual rules make for short games.
    pub async fn family<const N: usize>(&self, names: [&str; N]) -> [Person; N] {
        let made = self.post("/api/circles", json!({"title": "Sundays", "name": names[0]})).await;
        let mut people = vec![Person::admitted(self, made)];
        for name in &names[1..] {
            people.push(Person::admitted(self, self.post(&people[0].path("/members"), json!({"name": name})).await));
        }
        people[0].act(json!({"type": "configure", "rules": short_rules()})).await;
        people.try_into().ok().unwrap()
    }

    /// The people at the table that gave these answers, in the order of their seats.
    pub async fn seated(&self, seats: &[Value]) -> Seated {
        let (code, mut by_seat) = (text(&seats[0]["code"]), Vec::new());
        for token in seats.iter().map(|seat| text(&seat["token"])) {
            let (_, preview) = self.bearing(&token).get(&format!("/api/tables/{code}")).await;
            by_seat.push((preview["you"]["seats"][0].as_u64().unwrap(), token));
        }
        by_seat.sort();
        let mut table = Seated { code, tokens: by_seat.into_iter().map(|(_, token)| token).collect(), players: vec![] };
        table.reconnect(&[self]).await;
        table
    }
}

impl Person {
    #[track_caller]
    pub fn admitted(http: &Http, (status, body): (u16, Value)) -> Self {
        assert!([201, 202].contains(&status), "{body}");
        let token = text(&body["token"]);
        Self { circle: text(&body["code"]), id: body["member"].as_u64().unwrap(), http: http.bearing(&token), token }
    }

    pub fn at(&self, http: &Http) -> Self {
        Self { http: http.bearing(&self.token), ..self.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/circles/{}{rest}", self.circle)
    }

    pub async fn get(&self, rest: &str) -> Value {
        let (status, body) = self.http.get(&self.path(rest)).await;
        assert_eq!(status, 200, "{rest}: {body}");
        body
    }

    pub async fn post(&self, rest: &str, body: impl ToString) -> (u16, Value) {
        self.http.post(&self.path(rest), body).await
    }

    pub async fn act(&self, action: Value) {
        assert_eq!(self.post("/actions", &action).await, (204, json!("")), "{action}");
    }

    pub async fn confirm(&self, member: &Self) {
        self.act(json!({"type": "confirm_member", "member": member.id, "accept": true})).await;
    }

    pub async fn delete(&self) -> u16 {
        self.http.request(reqwest::Method::DELETE, &self.path("")).send().await.unwrap().status().as_u16()
    }

    pub async fn sit(&self) -> Value {
        let (status, seat) = self.post("/sit", "{}").await;
        assert_eq!(status, 200, "{seat}");
        seat
    }

    /// Games and wins by name.
    pub async fn counts(&self) -> Value {
        let members = self.get("").await["members"].as_array().unwrap().clone();
        members.iter().map(|it| (text(&it["name"]), json!([it["played"], it["won"]]))).collect()
    }
}

impl Seated {
    pub async fn as_host(&mut self, command: &str) {
        let is_host = |view: &Value| view["you"]["seat"] == view["table"]["host"];
        self.players.iter_mut().find(|player| is_host(&player.view)).unwrap().ok(json!({"type": command})).await;
    }

    /// Adds the finished game to `counts`, for those who are named there, going by what the table shows.
    pub fn add_game_to(&self, counts: &mut Value) {
        let view = &self.players[0].view;
        for seat in view["table"]["seats"].as_object().unwrap().values() {
            if let Some(count) = counts.get_mut(text(&seat["name"])) {
                let won = u64::from(seat["team"] == view["game"]["winner"]);
                *count = json!([count[0].as_u64().unwrap() + 1, count[1].as_u64().unwrap() + won]);
            }
        }
    }

    pub fn partner_of(&self, name: &str) -> String {
        let seats = &self.players[0].view["table"]["seats"];
        let seat = (0..4).find(|seat: &usize| seats[seat.to_string()]["name"] == name).unwrap();
        text(&seats[((seat + 2) % 4).to_string()]["name"])
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text")).to_owned()
}
