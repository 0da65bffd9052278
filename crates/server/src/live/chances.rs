//! The chance of winning and its curve, for the sockets that follow it. Without one, a table keeps no curve.

use std::sync::Arc;

use pegs_protocol::{Error, Percentages, ServerMessage, TableCode};
use pegs_table::{Applied, Table};
use tokio_util::task::AbortOnDropHandle;

use super::{
    Client,
    handle::Message,
    history::{report, take_first, unreachable_store},
    services::TableStore,
    task::LiveTable,
};

#[derive(Default)]
pub(super) struct Chances {
    followers: Vec<Follower>,
    state: State,
}

struct Follower {
    client: Arc<Client>,
    /// They have been sent every change so far.
    has_curve: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Unwanted,
    /// The curve up to entry `seq` is being read from the store, beside the table's own task.
    Loading {
        seq: u64,
        since: Vec<Point>,
        _task: AbortOnDropHandle<()>,
    },
    Ready(Curve),
}

/// The chances at the start of a turn, or after the win.
struct Point {
    turn_id: u64,
    /// It follows a take-back, and replaces the points from this turn on.
    replaces: Option<u64>,
    chances: Percentages,
}

#[derive(Default)]
pub(super) struct Curve(Vec<Point>);

impl Point {
    fn after(table: &Table, applied: &Applied) -> Option<Self> {
        let (board, turn) = table.position().filter(|_| applied.turn_changed)?;
        let chances = pegs_review::percentages(board, turn);
        Some(Self { turn_id: table.turn_id(), replaces: applied.taken_back, chances })
    }
}

impl Curve {
    /// Returns the new point's index.
    fn push(&mut self, point: Point) -> usize {
        if let Some(first) = point.replaces {
            self.0.retain(|earlier| earlier.turn_id < first);
        }
        self.0.push(point);
        self.0.len() - 1
    }

    fn message(&self, game: u32, from: usize) -> Vec<u8> {
        let points = self.0[from..].iter().map(|point| point.chances.clone()).collect();
        serde_json::to_vec(&ServerMessage::Chances { game, from, points }).unwrap_or_default()
    }

    /// A game's curve as of entry `last`.
    async fn load(store: &dyn TableStore, code: TableCode, game: u32, last: u64) -> Result<Self, Error> {
        let (away, unreadable) = (|error| unreachable_store(code, &error), |why| report(code, &why));
        let deal = store.deal_seq(code, game).await.map_err(away)?.ok_or_else(Error::no_such_table)?;
        let mut page = store.page(code, deal).await.map_err(away)?;
        let mut table = Table::open(code, deal, &take_first(&mut page)?.1, &[]).map_err(unreadable)?;
        let mut dealt = Applied::default();
        dealt.turn_changed = true;
        let mut curve = Self(Point::after(&table, &dealt).into_iter().collect());
        loop {
            for (seq, body) in page.entries.into_iter().take_while(|(seq, _)| *seq <= last) {
                let applied = table.replay(seq, &body).map_err(unreadable)?;
                Point::after(&table, &applied).map(|point| curve.push(point));
            }
            if !page.more || table.seq() >= last {
                return Ok(curve);
            }
            page = store.page(code, table.seq() + 1).await.map_err(away)?;
        }
    }
}

impl LiveTable {
    pub(super) fn follow_chances(&mut self, client: &Arc<Client>, on: bool) {
        if !on && self.chances.is_none() {
            return;
        }
        let followers = &mut self.chances.get_or_insert_default().followers;
        match followers.iter().position(|follower| Arc::ptr_eq(&follower.client, client)) {
            None if on => followers.push(Follower { client: client.clone(), has_curve: false }),
            Some(place) if !on => drop(followers.swap_remove(place)),
            _ => {}
        }
        self.send_chances(None);
    }

    /// Follows the table from `previous` over one entry.
    pub(super) fn advance_chances(&mut self, previous: &Table, applied: &Applied) {
        let Some(chances) = &mut self.chances else { return };
        if previous.games_dealt() != self.table.games_dealt() {
            chances.state = State::Ready(Curve::default());
            chances.followers.iter_mut().for_each(|follower| follower.has_curve = false);
        }
        let mut changed = None;
        match &mut chances.state {
            State::Unwanted => {}
            State::Loading { since, .. } => since.extend(Point::after(&self.table, applied)),
            State::Ready(curve) => changed = Point::after(&self.table, applied).map(|point| curve.push(point)),
        }
        self.send_chances(changed);
    }

    /// After a failure, the table's next entry starts the reading again.
    pub(super) fn chances_loaded(&mut self, up_to: u64, loaded: Option<Curve>) {
        let Some(Chances { state, .. }) = self.chances.as_deref_mut() else { return };
        let State::Loading { seq, since, .. } = state else { return };
        match loaded {
            _ if *seq != up_to => {}
            None => *state = State::Unwanted,
            Some(mut curve) => {
                since.drain(..).for_each(|point| _ = curve.push(point));
                *state = State::Ready(curve);
                self.send_chances(None);
            }
        }
    }

    /// Sends each follower who may see it the whole curve, or if they have it, the points from `changed` on.
    fn send_chances(&mut self, changed: Option<usize>) {
        let Some(mut chances) = self.chances.take().filter(|chances| !chances.followers.is_empty()) else { return };
        let (table, game) = (&self.table, self.table.games_dealt());
        let may_see = |follower: &Follower| table.shows_chances_to(follower.client.token.as_ref());
        let mut is_wanted = false;
        for follower in &mut chances.followers {
            is_wanted |= may_see(follower);
            follower.has_curve &= may_see(follower);
        }
        match &chances.state {
            _ if !is_wanted => chances.state = State::Unwanted,
            State::Unwanted => chances.state = self.load_chances(),
            State::Loading { .. } => {}
            State::Ready(curve) => {
                let (mut whole, change) = (None, changed.map(|from| curve.message(game, from)));
                for follower in chances.followers.iter_mut().filter(|follower| may_see(follower)) {
                    let outbox = &follower.client.outbox;
                    if !std::mem::replace(&mut follower.has_curve, true) {
                        outbox.push(&[whole.get_or_insert_with(|| curve.message(game, 0))]);
                        outbox.flush();
                    } else if let Some(change) = &change {
                        // It leaves with the turn's diff.
                        outbox.push(&[change]);
                    }
                }
            }
        }
        self.chances = Some(chances);
    }

    fn load_chances(&self) -> State {
        let Some(handle) = self.registration.handle() else { return State::Unwanted };
        let (services, code, game, seq) =
            (self.services.clone(), self.code, self.table.games_dealt(), self.table.seq());
        let task = tokio::spawn(async move {
            let curve = Curve::load(&*services.store, code, game, seq).await;
            handle.send(Message::ChancesLoaded(seq, curve.ok())).await;
        });
        State::Loading { seq, since: Vec::new(), _task: AbortOnDropHandle::new(task) }
    }
}
