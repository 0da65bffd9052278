//! Circles, between the routes and the store. No node holds one in memory: each request reads it, and a change counts
//! only if nobody has stored another meanwhile.

mod events;
mod founding;
mod seating;
mod standings;

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use pegs_circle::{Circle, SignedIn};
use pegs_protocol::{
    Error, ErrorCode,
    circle::{CircleAction, CircleCode},
};
use pegs_table::{CircleInput, TokenHash};
use tokio::sync::Mutex;

pub(crate) use self::{
    events::CircleEvent,
    seating::{Player, seat_of},
};
use crate::{
    clock,
    live::TableRegistry,
    metrics::Metrics,
    notify::Notifier,
    store::{Place, Store},
};

/// A node that loses this many races in a row gives the change up.
const ATTEMPTS: usize = 32;
const LOCKS: usize = 64;

pub(crate) struct Circles {
    store: Store,
    tables: Arc<TableRegistry>,
    notifier: Notifier,
    metrics: Arc<Metrics>,
    /// One node's changes to a circle take turns, so that they race only with other nodes'.
    changing: [Mutex<()>; LOCKS],
    hasher: RandomState,
}

/// A circle as it was read.
pub(crate) struct Loaded {
    pub(crate) circle: Circle,
    revision: u64,
    /// How many games its history has.
    games: u64,
}

impl Circles {
    pub(crate) fn new(
        store: Store,
        tables: Arc<TableRegistry>,
        notifier: Notifier,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        let changing = std::array::from_fn(|_| Mutex::new(()));
        Arc::new(Self { store, tables, notifier, metrics, changing, hasher: RandomState::new() })
    }

    pub(crate) async fn load(&self, code: CircleCode) -> Result<Loaded, Error> {
        self.find(code).await?.ok_or_else(no_such_circle)
    }

    pub(crate) async fn find(&self, code: CircleCode) -> Result<Option<Loaded>, Error> {
        let Some(stored) = self.store.circle(code).await? else { return Ok(None) };
        let circle = Circle::decode(&stored.body).map_err(|error| {
            // The error's own text may quote a name.
            tracing::error!(circle = %code, column = error.column(), "the circle is damaged, or from a newer release");
            Error::new(ErrorCode::Unavailable, "this server can't read this circle; its log has the details")
        })?;
        Ok(Some(Loaded { circle, revision: stored.revision, games: stored.games }))
    }

    /// Changes a circle, which has so many games. After losing a race it reads the circle and decides again.
    pub(crate) async fn change<T>(
        &self,
        code: CircleCode,
        mut change: impl FnMut(&mut Circle, u64) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _turn = self.changing[self.hasher.hash_one(code) as usize % LOCKS].lock().await;
        for _ in 0..ATTEMPTS {
            let Loaded { circle: before, revision, games } = self.load(code).await?;
            let mut circle = before.clone();
            let answer = change(&mut circle, games)?;
            if circle == before || self.write(&circle, revision + 1).await? {
                let departed =
                    before.tokens().map(|(_, token)| token).filter(|token| circle.device_with(token).is_none());
                self.notifier.forget(Place::Circle(code), departed.collect());
                return Ok(answer);
            }
        }
        Err(Error::unavailable())
    }

    pub(crate) async fn act(
        &self,
        code: CircleCode,
        by: Option<TokenHash>,
        action: &CircleAction,
    ) -> Result<(), Error> {
        let act = |circle: &mut Circle, games| {
            let me: SignedIn = circle.sign_in(by.as_ref())?;
            circle.act(me, action, games, clock::now()).map(|seats| (seats, circle.members().len()))
        };
        if let CircleAction::SignOut { .. } = action {
            // The seats go first, so that a failure leaves the device listed and the action can be repeated.
            let Loaded { mut circle, games, .. } = self.load(code).await?;
            for (table, token) in act(&mut circle, games)?.0 {
                seating::unless_gone(self.tell(table, CircleInput::SignOut(token)).await)?;
            }
        }
        match (self.change(code, act).await?, action) {
            ((_, 0), _) => self.delete(code).await,
            (_, CircleAction::Remove { erase: true, .. }) => self.store.forget_deleted().await.map_err(Error::from),
            _ => Ok(()),
        }
    }

    pub(crate) async fn delete(&self, code: CircleCode) -> Result<(), Error> {
        self.store.delete_circle(code).await.map(drop).map_err(Error::from)
    }

    async fn write(&self, circle: &Circle, revision: u64) -> Result<bool, Error> {
        let sweep_at = circle.sweep_at(clock::now());
        self.store.write_circle(circle.code(), revision, &circle.encode(), sweep_at).await.map_err(Error::from)
    }
}

pub(crate) fn no_such_circle() -> Error {
    Error::new(ErrorCode::NotFound, "no circle has this code")
}
