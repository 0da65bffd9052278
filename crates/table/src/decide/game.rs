//! A game at the table: the deal, turns, hints and pausing.

use pegs_engine::{Action, Game, Refusal, Seat, Seed};
use pegs_protocol::{Error, ErrorCode, Level, MemberId, NoticeKind, Reason, Status};
use rand::{CryptoRng, RngExt, seq::IteratorRandom};

use super::{
    Context, Decided, Decision, Draft,
    people::{Going, vacate},
    proposals::overtaken_by,
};
use crate::{
    rights::Actor,
    room::{StandIn, Topic},
    stored::{Change, Deal},
};

pub(super) fn deal(me: Actor<'_>, cx: Context<'_>, rng: &mut impl CryptoRng) -> Decided {
    if cx.room().policy().starts_itself {
        return deal_with_bots(cx, rng);
    }
    start(cx, &shuffled(cx, rng))?.and_edit(cx, |room| {
        let seated = room.members.values_mut().filter(|member| member.request.is_none());
        seated.for_each(|member| member.newcomer &= !me.accepts_newcomers());
        Ok(())
    })
}

/// The last person to ask deals, unless someone who asked earlier has gone away since. The host can always deal.
pub(super) fn ask_for_another(me: Actor<'_>, cx: Context<'_>, on: bool, rng: &mut impl CryptoRng) -> Decided {
    let room = cx.room();
    let is_ready =
        |id| room.members.get(&id).is_some_and(|it| it.wants_another) && !cx.attendance.is_absent(id, cx.now);
    let is_last = on && room.seating.people().all(|id| id == me.id || is_ready(id));
    let draft = if is_last { deal(me, cx, rng)? } else { Draft::default() };
    draft.and_edit(cx, |room| {
        let person = room.member_mut(me.id)?;
        person.wants_another = on && !is_last;
        // A stand-in lasts into the next game, but whoever asks for that game means to play it.
        person.stand_in = person.stand_in.filter(|_| !on);
        Ok(())
    })
}

/// Bots take the free seats, and among strangers those of people who are not there.
pub(super) fn deal_with_bots(cx: Context<'_>, rng: &mut impl CryptoRng) -> Decided {
    let before = cx.room();
    let draft = cx.edit(|room| {
        let gone = before.seating.people().filter(|&id| cx.attendance.offline_since(id).is_some());
        for person in gone.filter(|_| !before.policy().has_host) {
            vacate(cx, room, person, Going::Lost)?;
        }
        room.adopt_next_sheet();
        room.seating.fill_with_bots(Level::Normal)
    })?;
    Ok(draft.with(deal_of(cx, &shuffled(cx, rng))))
}

fn shuffled(cx: Context<'_>, rng: &mut impl CryptoRng) -> Game {
    let (size, rules) = (cx.room().seating.size, cx.room().next_sheet().rules);
    let dealer = cx.table.games.last_dealer.map(|last| size.left_of(last)).or_else(|| size.seats().choose(rng));
    Game::under(size, rules, dealer.unwrap_or(Seat::FIRST), Seed::from(rng.random::<[u8; 32]>()))
}

pub(super) fn start(cx: Context<'_>, game: &Game) -> Decided {
    let seating = &cx.room().seating;
    if seating.free_seats().next().is_some() {
        return Err(Reason::SeatsEmpty.into());
    }
    if (game.board().size(), *game.board().rule_set()) != (seating.size, cx.room().next_sheet().rules) {
        return Err(Error::bad_request("the game's size and rules must be the table's"));
    }
    let draft = cx.edit(|room| {
        room.adopt_next_sheet();
        (room.setup.kind, room.ended) = (room.policy().after_deal, None);
        room.members.values_mut().for_each(|member| member.wants_another = false);
        let chosen = room.members.values_mut().filter(|member| member.stand_in == Some(StandIn::Chosen));
        chosen.for_each(|member| member.stand_in = Some(StandIn::LeftOver));
        Ok(())
    })?;
    Ok(draft.with(deal_of(cx, game)))
}

pub(super) fn deal_of(cx: Context<'_>, game: &Game) -> Change {
    let games = &cx.table.games;
    Change::Deal(Box::new(Deal { number: games.dealt + 1, turn_id: games.turn_id + 1, game: game.into(), chat: None }))
}

pub(super) fn back_to_lobby(me: MemberId, cx: Context<'_>) -> Decided {
    let draft = cx.edit(|room| {
        room.adopt_next_sheet();
        Ok(())
    })?;
    Ok(draft.with(Change::Lobby).telling(cx.notice(NoticeKind::Lobby, me)))
}

pub(super) fn act(me: MemberId, cx: Context<'_>, turn_id: u64, action: &Action) -> Decided {
    let (room, game) = (cx.room(), game_at_turn(me, cx, turn_id)?);
    let turn = Change::from_outcome(game.decide(game.turn(), action)?, false);
    let has_stand_in = room.person_at(game.turn()).is_some_and(|person| person.stand_in.is_some());
    if !has_stand_in && !room.proposals.contains_key(&Topic::TakeBack) {
        return Ok(Draft::default().with(turn));
    }
    // A move of one's own dismisses a stand-in, and makes it too late for any earlier one to be taken back.
    let draft = cx.edit(|room| {
        room.proposals.remove(&Topic::TakeBack);
        room.member_mut(me).map(|member| member.stand_in = None)
    })?;
    Ok(draft.with(turn).telling(overtaken_by(me, cx)))
}

pub(super) fn play_bot(cx: Context<'_>, action: &Action) -> Decided {
    let game = running_game(cx)?;
    Ok(Draft::default().with(Change::from_outcome(game.decide(game.turn(), action)?, true)))
}

pub(super) fn hint(me: MemberId, cx: Context<'_>) -> Result<Decision, Error> {
    if !cx.room().setup.hints {
        return Err(Reason::HintsOff.into());
    }
    game_on_turn_of(me, cx)?;
    Ok(Decision::Hint(cx.table.observation().map(Box::new)))
}

pub(super) fn pause(me: MemberId, cx: Context<'_>, on: bool) -> Decided {
    let draft = cx.edit(|room| {
        room.paused = on;
        Ok(())
    })?;
    Ok(draft.telling(cx.notice(if on { NoticeKind::Paused } else { NoticeKind::Resumed }, me)))
}

pub(super) fn running_game(cx: Context<'_>) -> Result<&Game, Error> {
    cx.during(Status::Playing)?.table.running_game().ok_or_else(|| Reason::Paused.into())
}

/// The game, if this is its current turn and the turn is `me`'s.
pub(super) fn game_at_turn(me: MemberId, cx: Context<'_>, turn_id: u64) -> Result<&Game, Error> {
    let games = &cx.table.games;
    if games.current.is_some() && turn_id != games.turn_id || turn_id < games.turn_id {
        let message = format!("turn {turn_id} is not the current turn, which is {}", games.turn_id);
        return Err(Error::new(ErrorCode::StaleTurn, message));
    }
    game_on_turn_of(me, cx)
}

fn game_on_turn_of(me: MemberId, cx: Context<'_>) -> Result<&Game, Error> {
    let game = running_game(cx)?;
    if cx.room().seating.member_at(game.turn()) == Some(me) { Ok(game) } else { Err(Refusal::NotYourTurn.into()) }
}
