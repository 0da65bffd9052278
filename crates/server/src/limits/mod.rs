//! What one client may use. `docs/limits.md` lists the figures; all are well above what a family does.

mod address;
mod bucket;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use pegs_protocol::{Command, Error, Reason};

pub(crate) use self::address::{Address, is_proxy};
use self::bucket::{Bucket, Rate};
use crate::{cli::ServeOptions, lock};

const COMMANDS: Rate = Rate { burst: 100, every: Duration::from_millis(50) };
const CHAT: Rate = Rate { burst: 15, every: Duration::from_secs(1) };
const REQUESTS: Rate = Rate { burst: 600, every: Duration::from_millis(20) };
const NEW_TABLES: Rate = Rate { burst: 60, every: Duration::from_secs(60) };
const MISSES: Rate = Rate { burst: 50, every: Duration::from_secs(6) };

/// Three tables of eight, with every seat's eight sockets, and spectators.
const SOCKETS_PER_ADDRESS: u32 = 256;
const CONNECTIONS_PER_ADDRESS: u32 = 512;
const TRACKED_ADDRESSES: usize = 200_000;

/// How long a client has to send a request's head, its body, or a socket's `hello`.
pub(crate) const SLOW_CLIENT: Duration = Duration::from_secs(10);

/// The limits on each address, at this node.
pub(crate) struct Limits {
    unlimited: bool,
    usage: Arc<Mutex<HashMap<Address, Usage>>>,
}

#[derive(Default)]
struct Usage {
    requests: Bucket,
    new_tables: Bucket,
    misses: Bucket,
    open: [u32; 2],
}

/// What an address can hold open.
#[derive(Clone, Copy)]
pub(crate) enum Open {
    /// An HTTP connection that has not become a socket.
    Connection,
    Socket,
}

/// Counts against an address until it is dropped.
pub(crate) struct Held(Option<(Arc<Mutex<HashMap<Address, Usage>>>, Address, Open)>);

impl Limits {
    pub(crate) fn new(options: &ServeOptions) -> Self {
        Self { unlimited: options.unlimited, usage: Arc::default() }
    }

    pub(crate) fn request(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyRequests, |usage, now| usage.requests.take(REQUESTS, now)).map(drop)
    }

    pub(crate) fn new_table(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyTables, |usage, now| usage.new_tables.take(NEW_TABLES, now)).map(drop)
    }

    /// Counts a code that no table has.
    pub(crate) fn miss(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyGuesses, |usage, now| usage.misses.take(MISSES, now)).map(drop)
    }

    /// Whether the address may still learn that a code is right.
    pub(crate) fn may_guess(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyGuesses, |usage, now| !usage.misses.is_empty(MISSES, now)).map(drop)
    }

    pub(crate) fn hold(&self, from: Address, what: Open) -> Result<Held, Error> {
        let most = match what {
            Open::Connection => CONNECTIONS_PER_ADDRESS,
            Open::Socket => SOCKETS_PER_ADDRESS,
        };
        let counted = self.check(from, Reason::TooManySockets, |usage, _| {
            let has_room = usage.open[what as usize] < most;
            usage.open[what as usize] += u32::from(has_room);
            has_room
        })?;
        Ok(Held(counted.map(|address| (self.usage.clone(), address, what))))
    }

    /// The limits of a new socket.
    pub(crate) fn pace(&self) -> Pace {
        Pace { unlimited: self.unlimited, commands: Bucket::default(), chat: Bucket::default() }
    }

    /// Forgets the addresses that have nothing open and nothing owed.
    pub(crate) fn forget_idle(&self) {
        let now = Instant::now();
        let mut all = lock(&self.usage);
        all.retain(|_, usage| {
            usage.open != [0, 0]
                || [usage.requests, usage.new_tables, usage.misses].iter().any(|bucket| !bucket.is_full(now))
        });
        all.shrink_to_fit();
    }

    /// Returns the address that was counted, if any.
    fn check(
        &self,
        from: Address,
        refusal: Reason,
        allows: impl FnOnce(&mut Usage, Instant) -> bool,
    ) -> Result<Option<Address>, Error> {
        if self.unlimited {
            return Ok(None);
        }
        let mut all = lock(&self.usage);
        let counted = if all.len() < TRACKED_ADDRESSES || all.contains_key(&from) { from } else { Address::OTHERS };
        if allows(all.entry(counted).or_default(), Instant::now()) { Ok(Some(counted)) } else { Err(refusal.into()) }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Some((all, address, what)) = &self.0
            && let Some(usage) = lock(all).get_mut(address)
        {
            usage.open[*what as usize] -= 1;
        }
    }
}

/// How fast one socket may speak.
pub(crate) struct Pace {
    unlimited: bool,
    commands: Bucket,
    chat: Bucket,
}

impl Pace {
    /// Counts a message, which is no command if it couldn't be read.
    pub(crate) fn admit(&mut self, command: Option<&Command>, now: Instant) -> Result<(), Error> {
        if self.unlimited {
            Ok(())
        } else if !self.commands.take(COMMANDS, now) {
            Err(Reason::TooManyCommands.into())
        } else if matches!(command, Some(Command::Chat { .. })) && !self.chat.take(CHAT, now) {
            Err(Reason::TooMuchChat.into())
        } else {
            Ok(())
        }
    }
}
