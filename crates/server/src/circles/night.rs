//! Club nights, and games that are entered by hand.
//!
//! A round is made once, by the change to the circle that stores it with its tables' codes. Its tables are made after
//! that, by whichever request first finds one missing.

use pegs_circle::{Circle, Company, Orders, SignedIn};
use pegs_protocol::{
    Error, TableCode,
    circle::{NewResult, NewRound, NightAction, NightPage, Round},
};
use pegs_table::{CircleInput, IdempotencyKey, Input};

use super::{CircleEdit, CircleEvent, Circles, Loaded, Task, changing::try_change, tables::unless_gone};
use crate::{
    clock,
    limits::Work,
    store::{self, Stored},
    work::Payer,
};

impl Circles {
    pub(crate) async fn night(&self, loaded: &Loaded, me: SignedIn, payer: &Payer) -> Result<NightPage, Error> {
        let circle = self.on_time(loaded).await?.circle;
        let company = self.company(&circle).await?;
        payer.run(Work::json(loaded.bytes), move || circle.night_page(me, &company)).await?
    }

    pub(crate) async fn next_pairings(&self, loaded: &Loaded, payer: &Payer) -> Result<Round, Error> {
        let (circle, work) = (loaded.circle.clone(), Work::pairing(loaded.circle.members().len()));
        payer.run(work, move || circle.next_pairings(clock::now())).await?
    }

    /// `admit` is told how many online tables a new round has, and may refuse it.
    pub(crate) async fn start_round(
        &self,
        loaded: &Loaded,
        (me, asked, key): (SignedIn, NewRound, &IdempotencyKey),
        payer: &Payer,
        admit: impl Fn(usize) -> Result<(), Error> + Clone + Send + 'static,
    ) -> Result<Round, Error> {
        let circle = self.on_time(loaded).await?.circle;
        let (code, company) = (circle.code(), self.company(&circle).await?);
        // A table may have as few as two people, in a night of fixed pairs.
        let (codes, key) = (self.unused_codes(circle.members().len() / 2 + 1).await?, key.token(code).hash());
        let start = move |circle: &mut Circle, _| {
            let before = circle.clone();
            let number = circle.start_round(me, &asked, (key, &codes), &company)?;
            let is_new = *circle != before;
            if is_new {
                admit(circle.round_tables().len())?;
            }
            Ok((circle.round(number).ok_or_else(Error::unavailable)?, is_new))
        };
        let work = Work::pairing(circle.members().len());
        let (round, is_new) = self.change_at_cost(code, payer, work, start).await?;
        self.company(&self.load(code).await?.circle).await?;
        if is_new {
            self.announce(code, CircleEvent::RoundStarted(round.round), me.member).await;
        }
        Ok(round)
    }

    pub(crate) async fn act_at_night(
        &self,
        loaded: &Loaded,
        me: SignedIn,
        action: NightAction,
        payer: &Payer,
    ) -> Result<(), Error> {
        let (code, company) = (loaded.circle.code(), self.company(&loaded.circle).await?);
        let spare = self.unused_code().await?;
        self.carry_out(loaded, payer, move |circle: &mut Circle, _| circle.act_at_night(me, &action, spare, &company))
            .await?;
        self.company(&self.load(code).await?.circle).await.map(drop)
    }

    pub(crate) async fn record(
        &self,
        loaded: &Loaded,
        (me, asked, key): (SignedIn, NewResult, &IdempotencyKey),
        payer: &Payer,
    ) -> Result<(), Error> {
        let key = key.code(0);
        self.carry_out(loaded, payer, move |circle: &mut Circle, _| circle.record(me, &asked, key, clock::now())).await
    }

    /// The circle, after ending the games of a round whose time is up. Pages ask every few seconds, so no timer is kept.
    pub(super) async fn on_time(&self, loaded: &Loaded) -> Result<Loaded, Error> {
        let code = loaded.circle.code();
        if !loaded.circle.is_time_up(clock::now()) {
            return Ok(loaded.clone());
        }
        let _turn = self.queues.turn((code, Task::CallingTime)).await?;
        let call_time = |circle: &mut Circle, _| Ok(circle.call_time(clock::now()));
        self.carry_out(&self.load(code).await?, &self.server, call_time).await?;
        self.load(code).await
    }

    /// Who is about. It makes any of the round's tables that is missing, as after a crash.
    pub(super) async fn company(&self, circle: &Circle) -> Result<Company, Error> {
        let codes = circle.round_tables();
        let mut tables = self.tables_among(circle, &codes).await?;
        let missing: Vec<_> = codes.iter().filter(|code| !tables.existing.contains(code)).collect();
        for (code, opening) in missing.iter().filter_map(|&&code| Some((code, circle.round_opening(code)?))) {
            if self.tables.create_at(code, Input::Circle(&opening)).await? == Stored::Unknown {
                return Err(Error::unavailable());
            }
        }
        if !missing.is_empty() {
            tables = self.tables_among(circle, &codes).await?;
        }
        Ok(circle.company(tables.in_use, &self.store().visits(circle.code()).await?, clock::now()))
    }

    /// Each step can be repeated, so a request that fails halfway is completed by sending it again.
    async fn carry_out(&self, loaded: &Loaded, payer: &Payer, decide: impl CircleEdit<Orders>) -> Result<(), Error> {
        let code = loaded.circle.code();
        self.tell_each(try_change(loaded, payer, Work::NONE, decide.clone()).await?.1.before, payer).await?;
        let orders = self.change(code, payer, decide).await?;
        if let Some((table, game, result)) = orders.result {
            payer.charge(Work::WRITE)?;
            self.store().add_results(&[store::NewResult::of(code, table, game, &result)]).await?;
        }
        self.tell_each(orders.after, payer).await
    }

    async fn tell_each(&self, inputs: Vec<(TableCode, CircleInput)>, payer: &Payer) -> Result<(), Error> {
        for (table, input) in inputs {
            payer.charge(Work::WRITE)?;
            unless_gone(self.tell(table, input.into()).await)?;
        }
        Ok(())
    }
}
