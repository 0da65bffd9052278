//! The limit on how many bytes one address may have stored.
//!
//! Each message is charged before it is carried out, by an estimate, and a deal for the whole of its game: the bots'
//! turns have no sender to charge.

use std::time::{Duration, Instant};

use pegs_protocol::{Command, Error, Reason};

use super::bucket::{Bucket, Rate};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const BYTES: Rate = Rate { burst: 32_000_000, every: DAY.checked_div(128_000_000).expect("it is not zero") };
/// Once the bytes are spent, this still lets several tables play at their usual pace.
const TO_PLAY_ON: Rate = Rate { burst: 5000, every: Duration::from_secs(1) };

/// What an entry takes beyond the text that was sent.
const ENTRY_BYTES: u32 = 256;
const GAME_BYTES: u32 = 128_000;
/// The longest name, a token's hash, and the table's row.
const PERSON_BYTES: u32 = 2000;

/// What a request may cause to be stored.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cost {
    bytes: u32,
    /// A game under way may need it.
    helps_to_play_on: bool,
}

impl Cost {
    /// Making a table, or taking a seat in its lobby.
    pub(crate) const NEWCOMER: Self = Self { bytes: PERSON_BYTES, helps_to_play_on: false };
    /// A whole game.
    pub(crate) const GAME: Self = Self { bytes: GAME_BYTES, helps_to_play_on: false };
    /// Asking for a seat in a game, which is also how someone on a new device gets theirs back.
    pub(crate) const SEAT_REQUEST: Self = Self { bytes: PERSON_BYTES, helps_to_play_on: true };

    /// A report, which holds a name and a line.
    pub(crate) const REPORT: Self = Self { bytes: 2 * PERSON_BYTES, helps_to_play_on: false };

    /// Making a circle, which may bring a table's people and results.
    pub(super) const CIRCLE: Self = Self { bytes: GAME_BYTES, helps_to_play_on: false };

    /// The review of a game of so many turns.
    pub(crate) fn of_review(turns: usize) -> Self {
        Self { bytes: GAME_BYTES.max(ENTRY_BYTES.saturating_mul(turns as u32)).min(BYTES.burst), ..Self::GAME }
    }

    /// The seats and results of a club night's round, in a circle of so many members.
    pub(crate) const fn of_round(members: usize) -> Self {
        Self { bytes: ENTRY_BYTES * members as u32, ..Self::GAME }
    }

    pub(crate) const fn of_games(count: usize) -> Self {
        Self { bytes: GAME_BYTES * count as u32, ..Self::GAME }
    }

    /// A short line of a file takes several times its length once it is stored.
    pub(crate) const fn of_tally(file_bytes: usize) -> Self {
        Self { bytes: PERSON_BYTES + 8 * file_bytes as u32, helps_to_play_on: false }
    }

    /// None for a command that stores nothing.
    pub(super) fn of_command(command: &Command, message_bytes: usize) -> Option<Self> {
        let bytes = ENTRY_BYTES + message_bytes as u32;
        match command {
            Command::Ping
            | Command::Hint
            | Command::FollowChances { .. }
            | Command::FollowReactions { .. }
            | Command::JoinCall { .. }
            | Command::LeaveCall
            | Command::Signal { .. }
            | Command::React { .. } => None,
            // The last person to ask for another game deals it.
            Command::Start | Command::Rematch | Command::AnotherGame { on: true } => Some(Self::GAME),
            Command::Chat { .. } | Command::SetName { .. } => Some(Self { bytes, helps_to_play_on: false }),
            _ => Some(Self { bytes, helps_to_play_on: true }),
        }
    }
}

#[derive(Default)]
pub(super) struct Storage {
    bytes: Bucket,
    to_play_on: Bucket,
}

impl Storage {
    pub(super) fn charge(&mut self, cost: Cost, now: Instant) -> Result<(), Error> {
        // A long message counts as several, so that playing on is bounded in bytes too.
        let allowed = self.bytes.take_many(cost.bytes, BYTES, now)
            || cost.helps_to_play_on
                && self.to_play_on.take_many(cost.bytes.div_ceil(2 * ENTRY_BYTES), TO_PLAY_ON, now);
        if allowed { Ok(()) } else { Err(Reason::TooMuchStored.into()) }
    }

    pub(super) fn is_unused(&self, now: Instant) -> bool {
        self.bytes.is_full(now) && self.to_play_on.is_full(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_it_sends_for_a_day_an_address_is_granted_about_200_megabytes() {
        let pause = |bytes| Cost::of_command(&Command::Pause { on: true }, bytes).unwrap();
        for cost in [Cost::of_command(&Command::Rematch, 0).unwrap(), Cost::SEAT_REQUEST, pause(256), pause(8192)] {
            let (mut storage, start, mut granted) = (Storage::default(), Instant::now(), 0);
            for minute in 0..=24 * 60 {
                while storage.charge(cost, start + Duration::from_secs(60 * minute)).is_ok() {
                    granted += cost.bytes;
                }
            }
            assert!((159_000_000..210_000_000).contains(&granted), "{granted} bytes for {cost:?}");
        }
    }
}
