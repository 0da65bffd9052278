//! Starting, naming, ending and removing seasons. A game belongs to each season in whose time it ended.

use pegs_protocol::{Error, circle as wire, clean_title};
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use crate::{Circle, SignedIn, changes::Undo};

const MAX_SEASONS: usize = 100;

/// This is also its stored form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Season {
    pub(crate) id: u64,
    pub(crate) name: String,
    from: Millis,
    pub(crate) to: Option<Millis>,
}

impl Season {
    pub(crate) fn includes(&self, at: Millis) -> bool {
        self.from <= at && self.to.is_none_or(|to| at < to)
    }

    pub(crate) fn shown(&self) -> wire::Season {
        wire::Season { id: self.id, name: self.name.clone(), from: self.from, to: self.to }
    }
}

impl Circle {
    /// The season under way ends where the new one begins, and the new one takes no game from an earlier one.
    pub(crate) fn start_season(
        &mut self,
        by: SignedIn,
        name: &str,
        from: Option<Millis>,
        now: Millis,
    ) -> Result<(), Error> {
        let (name, from) = (clean_title(name)?, from.unwrap_or(now));
        if from > now {
            return Err(self.bad_date("from", from, "a time that has passed"));
        }
        let under_way: Vec<_> = self.seasons.iter().filter(|season| season.to.is_none()).cloned().collect();
        if under_way.iter().any(|season| season.name == name) {
            return Ok(());
        }
        if self.seasons.len() >= MAX_SEASONS {
            return Err(Error::bad_request(format!("a circle has at most {MAX_SEASONS} seasons; remove one first")));
        }
        for season in under_way {
            self.end_season(by, season.id, if from > season.from { from } else { now }, now)?;
        }
        let (id, from) = (self.new_id(), self.seasons.iter().filter_map(|season| season.to).fold(from, Millis::max));
        self.put_season(Season { id, name, from, to: None });
        Ok(())
    }

    pub(crate) fn rename_season(&mut self, id: u64, name: &str) -> Result<(), Error> {
        self.season_mut(id)?.name = clean_title(name)?;
        Ok(())
    }

    pub(crate) fn end_season(&mut self, by: SignedIn, id: u64, to: Millis, now: Millis) -> Result<(), Error> {
        let before = self.season_mut(id)?.clone();
        if before.to.is_none() {
            self.put_season(Season { to: Some(to), ..before.clone() });
            self.list_change(by.member, Undo::SeasonEnd(before), now);
        }
        Ok(())
    }

    pub(crate) fn remove_season(&mut self, by: SignedIn, id: u64, now: Millis) {
        if let Some(place) = self.seasons.iter().position(|season| season.id == id) {
            let season = self.seasons.remove(place);
            self.list_change(by.member, Undo::SeasonRemoval(season), now);
        }
    }

    /// Adds a season, or replaces the one with its id.
    pub(crate) fn put_season(&mut self, season: Season) {
        self.seasons.retain(|other| other.id != season.id);
        self.seasons.push(season);
        self.seasons.sort_by_key(|season| season.id);
        self.recounts += 1;
    }

    fn season_mut(&mut self, id: u64) -> Result<&mut Season, Error> {
        let season = self.seasons.iter_mut().find(|season| season.id == id);
        season.ok_or(Error::bad_request("season: this circle has no such season"))
    }
}
