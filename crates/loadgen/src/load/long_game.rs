//! A finished game of any length.

use anyhow::ensure;
use serde_json::json;

use super::{Ask, Seat, Shape, Socket, Table, Target, socket::WATCHING, table::patiently};

/// The turns of a game that is long for other reasons.
const FEW_TURNS: usize = 12;

pub struct LongGame {
    pub host: Seat,
    pub turns: usize,
}

/// What most of a game's entries are.
#[derive(Debug, Clone, Copy)]
pub enum Filling {
    Turns,
    /// Hints being switched off and on.
    Settings,
}

impl LongGame {
    /// Plays a game of about so many entries, and ends it by agreement.
    pub async fn play(target: &Target, entries: usize, filling: Filling) -> anyhow::Result<Self> {
        let shape = Shape { dawdles: true, ..Shape::FOUR_PEOPLE };
        let mut table = Table::open(target, shape).await?;
        let turns = match filling {
            Filling::Turns => entries.max(FEW_TURNS),
            Filling::Settings => FEW_TURNS,
        };
        for _ in 0..turns {
            table.step().await?;
        }
        ensure!(table.games_finished() == 0, "a game was won before it had {turns} turns");
        for entry in turns..entries {
            table.command(0, &json!({"type": "configure", "id": 0, "hints": entry % 2 == 1})).await?;
        }
        for seat in 0..shape.seats {
            table.command(seat, &json!({"type": "vote_end", "id": 0, "agree": true})).await?;
        }
        Ok(Self { host: table.host()?, turns })
    }

    pub fn path(&self, route: &str) -> String {
        format!("/api/tables/{}{route}", self.host.code)
    }

    pub fn practise(&self, target: &Target, turn: usize) -> Ask {
        target.post(&self.path("/games/1/practice"), &json!({"name": "Pupil", "turn": turn}))
    }

    pub async fn watch(&self, target: &Target) -> anyhow::Result<Socket> {
        Ok(patiently(Socket::open(target, 0, &self.host.code, WATCHING)).await?.0)
    }

    /// Switches a spectator's chances off and on, and waits for the whole curve.
    pub async fn follow_anew(spectator: &mut Socket) -> anyhow::Result<()> {
        for on in [false, true] {
            spectator.say(json!({"type": "follow_chances", "id": 0, "on": on}).to_string().into()).await?;
        }
        patiently(spectator.hear_a("chances")).await
    }
}
