//! What needs a clock to be turned, or a look at the state itself.

use pegs_engine::{Seat, TableSize};
use pegs_protocol::{Command, JoinTable, Level, NewTable, Reason, Status, TableCode};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::json;

use super::{Change, Entry, Presence, Table};
use crate::{
    clock::{MINUTE, Millis},
    token::{Token, TokenHash},
};

/// A table of two people and two bots, with every entry that it has stored.
struct Evening {
    table: Table,
    rows: Vec<(u64, String)>,
    tokens: [TokenHash; 2],
    now: Millis,
    rng: ChaCha20Rng,
}

fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

impl Evening {
    fn begin() -> Self {
        let mut rng = ChaCha20Rng::seed_from_u64(7);
        let (host, guest) = (Token::new(&mut rng), Token::new(&mut rng));
        let table = Table::blank(TableCode::from_random(1));
        let mut this = Self { table, rows: Vec::new(), tokens: [host.hash(), guest.hash()], now: 0, rng };
        let rules = json!({"pegs_home": 3, "one_out": true});
        let asked = NewTable { seats: TableSize::Four, name: "Ann".into(), rules, public: false, colour: None };
        this.store(Table::create(&asked, host.hash()).unwrap());
        let joined = this.table.join(&JoinTable { name: "Bo".into(), seat: None, colour: None }, guest);
        this.store(joined.unwrap().change.unwrap());
        for number in [2, 3] {
            this.ask(0, &Command::AddBot { seat: seat(number), level: Level::Easy }).unwrap();
        }
        this.ask(0, &Command::Start).unwrap();
        this
    }

    fn store(&mut self, change: Change) {
        let entry = Entry::new(self.now, change);
        let write = self.table.write(&entry);
        self.table.apply(write.seq, entry).unwrap();
        if write.game.is_some() {
            self.rows.clear();
        }
        self.rows.push((write.seq, write.body));
    }

    fn ask(&mut self, person: usize, command: &Command) -> Result<(), pegs_protocol::Error> {
        let decision = self.table.decide(Some(&self.tokens[person]), command, self.now, &mut self.rng)?;
        decision.change.into_iter().for_each(|change| self.store(change));
        Ok(())
    }

    fn turn(&self) -> Seat {
        self.table.game.as_ref().unwrap().turn()
    }

    fn take_turn(&mut self) {
        let action = self.table.you(self.turn()).legal.choose(&mut self.rng).unwrap().action();
        let decision = self.table.act(self.turn(), self.table.turn_id, &action, false).unwrap();
        self.now += 1000;
        self.store(decision.change.unwrap());
    }

    fn load(&self) -> Result<Table, String> {
        Table::load(self.table.code, &self.rows).map_err(|damage| damage.to_string())
    }
}

#[test]
fn a_table_loaded_from_its_latest_deal_is_the_table_that_played() {
    let mut evening = Evening::begin();
    for game in 1..=3 {
        evening.ask(1, &Command::Chat { text: format!("game {game}"), key: None }).unwrap();
        while evening.table.status() == Status::Playing {
            evening.take_turn();
        }
        assert_eq!(evening.load().as_ref(), Ok(&evening.table));
        evening.ask(0, &Command::Rematch).unwrap();
        assert_eq!((evening.rows.len(), evening.load().as_ref()), (1, Ok(&evening.table)));
    }
}

#[test]
fn a_missing_repeated_or_garbled_entry_is_named_and_no_card_is_quoted() {
    let mut evening = Evening::begin();
    (0..9).for_each(|_| evening.take_turn());
    let (sound, seq) = (evening.rows.clone(), evening.rows[4].0);
    evening.rows.remove(4);
    assert_eq!(evening.load().unwrap_err(), format!("entry {seq} is damaged: it is missing"));
    for body in [&sound[1].1, "{", r#"{"v":1,"at":0,"change":"KH"}"#, &sound[4].1.replace(r#""v":1"#, r#""v":2"#)] {
        evening.rows.clone_from(&sound);
        evening.rows[4].1 = body.to_owned();
        let damage = evening.load().unwrap_err();
        assert!(damage.starts_with(&format!("entry {seq} is damaged")) && !damage.contains("KH"), "{damage}");
    }
}

#[test]
fn a_player_may_take_over_from_a_host_who_has_held_up_the_game_for_five_minutes() {
    let mut evening = Evening::begin();
    let take_over = Command::MakeHost { seat: seat(1) };
    while evening.turn() != seat(1) {
        evening.take_turn();
    }
    evening.now += 60 * MINUTE;
    assert_eq!(evening.ask(1, &take_over), Err(Reason::HostOnly.into()), "it is not the host who dawdles");
    while evening.turn() != seat(0) {
        evening.take_turn();
    }
    evening.now += 5 * MINUTE - 1;
    assert_eq!(evening.ask(1, &take_over), Err(Reason::HostOnly.into()));
    evening.now += 1;
    evening.ask(1, &take_over).unwrap();
    assert_eq!(evening.table.room.host(), Some(seat(1)));
}

#[test]
fn nobody_succeeds_a_host_who_may_be_at_an_unheard_node() {
    let evening = Evening::begin();
    let heir = |players: &[TokenHash], unknown| {
        evening.table.heir(&Presence { players: players.to_vec(), spectators: 0, unknown })
    };
    assert_eq!(heir(&evening.tokens[1..], false), Some(seat(1)));
    assert_eq!(heir(&evening.tokens[1..], true), None);
    assert_eq!(heir(&evening.tokens, false), None);
}

#[test]
fn the_chat_stored_with_one_game_is_bounded() {
    let mut evening = Evening::begin();
    let chat = Command::Chat { text: "again".into(), key: None };
    assert_eq!((0..2100).filter(|_| evening.ask(0, &chat).is_ok()).count(), 2000);
    assert_eq!(evening.ask(1, &chat), Err(Reason::ChatFull.into()));
}
