//! Making a circle, from nothing or from a table's people and games, and letting devices in.

use std::sync::Arc;

use pegs_circle::{Circle, DeviceToken, GameResult, TableWithPresence};
use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason, TableCode,
    circle::{Admission, CircleCode, NewCircle},
};
use pegs_table::{CircleInput, IdempotencyKey, Recorder, Table, TokenHash};

use super::{Circles, tables::unless_gone, writing::row_of};
use crate::{
    clock, history,
    limits::{Address, Work},
    live::FromCircle,
    notify::Notification,
    store::{Founding, NewResult},
    work::Payer,
};

const ATTEMPTS: u8 = 5;
/// How many of its table's latest games a kept group brings along.
const GAMES_KEPT: u32 = 100;

/// A browser that wants a token.
pub(crate) struct Applicant<'a> {
    pub(crate) key: &'a IdempotencyKey,
    pub(crate) label: Option<&'a str>,
    pub(crate) browser: Option<&'a str>,
    pub(crate) address: Address,
    pub(crate) payer: Payer,
}

impl Applicant<'_> {
    fn device(&self, code: CircleCode) -> Result<DeviceToken, Error> {
        let device = DeviceToken::new(self.key.token(code).hash(), self.label, clock::now())?;
        Ok(device.in_browser(self.browser)?.at_address(self.address.fingerprint_at(code)))
    }

    fn admission(&self, code: CircleCode, member: MemberId) -> Admission {
        Admission { code, token: self.key.token(code).reveal(), member }
    }
}

impl Circles {
    /// Stores a new circle, unless the key has made one already. `admit` may still refuse one that is otherwise in order.
    pub(crate) async fn create(
        &self,
        asked: &NewCircle,
        who: &Applicant<'_>,
        admit: impl Fn() -> Result<(), Error>,
    ) -> Result<Admission, Error> {
        let name = asked.name.as_deref().ok_or(Error::bad_request("missing field `name`: give that, or `table`"))?;
        for code in (0..ATTEMPTS).map(|attempt| who.key.code(attempt)) {
            let mut circle = Circle::new(code, &asked.title)?;
            let member = circle.join(name, who.device(code)?)?;
            set_clocks(&mut circle, asked)?;
            let admitted = admit();
            if admitted.is_ok() && self.write(Arc::new(circle), None, &who.payer).await?.is_some() {
                self.metrics.circles_made.inc();
                return Ok(who.admission(code, member));
            }
            // A repeat is answered even if a new circle would be refused.
            let (earlier, token) = (self.find(code).await?.map(|it| it.circle), who.key.token(code).hash());
            match earlier.map(|circle| (circle.sign_in(Some(&token)), circle.has_revoked(&token))) {
                Some((Ok(me), _)) => return Ok(who.admission(code, me.member)),
                Some((Err(error), true)) => return Err(error),
                _ => admitted?,
            }
        }
        Err(Error::unavailable())
    }

    /// Makes the circle of the table where `token` has a seat, or joins the one that another player has just made.
    ///
    /// The circle, its games and the table's entry are stored in one transaction, so nothing is ever half made.
    pub(crate) async fn keep_group(
        &self,
        table: TableCode,
        token: TokenHash,
        asked: &NewCircle,
        who: &Applicant<'_>,
        admit: impl Fn() -> Result<(), Error>,
    ) -> Result<Admission, Error> {
        for code in (0..ATTEMPTS).map(|attempt| who.key.code(attempt)) {
            let at = self.look(table).await?;
            let instead_of = at.table.organiser_for(&token).map(|_| at.table.circle())?;
            if let Some(code) = instead_of
                && let Some(kept) = self.find(code).await?
            {
                let admitted = self.redeem(&kept.circle, Some(token), who).await;
                return admitted
                    .map_err(|it| if it.code == ErrorCode::BadToken { Reason::InCircle.into() } else { it });
            }
            if self.store().circle_head(code).await?.is_some() || instead_of == Some(code) {
                continue;
            }
            let mut circle = Circle::kept_by(code, &asked.title, &at, &token)?;
            let member = circle.redeem(Some(&token), who.device(code)?)?;
            set_clocks(&mut circle, asked)?;
            admit()?;
            match self.adopt(&mut circle, &at.table, &who.payer).await {
                Ok(adopted) => {
                    self.metrics.circles_made.inc();
                    self.notifier.send(Notification::of_kept_group(&adopted.table, &adopted.presence, &circle, member));
                    return Ok(who.admission(code, member));
                }
                Err(error) if error.is(Reason::InCircle) || error.code == ErrorCode::StaleTurn => {}
                Err(error) => return Err(error),
            }
        }
        Err(Error::unavailable())
    }

    /// Gives a new device that shows a pass its own token.
    pub(crate) async fn redeem(
        &self,
        circle: &Circle,
        mut pass: Option<TokenHash>,
        who: &Applicant<'_>,
    ) -> Result<Admission, Error> {
        if let Some((token, table)) = pass.and_then(|pass| Some((pass, circle.table_to_ask_about(&pass)?))) {
            pass = unless_gone(self.look(table).await)?.and_then(|at| at.table.player_with(&token)).and(pass);
        }
        self.admit(circle.code(), who, move |circle, device| circle.redeem(pass.as_ref(), device)).await
    }

    /// Makes the token that follows from the applicant's key, and has `enter` say whose it is.
    pub(crate) async fn admit(
        &self,
        code: CircleCode,
        who: &Applicant<'_>,
        enter: impl FnOnce(&mut Circle, DeviceToken) -> Result<MemberId, Error> + Clone + Send + 'static,
    ) -> Result<Admission, Error> {
        let device = who.device(code)?;
        let member = self.change(code, &who.payer, move |circle: &mut Circle, _| enter(circle, device)).await?;
        Ok(who.admission(code, member))
    }

    /// The table refuses if it has finished another game, or joined another circle, since it was looked at.
    async fn adopt(&self, circle: &mut Circle, table: &Table, payer: &Payer) -> Result<TableWithPresence, Error> {
        let (members, finished, mut results) = (circle.members_at(table), table.games_finished(), Vec::new());
        for number in finished.saturating_sub(GAMES_KEPT) + 1..=finished {
            let mut recorder: Recorder =
                history::replay_game(&self.histories, payer, (table.code(), number), u64::MAX).await?;
            recorder.hide_removed(table);
            let (work, code, members) = (Work::entries(recorder.moves()), circle.code(), members.clone());
            results.extend(payer.run(work, move || earlier_result(code, &recorder, &members)).await?);
        }
        // The table has already said which members are known, so its earlier games must not make anyone else known.
        circle.mark_vetted(results.len() as u64);
        let adopt = CircleInput::Adopt { circle: circle.code(), instead_of: table.circle(), finished, members };
        let founding = Some(Arc::new(Founding { circle: row_of(circle, 1), results }));
        self.tell(table.code(), FromCircle { founding, ..adopt.into() }).await
    }
}

/// A browser may name a zone that is newer than this release, so the offset beside it then serves.
fn set_clocks(circle: &mut Circle, asked: &NewCircle) -> Result<(), Error> {
    circle.set_utc_offset(asked.utc_offset.unwrap_or(0))?;
    let zoned = asked.time_zone.iter().try_for_each(|name| circle.set_time_zone(name));
    if asked.utc_offset.is_some() { Ok(()) } else { zoned }
}

/// A game from before the circle, credited to its `members`: each one's id at the table, and in the circle.
fn earlier_result(circle: CircleCode, recorder: &Recorder, members: &[(MemberId, MemberId)]) -> Option<NewResult> {
    let mut game = recorder.played_game()?;
    let seated = game.seats.iter_mut().map(|(_, sitter)| sitter);
    for sitter in seated.chain(game.turns.iter_mut().map(|turn| &mut turn.sitter)) {
        let counted = sitter.member.filter(|&member| recorder.counts_for(member));
        sitter.circle_member = members.iter().find(|(here, _)| Some(*here) == counted).map(|ids| ids.1);
    }
    Some(NewResult::of(circle, game.table, game.number, &GameResult::from(&game)))
}
