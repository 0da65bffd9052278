//! Moving members between a circle's tables, so that each has one seat and company.

use pegs_circle::{Circle, TableChange};
use pegs_protocol::{Error, TableCode};
use pegs_table::{CircleInput, Input, TeamWish};

use super::{Circles, Loaded, SeatApplicant, Task};
use crate::{clock, limits::Work};

impl Circles {
    /// Carries out what the circle proposes now, if anything.
    pub(crate) async fn regroup(&self, by: &SeatApplicant) -> Result<(), Error> {
        let _turn = self.queues.turn((by.circle, Task::Seating)).await?;
        let (loaded, now) = (self.load(by.circle).await?, clock::now());
        let (circle, tables) = (&loaded.circle, self.tables_of(&loaded.circle).await?);
        let here = circle.here(&tables.in_use, &self.store().visits(by.circle).await?, now);
        let changes = circle.regroup(by.me, &tables.in_use, &here, now)?;
        let latest = self.latest_games(&loaded, &by.payer).await?;
        let mut done: Vec<(TableCode, &TableChange)> = Vec::new();
        for change in &changes {
            by.payer.charge(Work::TEAMS + Work::WRITE)?;
            let input = circle.input_for(change, circle.team_wish(None, &change.members(), &latest));
            let made = match change.table() {
                Some(table) => self.tell(table, input.into()).await.map(|_| table),
                None => self.open_for(by, &input, tables.codes_in_use()).await,
            };
            match made {
                Ok(table) => done.push((table, change)),
                // A table has dealt meanwhile. Whoever has a seat in its game must not have another.
                Err(error) => return self.release_from_game(&loaded, change, &done).await.and(Err(error)),
            }
        }
        Ok(())
    }

    async fn open_for(
        &self,
        by: &SeatApplicant,
        opening: &CircleInput,
        in_use: Vec<TableCode>,
    ) -> Result<TableCode, Error> {
        let code = self.unused_code().await?;
        by.limits.new_table(by.address)?;
        let add = move |circle: &mut Circle, _| {
            circle.add_table(code, true, &in_use, clock::now()).map(|()| circle.locked_sheet().cloned())
        };
        let locked = self.change(by.circle, &by.payer, add).await?;
        self.tables.create_at(code, Input::Circle(opening)).await?;
        self.tell(code, CircleInput::LockRules(locked.map(Box::new)).into()).await.map(|_| code)
    }

    async fn release_from_game(
        &self,
        loaded: &Loaded,
        failed: &TableChange,
        done: &[(TableCode, &TableChange)],
    ) -> Result<(), Error> {
        let Some(code) = failed.table() else { return Ok(()) };
        let playing = self.look(code).await?.table;
        for (table, change) in done {
            let ids = change.joining().iter().map(|&id| loaded.circle.ids_of(id));
            let leaving = ids.filter(|ids| playing.player_from_circle(ids).is_some()).flatten().collect();
            let input = CircleInput::Regroup { joining: Vec::new(), leaving, teams: TeamWish::Prefer(Vec::new()) };
            self.tell(*table, input.into()).await?;
        }
        Ok(())
    }
}
