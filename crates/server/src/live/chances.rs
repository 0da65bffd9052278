//! The sockets that follow the chance of winning. A game's curve is read from the store when someone first
//! follows it. From then on it is kept up to date, so that a later follower causes no second reading.

use std::sync::Arc;

use pegs_table::{Applied, Table};
use tokio_util::task::AbortOnDropHandle;

use super::{
    Client,
    context::Context,
    curve::{Curve, Point, Reading},
    handle::Message,
};
use crate::history::replay_game;

#[derive(Default)]
pub(super) struct ChanceFeed {
    followers: Vec<Follower>,
    state: State,
}

struct Follower {
    client: Arc<Client>,
    /// The client has the curve as it stands, and needs only the changes.
    has_curve: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Unread,
    /// The curve up to entry `seq` is being read from the store, beside the table's own task.
    Reading {
        seq: u64,
        since: Vec<Point>,
        _task: AbortOnDropHandle<()>,
    },
    Ready(Curve),
}

impl ChanceFeed {
    pub(super) fn follow(&mut self, client: &Arc<Client>, on: bool, cx: Context<'_>) {
        match self.followers.iter().position(|follower| Arc::ptr_eq(&follower.client, client)) {
            None if on => self.followers.push(Follower { client: client.clone(), has_curve: false }),
            Some(place) if !on => return drop(self.followers.swap_remove(place)),
            _ => return,
        }
        self.send(None, cx);
    }

    /// Follows the table from `previous` over one entry.
    pub(super) fn advance(&mut self, previous: &Table, applied: &Applied, cx: Context<'_>) {
        if previous.games_dealt() != cx.table.games_dealt() {
            self.state = if self.followers.is_empty() { State::Unread } else { State::Ready(Curve::default()) };
            self.followers.iter_mut().for_each(|follower| follower.has_curve = false);
        }
        let mut changed = None;
        match &mut self.state {
            State::Unread => {}
            State::Reading { since, .. } => since.extend(Point::after(cx.table, applied)),
            State::Ready(curve) => changed = Point::after(cx.table, applied).map(|point| curve.push(point)),
        }
        self.send(changed, cx);
    }

    /// Takes the curve that was read up to an entry. If the reading failed, the table's next entry starts it again.
    pub(super) fn was_read(&mut self, up_to: u64, read: Option<Curve>, cx: Context<'_>) {
        let State::Reading { seq, since, .. } = &mut self.state else { return };
        match read {
            _ if *seq != up_to => {}
            None => self.state = State::Unread,
            Some(mut curve) => {
                since.drain(..).for_each(|point| _ = curve.push(point));
                self.state = State::Ready(curve);
                self.send(None, cx);
            }
        }
    }

    /// Sends the curve to the followers who may see it: all of it to new ones, and the points from `changed` on to
    /// others.
    fn send(&mut self, changed: Option<usize>, cx: Context<'_>) {
        let may_see = |follower: &Follower| cx.table.shows_chances_to(follower.client.token.as_ref());
        self.followers.iter_mut().for_each(|follower| follower.has_curve &= may_see(follower));
        // The latest follower is charged for the reading. An earlier one may be over their limit, and would block it.
        let Some(latest) = self.followers.iter().rfind(|follower| may_see(follower)) else { return };
        match &mut self.state {
            State::Unread => self.state = read(&latest.client, cx),
            State::Reading { .. } => {}
            State::Ready(curve) => {
                let game = cx.table.games_dealt();
                let change = changed.map(|from| curve.message(game, from));
                for follower in self.followers.iter_mut().filter(|follower| may_see(follower)) {
                    let outbox = &follower.client.outbox;
                    if !std::mem::replace(&mut follower.has_curve, true) {
                        outbox.push(&[curve.whole_message(game)]);
                        outbox.flush();
                    } else if let Some(change) = &change {
                        // Not flushed, so that it leaves in one write with the turn's diff.
                        outbox.push(&[change]);
                    }
                }
            }
        }
    }
}

fn read(payer: &Client, cx: Context<'_>) -> State {
    let Some(handle) = cx.registration.handle() else { return State::Unread };
    let (services, payer) = (cx.services.clone(), cx.services.work.payer(payer.address));
    let (game, seq) = ((cx.table.code(), cx.table.games_dealt()), cx.table.seq());
    let task = tokio::spawn(async move {
        let read = replay_game::<Reading>(&*services.store, &payer, game, seq).await;
        services.metrics.games_reread.inc_by(read.is_ok().into());
        handle.send(Message::ChancesRead(seq, read.ok().map(|reading| reading.curve))).await;
    });
    State::Reading { seq, since: Vec::new(), _task: AbortOnDropHandle::new(task) }
}
