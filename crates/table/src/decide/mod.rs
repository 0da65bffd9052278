//! From a table and an input to an entry or a refusal. This module says who may ask for what, and when.

mod arrivals;
mod circle;
mod devices;
mod draft;
mod exhibition;
mod game;
mod given;
mod lapsing;
mod lobby;
mod origin;
mod people;
mod practice;
mod proposals;
mod round;
mod settings;
mod strangers;

use pegs_engine::{Action, Game, Observation, Seat};
use pegs_protocol::{
    Claim, Command, CreateTable, Error, JoinTable, MemberId, Permission, PlayNow, Reason, RecordedSeat, SeatRequest,
    Status,
};
use rand::CryptoRng;

pub use self::circle::{Arrival, CircleInput, TeamWish};
use self::{
    draft::{Context, Decided, Draft},
    people::Going,
};
pub use self::{
    given::{GivenPerson, GivenTable},
    origin::Origin,
    practice::Practice,
};
use crate::{Attendance, Entry, Millis, ScheduledAction, Table, Token, TokenHash, rights::Actor, schedule};

/// What can happen to a table.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Input<'a> {
    /// Someone makes it, and will hold this token. Only a [blank](Table::blank) table takes this.
    Create(&'a CreateTable, TokenHash),
    /// Someone makes it to practise, with its game under way at once. Otherwise as [`Create`](Self::Create).
    Practise(&'a Practice, TokenHash),
    /// As [`Practise`](Self::Practise), and the person also plays these seats of the same team. The bots among
    /// those who sat in the game keep their names.
    PractiseWith(&'a Practice, &'a [Seat], &'a [RecordedSeat], TokenHash),
    /// It is made with bots alone, who play this game. Otherwise as [`Create`](Self::Create).
    Exhibit(&'a Game),
    /// A visitor takes [a seat among strangers](Table::seat_for_visitor), or makes such a table of a blank one.
    Play(&'a PlayNow, TokenHash),
    /// Someone takes a free seat, and will hold this token.
    Join(&'a JoinTable, TokenHash),
    /// Someone asks for a filled seat, and will hold this token.
    AskForSeat(&'a SeatRequest, TokenHash),
    /// Someone says that they are a member on a new device, and will hold this token.
    Claim(&'a Claim, TokenHash),
    /// A socket with this token is about to be counted as connected.
    Connect(TokenHash),
    /// A socket, with its token if it has one, sends a command.
    Command(Option<TokenHash>, &'a Command),
    /// The time has come for what [`schedule`] listed. A bot's turn needs the bot's action.
    Due(ScheduledAction, Option<&'a Action>),
    /// A full lobby starts this game instead of a fresh shuffle. No client can ask for it.
    Start(&'a Game),
    /// The table's circle asks for something.
    Circle(&'a CircleInput),
    /// The server's operator puts this member out, and hides their name and what they have said.
    Expel(MemberId),
    /// Someone arrives by this other input, and the server knows where from.
    From(Origin, &'a Input<'a>),
}

/// What an input comes to.
pub enum Decision {
    /// This is to be stored and then applied. The token, if there is one, is the answer once that is done.
    Store(Box<Entry>, Option<Token>),
    /// Things are already as asked.
    Unchanged,
    /// The answer is `ok`, and nothing is stored. Besides `ping`, this is the decision for `react`, `list_plays`,
    /// the `follow_` commands and those of the call, which are left to the caller to carry out.
    Pong,
    /// The answer is a bot's choice for the seat that knows this; none for the cut.
    Hint(Option<Box<Observation>>),
}

impl Decision {
    /// What is to be stored, for an input that needs no answer.
    pub fn into_entry(self) -> Option<Entry> {
        if let Self::Store(entry, _) = self { Some(*entry) } else { None }
    }
}

/// Decides what comes of an input. It changes nothing.
pub fn decide(
    table: &Table,
    input: Input<'_>,
    attendance: &Attendance,
    now: Millis,
    rng: &mut impl CryptoRng,
) -> Result<Decision, Error> {
    decide_input(Context { table, attendance, now, origin: Origin::default() }, input, rng)
}

fn decide_input(cx: Context<'_>, input: Input<'_>, rng: &mut impl CryptoRng) -> Result<Decision, Error> {
    let (by, draft) = match input {
        Input::From(origin, input) => return decide_input(Context { origin, ..cx }, *input, rng),
        Input::Command(sender, command) => return decide_command(cx, sender, command, rng),
        Input::Create(asked, token) => (None, arrivals::create(cx, asked, token)),
        Input::Practise(practice, token) => (None, practice::create(cx, practice, token)),
        Input::PractiseWith(practice, seats, sitters, token) => {
            (None, practice::create_with(cx, practice, seats, sitters, token))
        }
        Input::Exhibit(game) => (None, exhibition::create(cx, game)),
        Input::Play(asked, token) => (None, strangers::arrive(cx, asked, token)),
        Input::Join(asked, token) => (None, arrivals::join(cx, asked, token)),
        Input::AskForSeat(asked, token) => (None, arrivals::ask_for_seat(cx.hosted()?, asked, token)),
        Input::Claim(claim, token) => (None, arrivals::claim(cx.hosted()?, claim.member, token)),
        Input::Connect(token) => match cx.table.player_with(&token) {
            Some(me) => (Some(me), people::connect(me, cx)),
            None => return Ok(Decision::Unchanged),
        },
        Input::Circle(input) => (None, circle::decide(cx, input, rng)),
        Input::Expel(member) => (None, people::expel(cx, member)),
        Input::Due(action, choice) => (None, decide_due(cx, action, choice, rng)),
        Input::Start(game) => (None, cx.during(Status::Lobby).and_then(|cx| game::start(cx, game))),
    };
    draft?.finish(cx, by)
}

/// It has no wildcard, so a new command doesn't compile until it is said here who may send it and what it does.
fn decide_command(
    cx: Context<'_>,
    sender: Option<TokenHash>,
    command: &Command,
    rng: &mut impl CryptoRng,
) -> Result<Decision, Error> {
    let member = sender.and_then(|token| cx.table.member_with(&token));
    let seated = sender.and_then(|token| Actor::with(cx.room(), &token, cx.now));
    let actor = || match member {
        None if sender.is_some() => Err(Error::bad_token()),
        _ => seated.ok_or_else(|| Reason::PlayersOnly.into()),
    };
    let me = || actor().map(|me| me.id);
    let allowed = |what| actor().and_then(|me| Ok(me.may(what).map(|()| me)?));
    let (lobby, playing) = (|| cx.during(Status::Lobby)?.seats_open(), || cx.during(Status::Playing));
    let managed = || allowed(Permission::Manage).and_then(|_| cx.players_own());
    let draft = match *command {
        Command::React { .. } if me().is_ok() => Err(Reason::SpectatorsOnly.into()),
        Command::Ping | Command::React { .. } | Command::FollowChances { .. } | Command::FollowReactions { .. } => {
            return Ok(Decision::Pong);
        }
        Command::ListPlays { turn_id, .. } => return game::game_at_turn(me()?, cx, turn_id).map(|_| Decision::Pong),
        Command::JoinCall { .. } | Command::Signal { .. } if !cx.attendance.has_call(cx.table) => {
            me().and(Err(Reason::NoCall.into()))
        }
        Command::JoinCall { .. } | Command::Signal { .. } | Command::LeaveCall => return me().map(|_| Decision::Pong),
        Command::Hint => return game::hint(me()?, cx),

        Command::Act { turn_id, ref action } => game::act(me()?, cx, turn_id, action),
        Command::Chat { ref text, ref key } => people::chat(me()?, cx, text, key.as_deref()),
        Command::SetName { ref name } => people::set_name(actor()?, cx, name),
        Command::DeclareBot { on } => people::declare_bot(actor()?, cx, on),
        Command::Leave if member.is_none() || me().is_ok() => people::leave(actor()?, cx),
        Command::Leave | Command::Withdraw => arrivals::withdraw(cx, member),
        Command::ConfirmDevice { device } => devices::confirm(actor()?, cx, device),
        Command::SignOutDevice { device } => devices::sign_out(actor()?, cx, device),
        Command::MakeHost { seat } => people::make_host(allowed(Permission::TakeOver)?, cx, seat),
        Command::StandIn { seat, on } => people::stand_in(actor()?, cx, seat, on),
        Command::Sit { seat } => lobby::sit(me()?, lobby()?, seat),
        Command::TakeSeat { seat } => lobby::take_seat(allowed(Permission::TakeSeat)?.id, lobby()?, seat),
        Command::LeaveSeat { seat } => lobby::leave_seat(actor()?, lobby()?, seat),
        Command::SetColour { colour } => lobby::set_colour(actor()?, cx.during(Status::Lobby)?, None, colour),
        Command::SetBotColour { seat, colour } => {
            lobby::set_colour(actor()?, cx.during(Status::Lobby)?, Some(seat), colour)
        }
        Command::Pause { on: true } => game::pause(allowed(Permission::Pause)?.id, playing()?, true),
        Command::Pause { on: false } => game::pause(me()?, playing()?, false),
        Command::VoteEnd { agree: false } => proposals::play_on(me()?, playing()?),
        Command::VoteEnd { agree: true } => proposals::agree_to_end(actor()?, playing()?, |_| true),
        Command::AgreeToEnd { ref without } => {
            proposals::agree_to_end(actor()?, playing()?, |id| without.contains(&id))
        }
        Command::TakeBack => proposals::ask_take_back(me()?, playing()?),
        Command::AnswerTakeBack { accept } => proposals::answer_take_back(me()?, playing()?, accept),

        Command::Remove { seat } => people::remove(actor()?, cx, seat),
        Command::Reissue { seat } => devices::reissue(actor()?, cx, seat, Token::new(rng)),
        Command::AnswerRequest { request, accept } => {
            arrivals::answer_request(allowed(Permission::Manage)?, cx, request, accept)
        }
        Command::AddBot { seat, level } => lobby::add_bot(managed()?, seat, level),
        Command::Configure(ref asked) => settings::configure(managed()?, asked),
        Command::SetOptions(ref asked) => settings::set_options(managed()?, asked),
        Command::MovePlayer { from, to } => lobby::trade_seats(managed()?.during(Status::Lobby)?, from, to),
        Command::ShuffleSeats => lobby::shuffle_seats(managed()?.during(Status::Lobby)?, rng),
        Command::Start => game::deal(allowed(Permission::Start)?, cx.during(Status::Lobby)?, rng),
        Command::Rematch => game::deal(allowed(Permission::Rematch)?, cx.during(Status::Finished)?, rng),
        Command::AnotherGame { on } => {
            game::ask_for_another(allowed(Permission::AnotherGame)?, cx.during(Status::Finished)?, on, rng)
        }
        Command::ToLobby => game::back_to_lobby(allowed(Permission::Rematch)?.id, cx.during(Status::Finished)?),
    };
    let provisional = seated.is_some_and(|me| me.on_full_device().is_err());
    Draft { provisional, ..draft? }.finish(cx, member)
}

/// An action that is no longer listed comes to nothing, as when another node was quicker.
fn decide_due(cx: Context<'_>, action: ScheduledAction, choice: Option<&Action>, rng: &mut impl CryptoRng) -> Decided {
    if schedule(cx.table, cx.attendance).iter().all(|due| due.action != action) {
        return Ok(Draft::default());
    }
    match action {
        ScheduledAction::BotTurn { .. } => choice.map_or_else(|| Ok(Draft::default()), |it| game::play_bot(cx, it)),
        ScheduledAction::TimeOut(_) => people::time_out(cx),
        ScheduledAction::LapseTakeBack(_) => proposals::lapse_take_back(cx),
        ScheduledAction::AppointDeputy(deputy) => people::appoint_deputy(cx, deputy),
        ScheduledAction::Start(_) => game::deal_with_bots(cx, rng),
        ScheduledAction::StandInFor(player) => people::stand_in_for(cx, player),
        ScheduledAction::Unseat(player) => people::unseat(cx, player, Going::Lost),
        ScheduledAction::Lapse(time) => lapsing::lapse(cx, time),
    }
}

/// The id of the member that the next entry brings.
const fn new_member_id(table: &Table) -> MemberId {
    MemberId(table.seq + 1)
}
