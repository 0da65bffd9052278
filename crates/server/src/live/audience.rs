//! The sockets of one table at this node, and who is sent what.

use std::sync::Arc;

use pegs_protocol::{CommandId, Error, MemberId};
use pegs_table::{Diff, Table, TokenHash};

use crate::{
    limits::Address,
    metrics::Metrics,
    outbox::{Close, Outbox},
};

/// One more socket closes the member's oldest, so that dead sockets never lock a player out.
const SOCKETS_PER_MEMBER: usize = 8;
/// How many spectators are written to before the table looks for its players' next command.
pub(super) const GALLERY_SLICE: usize = 32;

/// A socket that has said hello.
pub(crate) struct Client {
    pub(crate) outbox: Arc<Outbox>,
    pub(crate) token: Option<TokenHash>,
    /// Who is charged for the work that it asks for.
    pub(crate) address: Address,
}

impl Client {
    pub(super) fn refuse(&self, id: CommandId, error: Error, metrics: &Metrics) {
        metrics.refused(&error);
        self.outbox.send_error(Some(id), error);
    }
}

#[derive(Default)]
pub(super) struct Audience {
    /// Those with a token, oldest first.
    holders: Vec<(Arc<Client>, Role)>,
    gallery: Vec<Arc<Client>>,
    /// The gallery is written to in turn: who is next, and how many are still to be served.
    next: usize,
    unserved: usize,
}

/// What a socket's token proves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Player(MemberId),
    /// They watch until their request is answered.
    Waiting(MemberId),
    Revoked,
}

impl Role {
    fn of(client: &Client, table: &Table) -> Self {
        let Some(token) = &client.token else { return Self::Revoked };
        let waiting = || table.member_with(token).map_or(Self::Revoked, Self::Waiting);
        table.player_with(token).map_or_else(waiting, Self::Player)
    }
}

impl Audience {
    pub(super) fn is_empty(&self) -> bool {
        self.holders.is_empty() && self.gallery.is_empty()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = TokenHash> {
        self.holders.iter().filter(|(_, role)| matches!(role, Role::Player(_))).filter_map(|(client, _)| client.token)
    }

    pub(super) fn spectators(&self) -> usize {
        self.gallery.len() + self.holders.iter().filter(|(_, role)| matches!(role, Role::Waiting(_))).count()
    }

    pub(super) fn add(&mut self, client: Arc<Client>, table: &Table) {
        if client.token.is_none() {
            self.gallery.push(client);
            return self.restart_round();
        }
        let role = Role::of(&client, table);
        // Provisional devices have their own count. Otherwise one could push out all its person's other sockets.
        let is_provisional = |client: &Client| client.token.and_then(|token| table.provisional_until(&token)).is_some();
        let is_alike = |(other, its_role): &(Arc<Client>, Role)| {
            *its_role == role && is_provisional(other) == is_provisional(&client)
        };
        let mut same_member = self.holders.iter().enumerate().filter(|(_, holder)| is_alike(holder));
        if same_member.clone().count() >= SOCKETS_PER_MEMBER
            && let Some((oldest, _)) = same_member.next()
        {
            self.holders.remove(oldest).0.outbox.close(Close::Superseded);
        }
        self.holders.push((client, role));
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

    /// Looks up every token again, and says whether any now proves something else.
    pub(super) fn update_roles(&mut self, table: &Table) -> bool {
        let mut changed = false;
        for (client, role) in &mut self.holders {
            changed |= std::mem::replace(role, Role::of(client, table)) != *role;
        }
        changed
    }

    /// Closes the sockets whose tokens no longer count.
    pub(super) fn close_revoked(&mut self) {
        for (client, _) in self.holders.extract_if(.., |(_, role)| *role == Role::Revoked) {
            client.outbox.refuse(Error::bad_token());
        }
    }

    pub(super) fn close_all(&mut self, close: impl Fn(&Outbox)) {
        self.unserved = 0;
        let holders = self.holders.drain(..).map(|(client, _)| client);
        holders.chain(self.gallery.drain(..)).for_each(|client| close(&client.outbox));
    }

    /// Queues a diff for everyone.
    pub(super) fn show(&mut self, diff: &Diff<'_>) {
        for (client, _) in &self.holders {
            match client.token.and_then(|token| diff.private(&token)) {
                Some(own) => client.outbox.push(&[&own]),
                None => client.outbox.push(&diff.public()),
            }
        }
        self.gallery.iter().for_each(|client| client.outbox.push(&diff.public()));
        self.start_round();
    }

    /// Has the next flushes write to the whole gallery.
    pub(super) const fn start_round(&mut self) {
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
