//! When a table's task wakes: for what the table says is due, to try the store again, and to leave memory.

use std::time::Duration;

use arrayvec::ArrayVec;
use pegs_table::{Due, ScheduledAction, schedule};
use tokio::time::Instant;

use super::{clients::Clients, reminders::Reminders, replica::Replica};

/// The pause before trying the store again.
const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Schedule {
    /// Each action, and when to perform it. It has no time while a bot is thinking about it.
    actions: ArrayVec<(ScheduledAction, Option<Instant>), 2>,
    reminders: Reminders,
    retry: Option<Instant>,
    idle: Option<Instant>,
}

impl Schedule {
    /// Brings the schedule in line with the table, sends the reminders that are due, and returns when to wake next.
    pub(super) fn plan(&mut self, replica: &Replica, clients: &Clients) -> Option<Instant> {
        let (cx, presence) = (replica.context(), clients.presence());
        let (config, now, instant) = (&cx.services.config, cx.services.clock.now(), Instant::now());
        // A copy that is behind may remind the wrong player, and a stopping node has disconnected its players itself.
        let may_remind = !replica.is_behind() && !cx.services.stopping.is_cancelled();
        let next_reminder = may_remind.then(|| self.reminders.send_due(presence.attendance(), now, cx)).flatten();

        let until = |at: u64| Duration::from_millis(at.saturating_sub(now));
        let plan = |Due { at, action }| {
            let wait = match action {
                // A clock that was set back must not hold up the bots.
                ScheduledAction::BotTurn { .. } => until(at).min(2 * config.bot_delay),
                _ => until(at),
            };
            let planned = self.actions.iter().find(|(planned, _)| *planned == action);
            planned.copied().unwrap_or((action, Some(instant + wait)))
        };
        self.actions = schedule(cx.table, presence.attendance()).into_iter().map(plan).collect();
        self.retry = replica.is_behind().then(|| self.retry.unwrap_or(instant + RETRY));
        let is_unused = clients.audience().is_empty() && self.actions.is_empty() && next_reminder.is_none();
        self.idle = is_unused.then(|| self.idle.unwrap_or(instant + config.idle));

        let next_change = presence.next_change(cx.table).into_iter().chain(next_reminder).min();
        let next_change = next_change.map(|at| instant + until(at));
        let others = [self.retry, self.idle, presence.recount_at(), next_change, clients.due()];
        self.actions.iter().map(|&(_, due)| due).chain(others).flatten().min()
    }

    /// Whether the table has been unused for long enough to leave memory. After a yes, the wait starts again.
    pub(super) fn take_idle(&mut self) -> bool {
        take_if_due(&mut self.idle)
    }

    /// Whether it is time to read the store again. After a yes, the wait starts again.
    pub(super) fn take_retry(&mut self) -> bool {
        take_if_due(&mut self.retry)
    }

    /// An action whose time has come. It is not given again unless it is [postponed](Self::postpone).
    pub(super) fn take_action(&mut self) -> Option<ScheduledAction> {
        self.actions.iter_mut().find_map(|(action, due)| take_if_due(due).then_some(*action))
    }

    /// Has an action tried again later, unless the next plan finds that the table no longer wants it.
    pub(super) fn postpone(&mut self, action: ScheduledAction) {
        if let Some((_, due)) = self.actions.iter_mut().find(|(planned, _)| *planned == action) {
            *due = Some(Instant::now() + RETRY);
        }
    }
}

fn take_if_due(due: &mut Option<Instant>) -> bool {
    due.take_if(|due| *due <= Instant::now()).is_some()
}
