//! Why an action is not allowed.

use serde::{Deserialize, Serialize};

/// The rule that an action breaks, or that keeps a card from being played.
///
/// Where several keep a card back, the greatest is the most telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Refusal {
    #[error("at this table that card moves nothing")]
    NoPowers,
    #[error("a peg in home only moves forward")]
    HomeIsFinal,
    #[error("the count doesn't fit in home")]
    NoRoomInHome,
    #[error("that card doesn't bring a peg out of start")]
    NeedsComeOut,
    #[error("that card moves a peg only from a corner")]
    NotOnCorner,
    #[error("that card needs another colour's peg on the track")]
    NoTarget,
    #[error("a peg never passes or lands on a peg of its own colour")]
    OwnPegInWay,
    #[error("a joker must land on another colour's peg on the track")]
    NoJokerTarget,
    #[error("the teammate that would be hit has a peg on its in-spot")]
    InSpotTaken,
    #[error("at this table a peg never lands on a teammate")]
    TeammateInWay,
    #[error("at this table a peg never goes forward past its own in-spot")]
    MustWait,
    #[error("a split needs two different pegs and the card's whole count")]
    SplitIncomplete,
    #[error("with two or more pegs on the track, that card must be split")]
    MustSplit,
    #[error("that card is split between two different colours")]
    SameColour,
    #[error("another team's peg can only be moved along the track")]
    PushStaysOnTrack,
    #[error("at this table a peg that can turn into home must do so")]
    MustEnterHome,
    #[error("that card doesn't take the peg there")]
    WrongDistance,
    #[error("a card can be played, so none may be discarded")]
    MustPlay,
    #[error("you don't hold that card")]
    CardNotHeld,
    #[error("that peg is not yours to move")]
    NotYourPeg,
    #[error("this board has no such peg")]
    NoSuchPeg,
    #[error("this board has no such place")]
    NoSuchPlace,
    #[error("the cards must be cut first")]
    MustCut,
    #[error("the cards have been cut already")]
    AlreadyCut,
    #[error("a cut takes fewer cards than the deck holds")]
    CutOutOfRange,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the game is over")]
    GameOver,
}
