//! What a client says on its socket.

use pegs_engine::{Action, Seat, TableSize};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Beginning, CallerId, Colour, Error, Level, MemberId, Pace, Reaction};

/// The largest message or request body that a server reads.
pub const MAX_MESSAGE_BYTES: usize = 8 * 1024;

/// The integer that a client gives a command, to match it with its answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CommandId(serde_json::Number);

impl From<u64> for CommandId {
    fn from(id: u64) -> Self {
        Self(id.into())
    }
}

/// What a client can ask of its table. On the wire each also has an `id`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md says who may send each, and when")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Command {
    Act {
        turn_id: u64,
        action: Action,
    },
    Hint,
    Chat {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    Ping,
    Sit {
        seat: Seat,
    },
    SetName {
        name: String,
    },
    SetColour {
        colour: Colour,
    },
    Leave,
    AddBot {
        seat: Seat,
        #[serde(default)]
        level: Level,
    },
    Remove {
        seat: Seat,
    },
    MovePlayer {
        from: Seat,
        to: Seat,
    },
    ShuffleSeats,
    Configure(Settings),
    Start,
    StandIn {
        seat: Seat,
        on: bool,
    },
    Reissue {
        seat: Seat,
    },
    AnswerRequest {
        request: u64,
        accept: bool,
    },
    MakeHost {
        seat: Seat,
    },
    Pause {
        on: bool,
    },
    VoteEnd {
        agree: bool,
    },
    Rematch,
    ToLobby,
    TakeSeat {
        seat: Seat,
    },
    LeaveSeat {
        seat: Seat,
    },
    SetBotColour {
        seat: Seat,
        colour: Colour,
    },
    SetOptions(Options),
    FollowChances {
        on: bool,
    },
    TakeBack,
    AnswerTakeBack {
        accept: bool,
    },
    React {
        reaction: Reaction,
    },
    FollowReactions {
        on: bool,
    },
    AgreeToEnd {
        #[serde(default)]
        without: Vec<MemberId>,
    },
    Withdraw,
    ConfirmDevice {
        device: u64,
    },
    SignOutDevice {
        device: u64,
    },
    AnotherGame {
        on: bool,
    },
    ListPlays {
        turn_id: u64,
        #[serde(flatten)]
        beginning: Beginning,
    },
    DeclareBot {
        on: bool,
    },
    JoinCall {
        key: String,
        #[serde(default)]
        microphone: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        since: Option<u64>,
    },
    LeaveCall,
    Signal {
        to: CallerId,
        data: String,
    },
}

/// The settings to change; the others stay.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The table's size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<TableSize>,
    /// All the house rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<crate::Sheet>")]
    pub rules: Option<Value>,
    /// Whether the table is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<bool>,
    /// Whether players may ask for a hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<bool>,
    /// The turn timer; 0 for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<u16>,
}

/// The options to change; the others stay.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Options {
    /// How long bots pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether a move can be taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_backs: Option<bool>,
    /// Whether newcomers are turned away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed: Option<bool>,
    /// Whether someone who joins gets two seats of one team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub two_colours: Option<bool>,
    /// Whether players may follow the chance of winning during a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show_chances: Option<bool>,
    /// An `https` link to the players' call; empty for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_link: Option<String>,
}

/// A message from a client.
///
/// ```
/// use pegs_protocol::{ClientMessage, ErrorCode};
///
/// assert_eq!(ClientMessage::parse(r#"{"type":"hello"}"#), Ok(ClientMessage::Hello { token: None }));
///
/// let (id, error) = ClientMessage::parse(r#"{"type":"sit","seat":9,"id":3}"#).unwrap_err();
/// assert_eq!((id, error.code), (Some(3.into()), ErrorCode::BadRequest));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub enum ClientMessage {
    /// The first message.
    Hello {
        /// The proof of a seat; none to watch.
        token: Option<String>,
    },
    /// Any later one.
    Command {
        /// What the answer will carry.
        id: CommandId,
        /// What is asked.
        command: Command,
    },
}

/// What is read first, so that even a garbled command's error has its `id`.
#[derive(Deserialize)]
struct Envelope {
    #[serde(default, rename = "type")]
    kind: Value,
    #[serde(default)]
    id: Value,
    #[serde(default)]
    token: Value,
}

impl ClientMessage {
    /// Reads a text message. The error comes with the message's `id` whenever that can be read.
    pub fn parse(text: &str) -> Result<Self, (Option<CommandId>, Error)> {
        if !text.trim_start().starts_with('{') {
            return Err((None, Error::bad_request("a message must be a JSON object")));
        }
        let envelope: Envelope = parse_json(text.as_bytes()).map_err(|error| (None, error))?;
        let id = envelope.id.as_number().filter(|id| !id.is_f64()).cloned().map(CommandId);
        let refuse = |message| Err((id.clone(), Error::bad_request(message)));
        match (envelope.kind.as_str(), envelope.token, &id) {
            (None, ..) => refuse("a message needs a \"type\""),
            (Some("hello"), Value::Null, _) => Ok(Self::Hello { token: None }),
            (Some("hello"), Value::String(token), _) => Ok(Self::Hello { token: Some(token) }),
            (Some("hello"), ..) => refuse("a token must be a string"),
            (_, _, None) => refuse("a command needs an integer \"id\""),
            (_, _, Some(id)) => match parse_json(text.as_bytes()) {
                Ok(command) => Ok(Self::Command { id: id.clone(), command }),
                Err(error) => Err((Some(id.clone()), error)),
            },
        }
    }
}

/// Reads JSON from a client, with an error that names the field at fault.
pub fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|error| {
        if !error.is_data() {
            return Error::bad_request(format!("malformed or too deeply nested JSON: {error}"));
        }
        // Tracking the path is slow, so it is done only once something is known to be wrong.
        let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(json));
        Error::bad_request(traced.err().map_or_else(|| error.to_string(), |traced| traced.to_string()))
    })
}
