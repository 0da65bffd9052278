//! What goes over the wire between a Pegs server and its clients: commands, views, events and errors.
//!
//! `docs/protocol.md` explains the messages. The JSON Schema, and from it the page's types, are generated from here.
//!
//! ```
//! use pegs_protocol::{Command, Request};
//!
//! let request = Request::parse(r#"{"type":"start","id":7}"#).unwrap();
//! assert_eq!(request, Request::Command { id: 7.into(), command: Command::Start });
//! ```

mod code;
mod command;
mod error;
mod event;
mod http;
mod message;
mod record;
mod schema;
mod text;
mod view;

pub use code::TableCode;
pub use command::{Command, CommandId, MAX_MESSAGE_BYTES, Request, Settings, parse_json};
pub use error::{Cause, Error, ErrorCode, Reason};
pub use event::{ChatLine, Event, Notice, NoticeKind};
pub use http::{
    Config, ErrorBody, JoinTable, NewTable, QrCode, QrRequest, SeatAsked, SeatGiven, SeatRequest, TableCreated,
    TableList, TablePreview, TableSummary,
};
pub use message::{Answer, ServerMessage};
pub use record::{GameRecord, RECORD_FORMAT, RECORD_VERSION, RecordedSeat, RecordedTurn};
pub use schema::json_schema;
pub use text::{MAX_CHAT_LENGTH, MAX_NAME_LENGTH, clean_chat, clean_name, same_name};
pub use view::{
    Colour, GameView, Kind, LegalAction, Level, Phase, SeatView, Status, TableView, Unplayable, View, YouView,
};

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
