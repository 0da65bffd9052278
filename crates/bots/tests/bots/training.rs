//! Self-play, over few enough games to be quick.

use pegs_bots::training::train;

#[test]
fn the_same_seed_learns_the_same_weights_and_they_fill_the_file_exactly() {
    let learn = |seed| train(20, seed, |_, _| ()).into_bytes();
    assert!(learn(1) == learn(1) && learn(1) != learn(2));
    assert_eq!(learn(1).len(), include_bytes!("../../weights.bin").len(), "the inputs changed: train again");
}
