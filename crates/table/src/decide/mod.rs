//! From a table and an input to an entry or a refusal. This module says who may ask for what, and when.

mod arrivals;
mod circle;
mod draft;
mod exhibition;
mod game;
mod lobby;
mod people;
mod practice;
mod proposals;
mod settings;
mod strangers;

use pegs_engine::{Action, Game, Observation};
use pegs_protocol::{
    Claim, Command, CreateTable, Error, JoinTable, MemberId, NoticeKind, PlayNow, Reason, SeatRequest, Status,
};
use rand::CryptoRng;

pub use self::circle::{Arrival, CircleInput, TeamWish};
use self::draft::{Context, Decided, Draft};
pub use self::practice::Practice;
use crate::{Attendance, Entry, Millis, ScheduledAction, Table, Token, TokenHash, schedule};

/// What can happen to a table.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Input<'a> {
    /// Someone makes it, and will hold this token. Only a [blank](Table::blank) table takes this.
    Create(&'a CreateTable, TokenHash),
    /// Someone makes it to practise, with its game under way at once. Otherwise as [`Create`](Self::Create).
    Practise(&'a Practice, TokenHash),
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
    /// The server's operator puts this member out, and hides what they have said.
    Expel(MemberId),
}

/// What an input comes to.
pub enum Decision {
    /// This is to be stored and then applied. The token, if there is one, is the answer once that is done.
    Store(Box<Entry>, Option<Token>),
    /// Things are already as asked.
    Unchanged,
    /// The answer is `ok`, whatever the table's state.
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
    let cx = Context { table, attendance, now };
    let (by, draft) = match input {
        Input::Command(sender, command) => return decide_command(cx, sender, command, rng),
        Input::Create(asked, token) => (None, arrivals::create(cx, asked, token)),
        Input::Practise(practice, token) => (None, practice::create(cx, practice, token)),
        Input::Exhibit(game) => (None, exhibition::create(cx, game)),
        Input::Play(asked, token) => (None, strangers::arrive(cx, asked, token)),
        Input::Join(asked, token) => (None, arrivals::join(cx, asked, token)),
        Input::AskForSeat(asked, token) => (None, arrivals::ask_for_seat(cx.hosted()?, asked, token)),
        Input::Claim(claim, token) => (None, arrivals::claim(cx.hosted()?, claim.member, token)),
        Input::Connect(token) => match table.player_with(&token) {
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
    let me = || match member {
        None if sender.is_some() => Err(Error::bad_token()),
        _ => member.filter(|&id| cx.room().seating.sits(id)).ok_or_else(|| Reason::PlayersOnly.into()),
    };
    let host = || me().and_then(|me| cx.as_host(me));
    let (lobby, playing) = (|| cx.during(Status::Lobby), || cx.during(Status::Playing));
    let draft = match *command {
        Command::React { .. } if me().is_ok() => Err(Reason::SpectatorsOnly.into()),
        Command::Ping | Command::React { .. } | Command::FollowChances { .. } | Command::FollowReactions { .. } => {
            return Ok(Decision::Pong);
        }
        Command::Hint => return game::hint(me()?, cx),

        Command::Act { turn_id, ref action } => game::act(me()?, cx, turn_id, action),
        Command::Chat { ref text, ref key } => people::chat(me()?, cx, text, key.as_deref()),
        Command::SetName { ref name } => people::set_name(me()?, cx, name),
        Command::Leave => people::leave(member.map_or_else(me, Ok)?, cx),
        Command::MakeHost { seat } => people::make_host(me()?, cx.hosted()?, seat),
        Command::StandIn { seat, on } => people::stand_in(me()?, cx, seat, on),
        Command::Sit { seat } => lobby::sit(me()?, lobby()?, seat),
        Command::TakeSeat { seat } => lobby::take_seat(me()?, lobby()?.hosted()?, seat),
        Command::LeaveSeat { seat } => lobby::leave_seat(me()?, lobby()?, seat),
        Command::SetColour { colour } => lobby::set_colour(me()?, lobby()?, None, colour),
        Command::SetBotColour { seat, colour } => lobby::set_colour(me()?, lobby()?, Some(seat), colour),
        Command::Pause { on: true } => game::pause(strangers::may_pause(me()?, cx)?, playing()?, true),
        Command::Pause { on: false } => game::pause(me()?, playing()?, false),
        Command::VoteEnd { agree } => proposals::vote_end(me()?, playing()?, agree),
        Command::TakeBack => proposals::ask_take_back(me()?, playing()?),
        Command::AnswerTakeBack { accept } => proposals::answer_take_back(me()?, playing()?, accept),
        Command::Start if cx.room().setup.among_strangers => me().and_then(|_| strangers::start(lobby()?, rng)),

        Command::Remove { seat } => people::remove(host()?, cx, seat),
        Command::Reissue { seat } => people::reissue(host()?, cx, seat, Token::new(rng)),
        Command::AnswerRequest { request, accept } => arrivals::answer_request(host()?, cx, request, accept),
        Command::AddBot { seat, level } => host().and_then(|_| lobby::add_bot(cx, seat, level)),
        Command::Configure(ref asked) => host().and_then(|_| settings::configure(cx, asked)),
        Command::SetOptions(ref asked) => host().and_then(|_| settings::set_options(cx, asked)),
        Command::MovePlayer { from, to } => host().and_then(|_| lobby::trade_seats(lobby()?, from, to)),
        Command::ShuffleSeats => host().and_then(|_| lobby::shuffle_seats(lobby()?, rng)),
        Command::Start => host().and_then(|_| game::deal(lobby()?, rng)),
        Command::Rematch => host().and_then(|_| game::deal(cx.during(Status::Finished)?, rng)),
        Command::ToLobby => game::back_to_lobby(host()?, cx.during(Status::Finished)?),
    };
    draft?.finish(cx, member)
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
        ScheduledAction::Start(_) => strangers::start(cx, rng),
        ScheduledAction::StandInFor(player) => people::stand_in_for(cx, player),
        ScheduledAction::Unseat(player) => people::unseat(cx, player, NoticeKind::Left),
    }
}

/// The id of the member that the next entry brings.
const fn new_member_id(table: &Table) -> MemberId {
    MemberId(table.seq + 1)
}
