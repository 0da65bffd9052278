//! Programs written against the released names still compile and get the same values.

use pegs_engine::{Game, Rules, Seat, SeatView, Seed, TableSize};

#[test]
fn a_game_still_gives_a_seat_view() {
    let game = Game::new(TableSize::Four, Rules::default(), Seat::FIRST, Seed::from([7; 32]));
    let SeatView { position, .. } = game.view(Seat::FIRST);
    assert_eq!(position.seat, Seat::FIRST);
}
