//! Who took part in a game that a newcomer dealt.

use pegs_protocol::{MemberId, circle::CircleCode};
use pegs_table::{CircleInput, Input};
use serde_json::json;

use crate::evening::{Evening, WAIT};

const ANN: MemberId = MemberId(1);

/// Bo, a newcomer, deals while Ann is away.
fn dealt_by_bo(seed: u64) -> Evening {
    let mut evening = Evening::create(seed, json!({"seats": 4, "rules": {"pegs_home": 3, "one_out": true}}));
    evening.join(json!({"name": "Bo"})).unwrap();
    let (circle, members) = (CircleCode::from_random(1), vec![(ANN, ANN)]);
    evening.input(Input::Circle(&CircleInput::Adopt { circle, instead_of: None, finished: 0, members })).unwrap();
    evening.disconnect(0);
    evening.wait(WAIT);
    [2, 3].into_iter().for_each(|seat| evening.ok(1, json!({"type": "add_bot", "seat": seat})));
    evening.ok(1, json!({"type": "start"}));
    evening
}

/// Ann comes back to cut, and a bot takes over after she has had so many turns.
fn game_that_ann_leaves_after(turns: usize) -> Evening {
    let mut evening = (0..).map(dealt_by_bo).find(|evening| evening.public()["game"]["turn"] == 0).unwrap();
    evening.connect(0);
    evening.act(0).unwrap();
    for _ in 0..turns {
        evening.reach_turn_of(0);
        evening.act(0).unwrap();
    }
    evening.disconnect(0);
    evening.wait(WAIT);
    evening.ok(1, json!({"type": "stand_in", "seat": 0, "on": true}));
    evening.clients[0].token = None;
    evening.finish();
    evening
}

#[test]
fn a_cut_is_no_turn_and_a_turn_or_two_vouch_for_nobody() {
    for (turns, counts) in [(0, false), (2, true)] {
        let recorder = game_that_ann_leaves_after(turns).recorder(1);
        assert_eq!((recorder.counts_for(ANN), recorder.absent_members()), (counts, vec![ANN]), "{turns} turns");
    }
}

#[test]
fn a_stand_in_that_she_chose_plays_as_her_only_in_that_game() {
    let mut evening = dealt_by_bo(0);
    evening.connect(0);
    evening.ok(0, json!({"type": "stand_in", "seat": 0, "on": true}));
    evening.disconnect(0);
    evening.clients[0].token = None;
    evening.finish();
    evening.wait(WAIT);
    evening.ok(1, json!({"type": "rematch"}));
    evening.finish();
    let games = [1, 2].map(|game| evening.recorder(game)).map(|it| (it.counts_for(ANN), it.absent_members()));
    assert_eq!(games, [(true, vec![]), (false, vec![ANN])]);
}
