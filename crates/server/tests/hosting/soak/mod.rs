//! Faults mixed over many tables, after which everything that any client heard is checked against the store.
//!
//! `PEGS_SOAK_ROUNDS=12` makes it long, and `PEGS_SOAK_SEED` picks another order of faults. A round is every fault
//! once; from the second round on they come two at a time.

mod audit;
mod fault;
mod player;

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use self::{fault::Fault, player::Player};
use crate::{
    rig::Cluster,
    support::{Http, eventually},
};

const TABLES: usize = 8;

/// What the players share with the test.
#[derive(Default)]
struct Stage {
    /// The highest `seq` that anyone has seen at each table.
    progress: [AtomicU64; TABLES],
    /// How often a player found the store unavailable.
    refusals: AtomicU64,
    is_over: AtomicBool,
}

impl Stage {
    async fn until_every_table_has_moved(&self) {
        self.until_moved(|_| true).await;
    }

    async fn until_moved(&self, can_move: impl Fn(usize) -> bool) {
        let seqs = || self.progress.each_ref().map(|seq| seq.load(Ordering::SeqCst));
        let before = seqs();
        let has_moved = || (0..TABLES).all(|table| !can_move(table) || seqs()[table] >= before[table] + 4);
        eventually("every table moved on", async || has_moved().then_some(())).await;
    }

    async fn until_someone_is_refused(&self) {
        let before = self.refusals.load(Ordering::SeqCst);
        let refused = async || (self.refusals.load(Ordering::SeqCst) > before).then_some(());
        eventually("a player was refused", refused).await;
    }
}

/// Two people and two bots at each table, and a spectator. One of the people is on two devices.
async fn seat_players(cluster: &Cluster, stage: &Arc<Stage>, rng: &mut ChaCha8Rng) -> Vec<Player> {
    let mut players = Vec::new();
    for number in 0..TABLES {
        let table = cluster.nodes[number % 2].game(2, json!({})).await;
        for token in [Some(0), Some(1), Some(1), None].map(|seat| seat.map(|seat| table.tokens[seat].clone())) {
            let nodes = [0, 1].map(|node| Http::at(&cluster.address(node)));
            players.push(Player::new(stage.clone(), nodes, number, &table.code, token, rng.random()));
        }
    }
    players
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn under_mixed_faults_nothing_that_anyone_heard_is_lost_or_doubled() {
    let setting = |name| std::env::var(name).map_or(1, |value| value.parse::<u64>().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(setting("PEGS_SOAK_SEED"));
    let mut cluster = Cluster::start(&["--bot-delay-ms", "20"]).await;
    let stage = Arc::new(Stage::default());
    let players = seat_players(&cluster, &stage, &mut rng).await;
    let mut codes: Vec<String> = players.iter().map(|player| player.code().to_owned()).collect();
    codes.dedup();
    let players: Vec<_> = players.into_iter().map(|player| tokio::spawn(player.play())).collect();
    stage.until_every_table_has_moved().await;

    for round in 0..setting("PEGS_SOAK_ROUNDS") {
        for faults in Fault::each(&mut rng).chunks_mut(if round == 0 { 1 } else { 2 }) {
            eprintln!("round {round}: {faults:?}");
            let mut locks = Vec::new();
            for fault in &*faults {
                fault.begin(&mut cluster, &codes, &mut locks).await;
            }
            let is_down = |node| {
                faults
                    .iter()
                    .any(|fault| matches!(fault, Fault::NodeKilled(it) | Fault::NodeStopped(it) if *it == node))
            };
            match (faults.iter().any(|fault| fault.stops_play()), is_down(0), is_down(1)) {
                (true, _, false) => stage.until_someone_is_refused().await,
                (true, _, true) | (false, true, true) => {}
                _ => stage.until_moved(|table| !faults.contains(&Fault::TableLocked(table))).await,
            }
            drop(locks);
            faults.sort_by_key(|fault| fault.order_of_ending());
            for fault in &*faults {
                fault.end(&mut cluster).await;
            }
            stage.until_every_table_has_moved().await;
        }
    }

    stage.is_over.store(true, Ordering::SeqCst);
    let mut histories = Vec::new();
    for player in players {
        histories.push(player.await.unwrap());
    }
    audit::check(&cluster, &histories).await;
}
