//! A table's call: who is in it, and the signals by which their browsers connect. Nothing here is stored or logged.

use std::{mem::take, sync::Arc, time::Duration};

use pegs_protocol::{Caller, CallerId, Error, MAX_SIGNAL_BYTES, MemberId, Reason, ServerMessage};
use pegs_table::{Millis, Table, TokenHash};
use sha2::{Digest, Sha256};
use tokio::time::Instant;

use super::{Client, context::Context};
use crate::cluster::{Participant, Signal};

/// The audio doesn't need the socket, so a caller whose socket closes keeps their place while they reconnect.
const KEEP_PLACE_FOR: Duration = Duration::from_secs(15);
const SHORTEST_KEY: usize = 16;

#[derive(Default)]
pub(super) struct Call {
    /// Those who joined at this node, oldest first.
    here: Vec<Local>,
    /// Each person in the call, at any node, as of the last [`update`](Self::update).
    everyone: Vec<(MemberId, Participant)>,
    /// What the other nodes were last told of `here`.
    announced: Vec<Participant>,
    /// The signals for callers at other nodes.
    unannounced: Vec<Signal>,
}

struct Local {
    participant: Participant,
    client: Arc<Client>,
    /// Once the socket has closed: when the place is given up.
    kept_until: Option<Instant>,
    /// The socket has yet to be told who is in the call.
    is_owed_callers: bool,
}

impl Call {
    /// Adds a seated player's socket, or changes what it has said of itself.
    pub(super) fn join(
        &mut self,
        client: &Arc<Client>,
        key: &str,
        microphone: bool,
        since: Option<Millis>,
        now: Millis,
    ) -> Result<(), Error> {
        let token = client.token.ok_or(Reason::PlayersOnly)?;
        if key.len() < SHORTEST_KEY {
            return Err(Error::bad_request(format!("a call's key is at least {SHORTEST_KEY} random characters")));
        }
        let device = CallerId::from_hash(Sha256::digest(key).into());
        let joined_at = self.local(client).map_or(now, |earlier| earlier.participant.joined_at);
        let since = since.unwrap_or(joined_at).min(now);
        self.leave(client);
        self.here.push(Local {
            participant: Participant { token, device, microphone, is_connected: true, since, joined_at },
            client: client.clone(),
            kept_until: None,
            is_owed_callers: true,
        });
        Ok(())
    }

    pub(super) fn leave(&mut self, client: &Arc<Client>) {
        self.here.retain(|local| !Arc::ptr_eq(&local.client, client));
    }

    pub(super) fn socket_closed(&mut self, client: &Arc<Client>) {
        if let Some(local) = self.here.iter_mut().find(|local| Arc::ptr_eq(&local.client, client)) {
            local.participant.is_connected = false;
            local.kept_until = Some(Instant::now() + KEEP_PLACE_FOR);
        }
    }

    /// Passes a signal from a socket in the call to another device in it.
    pub(super) fn signal(&mut self, client: &Arc<Client>, to: CallerId, data: &str) -> Result<(), Error> {
        if data.len() > MAX_SIGNAL_BYTES {
            let message = format!("a signal's data is at most {MAX_SIGNAL_BYTES} bytes").into();
            return Err(Error { message, ..Reason::TooLarge.into() });
        }
        let from = self.local(client).map(|local| local.participant.device);
        let from = from.filter(|&from| from != to && self.includes(to)).ok_or(Reason::NotInCall)?;
        let undelivered = self.deliver(Signal { from, to, data: data.to_owned() });
        self.unannounced.extend(undelivered);
        Ok(())
    }

    /// Delivers another node's signals. That node may not know yet that their sender is out, so it is checked again.
    pub(super) fn hear(&self, signals: Vec<Signal>) {
        for signal in signals.into_iter().filter(|signal| self.includes(signal.from)) {
            self.deliver(signal);
        }
    }

    /// Works out who is in the call, and tells the callers here. `elsewhere` is none if the table has no call.
    ///
    /// Returns everyone's tokens if anything has changed.
    pub(super) fn update(&mut self, elsewhere: Option<&[Participant]>, cx: Context<'_>) -> Option<Vec<TokenHash>> {
        let now = Instant::now();
        self.here.retain(|local| local.kept_until.is_none_or(|until| until > now));
        let here = self.here.iter().map(|local| &local.participant);
        let everyone = elsewhere.map(|far| one_device_each(far.iter().chain(here), cx.table)).unwrap_or_default();
        let has_changed = everyone != self.everyone;
        self.everyone = everyone;

        for mut local in take(&mut self.here) {
            let Some(&(member, _)) = self.everyone.iter().find(|(_, chosen)| *chosen == local.participant) else {
                local.client.outbox.push_message(&ServerMessage::CallEnded);
                continue;
            };
            if local.is_owed_callers || has_changed {
                let voice = cx.services.voice.iter();
                let now = cx.services.clock.now();
                local.is_owed_callers = !local.client.outbox.send_if_keeping_up(&ServerMessage::Call {
                    you: local.participant.device,
                    callers: self.callers(),
                    ice_servers: voice.flat_map(|voice| voice.ice_servers(cx.table.code(), member, now)).collect(),
                });
            }
            self.here.push(local);
        }
        has_changed.then(|| self.everyone.iter().map(|(_, participant)| participant.token).collect())
    }

    /// When a place that is being kept runs out.
    pub(super) fn due(&self) -> Option<Instant> {
        self.here.iter().filter_map(|local| local.kept_until).min()
    }

    pub(super) fn has_unannounced(&self) -> bool {
        !self.unannounced.is_empty() || !self.here.iter().map(|local| &local.participant).eq(&self.announced)
    }

    pub(super) fn take_unannounced(&mut self) -> (Vec<Participant>, Vec<Signal>) {
        self.announced = self.here.iter().map(|local| local.participant).collect();
        (self.announced.clone(), take(&mut self.unannounced))
    }

    fn local(&self, client: &Arc<Client>) -> Option<&Local> {
        self.here.iter().find(|local| Arc::ptr_eq(&local.client, client))
    }

    fn includes(&self, device: CallerId) -> bool {
        self.everyone.iter().any(|(_, participant)| participant.device == device)
    }

    /// Gives the signal back if its device has no socket in the call at this node.
    fn deliver(&self, signal: Signal) -> Option<Signal> {
        let is_addressed = |local: &&Local| local.participant.device == signal.to && local.participant.is_connected;
        let Some(local) = self.here.iter().rfind(is_addressed) else { return Some(signal) };
        local.client.outbox.send_if_keeping_up(&ServerMessage::Signal { from: signal.from, data: signal.data });
        None
    }

    /// The people who share a device are one caller.
    fn callers(&self) -> Vec<Caller> {
        let mut callers: Vec<Caller> = Vec::new();
        for &(member, Participant { device, microphone, .. }) in &self.everyone {
            match callers.iter_mut().find(|caller| caller.id == device) {
                Some(caller) => caller.members.push(member),
                None => callers.push(Caller::new(device, member, microphone)),
            }
        }
        callers
    }
}

/// Keeps those who are seated, each on the device where they last asked for the call. So a call has at most eight
/// devices, and a tablet that wakes up doesn't take it away from the phone in its owner's hand.
fn one_device_each<'a>(all: impl Iterator<Item = &'a Participant>, table: &Table) -> Vec<(MemberId, Participant)> {
    let mut seated: Vec<_> = all.filter_map(|it| Some((table.player_with(&it.token)?, *it))).collect();
    seated.sort_by_key(|(member, it)| (*member, it.is_connected, it.since, it.joined_at));
    seated.chunk_by(|(one, _), (other, _)| one == other).filter_map(|devices| devices.last().copied()).collect()
}
