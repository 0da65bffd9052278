//! Random evenings at a circle's table: the circle's inputs, among all the others.

use std::collections::BTreeSet;

use pegs_protocol::{MemberId, TableCode};
use pegs_table::{Arrival, CircleInput, Input, TeamWish};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::{from_value, json};

use super::{checks, inputs};
use crate::evening::{Evening, NAMES};

#[test]
fn a_circles_inputs_keep_every_invariant() {
    let (circle, mut accepted) = (TableCode::from_random(99), BTreeSet::new());
    for seed in 0..8 {
        let rng = &mut ChaCha20Rng::seed_from_u64(seed);
        let mut evening = Evening::create(seed, json!({"people": 2 + 2 * (seed % 4), "rules": inputs::rules(rng, 4)}));
        let adopt = |finished| CircleInput::Adopt {
            circle,
            instead_of: None,
            finished,
            members: vec![(MemberId(1), MemberId(0))],
        };
        assert_eq!(evening.input(Input::Circle(&adopt(1))).unwrap_err(), "stale_turn");
        evening.input(Input::Circle(&adopt(0))).unwrap();
        for _ in 0..250 {
            let before = evening.public();
            let done = if rng.random_ratio(1, 4) {
                accepted.extend(circle_step(&mut evening, rng));
                inputs::Done::default()
            } else {
                inputs::random_step(&mut evening, rng)
            };
            checks::check_step(&mut evening, &before, &done);
            assert!(!evening.public().to_string().contains(circle.as_str()), "a spectator has the circle's code");
        }
        assert_eq!(evening.load().as_ref(), Ok(&evening.table), "loading gives another table");
    }
    assert_eq!(accepted.len(), 5, "only these kinds were ever accepted: {accepted:?}");
}

/// Gives the kind of input, if it changed the table.
fn circle_step(evening: &mut Evening, rng: &mut ChaCha20Rng) -> Option<u8> {
    let (who, token, kind) = (rng.random_range(0..NAMES.len()), evening.new_token(), rng.random_range(0..5));
    let (ids, name) = (vec![MemberId(who as u64)], NAMES[who]);
    let arrival = Arrival { ids: ids.clone(), token };
    let prefer = TeamWish::Prefer(vec![([MemberId(0), MemberId(1)], 1)]);
    let teams = if rng.random() { TeamWish::Random } else { prefer };
    let input = match kind {
        0 => CircleInput::Sit { arrival, name: name.to_owned(), may_grow: rng.random(), teams },
        1 => CircleInput::Join(arrival, from_value(json!({"name": name})).unwrap()),
        2 => CircleInput::AskForSeat(arrival, from_value(json!({"name": name, "seat": 1})).unwrap()),
        3 => {
            let everyone = evening.table.sitters().filter(|(seat, _)| evening.shown("host") == json!(seat));
            CircleInput::MakeTeams(everyone.filter_map(|(_, host)| host.circle_member).collect(), teams)
        }
        _ => CircleInput::SignOut(evening.clients.choose(rng)?.token?),
    };
    let (seq, answer) = (evening.table.seq(), evening.input(Input::Circle(&input)));
    assert!(answer != Err("bad_request".to_owned()), "{input:?} would have broken an invariant");
    if answer.is_ok() && kind < 3 {
        assert!(kind == 2 || evening.table.player_from_circle(&ids) == evening.table.player_with(&token));
        evening.add_client(Some(token));
    }
    (evening.table.seq() > seq).then_some(kind)
}
