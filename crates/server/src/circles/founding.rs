//! Making a circle: from nothing, or from a table's people and games.

use pegs_circle::{Circle, DeviceToken, TableInUse};
use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason, TableCode,
    circle::{Admission, CircleCode, NewCircle},
};
use pegs_table::{CircleInput, IdempotencyKey, Table, TokenHash};

use super::Circles;
use crate::{clock, live};

const ATTEMPTS: u8 = 5;
/// How many of its table's latest games a kept group brings along.
const GAMES_KEPT: u32 = 100;

impl Circles {
    /// Stores a new circle, unless `key` has made one already. `admit` may still refuse one that is otherwise in order.
    pub(crate) async fn create(
        &self,
        asked: &NewCircle,
        key: &IdempotencyKey,
        admit: impl Fn() -> Result<(), Error>,
    ) -> Result<Admission, Error> {
        let name = asked.name.as_deref().ok_or(Error::bad_request("missing field `name`: give that, or `table`"))?;
        let make = |code, device| {
            let mut circle = Circle::new(code, &asked.title)?;
            circle.join(name, device).map(|_| circle)
        };
        self.found(asked, key, admit, make).await.map(|(_, admission)| admission)
    }

    /// Makes the circle of the table where `token` has a seat, or joins the one that another player has just made.
    ///
    /// The table's finished games are stored first, and it joins the circle only if it has finished no more since.
    /// So whenever this is cut short, either a repeat starts over or all is done.
    pub(crate) async fn keep_group(
        &self,
        table: TableCode,
        token: Option<TokenHash>,
        asked: &NewCircle,
        key: &IdempotencyKey,
        admit: impl Fn() -> Result<(), Error>,
    ) -> Result<Admission, Error> {
        let mut made = None;
        for _ in 0..ATTEMPTS {
            let at = self.look(table).await?;
            let founder = token.and_then(|token| at.table.player_with(&token)).ok_or_else(Error::bad_token)?;
            let instead_of = at.table.circle();
            if let Some(code) = instead_of
                && self.find(code).await?.is_some()
            {
                if let Some(needless) = made.filter(|&made| made != code) {
                    self.delete(needless).await?;
                }
                let admitted = self.redeem(code, token, asked.device.as_deref(), key).await;
                return admitted
                    .map_err(|it| if it.code == ErrorCode::BadToken { Reason::InCircle.into() } else { it });
            }
            let make = |code, device| {
                let mut circle = Circle::of_table(code, &asked.title, &at, founder)?;
                circle.redeem(token.as_ref(), device).map(|_| circle)
            };
            let (circle, admission) = self.found(asked, key, &admit, make).await?;
            made = Some(circle.code());
            match self.adopt(&circle, &at, instead_of).await {
                Err(error) if error.is(Reason::InCircle) || error.code == ErrorCode::StaleTurn => {}
                adopted => return adopted.map(|()| admission),
            }
        }
        Err(Error::unavailable())
    }

    /// Gives a new device that shows a pass its own token.
    pub(crate) async fn redeem(
        &self,
        code: CircleCode,
        pass: Option<TokenHash>,
        label: Option<&str>,
        key: &IdempotencyKey,
    ) -> Result<Admission, Error> {
        self.admit(code, label, key, |circle, device| circle.redeem(pass.as_ref(), device)).await
    }

    /// Makes the token that follows from `key`, and has `enter` say whose it is.
    pub(crate) async fn admit(
        &self,
        code: CircleCode,
        label: Option<&str>,
        key: &IdempotencyKey,
        mut enter: impl FnMut(&mut Circle, DeviceToken) -> Result<MemberId, Error>,
    ) -> Result<Admission, Error> {
        let token = key.token(code);
        let device = DeviceToken::new(token.hash(), label, clock::now())?;
        let member = self.change(code, |circle, _| enter(circle, device.clone())).await?;
        Ok(Admission { code, token: token.reveal(), member })
    }

    async fn found(
        &self,
        asked: &NewCircle,
        key: &IdempotencyKey,
        admit: impl Fn() -> Result<(), Error>,
        make: impl Fn(CircleCode, DeviceToken) -> Result<Circle, Error>,
    ) -> Result<(Circle, Admission), Error> {
        for code in (0..ATTEMPTS).map(|attempt| key.code(attempt)) {
            let token = key.token(code);
            let mut circle = make(code, DeviceToken::new(token.hash(), asked.device.as_deref(), clock::now())?)?;
            circle.set_utc_offset(asked.utc_offset.unwrap_or(0))?;
            let admitted = admit();
            if admitted.is_ok() && self.write(&circle, 1).await? {
                self.metrics.circles_made.inc();
            } else if let Some(earlier) = self.find(code).await? {
                circle = earlier.circle;
            } else {
                return Err(admitted.err().unwrap_or_else(Error::unavailable));
            }
            match circle.sign_in(Some(&token.hash())) {
                Ok(me) => return Ok((circle, Admission { code, token: token.reveal(), member: me.member })),
                Err(error) if circle.has_revoked(&token.hash()) => return Err(error),
                Err(_) => admitted?,
            }
        }
        Err(Error::unavailable())
    }

    async fn adopt(&self, circle: &Circle, at: &TableInUse, instead_of: Option<CircleCode>) -> Result<(), Error> {
        let (table, members): (&Table, _) = (&at.table, circle.members_at(&at.table));
        let (finished, mut results) = (table.games_finished(), Vec::new());
        for number in finished.saturating_sub(GAMES_KEPT) + 1..=finished {
            let Some(mut game) = live::recorder(&self.store, table.code(), number).await?.played_game() else {
                continue;
            };
            let seated = game.seats.iter_mut().map(|(_, sitter)| sitter);
            for sitter in seated.chain(game.turns.iter_mut().map(|turn| &mut turn.sitter)) {
                sitter.circle_member = members.iter().find(|(here, _)| Some(*here) == sitter.member).map(|ids| ids.1);
            }
            results.push(live::result_of(circle.code(), &game));
        }
        self.store.add_results(&results).await?;
        let adopt = CircleInput::Adopt { circle: circle.code(), instead_of, finished, members };
        self.tell(table.code(), adopt).await.map(drop)
    }
}
