//! A circle, driven as a server drives it.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod calendar;
mod devices;
mod known;
mod members;
mod night;
mod outsider;
mod released;
mod results;
mod seasons;
mod standings;
mod tally;
mod teams;
mod undo;

use pegs_circle::{Circle, Counter, DeviceToken, GameResult, Participant, SignedIn, Standings};
use pegs_protocol::{Error, MemberId, circle::CircleCode};
use pegs_table::TokenHash;
use serde_json::{Value, json};

/// Noon on 1 June 2026.
const NOW: u64 = 1_780_315_200_000;
const DAY: u64 = 86_400_000;

fn device(token: &str) -> DeviceToken {
    DeviceToken::new(TokenHash::of(token), None, NOW).unwrap()
}

/// Each member's token is their name. The first is the organiser.
fn circle_of<const N: usize>(names: [&str; N]) -> (Circle, [MemberId; N]) {
    let mut circle = Circle::new(CircleCode::from_random(1), "Sundays").unwrap();
    let ids = names.map(|name| circle.join(name, device(name)).unwrap());
    (circle, ids)
}

/// The most exact cause of a refusal.
fn cause(error: Error) -> String {
    let error = json!(error);
    error["reason"].as_str().or(error["code"].as_str()).unwrap().to_owned()
}

/// Stores the circle only if the action is accepted.
fn act(circle: &mut Circle, token: &str, action: Value) -> Result<(), String> {
    let (me, mut changed) = (circle.sign_in(Some(&TokenHash::of(token))).map_err(cause)?, circle.clone());
    changed.act(me, &serde_json::from_value(action).unwrap(), 1000, NOW).map_err(cause)?;
    *circle = Circle::decode(&changed.encode()).unwrap();
    Ok(())
}

fn me(circle: &Circle, token: &str) -> SignedIn {
    circle.sign_in(Some(&TokenHash::of(token))).unwrap()
}

/// The page as this token's holder is shown it.
fn page(circle: &Circle, token: &str, games: &[GameResult]) -> Value {
    let now = circle.now_for(me(circle, token), &[], &[], String::new(), NOW);
    json!(circle.page(me(circle, token), &counted(circle, games), &[], now))
}

/// Has a new device claim to be a member, and someone let it in.
fn let_in(circle: &mut Circle, token: &str, member: MemberId, by: &str) -> Result<(), String> {
    circle.claim(member, device(token)).unwrap();
    let request = page(circle, by, &[])["now"]["requests"].as_array().unwrap().last().unwrap()["id"].clone();
    act(circle, by, json!({"type": "answer_request", "request": request, "accept": true}))
}

fn confirm(circle: &mut Circle, member: MemberId) {
    act(circle, "Ann", json!({"type": "confirm_member", "member": member, "accept": true})).unwrap();
}

/// What Ann can undo, newest first.
fn changes(circle: &Circle) -> Vec<Value> {
    circle.changes(me(circle, "Ann"), NOW).unwrap().changes.iter().map(|change| json!(change)).collect()
}

/// The first team wins.
fn game(teams: &[&[MemberId]], at: u64) -> GameResult {
    GameResult::new(
        teams.iter().map(|team| team.iter().copied().map(Participant::member).collect()).collect(),
        Some(0),
        at,
    )
}

/// Stored and resumed after every game.
fn counted<T: Counter>(circle: &Circle, games: &[GameResult]) -> Standings<T> {
    games.iter().fold(Standings::resume(circle, None), |mut standings, game| {
        standings.add(circle, &GameResult::decode(&game.encode()).unwrap());
        Standings::resume(circle, Some(&standings.encode()))
    })
}

/// Each member's name, games and wins, in the order of the standings.
fn table(circle: &Circle, games: &[GameResult]) -> Value {
    circle.standings(&counted(circle, games), NOW).iter().map(|it| json!([it.name, it.played, it.won])).collect()
}
