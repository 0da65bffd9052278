//! Self-play, over few enough games to be quick.

use pegs_bots::training::{train_chance, train_critic, train_evaluation};

#[test]
fn the_same_seed_learns_the_same_evaluation_and_it_fills_the_file_exactly() {
    let learn = |seed| train_evaluation(20, seed, |_| ()).into_bytes();
    assert!(learn(1) == learn(1) && learn(1) != learn(2));
    assert_eq!(learn(1).len(), include_bytes!("../../weights/evaluation.bin").len(), "the inputs changed: train again");
}

#[test]
fn the_same_seed_learns_the_same_critic_on_any_number_of_threads_and_it_fills_the_file_exactly() {
    let learn = |seed, threads: usize| train_critic(5, seed, threads.try_into().unwrap(), |_| ()).into_bytes();
    let first = learn(1, 1);
    assert!(first == learn(1, 3) && first != learn(2, 1));
    assert_eq!(first.len(), include_bytes!("../../weights/critic.bin").len(), "the inputs changed: train again");
}

#[test]
fn the_same_seed_learns_the_same_chances_and_they_fill_the_file_exactly() {
    let learn = |seed| train_chance(5, seed, |_| ()).into_bytes();
    assert!(learn(1) == learn(1) && learn(1) != learn(2));
    assert_eq!(learn(1).len(), include_bytes!("../../weights/chance.bin").len(), "the inputs changed: train again");
}
