//! Going through one game's stored entries, a page at a time and on the work pool, since a game can be of any length.

use pegs_protocol::{Error, TableCode};
use pegs_table::{Recorder, Unreadable};

use super::{TableStore, load::take_first, report, unreachable_store};
use crate::{limits::Work, work::Payer};

/// Something that is built from a game's entries.
pub(crate) trait Replay: Sized + Send + 'static {
    fn begin(code: TableCode, seq: u64, deal: &str) -> Result<Self, Unreadable>;
    fn push(&mut self, seq: u64, body: &str) -> Result<(), Unreadable>;
    /// Whether no further entry is needed.
    fn is_complete(&self) -> bool;
}

impl Replay for Recorder {
    fn begin(code: TableCode, seq: u64, deal: &str) -> Result<Self, Unreadable> {
        Self::new(code, seq, deal)
    }

    fn push(&mut self, seq: u64, body: &str) -> Result<(), Unreadable> {
        Self::push(self, seq, body)
    }

    fn is_complete(&self) -> bool {
        Self::is_complete(self)
    }
}

/// Replays a table's `game`-th game from its deal, up to entry `last` at most.
pub(crate) async fn replay_game<R: Replay>(
    store: &dyn TableStore,
    payer: &Payer,
    (code, game): (TableCode, u32),
    last: u64,
) -> Result<R, Error> {
    let (away, unreadable) = (|error| unreachable_store(code, &error), |why| report(code, &why));
    // The length is not known beforehand, so whoever has nothing left is refused before anything is read.
    payer.charge(Work::TRIFLE)?;
    let deal = store.deal_seq(code, game).await.map_err(away)?.ok_or_else(Error::no_such_table)?;
    let mut page = store.page(code, deal).await.map_err(away)?;
    let mut replay = R::begin(code, deal, &take_first(&mut page)?.1).map_err(unreadable)?;
    loop {
        page.entries.retain(|&(seq, _)| seq <= last);
        let next = page.entries.last().map(|(seq, _)| seq + 1).filter(|&next| page.more && next <= last);
        let work = Work::entries(page.entries.len());
        let push = move || page.entries.iter().try_for_each(|(seq, body)| replay.push(*seq, body)).map(|()| replay);
        replay = payer.run(work, push).await?.map_err(unreadable)?;
        let Some(next) = next.filter(|_| !replay.is_complete()) else { return Ok(replay) };
        page = store.page(code, next).await.map_err(away)?;
    }
}
