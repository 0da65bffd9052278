//! Storing a circle's next revision.

use std::sync::Arc;

use pegs_circle::Circle;
use pegs_protocol::Error;

use super::{Circles, Loaded};
use crate::{clock, limits::Work, store::CircleRow, work::Payer};

impl Circles {
    /// Stores the revision that follows `before`, or the first. None if someone else was quicker.
    pub(super) async fn write(
        &self,
        circle: Arc<Circle>,
        before: Option<&Loaded>,
        payer: &Payer,
    ) -> Result<Option<Loaded>, Error> {
        let (revision, games, bytes) = before.map_or((1, 0, 0), |it| (it.revision + 1, it.games, it.bytes));
        let (payer, encoded) = (payer.prepay(Work::WRITE + Work::json(2 * bytes))?, circle.clone());
        let row = payer.run(Work::json(bytes), move || row_of(&encoded, revision)).await?;
        if !self.store().write_circle_row(&row).await? {
            return Ok(None);
        }
        let written = Loaded { circle, revision, games, bytes: row.body.len() };
        self.revisions.insert((row.code, revision), written.clone()).await;
        self.revisions.invalidate(&(row.code, revision - 1)).await;
        Ok(Some(written))
    }
}

pub(super) fn row_of(circle: &Circle, revision: u64) -> CircleRow {
    let (code, sweep_at, purge_at) = (circle.code(), circle.sweep_at(clock::now()), circle.purge_at());
    CircleRow { code, revision, body: circle.encode(), sweep_at, purge_at }
}
