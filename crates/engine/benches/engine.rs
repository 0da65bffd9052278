//! The cost of one turn, averaged over the turns of whole games between greedy players.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use pegs_engine::{Action, Game, Phase, Rules, Seat, Seed, TableSize};
use rand::{SeedableRng, rngs::StdRng};

#[path = "../tests/support/self_play.rs"]
mod self_play;

const GAMES: u8 = 20;

fn turns(size: TableSize) -> Vec<(Game, Action)> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut turns = Vec::new();
    for number in 0..GAMES {
        let mut game = Game::new(size, Rules::default(), Seat::FIRST, Seed::from([number; 32]));
        self_play::play_out(&mut game, 0.0, &mut rng, |game, action| turns.push((game.clone(), action.clone())));
    }
    turns.retain(|(game, _)| game.phase() == Phase::Play);
    turns
}

fn one_turn(criterion: &mut Criterion) {
    for size in TableSize::ALL {
        let turns = turns(size);
        let mut group = criterion.benchmark_group(format!("{} seats", size.count()));

        let positions: Vec<_> = turns.iter().map(|(game, _)| game.position(game.turn())).collect();
        let mut positions = positions.iter().cycle();
        group.bench_function("list the actions", |bencher| {
            bencher.iter(|| black_box(positions.next()).map(|position| position.legal_actions()));
        });

        let mut turns = turns.iter().cycle();
        let take = |(game, action): &mut (Game, Action)| {
            let outcome = game.decide(game.turn(), action).expect("it was legal when it was played");
            game.apply(&outcome)
        };
        group.bench_function("decide and apply", |bencher| {
            let next = || turns.next().cloned().expect("a cycle has no end");
            bencher.iter_batched_ref(next, take, BatchSize::NumIterations(100));
        });
        group.finish();
    }
}

criterion_group!(benches, one_turn);
criterion_main!(benches);
