//! The values that are single words on the wire.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an enum whose values are lower-case words on the wire.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$word_meta:meta])* $word:ident),+ }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs, reason = "the words say it all")]
        pub enum $name { $($(#[$word_meta])* $word),+ }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$word),+];
        }
    };
}

words!(
    /// What a table is doing.
    Status { Lobby, Playing, Finished }
);
words!(
    /// How far a game has got.
    #[schemars(rename = "Phase")]
    PhaseName { Cut, Play, Over }
);
words!(
    /// What fills a seat.
    Kind { Human, Bot }
);
words!(
    /// How well a bot plays.
    #[derive(Default)]
    Level { Easy, #[default] Normal, Strong }
);
words!(
    /// The colour of a seat's pegs.
    Colour { Red, Blue, Yellow, Green, Purple, Orange, White, Black }
);
words!(
    /// How long bots pause before they move.
    #[derive(Default)]
    Pace { Slow, #[default] Normal, Fast }
);
words!(
    /// A way to use a card.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    CardUse { ComeOut, Walk, Split, Swap, Joker, Discard, Corner }
);
words!(
    /// Which plays an offer stands for: those of its kind with the same card, with the same first peg too, or with the
    /// same first step.
    #[non_exhaustive]
    More { Card, Peg, Step }
);
words!(
    /// What a newcomer asks for: any bot's seat, one person's seat, or to be another device of that person.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    RequestKind { Bot, Person, Device }
);
words!(
    /// What fills the seat that is left over when five or seven people play.
    #[derive(Default)]
    Spare { #[default] Bot, TwoColours }
);
words!(
    /// What a spectator can answer a move with.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Reaction { Clap, Wow, Laugh, Ouch, Heart }
);
words!(
    /// What a table is for, which decides who may do what there.
    #[derive(Default)]
    #[non_exhaustive]
    TableKind { #[default] Friends, Strangers, Practice, Round }
);
words!(
    /// Something that a player may do on this device, whenever the table is at the right stage for it.
    #[non_exhaustive]
    Permission {
        Manage, Start, Rematch, Pause, TakeSeat, TakeOver, HandOver, Reissue, RemoveAbsent, Leave, KeepGroup,
        AnotherGame
    }
);
