//! How the small values are written in an entry. The conversions are exhaustive, so a change to one of these types
//! fails to compile here instead of changing the format.

use pegs_engine::{
    Card, DrawTime, EffectKind, Faces, HomeEntry, JokerRule, Mercy, Nine, PartnerOnInSpot, Peg, PegsHome, Place,
    RuleSet, Rules, Seat, Seed, TableSize, Team, Teams, Two,
};
use pegs_protocol::{Colour, Level, MemberId, NoticeKind, Pace, TableCode};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    TokenHash,
    room::{StandIn, Topic},
};

/// A value that is written in its stored form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AsStored<T>(pub(crate) T);

pub(super) trait StoredForm: Sized {
    type Form: Serialize + de::DeserializeOwned;

    fn write(&self) -> Self::Form;
    fn read(form: Self::Form) -> Option<Self>;
}

impl<T: StoredForm> Serialize for AsStored<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write().serialize(serializer)
    }
}

impl<'de, T: StoredForm> Deserialize<'de> for AsStored<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(T::Form::deserialize(deserializer)?).map(Self).ok_or_else(|| de::Error::custom("a misspelt value"))
    }
}

macro_rules! stored_as {
    ($form:ty: $($type:ty),+ => |$value:ident| $write:expr, |$stored:ident| $read:expr) => {$(
        impl StoredForm for $type {
            type Form = $form;

            fn write(&self) -> $form {
                let $value = self;
                $write
            }

            fn read($stored: $form) -> Option<Self> {
                $read
            }
        }
    )+};
}

stored_as!(u8: Seat, Peg, Team, Teams, Mercy, PegsHome => |it| it.index() as u8, |number| number.try_into().ok());
stored_as!(u8: TableSize => |it| it.count() as u8, |number| number.try_into().ok());
stored_as!(u64: MemberId => |it| it.0, |number| Some(Self(number)));
stored_as!(bool: bool => |it| *it, |value| Some(value));
stored_as!(String: TokenHash => |it| it.to_hex(), |text| Self::from_hex(&text));
// As the protocol and the records write them, which can't change either.
stored_as!(String: Card, Place, Seed, TableCode => |it| it.to_string(), |text| text.parse().ok());
stored_as!(String: Vec<Card>, Vec<Place> => |it| joined(it), |text| {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
});

fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Stores each variant as its name here, in snake case.
macro_rules! stored_as_words {
    ($($type:ident as $form:ident { $($word:ident),+ })+) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $form { $($word),+ }

        stored_as!($form: $type =>
            |it| match it { $(Self::$word => $form::$word),+ },
            |word| Some(match word { $($form::$word => Self::$word),+ })
        );
    )+};
}

stored_as_words! {
    Colour as ColourWord { Red, Blue, Yellow, Green, Purple, Orange, White, Black }
    Level as LevelWord { Easy, Normal, Strong }
    Pace as PaceWord { Slow, Normal, Fast }
    StandIn as StandInWord { Chosen, Imposed, Expected, LeftOver }
    Topic as TopicWord { End, TakeBack }
    EffectKind as EffectWord { Walk, ComeOut, Joker, Swap, Swapped, SentToStart, SentToInSpot, Bounced, Corner }
    NoticeKind as NoticeWord {
        Joined, Left, Removed, Replaced, Asked, Declined, Reissued, Host, StandIn, TimedOut, Returned, Paused, Resumed,
        EndProposed, EndDeclined, Ended, Lobby, Deputy, HostReturned, DeviceAdded, Withdrawn, TakeBackAsked,
        TakeBackDeclined, TakeBackLapsed, TakenBack, EndLapsed, RequestLapsed, TakeBackWithdrawn, TakeBackOvertaken,
        TakeBackUnheard, TakeBacksOff
    }
    Faces as FacesWord { Ten, Ranked }
    Nine as NineWord { Forward, MaySplit, MustSplit }
    Two as TwoWord { Forward, MaySwap }
    JokerRule as JokerWord { Optional, Forced }
    HomeEntry as HomeEntryWord { Optional, Automatic }
    PartnerOnInSpot as PartnerWord { Blocks, Bounces }
    DrawTime as DrawWord { Before, After }
}

/// Stores the house rules that differ from the standard game.
macro_rules! stored_rules {
    ($($rule:ident: $type:ty),+) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct HouseRules {
            $(#[serde(skip_serializing_if = "Option::is_none")] $rule: Option<AsStored<$type>>,)+
        }

        stored_as!(HouseRules: Rules =>
            |it| HouseRules { $($rule: (it.$rule != <$type>::default()).then_some(AsStored(it.$rule))),+ },
            |rules| Some(Self { $($rule: rules.$rule.map(|rule| rule.0).unwrap_or_default()),+ })
        );
    };
}

stored_rules! {
    teams: Teams, faces: Faces, nine: Nine, two: Two, joker: JokerRule, home_entry: HomeEntry,
    partner_on_in_spot: PartnerOnInSpot, split_finishes: bool, team_pegs: bool, draw: DrawTime, mercy: Mercy,
    pegs_home: PegsHome, one_out: bool
}

/// Any rules, in the form that the records have.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct StoredSheet(pub(super) Box<RuleSet>);

impl<'de> Deserialize<'de> for StoredSheet {
    /// Only playable sheets are stored, so one that this release refuses has a rule from a newer one.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = serde_json::Value::Object(Deserialize::deserialize(deserializer)?);
        serde_json::from_value(json).map(Self).map_err(|_| de::Error::unknown_field("a rule", &[]))
    }
}
