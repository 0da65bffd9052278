//! A table with its stored entries, its clock and its clients, each of which keeps its view by applying diffs.

mod arrive;
mod look;
mod play;

use pegs_protocol::{Error, TableCode};
use pegs_table::{
    Applied, Attendance, Connections, Decision, Diff, Input, Millis, Presence, ScheduledAction, Shown, Table, Token,
    TokenHash, Waits, decide, schedule,
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, from_value, json};

pub const SECOND: Millis = 1000;
pub const BOT_PAUSE: Millis = SECOND;
pub const WAIT: Millis = 60 * SECOND;
pub const DAY: Millis = 86_400 * SECOND;
const WAITS: Waits = Waits { bot: BOT_PAUSE, offline: WAIT };
pub const NAMES: [&str; 8] = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

#[derive(Clone)]
pub struct Row {
    pub seq: u64,
    pub body: String,
    pub checkpoint: bool,
    pub chat: bool,
    pub game: Option<u32>,
}

/// A token, or none for a spectator, and while it is connected its view.
#[derive(Clone)]
pub struct Client {
    pub token: Option<TokenHash>,
    pub view: Option<Value>,
}

#[derive(Clone)]
pub struct Evening {
    pub table: Table,
    pub rows: Vec<Row>,
    /// In the order they came.
    pub clients: Vec<Client>,
    pub now: Millis,
    pub rng: ChaCha20Rng,
    /// No node can be heard.
    pub unknown: bool,
    /// Where the next to arrive comes from.
    pub address: &'static str,
    /// Every diff since this was last emptied.
    pub sent: Vec<Value>,
    /// The same for a spectator who is always there.
    pub heard: Vec<Value>,
    pub attendance: Attendance,
    presence: Presence,
}

/// The most exact cause of a refusal.
fn cause(error: Error) -> String {
    let error = json!(error);
    error["reason"].as_str().or(error["code"].as_str()).unwrap().to_owned()
}

impl Evening {
    pub fn blank(seed: u64) -> Self {
        Self {
            table: Table::blank(TableCode::from_random(seed)),
            rows: Vec::new(),
            clients: Vec::new(),
            now: 1_800_000_000_000,
            rng: ChaCha20Rng::seed_from_u64(seed),
            unknown: false,
            address: "home",
            sent: Vec::new(),
            heard: Vec::new(),
            attendance: attendance_with_voice(),
            presence: Presence::default(),
        }
    }

    /// A lobby that client 0 has made with this body, and is connected to.
    pub fn create(seed: u64, mut body: Value) -> Self {
        let mut this = Self::blank(seed);
        body["name"] = json!(NAMES[0]);
        let token = this.new_token();
        this.arrive(Input::Create(&from_value(body).unwrap(), token), token).unwrap();
        this
    }

    /// A lobby of four seats, with this many people in the first.
    pub fn lobby(people: usize) -> Self {
        let mut this = Self::create(7, json!({"seats": 4, "rules": {"pegs_home": 3, "one_out": true}}));
        NAMES[1..people].iter().for_each(|name| _ = this.join(json!({"name": name})).unwrap());
        this
    }

    /// A short game with bots in the other seats.
    pub fn game(people: usize) -> Self {
        let mut this = Self::lobby(people);
        this.start();
        this
    }

    pub fn start(&mut self) {
        let table = self.public()["table"].clone();
        for seat in (0..table["size"].as_u64().unwrap()).filter(|seat| table["seats"][seat.to_string()].is_null()) {
            self.ok(0, json!({"type": "add_bot", "seat": seat}));
        }
        self.ok(0, json!({"type": "start"}));
    }

    pub fn new_token(&mut self) -> TokenHash {
        Token::new(&mut self.rng).hash()
    }

    pub fn add_client(&mut self, token: Option<TokenHash>) -> usize {
        self.clients.push(Client { token, view: None });
        self.connect(self.clients.len() - 1);
        self.clients.len() - 1
    }

    /// Does nothing for a token that no longer counts.
    pub fn connect(&mut self, client: usize) {
        let token = self.clients[client].token;
        if token.is_some_and(|token| self.table.member_with(&token).is_none()) {
            return;
        }
        token.into_iter().for_each(|token| self.input(Input::Connect(token)).unwrap());
        self.clients[client].view = Some(self.snapshot(token));
        self.recount();
    }

    pub fn disconnect(&mut self, client: usize) {
        self.clients[client].view = None;
        self.recount();
    }

    /// The server forgets all but the stored entries, and nobody is connected.
    pub fn restart(&mut self) {
        self.table = self.load().unwrap();
        self.attendance = attendance_with_voice();
        self.clients.iter_mut().for_each(|client| client.view = None);
        self.recount();
    }

    pub fn ask(&mut self, client: usize, command: Value) -> Result<(), String> {
        self.input(Input::Command(self.clients[client].token, &from_value(command).unwrap()))
    }

    #[track_caller]
    pub fn ok(&mut self, client: usize, command: Value) {
        assert_eq!(self.ask(client, command.clone()), Ok(()), "{command}");
    }

    #[track_caller]
    pub fn refused(&mut self, client: usize, command: Value) -> String {
        self.ask(client, command).unwrap_err()
    }

    pub fn input(&mut self, input: Input<'_>) -> Result<(), String> {
        let decision = decide(&self.table, input, &self.attendance, self.now, &mut self.rng).map_err(cause)?;
        let Decision::Store(entry, token) = decision else { return Ok(()) };
        let (seq, body, game) = (self.table.seq() + 1, entry.encode(), entry.dealt_game());
        self.rows.push(Row { seq, body, checkpoint: entry.has_checkpoint(), chat: entry.has_chat(), game });
        let before = self.table.clone();
        let applied = self.table.apply(*entry).unwrap();
        self.show(&before, &applied);
        self.clients.extend(token.map(|token| Client { token: Some(token.hash()), view: None }));
        Ok(())
    }

    pub fn recount(&mut self) {
        self.show(&self.table.clone(), &Applied::default());
    }

    fn show(&mut self, before: &Table, applied: &Applied) {
        let table = &self.table;
        let connected = || self.clients.iter().filter(|client| client.view.is_some()).map(|client| client.token);
        let players: Vec<_> = connected().flatten().filter(|token| table.player_with(token).is_some()).collect();
        let (spectators, any_here) = (connected().filter(Option::is_none).count(), connected().next().is_some());
        self.attendance.update(table, Connections { players, spectators, unknown: self.unknown, any_here }, self.now);
        let before = Shown { table: before, presence: self.presence };
        self.presence = self.attendance.presence(table, self.now);
        let diff = Diff::new(before, Shown { table, presence: self.presence }, applied);
        self.heard.push(serde_json::from_slice(&diff.public().concat()).unwrap());
        let mut any_closed = false;
        for client in &mut self.clients {
            let Some(view) = &mut client.view else { continue };
            let message = client.token.and_then(|token| diff.private(&token)).unwrap_or_else(|| diff.public().concat());
            let message: Value = serde_json::from_slice(&message).unwrap();
            json_patch::merge(view, &message["patch"]);
            self.sent.push(message);
            if client.token.is_some_and(|token| table.member_with(&token).is_none()) {
                (client.view, any_closed) = (None, true);
            }
        }
        if any_closed {
            self.recount();
        }
    }

    /// Lets time pass, in which the table does what falls due.
    pub fn wait(&mut self, time: Millis) {
        let until = self.now + time;
        while self.step(until) {}
        self.now = until;
        self.recount();
    }

    /// Goes on to the next thing that time alone brings about, if there is one by then.
    pub fn step(&mut self, until: Millis) -> bool {
        let due = schedule(&self.table, &self.attendance).into_iter().min_by_key(|due| due.at);
        let change = self.attendance.next_change(&self.table, self.now);
        let Some(at) = due.map(|due| due.at).into_iter().chain(change).min().filter(|&at| at <= until) else {
            return false;
        };
        self.now = self.now.max(at);
        self.recount();
        if let Some(due) = due.filter(|due| due.at <= self.now) {
            let choice = matches!(due.action, ScheduledAction::BotTurn { .. }).then(|| self.hasty_action());
            let seq = self.table.seq();
            self.input(Input::Due(due.action, choice.as_ref())).unwrap();
            assert_eq!(self.table.seq(), seq + 1, "{due:?} came to nothing");
        }
        true
    }
}

fn attendance_with_voice() -> Attendance {
    let mut attendance = Attendance::new(WAITS);
    attendance.set_callers(Vec::new());
    attendance
}
