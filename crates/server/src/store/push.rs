//! Web Push: the server's key, the subscriptions, and what each was last sent.

use pegs_protocol::{TableCode, circle::CircleCode};

use super::{Store, StoreError, on_either};
use crate::clock::{HOUR, Millis};

/// A private link gives one token to several browsers. Only their latest subscriptions are kept.
const ENDPOINTS_FOR_A_TOKEN: i64 = 5;

/// Where a token counts.
#[derive(Debug, Clone, Copy)]
pub(crate) enum TokenScope {
    Table(TableCode),
    Circle(CircleCode),
}

impl TokenScope {
    /// The values of `table_code` and `circle`.
    fn columns(&self) -> (Option<&str>, Option<&str>) {
        match self {
            Self::Table(code) => (Some(code.as_str()), None),
            Self::Circle(code) => (None, Some(code.as_str())),
        }
    }
}

/// It has no `Debug`, because whoever knows an endpoint can end its subscriptions.
#[derive(Clone)]
pub(crate) struct StoredSubscription {
    /// The token's hash.
    pub(crate) token: String,
    pub(crate) endpoint: String,
    pub(crate) body: String,
}

impl Store {
    /// Returns the stored key, first storing `fresh` if there is none.
    pub(crate) async fn push_key(&self, fresh: &str) -> Result<String, StoreError> {
        let sql = "INSERT INTO push_key VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET secret = push_key.secret
                   RETURNING secret";
        let secrets: Vec<String> = on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query_scalar(sql).bind(fresh).fetch_all(connection).await
        })?;
        Ok(secrets.concat())
    }

    pub(crate) async fn subscribe(
        &self,
        place: TokenScope,
        new: &StoredSubscription,
        at: Millis,
    ) -> Result<(), StoreError> {
        let save = "INSERT INTO subscriptions VALUES ($1, $2, $3, $4, $5, $6)
                    ON CONFLICT (token, endpoint) DO UPDATE SET saved_at = $5, body = $6";
        let trim = "DELETE FROM subscriptions WHERE token = $1 AND endpoint NOT IN
                    (SELECT endpoint FROM subscriptions WHERE token = $1 ORDER BY saved_at DESC LIMIT $2)";
        let (table, circle) = place.columns();
        on_either!(in self.maintaining().await.pool(), |connection| {
            let query = sqlx::query(save).bind(&new.token).bind(&new.endpoint).bind(table).bind(circle);
            query.bind(at as i64).bind(&new.body).execute(&mut *connection).await?;
            sqlx::query(trim).bind(&new.token).bind(ENDPOINTS_FOR_A_TOKEN).execute(connection).await.map(drop)
        })
    }

    pub(crate) async fn subscriptions(&self, place: TokenScope) -> Result<Vec<StoredSubscription>, StoreError> {
        let sql = "SELECT token, endpoint, body FROM subscriptions WHERE table_code = $1 OR circle = $2
                   ORDER BY endpoint, token";
        let (table, circle) = place.columns();
        let rows: Vec<(String, String, String)> =
            on_either!(self, |connection| sqlx::query_as(sql).bind(table).bind(circle).fetch_all(connection).await)?;
        Ok(rows.into_iter().map(|(token, endpoint, body)| StoredSubscription { token, endpoint, body }).collect())
    }

    /// The tables with a game and a subscription that were used within two hours of the latest game.
    /// One hour would not be enough, because `used_at` lags by up to an hour.
    pub(crate) async fn latest_subscribed_tables(&self, most: usize) -> Result<Vec<TableCode>, StoreError> {
        let sql = "SELECT code FROM tables WHERE started = TRUE
                   AND used_at > (SELECT MAX(used_at) FROM tables WHERE started = TRUE) - $1
                   AND EXISTS (SELECT 1 FROM subscriptions WHERE table_code = code) ORDER BY used_at DESC LIMIT $2";
        let codes: Vec<String> = on_either!(self, |connection| {
            sqlx::query_scalar(sql).bind(2 * HOUR as i64).bind(most as i64).fetch_all(connection).await
        })?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    /// A subscription's mark for one kind of notification; none if it has had no such notification, or is gone.
    pub(crate) async fn mark(&self, of: &StoredSubscription, kind: &str) -> Result<Option<u64>, StoreError> {
        let sql = "SELECT mark FROM notified WHERE token = $1 AND endpoint = $2 AND kind = $3";
        let mark: Option<i64> = on_either!(self, |connection| {
            sqlx::query_scalar(sql).bind(&of.token).bind(&of.endpoint).bind(kind).fetch_optional(connection).await
        })?;
        Ok(mark.map(|mark| mark as u64))
    }

    /// Raises that mark. Returns false if it was already this high, or if the subscription is gone.
    pub(crate) async fn raise_mark(&self, of: &StoredSubscription, kind: &str, mark: u64) -> Result<bool, StoreError> {
        let sql =
            "INSERT INTO notified SELECT token, endpoint, $3, $4 FROM subscriptions WHERE token = $1 AND endpoint = $2
                   ON CONFLICT (token, endpoint, kind) DO UPDATE SET mark = $4 WHERE notified.mark < $4";
        on_either!(in self.maintaining().await.pool(), |connection| {
            let query = sqlx::query(sql).bind(&of.token).bind(&of.endpoint).bind(kind).bind(mark as i64);
            query.execute(connection).await.map(|done| done.rows_affected() > 0)
        })
    }

    pub(crate) async fn unsubscribe_endpoint(&self, endpoint: &str) -> Result<(), StoreError> {
        self.unsubscribe("DELETE FROM subscriptions WHERE endpoint = $1", endpoint).await
    }

    pub(crate) async fn unsubscribe_token(&self, token: &str) -> Result<(), StoreError> {
        self.unsubscribe("DELETE FROM subscriptions WHERE token = $1", token).await
    }

    async fn unsubscribe(&self, sql: &'static str, key: &str) -> Result<(), StoreError> {
        on_either!(in self.maintaining().await.pool(), |connection| sqlx::query(sql).bind(key).execute(connection).await.map(drop))
    }
}
