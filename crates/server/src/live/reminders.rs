//! Handing a table's reminders to the notifier. Every node that holds the table does this, and only one of them sends.

use arrayvec::ArrayVec;
use pegs_table::{Attendance, Millis, Reminder, Table, reminders};

use super::context::Context;
use crate::{notify::Notification, store::TokenScope};

/// The reminders that still hold and have been handed over.
#[derive(Default)]
pub(super) struct Reminders(ArrayVec<Reminder, 2>);

impl Reminders {
    /// Hands over the reminders that are due, and returns the time at which the next one will be.
    pub(super) fn send_due(&mut self, attendance: &Attendance, now: Millis, cx: Context<'_>) -> Option<Millis> {
        let all = reminders(cx.table, attendance);
        let due = Self(all.iter().filter(|(_, at)| *at <= now).map(|&(reminder, _)| reminder).collect());
        for &reminder in due.0.iter().filter(|reminder| !self.0.contains(reminder)) {
            cx.services.notifier.send(Notification::of_reminder(cx.table, reminder));
        }
        *self = due;
        all.iter().map(|&(_, at)| at).filter(|&at| at > now).min()
    }
}

/// Tells each player who has gained a provisional device since `before`, who may not have the page open.
pub(super) fn tell_of_new_devices(before: &Table, Context { table, services, .. }: Context<'_>) {
    let is_new = |token: &_| table.provisional_until(token).is_some() && before.provisional_until(token).is_none();
    for member in table.tokens().filter(is_new).filter_map(|token| table.player_with(&token)) {
        services.notifier.send(Notification::of_new_device(table, member));
    }
}

/// Ends the subscriptions of the devices that have lost their place since `before`.
pub(super) fn forget_departed(before: &Table, Context { table, services, .. }: Context<'_>) {
    let departed = before.tokens().filter(|token| table.member_with(token).is_none());
    services.notifier.forget(TokenScope::Table(table.code()), departed.collect());
}
