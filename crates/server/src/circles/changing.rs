//! Changing a circle, and purging what can no longer be undone.

use std::{collections::BTreeSet, sync::Arc};

use pegs_circle::Circle;
use pegs_protocol::{
    Error,
    circle::{CircleAction, CircleCode},
};
use pegs_table::{CircleInput, TokenHash};

use super::{CircleEvent, Circles, Loaded, Task, no_such_circle, tables::unless_gone};
use crate::{
    clock::{self, Millis},
    limits::Work,
    store::TokenScope,
    work::Payer,
};

/// A node that loses this many races in a row gives the change up.
const ATTEMPTS: usize = 32;

/// A change to a circle, which is also told how many games the circle has. It runs on the work pool, and runs again
/// after each lost race.
pub(crate) trait CircleEdit<T>: FnOnce(&mut Circle, u64) -> Result<T, Error> + Clone + Send + 'static {}

impl<T, F: FnOnce(&mut Circle, u64) -> Result<T, Error> + Clone + Send + 'static> CircleEdit<T> for F {}

/// Makes a change to a copy. Gives the copy, if it now differs, and the change's answer.
pub(super) async fn try_change<T: Send + 'static>(
    of: &Loaded,
    payer: &Payer,
    work: Work,
    change: impl CircleEdit<T>,
) -> Result<(Option<Circle>, T), Error> {
    let (before, games) = (of.circle.clone(), of.games);
    let decide = move || {
        let mut circle = Circle::clone(&before);
        change(&mut circle, games).map(|answer| ((circle != *before).then_some(circle), answer))
    };
    payer.run(work + Work::json(2 * of.bytes), decide).await?
}

impl Circles {
    /// Changes a circle. After losing a race it reads the circle and decides again.
    pub(crate) async fn change<T: Send + 'static>(
        &self,
        code: CircleCode,
        payer: &Payer,
        change: impl CircleEdit<T>,
    ) -> Result<T, Error> {
        self.change_at_cost(code, payer, Work::NONE, change).await
    }

    /// As [`change`](Self::change), for one that takes this `work` besides copying the circle.
    pub(super) async fn change_at_cost<T: Send + 'static>(
        &self,
        code: CircleCode,
        payer: &Payer,
        work: Work,
        change: impl CircleEdit<T>,
    ) -> Result<T, Error> {
        let unless_deleted = move |circle: &mut Circle, games| {
            if circle.is_deleted() { Err(no_such_circle()) } else { change(circle, games) }
        };
        self.change_even_if_deleted(code, payer, work, unless_deleted).await
    }

    async fn change_even_if_deleted<T: Send + 'static>(
        &self,
        code: CircleCode,
        payer: &Payer,
        work: Work,
        change: impl CircleEdit<T>,
    ) -> Result<T, Error> {
        let _turn = self.queues.turn((code, Task::Changing)).await?;
        for _ in 0..ATTEMPTS {
            let before = self.find_even_if_deleted(code).await?.ok_or_else(no_such_circle)?;
            let (changed, answer) = try_change(&before, payer, work, change.clone()).await?;
            let Some(mut circle) = changed else { return Ok(answer) };
            circle.mark_vetted(before.games);
            if let Some(after) = self.write(Arc::new(circle), Some(&before), payer).await? {
                let tokens = |of: &Loaded| of.circle.tokens().map(|(_, token)| token).collect::<BTreeSet<_>>();
                self.notifier
                    .forget(TokenScope::Circle(code), tokens(&before).difference(&tokens(&after)).copied().collect());
                return Ok(answer);
            }
        }
        Err(Error::unavailable())
    }

    pub(crate) async fn act(
        &self,
        loaded: &Loaded,
        by: Option<TokenHash>,
        action: &CircleAction,
        payer: &Payer,
    ) -> Result<(), Error> {
        let asked = action.clone();
        let act = move |circle: &mut Circle, games| {
            let me = circle.sign_in(by.as_ref())?;
            match asked {
                // The last member stays, so that they can undo it.
                CircleAction::Remove { member, .. } if member == me.member && circle.members().len() == 1 => {
                    circle.delete(me, clock::now()).map(|()| Vec::new())
                }
                _ => circle.act(me, &asked, games, clock::now()),
            }
        };
        if let CircleAction::SignOut { .. } | CircleAction::SignOutAlone { .. } | CircleAction::Undo { .. } = action {
            // The seats go first, so that a failure leaves the circle as it was and the action can be repeated.
            for (table, token) in try_change(loaded, payer, Work::NONE, act.clone()).await?.1 {
                payer.charge(Work::WRITE)?;
                unless_gone(self.tell(table, CircleInput::SignOut(token).into()).await)?;
            }
        }
        let code = loaded.circle.code();
        match action {
            &CircleAction::AnswerRequest { request, accept: true } => {
                let answer =
                    move |circle: &mut Circle, games| act(circle, games).map(|_| circle.provisional_for(request));
                if let Some(member) = self.change(code, payer, answer).await? {
                    self.announce(code, CircleEvent::ProvisionalDevice, member).await;
                }
                Ok(())
            }
            &CircleAction::ConfirmDevice { device } => {
                self.change(code, payer, act).await?;
                for (table, token) in loaded.circle.seats_of(device) {
                    payer.charge(Work::WRITE)?;
                    unless_gone(self.tell(table, CircleInput::Confirm(token).into()).await)?;
                }
                Ok(())
            }
            CircleAction::Undo { .. } => {
                self.change_even_if_deleted(code, payer, Work::NONE, act).await?;
                self.pass_lock_on(&loaded.circle, payer).await
            }
            CircleAction::Configure(_) => {
                self.change(code, payer, act).await?;
                self.pass_lock_on(&loaded.circle, payer).await
            }
            _ => self.change(code, payer, act).await.map(drop),
        }
    }

    /// Tells the tables in use if the circle's locked sheet is no longer what it was `before`.
    async fn pass_lock_on(&self, before: &Circle, payer: &Payer) -> Result<(), Error> {
        let Some(Loaded { circle, .. }) = self.find_even_if_deleted(before.code()).await? else { return Ok(()) };
        if circle.locked_sheet() != before.locked_sheet() {
            for table in self.tables_of(&circle).await?.codes_in_use() {
                payer.charge(Work::WRITE)?;
                let lock = CircleInput::LockRules(circle.locked_sheet().cloned().map(Box::new));
                unless_gone(self.tell(table, lock.into()).await)?;
            }
        }
        Ok(())
    }

    /// Purges what was destroyed 30 days ago, whole circles too. A circle that can't be read is left as it is.
    pub(crate) async fn purge(&self) -> Result<(), Error> {
        let (now, mut after) = (clock::now(), String::new());
        while let codes @ [.., last] = &self.store().circles_to_purge(now, &after).await?[..] {
            for code in codes.iter().filter_map(|code| code.parse().ok()) {
                if let Err(error) = self.purge_one(code, now).await {
                    tracing::warn!(circle = %code, %error, "what can no longer be undone could not be purged");
                }
            }
            after = last.clone();
        }
        if !after.is_empty() {
            self.store().forget_deleted().await?;
        }
        Ok(())
    }

    async fn purge_one(&self, code: CircleCode, now: Millis) -> Result<(), Error> {
        let Some(loaded) = self.find_even_if_deleted(code).await? else { return Ok(()) };
        let mut circle = Circle::clone(&loaded.circle);
        if circle.purge(now) {
            // If someone else changes it first, the next sweep comes back to it.
            self.write(Arc::new(circle), Some(&loaded), &self.server).await.map(drop)
        } else {
            Ok(self.store().delete_circle(code).await.map(drop)?)
        }
    }
}
