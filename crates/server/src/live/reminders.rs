//! Handing the table's reminders to the notifier. Every node that holds the table does; the store lets one send.

use arrayvec::ArrayVec;
use pegs_table::{Millis, Reminder, Table, reminders};

use super::task::LiveTable;
use crate::{notify::Notification, store::TokenScope};

/// The reminders that still hold and have been handed over.
pub(super) type Reminded = ArrayVec<Reminder, 2>;

impl LiveTable {
    /// Hands over those that are due, and returns when the next will be.
    pub(super) fn remind(&mut self, now: Millis) -> Option<Millis> {
        // Then the players have not left: they were sent away, or this copy may be out of date.
        if self.behind || self.services.stopping.is_cancelled() {
            return None;
        }
        let all = reminders(&self.table, &self.presence.attendance);
        let due: Reminded = all.iter().filter(|(_, at)| *at <= now).map(|&(reminder, _)| reminder).collect();
        for &reminder in due.iter().filter(|reminder| !self.reminded.contains(reminder)) {
            self.services.notifier.send(Notification::of_reminder(&self.table, reminder));
        }
        self.reminded = due;
        all.iter().map(|&(_, at)| at).filter(|&at| at > now).min()
    }

    /// Tells each player who has gained a provisional device since `before`, who may not have the page open.
    pub(super) fn tell_of_new_devices(&self, before: &Table) {
        let is_new =
            |token: &_| self.table.provisional_until(token).is_some() && before.provisional_until(token).is_none();
        for member in self.table.tokens().filter(is_new).filter_map(|token| self.table.player_with(&token)) {
            self.services.notifier.send(Notification::of_new_device(&self.table, member));
        }
    }

    /// Ends the subscriptions of the devices that have lost their place since `before`.
    pub(super) fn forget_departed(&self, before: &Table) {
        let departed = before.tokens().filter(|token| self.table.member_with(token).is_none());
        self.services.notifier.forget(TokenScope::Table(self.code), departed.collect());
    }
}
