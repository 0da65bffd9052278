//! The settings of a running server, apart from how they were given.

use std::{num::NonZeroU32, path::PathBuf, time::Duration};

use ipnet::IpNet;
use pegs_table::{Millis, Waits};

use crate::voice::Voice;

/// It has no `Debug`, because the NATS URL may hold a password.
pub(crate) struct Config {
    /// Where friends can reach this server, if its operator has said.
    pub(crate) public_url: Option<String>,
    /// This machine's address on its network, which friends there can probably reach.
    pub(crate) guessed_url: Option<String>,
    pub(crate) nats_url: Option<String>,
    /// Whose `X-Forwarded-For` is believed.
    pub(crate) trusted_proxies: Vec<IpNet>,
    /// Lifts the limits on rates and on addresses.
    pub(crate) unlimited: bool,
    pub(crate) max_sockets: usize,
    /// How long a table that has had a game is kept unused; for ever if none.
    pub(crate) keep_days: Option<NonZeroU32>,
    /// A folder that is served in place of the built-in page.
    pub(crate) web_dir: Option<PathBuf>,
    /// None if push is turned off.
    pub(crate) push: Option<PushConfig>,
    /// None if voice is turned off.
    pub(crate) voice: Option<Voice>,
    /// Whether strangers can find tables here, and each other.
    pub(crate) public_play: bool,
    pub(crate) tables: TableConfig,
}

/// The settings for sending notifications.
#[derive(Clone)]
pub(crate) struct PushConfig {
    /// The origins of push services beyond the known ones.
    pub(crate) hosts: Vec<String>,
    /// The operator's `mailto:` or `https:` address, if they have given one.
    pub(crate) contact: Option<String>,
}

/// The settings that the tables in memory go by.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TableConfig {
    /// The pause before a bot's move.
    pub(crate) bot_delay: Duration,
    /// How long a table waits for a player who is offline.
    pub(crate) host_grace: Duration,
    /// How long a table stays in memory with nobody connected.
    pub(crate) idle: Duration,
    pub(crate) max_tables: usize,
    pub(crate) max_spectators: usize,
}

impl TableConfig {
    pub(crate) const fn waits(&self) -> Waits {
        Waits { bot: self.bot_delay.as_millis() as Millis, offline: self.host_grace.as_millis() as Millis }
    }
}
