//! Who took part in a game that a newcomer dealt.

use pegs_protocol::{MemberId, Status, circle::CircleCode};
use pegs_table::{CircleInput, Input};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use crate::evening::{Evening, WAIT};

const ANN: MemberId = MemberId(1);

fn keep(evening: &mut Evening) {
    let (circle, members) = (CircleCode::from_random(1), vec![(ANN, ANN)]);
    evening.input(Input::Circle(&CircleInput::Adopt { circle, instead_of: None, finished: 0, members })).unwrap();
}

/// Bo is a newcomer, and Ann is away.
fn with_bo_as_deputy(seed: u64) -> Evening {
    let mut evening = Evening::create(seed, json!({"seats": 4, "rules": {"pegs_home": 3, "one_out": true}}));
    evening.join(json!({"name": "Bo"})).unwrap();
    evening.disconnect(0);
    evening.wait(WAIT);
    [2, 3].into_iter().for_each(|seat| evening.ok(1, json!({"type": "add_bot", "seat": seat})));
    evening
}

fn dealt_by_bo(seed: u64) -> Evening {
    let mut evening = with_bo_as_deputy(seed);
    keep(&mut evening);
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
    let token = evening.clients[0].token.take();
    evening.finish();
    evening.wait(WAIT);
    evening.ok(1, json!({"type": "rematch"}));
    evening.finish();
    evening.ok(1, json!({"type": "rematch"}));
    evening.clients[0].token = token;
    evening.ok(0, json!({"type": "stand_in", "seat": 0, "on": true}));
    evening.clients[0].token = None;
    evening.finish();
    assert_eq!([1, 2, 3].map(|game| evening.recorder(game).counts_for(ANN)), [true, false, true]);
}

#[test]
fn she_vouches_by_playing_and_not_by_a_deal_or_a_stand_in() {
    for plays in [true, false] {
        let mut evening = with_bo_as_deputy(0);
        keep(&mut evening);
        evening.connect(0);
        evening.ok(0, json!({"type": "start"}));
        if !plays {
            evening.ok(0, json!({"type": "stand_in", "seat": 0, "on": true}));
            evening.clients[0].token = None;
        }
        evening.finish();
        assert_eq!(evening.recorder(1).absent_members().is_empty(), plays);
    }
}

/// Bo lets himself in as Ann, who is away. Then his two devices deal, move and ask for stand-ins at random.
#[test]
fn nothing_that_an_outsider_does_as_her_vouches_for_him() {
    for seed in 0..20 {
        let (rng, mut evening) = (&mut StdRng::seed_from_u64(seed), with_bo_as_deputy(seed));
        let false_ann = evening.claim(0).unwrap();
        evening.ok(1, evening.answer(false_ann, true));
        evening.clients[0].token = None;
        keep(&mut evening);
        let dealer = *[1, false_ann].choose(rng).unwrap();
        evening.ok(dealer, json!({"type": "start"}));
        for _ in 0..rng.random_range(0..200) {
            evening.ask(false_ann, json!({"type": "stand_in", "seat": 0, "on": rng.random_bool(0.7)})).ok();
            if evening.table.status() == Status::Playing {
                evening.take_turn();
            }
        }
        evening.ask(false_ann, json!({"type": "stand_in", "seat": 0, "on": true})).ok();
        if rng.random() {
            evening.ok(false_ann, json!({"type": "leave"}));
        }
        evening.finish();
        assert_eq!(evening.recorder(1).absent_members(), [ANN], "seed {seed}");
    }
}

#[test]
fn a_game_that_her_provisional_device_deals_counts_for_her_only_if_it_plays() {
    for plays in [true, false] {
        let mut evening = with_bo_as_deputy(0);
        let phone = evening.claim(0).unwrap();
        evening.ok(1, evening.answer(phone, true));
        evening.clients[0].token = None;
        evening.ok(phone, json!({"type": "start"}));
        if !plays {
            evening.ok(phone, json!({"type": "leave"}));
            evening.wait(WAIT);
            evening.ok(1, json!({"type": "stand_in", "seat": 0, "on": true}));
        }
        evening.finish();
        assert_eq!(evening.recorder(1).counts_for(ANN), plays);
    }
}

#[test]
fn someone_who_goes_before_the_end_is_absent_however_much_she_played() {
    let mut evening = dealt_by_bo(0);
    evening.connect(0);
    (0..40).for_each(|_| evening.take_turn());
    evening.ok(0, json!({"type": "leave"}));
    evening.finish();
    assert_eq!(evening.recorder(1).absent_members(), [ANN]);
}

#[test]
fn at_a_circles_table_a_guest_who_was_dealt_in_and_made_host_lets_nobody_in_as_a_member() {
    let mut evening = Evening::create(0, json!({"seats": 4}));
    keep(&mut evening);
    for name in ["Gus", "Cy", "Di"] {
        evening.join(json!({"name": name})).unwrap();
    }
    evening.ok(0, json!({"type": "start"}));
    let seats = ["Gus", "Ann", "Cy"].map(|name| (0..4).find(|&seat| evening.seat(seat)["name"] == name).unwrap());
    evening.ok(0, json!({"type": "make_host", "seat": seats[0]}));
    assert_eq!(evening.refused(1, json!({"type": "reissue", "seat": seats[1]})), "known_only");
    let answers = seats.map(|seat| {
        let asker = evening.claim(seat).unwrap();
        evening.ask(1, evening.answer(asker, true))
    });
    assert_eq!(answers, [Ok(()), Err("known_only".to_owned()), Ok(())]);
}
