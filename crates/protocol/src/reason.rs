//! The exact causes of refusals, each with its sentence and its kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ErrorCode, MAX_CHAT_LENGTH, MAX_LINK_BYTES, MAX_MESSAGE_BYTES, MAX_NAME_LENGTH, MAX_TITLE_LENGTH};

/// A cause other than a rule of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Reason {
    #[error("the name is empty")]
    NameEmpty,
    #[error("the name is too long: at most {MAX_NAME_LENGTH} characters")]
    NameTooLong,
    #[error("the chat text is empty")]
    ChatEmpty,
    #[error("the chat text is too long: at most {MAX_CHAT_LENGTH} characters")]
    ChatTooLong,
    #[error("the house rules are not valid")]
    BadRules,
    #[error("this table has no such seat")]
    NoSuchSeat,
    #[error("the message is too large: at most {MAX_MESSAGE_BYTES} bytes")]
    TooLarge,
    #[error("the request took too long to arrive")]
    TooSlow,
    #[error("a call link is an https:// address of at most {MAX_LINK_BYTES} bytes, with no user name in it")]
    BadLink,
    #[error("an Idempotency-Key is at least 32 random characters")]
    BadKey,

    #[error("only the host can do that")]
    HostOnly,
    #[error("only a seated player can do that")]
    PlayersOnly,
    #[error("that can only be done in the lobby")]
    LobbyOnly,
    #[error("that can only be done during a game")]
    GameOnly,
    #[error("that can only be done after a game")]
    AfterGameOnly,
    #[error("every seat must be filled first")]
    SeatsEmpty,
    #[error("more people are seated than a table of that size holds")]
    TooManyPlayers,
    #[error("the game is paused")]
    Paused,
    #[error("the host has turned hints off")]
    HintsOff,
    #[error("no person has that seat")]
    NotAPerson,
    #[error("that seat is free")]
    SeatFree,
    #[error("there is no such request for a seat")]
    NoSuchRequest,
    #[error("that seat is taken")]
    SeatTaken,
    #[error("that colour is taken")]
    ColourTaken,
    #[error("one person's seats must all be on one team")]
    BothSides,
    #[error("a deputy can't take the host's seat away")]
    HostProtected,
    #[error("no bot's seat is left to give")]
    NoBotSeat,
    #[error("the host has closed this table to newcomers")]
    TableClosed,
    #[error("the host has turned take-backs off")]
    TakeBacksOff,
    #[error("you have no turn that can still be taken back")]
    NothingToTakeBack,
    #[error("nobody is asking for that now")]
    NoProposal,
    #[error("only an opponent can answer that")]
    OpponentsOnly,
    #[error("that is the player's only seat")]
    LastSeat,

    #[error("too many commands; slow down")]
    TooManyCommands,
    #[error("too much chat at once; wait a moment")]
    TooMuchChat,
    #[error("this game's chat is full")]
    ChatFull,
    #[error("too many wrong table codes from this address; wait a minute")]
    TooManyGuesses,
    #[error("too many new tables from this address; wait a minute")]
    TooManyTables,
    #[error("too many open sockets from this address")]
    TooManySockets,
    #[error("this table has all the spectators it can take")]
    TooManySpectators,
    #[error("too many requests; wait a moment")]
    TooManyRequests,
    #[error("this address has stored too much lately; games under way go on")]
    TooMuchStored,

    #[error("the server has all the tables or sockets it can take; try again later")]
    ServerFull,
    #[error("this table's stored history is damaged; the server's log has the details")]
    TableDamaged,
    #[error("a newer release of Pegs has written to this table; try again, to reach a server that has it")]
    TableTooNew,
    #[error("too many games are waiting to be reviewed; try again in a minute")]
    ReviewsBusy,

    #[error("the title is empty")]
    TitleEmpty,
    #[error("the title is too long: at most {MAX_TITLE_LENGTH} characters")]
    TitleTooLong,
    #[error("the tally can't be read")]
    BadTally,
    #[error("only an organiser of the circle can do that")]
    OrganiserOnly,
    #[error("a circle needs an organiser; name another first")]
    LastOrganiser,
    #[error("this circle is closed to newcomers")]
    CircleClosed,
    #[error("this circle has all the members it can take")]
    CircleFull,
    #[error("this circle has no such member")]
    NoSuchMember,
    #[error("this table already belongs to a circle")]
    InCircle,
    #[error("too many new circles from this address; try again later")]
    TooManyCircles,

    #[error("a table among strangers has no host, and nobody can do that there")]
    AmongStrangers,
    #[error("this server has turned play among strangers off")]
    PublicPlayOff,
    #[error("only a spectator can do that")]
    SpectatorsOnly,

    #[error("someone else let this device in; confirm it on an older one first, or wait a week")]
    ProvisionalDevice,
    #[error("this person has all the devices they can have; one of those must be signed out first")]
    TooManyDevices,
    #[error("only the host can put that player out")]
    PlayerProtected,
    #[error("only someone whom the group already knows can do that")]
    KnownOnly,
    #[error("someone at this address has been removed from this table")]
    KeptOut,
    #[error("the seats and the game at this table are set by its circle")]
    SeatsGiven,
    #[error("that change can no longer be undone")]
    NothingToUndo,
    #[error("someone whom that change concerns has been removed or merged since; undo that first")]
    UndoLaterFirst,
    #[error("this address has asked for too much heavy work; wait a minute")]
    TooMuchWork,
    #[error("the server is busy with other heavy work; try again in a moment")]
    ServerBusy,
    #[error("every opponent is away, so nobody can allow that")]
    OpponentsAway,
    #[error("an organiser of the circle has locked the rules")]
    RulesLocked,

    #[error("no club night is open")]
    NoNight,
    #[error("a club night is under way; end it first")]
    NightUnderWay,
    #[error("some tables of the round have no result yet; enter those, or end the round")]
    RoundUnderWay,
    #[error("that round is over")]
    RoundOver,
    #[error("too few have checked in to fill a table")]
    TooFewPlayers,
    #[error("no match of the knock-out has both of its pairs here; wait, or have one of them forfeit")]
    OpponentsMissing,
    #[error("this night has had all the rounds that it can")]
    NightComplete,
    #[error("you have no online seat in this round")]
    NoSeatInRound,
    #[error("that table has its result; only an organiser can correct it")]
    ResultEntered,
    #[error("one of the two has a partner already")]
    PairsFixed,
    #[error("that member has already played in this round")]
    PlayedThisRound,

    #[error("this table has no call: it is public, or the server has turned voice off")]
    NoCall,
    #[error("a signal goes only from one device in the call to another")]
    NotInCall,
}

impl Reason {
    pub(crate) const fn code(self) -> ErrorCode {
        use Reason::*;
        match self {
            NameEmpty | NameTooLong | ChatEmpty | ChatTooLong | BadRules | NoSuchSeat | TooLarge | TooSlow
            | BadLink | BadKey => ErrorCode::BadRequest,
            HostOnly | PlayersOnly | LobbyOnly | GameOnly | AfterGameOnly | SeatsEmpty | TooManyPlayers | Paused
            | HintsOff | NotAPerson | SeatFree | NoSuchRequest | SeatTaken | ColourTaken | BothSides
            | HostProtected | NoBotSeat | TableClosed | TakeBacksOff | NothingToTakeBack | NoProposal
            | OpponentsOnly | OpponentsAway | LastSeat => ErrorCode::NotAllowed,
            TooManyCommands | TooMuchChat | ChatFull | TooManyGuesses | TooManyTables | TooManySockets
            | TooManySpectators | TooManyRequests | TooMuchStored => ErrorCode::RateLimited,
            ServerFull | TableDamaged | TableTooNew | ReviewsBusy => ErrorCode::Unavailable,
            TitleEmpty | TitleTooLong | BadTally => ErrorCode::BadRequest,
            OrganiserOnly | LastOrganiser | CircleClosed | CircleFull | NoSuchMember | InCircle => {
                ErrorCode::NotAllowed
            }
            TooManyCircles => ErrorCode::RateLimited,
            AmongStrangers | PublicPlayOff | SpectatorsOnly | ProvisionalDevice | TooManyDevices | PlayerProtected
            | KnownOnly | KeptOut | SeatsGiven | NothingToUndo | UndoLaterFirst | RulesLocked => ErrorCode::NotAllowed,
            NoNight | NightUnderWay | RoundUnderWay | RoundOver | TooFewPlayers | NightComplete | NoSeatInRound
            | ResultEntered | PairsFixed | PlayedThisRound | OpponentsMissing => ErrorCode::NotAllowed,
            NoCall | NotInCall => ErrorCode::NotAllowed,
            TooMuchWork => ErrorCode::RateLimited,
            ServerBusy => ErrorCode::Unavailable,
        }
    }
}
