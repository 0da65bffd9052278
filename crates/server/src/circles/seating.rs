//! From a circle to a seat at one of its tables.

use std::sync::Arc;

use pegs_circle::{Circle, SignedIn};
use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason, Status, TableCode, TableCreated,
    circle::{CircleCode, NewCircleTable, NextStep, Pairing},
};
use pegs_table::{Arrival, CircleInput, IdempotencyKey, Input, Origin, Table, TeamWish, Token, TokenHash, membership};

use super::{CircleEvent, Circles, Loaded, Task, tables::unless_gone};
use crate::{
    clock,
    limits::{Address, Limits, Work},
    live::FromCircle,
    store::Stored,
    work::Payer,
};

/// Each attempt that fails has seen a table fill up or appear.
const ATTEMPTS: u8 = 32;

/// A member on one device, who is about to be given a seat.
#[derive(Clone)]
pub(crate) struct SeatApplicant {
    pub(crate) circle: CircleCode,
    pub(crate) me: SignedIn,
    /// Their token for the circle, in the clear.
    pub(crate) secret: String,
    pub(crate) address: Address,
    pub(crate) payer: Payer,
    pub(crate) limits: Arc<Limits>,
}

impl SeatApplicant {
    /// Their token for a table. It is derived from their token for the circle, so asking again gives the same one,
    /// until the table revokes it.
    fn token_at(&self, table: &Table) -> Result<Token, Error> {
        let token = |round: u8| format!("seat {round:032} {}", self.secret).parse::<IdempotencyKey>();
        let tokens = (0..=u8::MAX).filter_map(|round| Some(token(round).ok()?.token(table.code())));
        tokens.into_iter().find(|token| !table.has_revoked(&token.hash())).ok_or_else(Error::bad_token)
    }

    fn admit_table(&self) -> Result<(), Error> {
        self.limits.new_table(self.address)
    }

    /// Notes their token at a table in the circle, and says who arrives there and how far to trust them.
    fn arrive(&self, circle: &mut Circle, table: &Table, token: TokenHash) -> Result<(Arrival, Origin), Error> {
        let mut origin = circle.origin(self.me, clock::now())?;
        origin.address = Some(self.address.fingerprint_at(table.code()));
        // If the seat's owner has signed a provisional device out at the table, it can't get back in through the
        // circle.
        let was_signed_out =
            table.member_with(&token).is_none() && self.token_at(&Table::blank(table.code()))?.hash() != token;
        if origin.provisional_until.is_some()
            && was_signed_out
            && table.player_from_circle(&circle.ids_of(self.me.member)).is_some()
        {
            return Err(Reason::ProvisionalDevice.into());
        }
        Ok((circle.give_seat(self.me, (table.code(), token))?, origin))
    }
}

impl Circles {
    /// Seats a member at `wanted`, or else wherever they should go, opening tonight's table if there is none.
    pub(crate) async fn sit(
        &self,
        applicant: &SeatApplicant,
        wanted: Option<TableCode>,
    ) -> Result<TableCreated, Error> {
        // Otherwise all who press at once would go for the same seat, and all but one would have to try again.
        let _turn = self.queues.turn((applicant.circle, Task::Seating)).await?;
        for _ in 0..ATTEMPTS {
            let loaded = self.load(applicant.circle).await?;
            let (circle, member, now) = (&loaded.circle, applicant.me.member, clock::now());
            match (circle.round_seat(member, now), wanted) {
                (Ok(Some((table, seat))), _) if wanted.is_none_or(|wanted| wanted == table) => {
                    return self.sit_in_round(applicant, circle, table, seat).await;
                }
                (_, Some(table)) => return self.sit_at(applicant, &loaded, table).await,
                (in_round, None) => in_round.map(drop)?,
            }
            let tables = self.tables_of(circle).await?;
            let here = circle.here(&tables.in_use, &self.store().visits(circle.code()).await?, now);
            let seated = match circle.next_step_with(member, &tables.in_use, &here, now) {
                NextStep::Return { table } | NextStep::Sit { table } => {
                    match self.sit_at(applicant, &loaded, table).await {
                        Err(error) if error.code == ErrorCode::TableFull || error.is(Reason::TableClosed) => None,
                        seated => Some(seated?),
                    }
                }
                NextStep::Open => {
                    // The circle names the table before it is made, so that all who press at once make the same one.
                    let opener = applicant.clone();
                    let reserve = move |circle: &mut Circle, _| {
                        if let Some(code) = circle.being_opened(now).filter(|code| !tables.existing.contains(code)) {
                            return Ok(code);
                        }
                        let code = TableCode::from_random(rand::random());
                        opener
                            .admit_table()
                            .and_then(|()| circle.add_table(code, true, &tables.codes_in_use(), now))?;
                        Ok(code)
                    };
                    let code = self.change(applicant.circle, &applicant.payer, reserve).await?;
                    self.make_table(applicant, code, &NewCircleTable::default()).await?
                }
            };
            if let Some(seated) = seated {
                return Ok(seated);
            }
        }
        Err(Error::unavailable())
    }

    /// Opens a table as asked, unless `key` has opened one already.
    pub(crate) async fn open_table(
        &self,
        applicant: &SeatApplicant,
        asked: &NewCircleTable,
        key: &IdempotencyKey,
    ) -> Result<TableCreated, Error> {
        let circle = self.load(applicant.circle).await?.circle;
        circle.allows_table(asked)?;
        let in_use = self.tables_of(&circle).await?.codes_in_use();
        for code in (0..ATTEMPTS).map(|attempt| key.code(attempt)) {
            if unless_gone(self.look(code).await)?.is_none() {
                // A table that can't be made must not take one of the circle's places.
                let arrival = circle.arrival(applicant.me.member, applicant.token_at(&Table::blank(code))?.hash());
                self.tables
                    .check_opening(code, &circle.opening(arrival, asked))
                    .and_then(|()| applicant.admit_table())?;
                let (in_use, own) = (in_use.clone(), asked.clone());
                let add = move |circle: &mut Circle, _| circle.add_own_table(code, &own, &in_use, clock::now());
                self.change(applicant.circle, &applicant.payer, add).await?;
                if let Some(made) = self.make_table(applicant, code, asked).await? {
                    return Ok(made);
                }
            }
            let Some(earlier) = unless_gone(self.look(code).await)? else { continue };
            if earlier.table.circle() == Some(applicant.circle) {
                return seat_of(&earlier.table, applicant.token_at(&earlier.table)?);
            }
        }
        Err(Error::unavailable())
    }

    /// Brings a member to a table of their circle, and gives the table as it then is with their token there.
    pub(crate) async fn arrive(
        &self,
        applicant: &SeatApplicant,
        table: &Table,
        input: impl FnOnce(Arrival) -> CircleInput,
    ) -> Result<(Table, Token), Error> {
        let token = applicant.token_at(table)?;
        let (who, at, hash) = (applicant.clone(), table.clone(), token.hash());
        let arrive = move |circle: &mut Circle, _| who.arrive(circle, &at, hash);
        let (arrival, origin) = self.change(applicant.circle, &applicant.payer, arrive).await?;
        let asked = FromCircle { origin, ..input(arrival).into() };
        let after = self.tell(table.code(), asked).await?.table;
        // Going back to a game or a result gives nothing up.
        if after.status() == Status::Lobby || after.sitters().ne(table.sitters()) {
            self.release_elsewhere(applicant, table.code()).await?;
        }
        Ok((after, token))
    }

    /// Gives up the seats that a member who now sits at `table` has at the circle's other tables, except in games under
    /// way. A provisional device may be someone else's, so it gives up none.
    async fn release_elsewhere(&self, who: &SeatApplicant, table: TableCode) -> Result<(), Error> {
        let circle = self.load(who.circle).await?.circle;
        if circle.origin(who.me, clock::now())?.provisional_until.is_some() {
            return Ok(());
        }
        let tables = self.tables_of(&circle).await?.in_use;
        for other in circle.idle_seats(who.me.member, &tables).into_iter().filter(|&other| other != table) {
            who.payer.charge(Work::WRITE)?;
            unless_gone(self.tell(other, CircleInput::Release(circle.ids_of(who.me.member)).into()).await)?;
        }
        Ok(())
    }

    pub(crate) async fn make_teams(
        &self,
        loaded: &Loaded,
        by: MemberId,
        table: TableCode,
        how: Pairing,
        payer: &Payer,
    ) -> Result<(), Error> {
        let table = self.table_of(&loaded.circle, table).await?;
        let input = CircleInput::MakeTeams(
            loaded.circle.ids_of(by),
            self.team_wish(loaded, &table, by, Some(how), payer).await?,
        );
        self.tell(table.code(), input.into()).await.map(drop)
    }

    async fn table_of(&self, circle: &Circle, code: TableCode) -> Result<Table, Error> {
        if circle.tables().all(|own| own != code) {
            return Err(Error::new(ErrorCode::NotFound, "this circle has no such table"));
        }
        let table = self.look(code).await?.table;
        if table.circle() == Some(circle.code()) { Ok(table) } else { Err(Error::no_such_table()) }
    }

    async fn sit_at(&self, applicant: &SeatApplicant, loaded: &Loaded, code: TableCode) -> Result<TableCreated, Error> {
        let (circle, member) = (&loaded.circle, applicant.me.member);
        let table = self.table_of(circle, code).await?;
        let teams = self.team_wish(loaded, &table, member, None, &applicant.payer).await?;
        let (name, may_grow) =
            (circle.name_of(member).unwrap_or_default().to_owned(), circle.may_grow(&table.overview()));
        let (table, token) =
            self.arrive(applicant, &table, |arrival| CircleInput::Sit { arrival, name, may_grow, teams }).await?;
        seat_of(&table, token)
    }

    /// `seat` gives them their seat back, if they have left it or been put out.
    async fn sit_in_round(
        &self,
        applicant: &SeatApplicant,
        circle: &Circle,
        code: TableCode,
        seat: CircleInput,
    ) -> Result<TableCreated, Error> {
        self.company(circle).await?;
        let mut table = self.look(code).await?.table;
        if table.player_from_circle(&circle.ids_of(applicant.me.member)).is_none() {
            table = self.tell(code, seat.into()).await?.table;
        }
        let name = circle.name_of(applicant.me.member).unwrap_or_default().to_owned();
        let sit = |arrival| CircleInput::Sit { arrival, name, may_grow: false, teams: TeamWish::Random };
        let (table, token) = self.arrive(applicant, &table, sit).await?;
        seat_of(&table, token)
    }

    async fn team_wish(
        &self,
        loaded: &Loaded,
        table: &Table,
        with: MemberId,
        how: Option<Pairing>,
        payer: &Payer,
    ) -> Result<TeamWish, Error> {
        payer.charge(Work::TEAMS)?;
        let seated = table.sitters().filter_map(|(_, sitter)| sitter.circle_member);
        let mut members: Vec<_> = seated.chain([with]).collect();
        members.sort_unstable();
        members.dedup();
        Ok(loaded.circle.team_wish(how, &members, &self.latest_games(loaded, payer).await?))
    }

    /// None if there is such a table already.
    async fn make_table(
        &self,
        applicant: &SeatApplicant,
        code: TableCode,
        asked: &NewCircleTable,
    ) -> Result<Option<TableCreated>, Error> {
        let token = applicant.token_at(&Table::blank(code))?;
        let (who, asked, hash) = (applicant.clone(), asked.clone(), token.hash());
        let opening = move |circle: &mut Circle, _| {
            let (arrival, origin) = who.arrive(circle, &Table::blank(code), hash)?;
            Ok((circle.opening(arrival, &asked), origin, circle.locked_sheet().cloned()))
        };
        let (opening, origin, locked) = self.change(applicant.circle, &applicant.payer, opening).await?;
        match self.tables.create_at(code, Input::From(origin, &Input::Circle(&opening))).await? {
            Stored::Yes => {
                if let Some(sheet) = locked {
                    self.tell(code, CircleInput::LockRules(Some(Box::new(sheet))).into()).await?;
                }
                self.release_elsewhere(applicant, code).await?;
                self.announce(applicant.circle, CircleEvent::TableOpened, applicant.me.member).await;
                Ok(Some(TableCreated { code, token: token.reveal(), seat: pegs_engine::Seat::FIRST }))
            }
            Stored::Conflict => Ok(None),
            Stored::Unknown => Err(Error::unavailable()),
        }
    }
}

pub(crate) fn seat_of(table: &Table, token: Token) -> Result<TableCreated, Error> {
    let seat = membership(table, &token.hash()).and_then(|you| you.seats.first().copied());
    Ok(TableCreated { code: table.code(), seat: seat.ok_or_else(Error::bad_token)?, token: token.reveal() })
}
