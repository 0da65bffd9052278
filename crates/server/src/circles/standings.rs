//! A circle's page and its standings.

use pegs_circle::{Circle, Counter, SignedIn, Standings, Visit};
use pegs_protocol::{
    Error,
    circle::{CircleNow, CirclePage},
};

use super::{
    Circles, Loaded, Task,
    history::{NumberedResult, batches},
};
use crate::{
    clock::{self, Millis},
    limits::Work,
    work::Payer,
};

/// A device that keeps its page open is written down this often.
const VISIT_EVERY: Millis = 15_000;

impl Circles {
    pub(crate) async fn page(
        &self,
        loaded: &Loaded,
        you: SignedIn,
        is_here: bool,
        payer: &Payer,
    ) -> Result<CirclePage, Error> {
        let (now, visits) = self.visit(loaded, you, is_here, payer).await?;
        self.with_standings(loaded, payer, move |circle, totals| circle.page(you, totals, &visits, now)).await
    }

    /// Notes that a member is here, if they are, and says who else is.
    pub(crate) async fn visit(
        &self,
        loaded: &Loaded,
        you: SignedIn,
        is_here: bool,
        payer: &Payer,
    ) -> Result<(CircleNow, Vec<Visit>), Error> {
        // The page is shown even if time can't be called just now.
        self.on_time(loaded).await.ok();
        let (circle, now) = (&loaded.circle, clock::now());
        let mut visits = self.store().visits(circle.code()).await?;
        if is_here && !visits.iter().any(|&(device, at)| device == you.device && now < at + VISIT_EVERY) {
            // The page is shown even while nothing can be written.
            if payer.charge(Work::WRITE).is_ok() {
                self.store().note_visit(circle.code(), you.device, now).await.ok();
            }
            visits.push((you.device, now));
        }
        let (tables, version) = (self.tables_of(circle).await?.in_use, format!("{}.{}", loaded.revision, loaded.games));
        Ok((circle.now_for(you, &tables, &visits, version, now), visits))
    }

    /// What `show` makes of the standings, which is done on the work pool if they are large.
    pub(crate) async fn with_standings<C: Counter + Send + 'static, T: Send + 'static>(
        &self,
        loaded: &Loaded,
        payer: &Payer,
        show: impl FnOnce(&Circle, &Standings<C>) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (mut standings, mut bytes) = self.kept_standings::<C>(loaded, payer).await?;
        if standings.games() < loaded.games {
            // Whoever is first counts, and those behind them find it done.
            let _turn = self.queues.turn((loaded.circle.code(), Task::Counting(C::NAME))).await?;
            (standings, bytes) = self.kept_standings(loaded, payer).await?;
            standings = self.count_rest(loaded, standings, payer).await?;
        }
        let circle = loaded.circle.clone();
        payer.run(Work::json(bytes) + Work::scan(loaded.bytes), move || show(&circle, &standings)).await
    }

    /// Also gives their length as stored.
    async fn kept_standings<C: Counter + Send + 'static>(
        &self,
        loaded: &Loaded,
        payer: &Payer,
    ) -> Result<(Standings<C>, usize), Error> {
        let (circle, kept) = (loaded.circle.clone(), self.store().standings(loaded.circle.code(), C::NAME).await?);
        let bytes = kept.as_ref().map_or(0, String::len);
        Ok((payer.run(Work::json(bytes), move || Standings::resume(&circle, kept.as_deref())).await?, bytes))
    }

    /// Adds the results that have come since the standings were kept. Only a recount reads the whole history.
    async fn count_rest<C: Counter + Send + 'static>(
        &self,
        loaded: &Loaded,
        mut standings: Standings<C>,
        payer: &Payer,
    ) -> Result<Standings<C>, Error> {
        let Some(missing @ 1..) = loaded.games.checked_sub(standings.games()) else { return Ok(standings) };
        let payer = payer.prepay(Work::results(missing) + Work::WRITE)?;
        for batch in batches(standings.games() + 1..=loaded.games) {
            let circle = loaded.circle.clone();
            let count = move |mut standings: Standings<C>, games: Vec<NumberedResult>| {
                games.iter().for_each(|game| standings.add(&circle, &game.result));
                standings
            };
            standings = self.fold_results(loaded, batch, &payer, standings, count).await?;
        }
        self.metrics.results_counted.inc_by(missing);
        // No sum is longer than the results that it adds up.
        let (encoded, standings) =
            payer.run(Work::results(loaded.games), move || (standings.encode(), standings)).await?;
        self.store().keep_standings(loaded.circle.code(), C::NAME, &encoded).await.ok();
        Ok(standings)
    }
}
