//! What the benchmark does to a server's SQLite file behind its back.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;
use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::server::Server;
use crate::load::Circle;

const FIRST_GAME_AT: i64 = 1_700_000_000_000;
const HOUR: i64 = 3_600_000;

pub struct Database(SqliteConnection);

impl Database {
    pub async fn of(server: &Server) -> anyhow::Result<Self> {
        Ok(Self(SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(server.sqlite_file()?)).await?))
    }

    /// Gives a new circle a history of games between random fours, which would take hours to play.
    pub async fn add_history(mut self, circle: &Circle, games: usize) -> anyhow::Result<()> {
        let sql = "INSERT INTO results (circle, table_code, game, number, ended_at, body) VALUES ($1, 'EKAGK3AD', $2, $2, $3, $4)";
        let rng = &mut StdRng::seed_from_u64(1);
        let mut transaction = self.0.begin().await?;
        for game in 1..=i64::try_from(games)? {
            let players: Vec<_> =
                circle.members.sample(rng, 4).map(|member| json!([{"member": member.id}, 0])).collect();
            let (teams, at) = (Vec::from_iter(players.chunks(2)), FIRST_GAME_AT + game * HOUR);
            let body = json!({"at": at, "teams": teams, "winner": 0, "rounds": 60, "comeback": 0}).to_string();
            sqlx::query(sql).bind(&circle.code).bind(game).bind(at).bind(body).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(self.0.close().await?)
    }

    /// Reads the file as it is now for as long as `work` takes, as a backup of a large one does.
    pub async fn reading_during<T>(&mut self, work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
        let mut reading = self.0.begin().await?;
        sqlx::query("SELECT count(*) FROM circles").execute(&mut *reading).await?;
        let done = work.await;
        reading.rollback().await?;
        done
    }
}
