//! Tables that are on one node only: how Caddy puts them there, and what the other nodes are then spared.

use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::client_async;

use crate::{
    rig::{Cluster, Nats, is_connected, stored, timed},
    support::{PATIENCE, eventually},
};

async fn by_node(cluster: &Cluster, metric: &str) -> [f64; 2] {
    [cluster.nodes[0].metric(metric).await, cluster.nodes[1].metric(metric).await]
}

#[tokio::test]
async fn caddy_keeps_a_table_on_one_node_and_the_game_outlives_the_killing_of_that_node() {
    let mut cluster = Cluster::start(&[]).await;
    let caddy = cluster.behind_caddy().await;
    let mut table = caddy.http.game(4, json!({})).await;
    let _spectator = caddy.http.with_header("pegs-route", "elsewhere").watch(&table.code).await;
    table.play(5).await;
    table.next_turn().await;
    let holder = by_node(&cluster, "pegs_sockets").await.iter().position(|&sockets| sockets == 5.0).unwrap();
    assert_eq!(by_node(&cluster, "pegs_tables").await[1 - holder], 0.0);
    let seen: Vec<Value> = table.players.iter().map(|player| stored(&player.view)).collect();

    cluster.nodes[holder].kill().await;
    timed("a killed node's table is back at another, through Caddy", table.reconnect(&[&caddy.http])).await;
    assert_eq!(table.players.iter().map(|player| stored(&player.view)).collect::<Vec<_>>(), seen);
    table.play(5).await;

    // Once the node is back, new sockets go to it, while the old ones stay where they are.
    cluster.nodes[holder].run().await;
    eventually("Caddy used the node again", async || {
        table.players[1] = caddy.http.connect(&table.code, &table.tokens[1]).await;
        (cluster.nodes[holder].metric("pegs_sockets").await == 1.0).then_some(())
    })
    .await;
    table.play(8).await;
}

#[tokio::test]
async fn caddy_spreads_the_tables_over_the_nodes_and_a_retry_can_reach_either() {
    let cluster = Cluster::start(&[]).await;
    let caddy = cluster.behind_caddy().await;
    let table = caddy.http.lobby(1, json!({})).await;
    let mut sockets = Vec::new();
    // Either loop fails by chance once in a billion runs.
    while by_node(&cluster, "pegs_tables").await.contains(&0.0) {
        assert!(sockets.len() < 30, "every retry went to the same node");
        let url = format!("ws://{}{}?retry={}", caddy.http.address, table.path("/ws"), sockets.len() + 1);
        sockets.push(client_async(url, TcpStream::connect(&caddy.http.address).await.unwrap()).await.unwrap());
    }
    for _ in 0..30 {
        caddy.http.lobby(1, json!({})).await;
    }
    let tables = by_node(&cluster, "pegs_tables").await;
    assert!(tables[0] > 1.0 && tables[1] > 1.0, "{tables:?}");
}

/// The announcements on a cluster's NATS.
struct Listener(async_nats::Client, async_nats::Subscriber);

impl Listener {
    async fn to(cluster: &Cluster) -> Self {
        let options = async_nats::ConnectOptions::with_user_and_password("pegs".into(), Nats::PASSWORD.into());
        let client = options.connect(format!("127.0.0.1:{}", cluster.nats.port())).await.unwrap();
        let announcements = client.subscribe("pegs.tables").await.unwrap();
        client.flush().await.unwrap();
        Self(client, announcements)
    }

    async fn next(&mut self) -> Value {
        serde_json::from_slice(&timeout(PATIENCE, self.1.next()).await.unwrap().unwrap().payload).unwrap()
    }
}

#[tokio::test]
async fn a_tables_moves_are_announced_only_once_another_node_holds_it_too() {
    let cluster = Cluster::start(&[]).await;
    let mut listener = Listener::to(&cluster).await;
    let mut table = cluster.nodes[0].game(4, json!({})).await;
    table.play(10).await;
    table.next_turn().await;
    let mut far = cluster.nodes[1].watch(&table.code).await;
    let (loaded_here, loaded_there) = (listener.next().await, listener.next().await);
    assert_eq!((&loaded_here["seq"], &loaded_there["seq"]), (&json!(1), &json!(far.seq)));
    assert_ne!(loaded_here["node"], loaded_there["node"]);

    far.until(|view| (0..4).all(|seat| is_connected(view, seat))).await;
    table.until_all(|view| view["table"]["spectators"] == 1).await;
    let next = far.seq + 1;
    table.play(1).await;
    while listener.next().await["seq"] != next {}
    far.reach(next).await;
}

#[tokio::test]
async fn a_node_of_the_first_release_is_told_of_every_table() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.nodes[0].game(4, json!({})).await;
    let mut listener = Listener::to(&cluster).await;
    let heartbeat = json!({"node": uuid::Uuid::new_v4(), "can_store": true});
    listener.0.publish("pegs.nodes", heartbeat.to_string().into()).await.unwrap();
    let review = listener.next().await;
    assert_eq!((&review["code"], review["curious"].is_boolean()), (&json!(table.code), true));
    let next = table.players[0].seq + 1;
    table.play(1).await;
    while listener.next().await["seq"] != next {}
}

#[tokio::test]
async fn a_node_goes_on_announcing_a_shared_table_that_nobody_is_connected_to_there() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.nodes[0].lobby(1, json!({})).await;
    let (_, joined) = cluster.nodes[1].post(&table.path("/join"), json!({"name": "Bo"})).await;
    table.players[0].reach(2).await;
    let mut listener = Listener::to(&cluster).await;
    // Or the first node would forget that the table is shared.
    while listener.next().await["players"] != json!([]) {}
    let mut guest = cluster.nodes[1].connect(&table.code, joined["token"].as_str().unwrap()).await;
    guest.until(|view| is_connected(view, 0)).await;
    table.players[0].until(|view| is_connected(view, 1)).await;
}
