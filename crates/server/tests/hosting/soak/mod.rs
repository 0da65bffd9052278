//! Faults mixed over many tables, after which everything that any client heard is checked against the store.
//!
//! `PEGS_SOAK_ROUNDS=12` makes it long, and `PEGS_SOAK_SEED` picks another order of faults. A round is every fault
//! once; from the second round on they come two at a time.

mod audit;
mod player;

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use serde_json::json;

use self::player::Player;
use crate::{
    rig::{Cluster, Loss},
    support::{Http, eventually},
};

const TABLES: usize = 8;

#[derive(Debug, Clone, Copy)]
enum Fault {
    NodeKilled(usize),
    NodeStopped(usize),
    NatsKilled,
    NodeCutOffFromNats,
    NodeCutOffFromPostgres,
    PostgresCrashed,
    AnswerLost(Loss),
}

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
        let seqs = || self.progress.each_ref().map(|seq| seq.load(Ordering::SeqCst));
        let before = seqs();
        let has_moved = || seqs().iter().zip(before).all(|(&now, before)| now >= before + 4);
        eventually("every table moved on", async || has_moved().then_some(())).await;
    }

    async fn until_someone_is_refused(&self) {
        let before = self.refusals.load(Ordering::SeqCst);
        let refused = async || (self.refusals.load(Ordering::SeqCst) > before).then_some(());
        eventually("a player was refused", refused).await;
    }
}

impl Fault {
    fn each(rng: &mut ChaCha8Rng) -> [Self; 8] {
        let node = rng.random_range(0..2);
        let mut faults = [
            Self::NodeKilled(node),
            Self::NodeStopped(1 - node),
            Self::NatsKilled,
            Self::NodeCutOffFromNats,
            Self::NodeCutOffFromPostgres,
            Self::PostgresCrashed,
            Self::AnswerLost(Loss::HangUp),
            Self::AnswerLost(Loss::Silence),
        ];
        faults.shuffle(rng);
        faults
    }

    async fn begin(self, cluster: &mut Cluster) {
        match self {
            Self::NodeKilled(node) => cluster.nodes[node].kill().await,
            Self::NodeStopped(node) => {
                cluster.nodes[node].signal(Signal::TERM);
                assert!(cluster.nodes[node].exited().await.success());
            }
            Self::NatsKilled => cluster.nats.kill(),
            Self::NodeCutOffFromNats => cluster.second_to_nats.cut(),
            Self::NodeCutOffFromPostgres => cluster.second_to_postgres.cut(),
            Self::PostgresCrashed => cluster.postgres.crash(),
            Self::AnswerLost(how) => cluster.second_to_postgres.lose_next_commit_answer(how),
        }
    }

    /// Whether it keeps a node from the store.
    const fn stops_play(self) -> bool {
        matches!(self, Self::NodeCutOffFromPostgres | Self::PostgresCrashed)
    }

    async fn end(self, cluster: &mut Cluster) {
        match self {
            Self::NodeKilled(node) | Self::NodeStopped(node) => cluster.nodes[node].run().await,
            Self::NatsKilled => cluster.nats.run().await,
            Self::NodeCutOffFromNats => cluster.second_to_nats.mend(),
            Self::NodeCutOffFromPostgres => cluster.second_to_postgres.mend(),
            Self::PostgresCrashed => cluster.postgres.run().await,
            Self::AnswerLost(_) => {
                let lost = async || cluster.second_to_postgres.has_lost_it().then_some(());
                eventually("an answer was lost", lost).await;
            }
        }
    }

    /// A node needs the store to start, and an answer needs a node to lose it.
    const fn order_of_ending(self) -> u8 {
        match self {
            _ if self.stops_play() => 0,
            Self::AnswerLost(_) => 2,
            _ => 1,
        }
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
    let players: Vec<_> = players.into_iter().map(|player| tokio::spawn(player.play())).collect();
    stage.until_every_table_has_moved().await;

    for round in 0..setting("PEGS_SOAK_ROUNDS") {
        for faults in Fault::each(&mut rng).chunks_mut(if round == 0 { 1 } else { 2 }) {
            eprintln!("round {round}: {faults:?}");
            for fault in &*faults {
                fault.begin(&mut cluster).await;
            }
            let is_down = |node| {
                faults
                    .iter()
                    .any(|fault| matches!(fault, Fault::NodeKilled(it) | Fault::NodeStopped(it) if *it == node))
            };
            match (faults.iter().any(|fault| fault.stops_play()), is_down(0), is_down(1)) {
                (true, _, false) => stage.until_someone_is_refused().await,
                (true, _, true) | (false, true, true) => {}
                _ => stage.until_every_table_has_moved().await,
            }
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
