//! Reading a circle. A revision is parsed once, however many pages ask for it.

use std::sync::Arc;

use pegs_circle::Circle;
use pegs_protocol::{Error, ErrorCode, circle::CircleCode};

use super::{
    Circles, Loaded, Task,
    history::{NumberedResult, batches},
    no_such_circle,
};
use crate::{limits::Work, store::Head};

impl Circles {
    /// A circle that has not been deleted.
    pub(crate) async fn load(&self, code: CircleCode) -> Result<Loaded, Error> {
        self.find(code).await?.ok_or_else(no_such_circle)
    }

    pub(crate) async fn find(&self, code: CircleCode) -> Result<Option<Loaded>, Error> {
        Ok(self.find_even_if_deleted(code).await?.filter(|loaded| !loaded.circle.is_deleted()))
    }

    /// Also brings up to date who is known and how a club night stands, since a table stores its result without changing the circle.
    pub(crate) async fn find_even_if_deleted(&self, code: CircleCode) -> Result<Option<Loaded>, Error> {
        let is_vetted = |loaded: &Loaded| loaded.circle.games_to_vet(loaded.games).is_none();
        let found = self.read(code).await?;
        if found.as_ref().is_none_or(is_vetted) {
            return Ok(found);
        }
        let _turn = self.queues.turn((code, Task::Vetting)).await?;
        let Some(loaded) = self.read(code).await? else { return Ok(None) };
        if is_vetted(&loaded) {
            return Ok(Some(loaded));
        }
        let vetted = Loaded { circle: Arc::new(self.vet(&loaded).await?), ..loaded };
        match self.write(vetted.circle.clone(), Some(&vetted), &self.server).await {
            Ok(Some(written)) => Ok(Some(written)),
            // The vetted copy is right even if it can't be stored. The next reader tries to store it again.
            _ => Ok(Some(vetted)),
        }
    }

    async fn vet(&self, loaded: &Loaded) -> Result<Circle, Error> {
        let mut circle = Circle::clone(&loaded.circle);
        for batch in circle.games_to_vet(loaded.games).into_iter().flat_map(batches) {
            let vet = |mut circle: Circle, games: Vec<_>| {
                games.iter().for_each(|game: &NumberedResult| circle.take_in(game.number, &game.result));
                circle
            };
            circle = self.fold_results(loaded, batch, &self.server, circle, vet).await?;
            if circle.games_to_vet(loaded.games).is_none() {
                break;
            }
        }
        circle.mark_vetted(loaded.games);
        Ok(circle)
    }

    async fn read(&self, code: CircleCode) -> Result<Option<Loaded>, Error> {
        let Some(Head { revision, games }) = self.store().circle_head(code).await? else { return Ok(None) };
        match self.revisions.try_get_with((code, revision), self.parse(code)).await {
            Ok(loaded) => Ok(Some(Loaded { games, ..loaded })),
            Err(error) if error.code == ErrorCode::NotFound => Ok(None),
            Err(error) => Err(Arc::unwrap_or_clone(error)),
        }
    }

    async fn parse(&self, code: CircleCode) -> Result<Loaded, Error> {
        let (revision, body) = self.store().circle_body(code).await?.ok_or_else(no_such_circle)?;
        let bytes = body.len();
        let circle = self.server.run(Work::json(bytes), move || Circle::decode(&body)).await?.map_err(|error| {
            // The error's own text may quote a name.
            tracing::error!(circle = %code, column = error.column(), "the circle is damaged, or from a newer release");
            Error::new(ErrorCode::Unavailable, "this server can't read this circle; its log has the details")
        })?;
        Ok(Loaded { circle: Arc::new(circle), revision, games: 0, bytes })
    }
}
