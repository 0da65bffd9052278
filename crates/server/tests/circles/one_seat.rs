//! Whoever presses the main button, in any order, has exactly one seat, with the others or with a stated place in their
//! next game. Checked on generated evenings, from what the tables themselves show.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    family::{Person, text},
    support::{Client, Server, eventually},
};

const NAMES: [&str; 17] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q"];

struct Evening<'a> {
    server: &'a Server,
    people: [Person; 17],
    largest: usize,
    /// The table and the socket of each person who has come, by their place in `NAMES`.
    present: BTreeMap<usize, (String, Client)>,
    codes: BTreeSet<String>,
}

impl<'a> Evening<'a> {
    async fn new(server: &'a Server, largest: usize) -> Self {
        let people = server.family(NAMES).await;
        for person in &people[1..] {
            people[0].confirm(person).await;
        }
        people[0].act(json!({"type": "configure", "largest_table": largest})).await;
        Self { server, people, largest, present: BTreeMap::new(), codes: BTreeSet::new() }
    }

    async fn arrive(&mut self, who: usize, seat: Value) {
        let code = text(&seat["code"]);
        self.present.insert(who, (code.clone(), self.server.connect(&code, &text(&seat["token"])).await));
        self.codes.insert(code);
    }

    /// Each table's status and people.
    async fn tables(&self) -> BTreeMap<String, (String, Vec<usize>)> {
        let mut tables = BTreeMap::new();
        for code in &self.codes {
            let table = self.server.get(&format!("/api/tables/{code}")).await.1["table"].clone();
            let seats = table["seats"].as_object().unwrap().values().filter(|seat| seat["kind"] == "human");
            let people = seats.map(|seat| NAMES.iter().position(|name| seat["name"] == *name).unwrap());
            tables.insert(code.clone(), (text(&table["status"]), people.collect()));
        }
        tables
    }

    /// Accepts the proposal, if there is one. Those who are moved follow, as their pages do.
    async fn accept(&mut self) -> bool {
        let proposal = self.people[0].get("/now").await["regrouping"].clone();
        let Some(member) = proposal["tables"][0][0].as_u64() else { return false };
        assert_eq!(self.people.iter().find(|it| it.id == member).unwrap().post("/regroup", "{}").await.0, 204);
        for who in self.present.keys().copied().collect::<Vec<_>>() {
            let next = self.people[who].get("/now").await["next"].clone();
            assert_eq!(next["action"], "return");
            if next["table"] != self.present[&who].0 {
                self.arrive(who, self.people[who].sit().await).await;
            }
        }
        true
    }

    async fn host_of(&mut self, people: &[usize]) -> &mut Client {
        let mut host = None;
        for who in people {
            let client = &mut self.present.get_mut(who).unwrap().1;
            client.sync().await;
            host = host.or((client.view["you"]["seat"] == client.view["table"]["host"]).then_some(who));
        }
        &mut self.present.get_mut(host.unwrap()).unwrap().1
    }

    async fn deal(&mut self, people: &[usize]) {
        let host = self.host_of(people).await;
        for seat in 0..host.view["table"]["size"].as_u64().unwrap() {
            if host.view["table"]["seats"][seat.to_string()].is_null() {
                host.ok(json!({"type": "add_bot", "seat": seat, "level": "easy"})).await;
            }
        }
        host.ok(json!({"type": "start"})).await;
    }

    /// Who is connected reaches the circle a moment late, so this waits until what it says is true.
    async fn check(&self) {
        let tables = self.tables().await;
        let mut seated: Vec<_> = tables.values().flat_map(|(_, people)| people).collect();
        seated.sort();
        assert_eq!(seated, Vec::from_iter(self.present.keys()), "one seat each: {tables:?}");
        assert!(tables.values().all(|(_, people)| people.len() <= self.largest), "{tables:?}");
        let alone =
            tables.values().filter(|(status, people)| status == "lobby" && people.len() == 1 && seated.len() > 1);
        for id in alone.map(|(_, people)| json!(self.people[people[0]].id)) {
            eventually(&format!("{id} had a place: {tables:?}"), async || {
                let now = self.people[0].get("/now").await;
                let has = |list: &Value| list.as_array().is_some_and(|list| list.contains(&id));
                let proposed = now["regrouping"]["tables"].as_array().into_iter().flatten();
                let has_company = proposed.into_iter().any(|table| has(table) && !table[1].is_null());
                (has_company || has(&now["latecomers"]) && now["watch"].is_string()).then_some(())
            })
            .await;
        }
    }
}

#[tokio::test]
async fn everyone_who_presses_has_one_seat_with_the_others_or_a_place_in_their_next_game() {
    let (server, mut accepted) = (Server::start().await, 0);
    for seed in 0..std::env::var("PEGS_MODEL_SEEDS").map_or(6, |seeds| seeds.parse().unwrap()) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (mut evening, members) =
            (Evening::new(&server, [8, 4, 6][seed as usize % 3]).await, rng.random_range(5..=17));
        for _ in 0..45 {
            let (who, tables) = (rng.random_range(0..members), evening.tables().await);
            let own = evening.present.get(&who).map(|(code, _)| &tables[code]);
            let open = Vec::from_iter(
                tables.iter().filter(|(_, (status, people))| status == "lobby" && people.len() < evening.largest),
            );
            match (rng.random_range(0..5), own.map(|(status, people)| (status.as_str(), people))) {
                (0, Some(("lobby", people))) => evening.deal(people).await,
                (0 | 1, Some(("playing", people))) => {
                    for person in people {
                        evening.present.get_mut(person).unwrap().1.ok(json!({"type": "vote_end", "agree": true})).await;
                    }
                }
                (1, Some(("lobby" | "finished", _))) => {
                    drop(evening.present.remove(&who).unwrap().1.ok(json!({"type": "leave"})).await)
                }
                (2, Some(("lobby" | "finished", _))) if !open.is_empty() => {
                    let (_, seat) =
                        evening.people[who].post("/sit", json!({"table": open.choose(rng).unwrap().0})).await;
                    evening.arrive(who, seat).await;
                }
                _ => evening.arrive(who, evening.people[who].sit().await).await,
            }
            evening.check().await;
            if rng.random_ratio(1, 3) && evening.accept().await {
                accepted += 1;
                evening.check().await;
            }
        }
    }
    assert!(accepted > 1, "only {accepted} proposals were accepted");
}

#[tokio::test]
async fn nine_become_five_and_four_and_seventeen_keep_to_the_size_that_was_set() {
    let server = Server::start().await;
    for (people, largest, have_page_open, sizes) in
        [(9, 8, false, vec![5, 4]), (17, 4, false, vec![4, 4, 3, 3, 3]), (17, 8, true, vec![5, 4, 4, 4])]
    {
        let mut evening = Evening::new(&server, largest).await;
        join_all(evening.people.iter().filter(|_| have_page_open).map(|person| person.get("/now"))).await;
        for (who, seat) in join_all(evening.people[..people].iter().map(Person::sit)).await.into_iter().enumerate() {
            evening.arrive(who, seat).await;
        }
        assert_eq!(evening.accept().await, !have_page_open, "those who are expected need not move");
        evening.check().await;
        let mut found: Vec<_> = evening.tables().await.values().map(|(_, people)| people.len()).collect();
        found.sort_by(|a, b| b.cmp(a));
        assert_eq!((found, evening.accept().await), (sizes, false));
    }
}

#[tokio::test]
async fn a_week_later_the_button_opens_a_table_that_grows_and_the_old_game_is_dated_under_todays_names() {
    let mut server = Server::start().await;
    let people = server.family(["Ann", "Bo", "Cy", "Di", "Ed"]).await;
    let mut old = server.seated(&join_all(people[..4].iter().map(Person::sit)).await).await;
    old.as_host("start").await;
    server.kill().await;
    let age = "UPDATE tables SET summary = json_set(summary, '$.overview.changed_at', used_at - 7 * 86400000)";
    crate::rig::tamper(&server, age).await;
    crate::rig::tamper(&server, "UPDATE circles SET body = json_set(body, '$.tables[0].at', 1)").await;
    server.run().await;

    let people = people.map(|person| person.at(&server));
    people[1].act(json!({"type": "rename", "member": people[1].id, "name": "Bob"})).await;
    // One player looks in, which changes the table.
    server.connect(&old.code, &old.tokens[0]).await.ok(json!({"type": "pause", "on": true})).await;
    let now = people[0].get("/now").await;
    let card = &now["tables"][0];
    assert_eq!(json!([now["next"]["action"], card["is_earlier"], now["watch"]]), json!(["open", true, null]));
    assert!(card["players"].as_array().unwrap().iter().any(|it| it["name"] == "Bob" && it["seated_as"] == "Bo"));
    let mut codes = BTreeSet::from([text(&people[0].post("/tables", "{}").await.1["code"])]);
    codes.extend(join_all(people[1..].iter().map(Person::sit)).await.iter().map(|seat| text(&seat["code"])));
    assert!(codes.len() == 1 && !codes.contains(&old.code));
    assert_eq!(people[2].post("/sit", json!({"table": old.code})).await.1["code"], old.code);
}

#[tokio::test]
async fn a_split_keeps_a_couple_at_their_tablet_and_a_latecomer_takes_the_place_of_someone_who_went_home() {
    let server = Server::start().await;
    let mut evening = Evening::new(&server, 4).await;
    let ids = evening.people.each_ref().map(|it| it.id);
    for who in 0..5 {
        let tablet = (who / 2).to_string().repeat(32);
        evening.people[who].act(json!({"type": "identify", "browser": tablet})).await;
        evening.arrive(who, evening.people[who].sit().await).await;
    }
    let tables = evening.people[0].get("/now").await["regrouping"]["tables"].clone();
    let couples = [json!([ids[0], ids[1]]), json!([ids[2], ids[3]])];
    assert!(couples.contains(&tables[0]) && tables[1].as_array().unwrap().len() == 3, "{tables}");

    evening.deal(&[0, 1, 2, 3]).await;
    for who in 0..4 {
        evening.present.get_mut(&who).unwrap().1.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    assert_eq!(evening.people[1].sit().await["code"], evening.present[&1].0, "the button leads back to their own seat");
    evening.present.remove(&3);
    let is_left_out =
        async || (evening.people[0].get("/now").await["regrouping"]["without"] == json!([ids[3]])).then_some(());
    eventually("the proposal left out the one who had gone", is_left_out).await;
    assert!(evening.accept().await);
    evening.check().await;
    assert_eq!(evening.present[&4].0, evening.present[&0].0);
}
