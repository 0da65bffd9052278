//! When a table's task wakes: for what the table says is due, to try the store again, and to leave memory.

use std::time::Duration;

use arrayvec::ArrayVec;
use pegs_engine::{Action, Observation};
use pegs_protocol::Level;
use pegs_table::{Due, Input, ScheduledAction, schedule};
use tokio::time::Instant;

use super::{handle::Message, task::LiveTable};

/// The pause before trying the store again.
const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Schedule {
    /// Each with when to perform it; never while a bot is thinking about it.
    actions: ArrayVec<(ScheduledAction, Option<Instant>), 2>,
    retry: Option<Instant>,
    idle: Option<Instant>,
}

impl LiveTable {
    /// Brings the schedule in line with the table, and returns when something is next due.
    pub(super) fn plan(&mut self) -> Option<Instant> {
        let (now, instant) = (self.services.clock.now(), Instant::now());
        let next_reminder = self.remind(now);
        let (config, attendance) = (&self.services.config, &self.presence.attendance);
        let until = |at: u64| Duration::from_millis(at.saturating_sub(now));
        let plan = |Due { at, action }| {
            let wait = match action {
                // A clock that was set back must not hold up the bots.
                ScheduledAction::BotTurn { .. } => until(at).min(2 * config.bot_delay),
                _ => until(at),
            };
            let planned = self.schedule.actions.iter().find(|(planned, _)| *planned == action);
            planned.copied().unwrap_or((action, Some(instant + wait)))
        };
        self.schedule.actions = schedule(&self.table, attendance).into_iter().map(plan).collect();
        let Schedule { actions, retry, idle } = &mut self.schedule;
        *retry = self.behind.then(|| retry.unwrap_or(instant + RETRY));
        let is_unused = self.audience.is_empty() && actions.is_empty() && next_reminder.is_none();
        *idle = is_unused.then(|| idle.unwrap_or(instant + config.idle));

        let presence_changes = attendance.next_change(&self.table, self.presence.shown_at);
        let next_change = presence_changes.into_iter().chain(next_reminder).min().map(|at| instant + until(at));
        let others = [*retry, *idle, self.presence.recount_at, next_change];
        actions.iter().map(|&(_, due)| due).chain(others).flatten().min()
    }

    /// Whether nobody has been connected for long enough. Asking starts the wait again.
    pub(super) fn is_idle(&mut self) -> bool {
        take_if_due(&mut self.schedule.idle)
    }

    pub(super) async fn do_what_is_due(&mut self) {
        self.presence.changed = true;
        if take_if_due(&mut self.schedule.retry) {
            self.catch_up().await.ok();
        }
        match self.schedule.actions.iter_mut().find_map(|(action, due)| take_if_due(due).then_some(*action)) {
            Some(turn @ ScheduledAction::BotTurn { level, .. }) => {
                self.think(level, self.table.observation(), move |choice| Message::BotChose(turn, choice));
            }
            Some(action) => self.perform(action, None).await,
            None => {}
        }
    }

    pub(super) async fn perform(&mut self, action: ScheduledAction, choice: Option<Action>) {
        self.commit(Input::Due(action, choice.as_ref())).await.ok();
        // If it is still listed after this, it could not be stored.
        if let Some((_, due)) = self.schedule.actions.iter_mut().find(|(planned, _)| *planned == action) {
            *due = Some(Instant::now() + RETRY);
        }
    }

    /// Has a bot choose for an observation, or for the cut if there is none, and sends the table its choice.
    pub(super) fn think(
        &self,
        level: Level,
        observation: Option<Observation>,
        message: impl FnOnce(Option<Action>) -> Message + Send + 'static,
    ) {
        let Some(table) = self.registration.handle() else { return };
        let (bots, cut) = (self.services.bots.clone(), Action::Cut { at: self.table.middle_cut() });
        tokio::spawn(async move {
            let action = match observation {
                Some(observation) => bots.choose(level, observation).await,
                None => Some(cut),
            };
            table.send(message(action)).await;
        });
    }
}

fn take_if_due(due: &mut Option<Instant>) -> bool {
    due.take_if(|due| *due <= Instant::now()).is_some()
}
