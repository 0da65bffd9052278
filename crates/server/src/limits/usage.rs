//! What each address has used, and whether it may use more.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use pegs_protocol::{Command, Error, Reason};
use tokio::sync::Notify;

use super::{
    Address, Cost, Work,
    bucket::{Bucket, Rate},
    storage::Storage,
    work::WORK,
};
use crate::lock;

const COMMANDS: Rate = Rate { burst: 100, every: Duration::from_millis(50) };
/// The burst is dozens of whole games.
const COMMANDS_PER_ADDRESS: Rate = Rate { burst: 20_000, every: Duration::from_millis(100) };
const CHAT: Rate = Rate { burst: 15, every: Duration::from_secs(1) };
/// In units of [`CALL_UNIT_BYTES`]. Joining a call of eight takes about half of the burst.
const CALL: Rate = Rate { burst: 200, every: Duration::from_millis(100) };
const CALL_UNIT_BYTES: usize = 512;
const REQUESTS: Rate = Rate { burst: 600, every: Duration::from_millis(20) };
const NEW_TABLES: Rate = Rate { burst: 60, every: Duration::from_secs(60) };
const NEW_CIRCLES: Rate = Rate { burst: 40, every: Duration::from_secs(300) };
/// Low enough that a guesser who uses two nodes is still stopped within 100 guesses.
const MISSES: Rate = Rate { burst: 40, every: Duration::from_secs(6) };

/// Three tables of eight, with every seat's eight sockets, and spectators.
const SOCKETS_PER_ADDRESS: u32 = 256;
const CONNECTIONS_PER_ADDRESS: u32 = 512;
const TRACKED_ADDRESSES: usize = 200_000;

/// How long a client has to send a request's head, its body, or a socket's `hello`.
pub(crate) const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);

/// The limits on each address, at this node.
pub(crate) struct Limits {
    unlimited: bool,
    usage: UsageByAddress,
    guess_ended: Notify,
}

type UsageByAddress = Arc<Mutex<HashMap<Address, Usage>>>;

#[derive(Default)]
struct Usage {
    requests: Bucket,
    commands: Bucket,
    new_tables: Bucket,
    new_circles: Bucket,
    misses: Bucket,
    work: Bucket,
    storage: Storage,
    open: [u32; 3],
}

/// What an address can hold open.
#[derive(Clone, Copy)]
pub(crate) enum Open {
    /// An HTTP connection that has not become a socket.
    Connection,
    Socket,
    /// A look-up of a code, which may yet prove a miss.
    Guess,
}

/// Counts against an address until it is dropped.
pub(crate) struct Permit(Option<(UsageByAddress, Address, Open)>);

impl Limits {
    pub(crate) fn new(unlimited: bool) -> Self {
        Self { unlimited, usage: Arc::default(), guess_ended: Notify::new() }
    }

    pub(crate) fn request(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyRequests, |usage, now| usage.requests.take(REQUESTS, now))
    }

    /// Stops counting a request that was refused as a guess, or a guesser could shut out the players at their address.
    pub(crate) fn refund_request(&self, from: Address) {
        self.with_usage(from, |usage, _| usage.requests.give_back(REQUESTS));
    }

    pub(crate) fn new_table(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyTables, |usage, now| usage.new_tables.take(NEW_TABLES, now))?;
        self.store(from, Cost::NEWCOMER)
    }

    /// Counts what a request may cause to be stored.
    pub(crate) fn store(&self, from: Address, cost: Cost) -> Result<(), Error> {
        self.with_usage(from, |usage, now| usage.storage.charge(cost, now)).map_or(Ok(()), |(_, charged)| charged)
    }

    /// Counts the time that a request is about to take.
    pub(crate) fn work(&self, from: Address, work: Work) -> Result<(), Error> {
        self.check(from, Reason::TooMuchWork, |usage, now| usage.work.take_many(work.units(), WORK, now))
    }

    pub(crate) fn new_circle(&self, from: Address) -> Result<(), Error> {
        self.check(from, Reason::TooManyCircles, |usage, now| usage.new_circles.take(NEW_CIRCLES, now))?;
        self.store(from, Cost::CIRCLE)
    }

    pub(crate) fn hold(&self, from: Address, what: Open) -> Result<Permit, Error> {
        let most = if matches!(what, Open::Socket) { SOCKETS_PER_ADDRESS } else { CONNECTIONS_PER_ADDRESS };
        self.hold_if(from, what, |_, _| most).ok_or_else(|| Reason::TooManySockets.into())
    }

    /// Counts a look-up that found nothing.
    pub(super) fn count_miss(&self, from: Address) {
        self.with_usage(from, |usage, now| usage.misses.take(MISSES, now));
    }

    /// Counts one more look-up under way, if the address could afford all of them to miss. Otherwise the error says how
    /// many misses it has left.
    pub(super) fn hold_guess(&self, from: Address) -> Result<Permit, u32> {
        let mut left = 0;
        let permit = self.hold_if(from, Open::Guess, |usage, now| {
            left = usage.misses.left(MISSES, now);
            left
        });
        permit.ok_or(left)
    }

    /// Wakes those who wait for another look-up to end.
    pub(super) const fn guess_ended(&self) -> &Notify {
        &self.guess_ended
    }

    /// Counts a socket's message of so many bytes. `command` is none if the message couldn't be read.
    pub(crate) fn admit(
        &self,
        from: Address,
        socket: &mut SocketUsage,
        command: Option<&Command>,
        bytes: usize,
    ) -> Result<(), Error> {
        if self.unlimited {
            return Ok(());
        }
        let now = Instant::now();
        match command {
            // The call has an allowance of its own, so that it can't use up the one for moves.
            Some(Command::Signal { .. } | Command::JoinCall { .. } | Command::LeaveCall) => {
                let is_allowed = socket.call.take_many(bytes.div_ceil(CALL_UNIT_BYTES) as u32, CALL, now);
                if is_allowed { Ok(()) } else { Err(Reason::TooManyCommands.into()) }
            }
            _ if !socket.commands.take(COMMANDS, now) => Err(Reason::TooManyCommands.into()),
            Some(Command::Chat { .. } | Command::React { .. }) if !socket.chat.take(CHAT, now) => {
                Err(Reason::TooMuchChat.into())
            }
            None | Some(Command::Ping | Command::React { .. }) => Ok(()),
            Some(command) => {
                self.check(from, Reason::TooManyCommands, |usage, now| usage.commands.take(COMMANDS_PER_ADDRESS, now))?;
                if let Command::FollowChances { on: true } = command {
                    self.work(from, Work::CURVE)?;
                }
                Cost::of_command(command, bytes).map_or(Ok(()), |cost| self.store(from, cost))
            }
        }
    }

    /// Forgets the addresses that have nothing open and nothing owed.
    pub(crate) fn forget_idle(&self) {
        let now = Instant::now();
        let mut all = lock(&self.usage);
        all.retain(|_, usage| {
            usage.open != [0; 3]
                || !usage.storage.is_unused(now)
                || [usage.requests, usage.commands, usage.new_tables, usage.new_circles, usage.misses, usage.work]
                    .iter()
                    .any(|bucket| !bucket.is_full(now))
        });
        all.shrink_to_fit();
    }

    fn check(&self, from: Address, why: Reason, allows: impl FnOnce(&mut Usage, Instant) -> bool) -> Result<(), Error> {
        if matches!(self.with_usage(from, allows), Some((_, false))) { Err(why.into()) } else { Ok(()) }
    }

    /// Counts one more thing open, unless the address already has `most` of them.
    fn hold_if(&self, from: Address, what: Open, most: impl FnOnce(&Usage, Instant) -> u32) -> Option<Permit> {
        let counted = self.with_usage(from, |usage, now| {
            let has_room = usage.open[what as usize] < most(usage, now);
            usage.open[what as usize] += u32::from(has_room);
            has_room
        });
        match counted {
            Some((address, has_room)) => has_room.then(|| Permit(Some((self.usage.clone(), address, what)))),
            None => Some(Permit(None)),
        }
    }

    /// Also returns the address that was counted. None if there are no limits.
    fn with_usage<T>(&self, from: Address, work: impl FnOnce(&mut Usage, Instant) -> T) -> Option<(Address, T)> {
        if self.unlimited {
            return None;
        }
        let mut all = lock(&self.usage);
        let counted = if all.len() < TRACKED_ADDRESSES || all.contains_key(&from) { from } else { Address::OTHERS };
        Some((counted, work(all.entry(counted).or_default(), Instant::now())))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if let Some((all, address, what)) = &self.0
            && let Some(usage) = lock(all).get_mut(address)
        {
            usage.open[*what as usize] -= 1;
        }
    }
}

/// How fast one socket has been sending.
#[derive(Default)]
pub(crate) struct SocketUsage {
    commands: Bucket,
    chat: Bucket,
    call: Bucket,
}
