//! What everyone may see.

use pegs_engine::{Phase, Seat, Teams};
use pegs_protocol::{
    FormerPlayer, GameInfo, Kind, MemberId, PhaseName, ProposalInfo, RankPowers, RequestInfo, RequestKind, SeatInfo,
    TableInfo, TableKind,
};

use super::Shown;
use crate::{
    Table,
    former::Former,
    room::{Holder, Member, Occupant, Request, Setup, Topic, Wish, shown_name},
};

/// The `table` of a view.
pub fn table_info(shown @ Shown { table, presence }: Shown<'_>) -> TableInfo {
    let (room, seating) = (&table.room, &table.room.seating);
    let (size, teams) = (seating.size, seating.rules.teams());
    let Setup { public, hints, turn_seconds, pace, take_backs, closed, two_colours, show_chances, kind } = room.setup;
    let seat_of = |member: Option<MemberId>| seating.seat_of(member?);
    let wants_end = |&seat: &Seat| {
        let proposal = room.proposals.get(&Topic::End);
        proposal.zip(seating.member_at(seat)).is_some_and(|(proposal, person)| proposal.agreed.contains(&person))
    };
    TableInfo {
        code: table.code,
        status: table.status(),
        kind,
        size,
        teams,
        team_choices: Teams::choices(size).collect(),
        team_seats: teams.all().map(|team| size.seats().filter(|&seat| teams.of(seat) == team).collect()).collect(),
        host: seat_of(room.acting_host()).filter(|_| room.policy().has_host),
        away_host: seat_of(room.deputy.and(room.host)),
        host_idle: presence.host_idle,
        sheet: room.sheet(),
        rules: *seating.rules.house_rules(),
        rules_locked: room.locked_sheet.is_some(),
        powers: RankPowers::under(&seating.rules),
        decks: seating.rules.decks(size),
        jokers: seating.rules.jokers(),
        spectators: presence.spectators,
        public,
        hints,
        turn_seconds,
        pace,
        take_backs,
        closed,
        two_colours,
        show_chances,
        practice: kind == TableKind::Practice,
        among_strangers: kind == TableKind::Strangers,
        in_circle: room.circle.map(|_| true),
        call_link: room.call_link.clone(),
        call: presence.call.map(|in_call| size.seats().filter(|seat| in_call[seat.index()]).collect()),
        paused: room.paused,
        presence_unknown: presence.unknown,
        games: table.games.dealt,
        score: room.score.current.clone(),
        end_votes: size.seats().filter(wants_end).collect(),
        another_game: size.seats().filter(|&seat| room.person_at(seat).is_some_and(|it| it.wants_another)).collect(),
        end_proposal: proposal_info(table, Topic::End),
        take_back: proposal_info(table, Topic::TakeBack),
        requests: room.requests().map(|(id, request)| (request.id, request_info(table, id, &request))).collect(),
        seats: seating.occupants().map(|(seat, occupant)| (seat, seat_info(shown, seat, occupant))).collect(),
        former: table.former.iter().map(|former| former_player(table, former)).collect(),
    }
}

fn former_player(table: &Table, &Former { seat, member, ref name, until }: &Former) -> FormerPlayer {
    let kind = if member.is_some() { Kind::Human } else { Kind::Bot };
    FormerPlayer { seat, name: shown_name(name, member, &table.room.removed), kind, member, until }
}

fn seat_info(Shown { table, presence }: Shown<'_>, seat: Seat, occupant: &Occupant) -> SeatInfo {
    let (kind, member, level) = match occupant.holder {
        Holder::Person(id) => (Kind::Human, Some(id), None),
        Holder::Bot { level, .. } => (Kind::Bot, None, Some(level)),
    };
    let presence = presence.seats[seat.index()];
    SeatInfo {
        name: table.room.name_at(seat).to_owned(),
        colour: occupant.colour,
        team: table.room.seating.rules.teams().of(seat),
        kind,
        member,
        level,
        connected: !presence.offline,
        absent: presence.absent,
        idle: presence.idle,
        stand_in: table.room.person_at(seat).is_some_and(|person| person.stand_in.is_some()),
        program: table.room.person_at(seat).is_some_and(|person| person.is_program),
    }
}

fn proposal_info(table: &Table, topic: Topic) -> Option<ProposalInfo> {
    let (proposal, seating) = (table.room.proposals.get(&topic)?, &table.room.seating);
    Some(ProposalInfo {
        seat: seating.seat_of(proposal.by)?,
        missing: proposal.missing(topic, seating).filter_map(|person| seating.seat_of(person)).collect(),
        new_card: topic == Topic::TakeBack && table.games.undo.as_ref().is_some_and(|undo| undo.new_card),
        lapses_at: proposal.lapses_at,
    })
}

fn request_info(table: &Table, id: MemberId, request: &Request) -> RequestInfo {
    let asker = table.room.members.get(&id);
    RequestInfo {
        name: asker.map(|member| member.name.clone()).unwrap_or_default(),
        word: asker.and_then(Member::check_word).map(|word| word.as_str().to_owned()).unwrap_or_default(),
        seat: table.room.seat_shown_for(request),
        as_member: matches!(request.wish, Wish::DeviceOf(person) if table.room.circle_member(person).is_some()),
        kind: match request.wish {
            Wish::Bot => RequestKind::Bot,
            Wish::SeatOf(_) => RequestKind::Person,
            Wish::DeviceOf(_) => RequestKind::Device,
        },
    }
}

pub(super) fn game_info(table: &Table) -> Option<GameInfo> {
    let game = table.games.current.as_ref()?;
    let board = game.board();
    let (phase, seed, winner) = match game.phase() {
        Phase::Cut => (PhaseName::Cut, None, None),
        Phase::Play => (PhaseName::Play, None, None),
        Phase::Over(winner) => (PhaseName::Over, Some(game.seed()), winner),
    };
    Some(GameInfo {
        phase,
        dealer: game.dealer(),
        turn: game.turn(),
        turn_id: table.games.turn_id,
        turn_since: table.games.turn_since,
        moving: board.colours_moved_by(game.turn()),
        pegs: board.size().pegs().map(|peg| (peg, board.place(peg))).collect(),
        hand_sizes: board.size().seats().map(|seat| (seat, game.hand(seat).len())).collect(),
        draw_pile: game.draw_pile().len(),
        discard_top: game.discard_pile().last().copied(),
        progress: board.progress(),
        undoable: table.undoable().map(|undo| undo.before.turn()),
        seed_hash: game.seed().hash(),
        seed,
        winner,
        time_is_up: table.room.time_is_up.then_some(true),
        ahead: table.ahead_at_time(),
        ended: table.room.ended.as_ref().map(|ended| ended.shown(&table.room.removed)),
    })
}
