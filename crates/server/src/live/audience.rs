//! The sockets of one table at this node, and who is sent what.

use std::sync::Arc;

use pegs_engine::Seat;
use pegs_protocol::{Error, Event, View, YouView};

use crate::{
    outbox::{Close, Outbox},
    table::{Patch, PlainTurn, Presence, Table},
    token::TokenHash,
};

/// A further socket closes the oldest, so that dead ones never lock a player out.
const SOCKETS_PER_SEAT: usize = 8;
/// The spectators written to before the table looks for its players' next command.
pub(super) const GALLERY_SLICE: usize = 32;

/// A socket that has said hello.
pub(crate) struct Client {
    pub(crate) outbox: Arc<Outbox>,
    pub(crate) token: Option<TokenHash>,
}

#[derive(Default)]
pub(super) struct Audience {
    /// Those with a token, oldest first, and the seat it holds; none while they wait for one.
    holders: Vec<(Arc<Client>, Option<Seat>)>,
    gallery: Vec<Arc<Client>>,
    /// The gallery is written to in turn: who is next, and how many are still to be served.
    next: usize,
    unserved: usize,
}

/// What everyone had been shown before a change.
pub(super) struct Shown {
    public: View,
    own: Vec<Option<YouView>>,
}

impl Audience {
    pub(super) fn is_empty(&self) -> bool {
        self.holders.is_empty() && self.gallery.is_empty()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = TokenHash> {
        self.holders.iter().filter(|(_, seat)| seat.is_some()).filter_map(|(client, _)| client.token)
    }

    pub(super) fn spectators(&self) -> usize {
        self.gallery.len() + self.holders.iter().filter(|(_, seat)| seat.is_none()).count()
    }

    pub(super) fn add(&mut self, client: Arc<Client>, seat: Option<Seat>) {
        if client.token.is_none() {
            self.gallery.push(client);
            return self.restart_round();
        }
        let mut same_seat = self.holders.iter().enumerate().filter(|(_, (other, _))| other.token == client.token);
        if same_seat.clone().count() >= SOCKETS_PER_SEAT
            && let Some((oldest, _)) = same_seat.next()
        {
            self.holders.remove(oldest).0.outbox.close(Close::Superseded);
        }
        self.holders.push((client, seat));
    }

    pub(super) fn remove(&mut self, client: &Arc<Client>) {
        self.holders.retain(|(other, _)| !Arc::ptr_eq(other, client));
        self.gallery.retain(|other| !Arc::ptr_eq(other, client));
        self.restart_round();
    }

    /// When the gallery changes in the middle of a round, nobody may be skipped.
    const fn restart_round(&mut self) {
        if self.unserved > 0 {
            self.unserved = self.gallery.len();
        }
    }

    /// Closes the sockets whose tokens no longer count.
    pub(super) fn close_revoked(&mut self, table: &Table) {
        let is_revoked = |client: &Client| client.token.is_some_and(|token| !table.knows(&token));
        for (client, _) in self.holders.extract_if(.., |(client, seat)| seat.is_none() && is_revoked(client)) {
            client.outbox.refuse(Error::bad_token());
        }
    }

    pub(super) fn close_all(&mut self, close: impl Fn(&Outbox)) {
        self.unserved = 0;
        let holders = self.holders.drain(..).map(|(client, _)| client);
        holders.chain(self.gallery.drain(..)).for_each(|client| close(&client.outbox));
    }

    pub(super) fn shown(&self, table: &Table, presence: &Presence) -> Shown {
        let own = self.holders.iter().map(|(_, seat)| seat.map(|seat| table.you(seat))).collect();
        Shown { public: table.view(None, presence), own }
    }

    /// Queues the diff of any change.
    pub(super) fn show_change(&mut self, before: Shown, table: &Table, presence: &Presence, event: Option<&Event>) {
        let patch = Patch::between(table.seq(), event, &before.public, &table.view(None, presence));
        for ((client, seat), old) in self.holders.iter_mut().zip(before.own) {
            *seat = client.token.and_then(|token| table.seat_of(&token));
            match seat.map(|seat| table.you(seat)) {
                you if you == old => client.outbox.push(&patch.public()),
                you => client.outbox.push(&[&patch.with_you(you.as_ref())]),
            }
        }
        self.show_gallery(&patch);
    }

    /// Queues the diff of an ordinary turn.
    pub(super) fn show_turn(&mut self, turn: &PlainTurn, table: &Table, event: Option<&Event>) {
        let patch = turn.patch(table, event);
        for (client, seat) in &self.holders {
            match seat.filter(|&seat| turn.concerns(seat, table)) {
                Some(seat) => client.outbox.push(&[&patch.with_you(Some(&table.you(seat)))]),
                None => client.outbox.push(&patch.public()),
            }
        }
        self.show_gallery(&patch);
    }

    /// Queues a diff that is the same for everyone.
    pub(super) fn show_all(&mut self, patch: &Patch) {
        self.holders.iter().for_each(|(client, _)| client.outbox.push(&patch.public()));
        self.show_gallery(patch);
    }

    fn show_gallery(&mut self, patch: &Patch) {
        self.gallery.iter().for_each(|client| client.outbox.push(&patch.public()));
        self.unserved = self.gallery.len();
    }

    /// Writes to every player, and then to some of the gallery.
    pub(super) fn flush(&mut self) {
        self.holders.iter().for_each(|(client, _)| client.outbox.flush());
        for _ in 0..self.unserved.min(GALLERY_SLICE) {
            self.next = (self.next + 1) % self.gallery.len();
            self.gallery[self.next].outbox.flush();
            self.unserved -= 1;
        }
    }

    /// Whether some of the gallery still wait for a [`flush`](Self::flush).
    pub(super) const fn is_waiting(&self) -> bool {
        self.unserved > 0
    }
}

impl Drop for Audience {
    /// Only a panic leaves anyone here. They reconnect, and the table is loaded afresh.
    fn drop(&mut self) {
        self.close_all(|outbox| outbox.close(Close::Failed));
    }
}
