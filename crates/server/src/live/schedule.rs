//! What a table does unasked, and when: bots' turns, the turn timer, a new host, and leaving memory.
//!
//! Waits are timed from when this node first saw them, and only while someone is connected to it.

use std::time::Duration;

use pegs_engine::{Action, SeatView};
use pegs_protocol::Level;
use tokio::time::Instant;

use super::{handle::Message, task::LiveTable};
use crate::table::Duty;

/// The pause before trying the store again.
const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Schedule {
    /// With when it is due; never while a bot is thinking about it.
    duty: Option<(Duty, Option<Instant>)>,
    succession: Option<Instant>,
    retry: Option<Instant>,
    idle: Option<Instant>,
}

impl LiveTable {
    /// Brings the schedule in line with the table, and returns when something is next due.
    pub(super) fn plan(&mut self) -> Option<Instant> {
        let (config, schedule) = (&self.services.config, &mut self.schedule);
        let attended = !self.audience.is_empty();
        let duty = self.table.duty().filter(|_| attended);
        if duty != schedule.duty.map(|(duty, _)| duty) {
            let wait = |duty| match duty {
                Duty::Play { .. } => config.bot_delay,
                Duty::TimeOut { seconds, .. } => Duration::from_secs(seconds.into()),
                Duty::End => Duration::ZERO,
            };
            schedule.duty = duty.map(|duty| (duty, Some(Instant::now() + wait(duty))));
        }
        let host_is_gone = attended && self.table.heir(&self.presence.shown).is_some();
        wait_while(host_is_gone, &mut schedule.succession, config.host_grace);
        wait_while(self.behind, &mut schedule.retry, RETRY);
        wait_while(!attended, &mut schedule.idle, config.idle);

        let duty_due = schedule.duty.and_then(|(_, due)| due);
        [duty_due, schedule.succession, schedule.retry, schedule.idle, self.presence.recount_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether nobody has been connected for long enough. Asking starts the wait again.
    pub(super) fn is_idle(&mut self) -> bool {
        take_if_due(&mut self.schedule.idle)
    }

    pub(super) async fn do_what_is_due(&mut self) {
        self.presence.changed |= self.presence.recount_at.is_some();
        if take_if_due(&mut self.schedule.retry) {
            self.catch_up().await.ok();
        }
        if take_if_due(&mut self.schedule.succession) {
            let presence = self.presence.shown.clone();
            self.commit(|table| table.succeed_host(&presence)).await.ok();
        }
        if let Some((duty, due)) = &mut self.schedule.duty
            && take_if_due(due)
        {
            match *duty {
                duty @ Duty::Play { level, .. } => {
                    self.think(level, self.table.view_on_turn(), move |action| Message::BotChose(duty, action));
                }
                duty => self.perform(duty, None).await,
            }
        }
    }

    pub(super) async fn perform(&mut self, duty: Duty, action: Option<Action>) {
        self.commit(|table| table.perform(duty, action.as_ref())).await.ok();
        // If it still stands, it could not be stored.
        if let Some((_, due)) = self.schedule.duty.as_mut().filter(|(planned, _)| *planned == duty) {
            *due = Some(Instant::now() + RETRY);
        }
    }

    /// Has a bot choose for a view, or for the cut if there is none, and sends the table its choice.
    pub(super) fn think(
        &self,
        level: Level,
        view: Option<SeatView>,
        message: impl FnOnce(Option<Action>) -> Message + Send + 'static,
    ) {
        let Some(table) = self.registration.handle() else { return };
        let (bots, cut) = (self.services.bots.clone(), Action::Cut { at: self.table.middle_cut() });
        tokio::spawn(async move {
            let action = match view {
                Some(view) => bots.choose(level, view).await,
                None => Some(cut),
            };
            table.send(message(action)).await;
        });
    }
}

fn wait_while(condition: bool, due: &mut Option<Instant>, wait: Duration) {
    *due = condition.then(|| due.unwrap_or_else(|| Instant::now() + wait));
}

fn take_if_due(due: &mut Option<Instant>) -> bool {
    due.take_if(|due| *due <= Instant::now()).is_some()
}
