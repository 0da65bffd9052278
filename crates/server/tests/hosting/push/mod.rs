//! Notifications. The service hands over messages in order, so a test sees that one was not sent by which comes next.

mod certificates;
mod compose;
mod delivery;
mod occasions;
mod requests;
mod retries;

use serde_json::{Value, json};

use crate::{
    rig::PushService,
    support::{Http, Seated, Server, eventually},
};

/// A player is reminded after 100 ms offline, and is absent after 1.2 s.
fn flags(service: &PushService) -> [&str; 4] {
    ["--host-grace-ms", "1200", "--push-host", &service.origin]
}

async fn start() -> (PushService, Server) {
    let service = PushService::start().await;
    let server = Server::with(&[&flags(&service)[..], &["--unlimited", "--bot-delay-ms", "0"]].concat()).await;
    (service, server)
}

fn signed_in(server: &Http, token: &str) -> Http {
    server.with_header("authorization", &format!("Bearer {token}"))
}

/// P0 and P1 against two bots, on P0's turn. P1 has subscribed in the browser `phone`.
async fn game(service: &mut PushService, server: &Http) -> Seated {
    let mut table = server.game(2, json!({})).await;
    service.subscribe(server, &table.path(""), &table.tokens[1], "phone", "en").await;
    table.play(1).await;
    while table.next_turn().await != Some(0) {
        table.play(1).await;
    }
    table
}

/// P1 closes their page, and P0 moves.
async fn leave_p1_on_turn(table: &mut Seated) {
    table.players.truncate(1);
    let act = table.players[0].act();
    table.players[0].ok(act).await;
}

async fn nudge(server: &Http, table: &mut Seated) -> Value {
    table.players[0].until(|view| view["table"]["seats"]["1"]["absent"] == true).await;
    signed_in(server, &table.tokens[0]).post(&table.path("/nudge"), "{}").await.1
}

async fn until_counted(server: &Http, outcome: &str, count: u32) {
    let line = format!("pegs_notifications_total{{outcome=\"{outcome}\"}} {count}\n");
    eventually(&line, async || server.get("/metrics").await.1.as_str()?.contains(&line).then_some(())).await;
}
