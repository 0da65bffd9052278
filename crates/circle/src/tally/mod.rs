//! The opening tally: what a circle had on paper, read from a spreadsheet as people save it.

mod columns;
mod number;
mod owners;
mod restoring;
mod rows;
mod sheet;

use pegs_protocol::{
    Error, MemberId, Reason,
    circle::{CirclePermission, Tally, TallyColumns, TallyLine, TallyProblem, TallyProblemKind, TallyReading},
    name_key,
};
use pegs_table::Millis;

use self::sheet::Sheet;
use crate::{
    Circle, SignedIn, Standings, Totals,
    changes::Undo,
    circle::{Line, Member},
};

/// The largest tally file.
pub const MAX_TALLY_BYTES: usize = 256 * 1024;

impl Circle {
    /// Says what a file holds, whose lines they are, and what is wrong with it. It changes nothing.
    ///
    /// ```
    /// use pegs_circle::Circle;
    /// use pegs_protocol::circle::CircleCode;
    ///
    /// let circle = Circle::new(CircleCode::from_random(1), "Sundays")?;
    /// let read = circle.read_tally(b"Our Sundays\n\nWins\tName\tGames\n7\tAnn\t12\n9\tBo\t8\n");
    /// assert_eq!((read.rows[0].line.name.as_str(), read.rows[0].line.won), ("Ann", 7));
    /// assert_eq!(read.problems[0].message, "row 5: Bo has 9 wins in only 8 games");
    /// # Ok::<(), pegs_protocol::Error>(())
    /// ```
    pub fn read_tally(&self, file: &[u8]) -> TallyReading {
        self.read(file, TallyColumns::default(), true)
    }

    /// As [`read_tally`](Self::read_tally), with the columns that an organiser has `chosen`, if any. With the `totals`
    /// it also notices a copy of the standings under other headings, whose games would count twice.
    pub fn read_tally_with(&self, file: &[u8], chosen: TallyColumns, totals: &Standings<Totals>) -> TallyReading {
        let mut reading = self.read(file, chosen, totals.games() > 0);
        let lines: Vec<_> = reading.rows.iter().map(|row| &row.line).collect();
        let compared = self.compare_with_standings(&lines, totals);
        reading.may_count_twice = 2 * compared.iter().filter(|(_, was_once)| *was_once).count() > compared.len();
        if reading.problems.is_empty() && compared.len() > 1 && compared.iter().all(|(is_same, _)| *is_same) {
            reading.problems.push(own_standings(1));
        }
        reading
    }

    /// A circle's own file is refused only if this one `has_games`, so that it can start a new circle's tally.
    fn read(&self, file: &[u8], chosen: TallyColumns, has_games: bool) -> TallyReading {
        let former = self.former.iter().map(|(&id, name)| (name.as_str(), Some(id)));
        let people: Vec<_> = former.chain(self.members().map(|(id, name)| (name, Some(id)))).collect();
        let is_known =
            |&(_, id): &(&str, Option<MemberId>)| id.is_some_and(|id| self.member(id).is_ok_and(Member::is_known));
        let has_left = |&(_, id): &(&str, Option<MemberId>)| id.is_some_and(|id| self.former.contains_key(&id));
        // Later sources of an owner override earlier ones. Anyone with the link can join under any name, so a line that
        // is already in the tally passes to a member of that name only if the member is known. A former member keeps
        // theirs, until someone is given their place.
        let kept = self.tally.iter().map(|line| (line.name.as_str(), line.member));
        let everyone = people.iter().copied();
        let owners = everyone.clone().chain(kept.clone()).chain(everyone.filter(is_known)).chain(kept.filter(has_left));
        let owners: rows::Owners = owners.map(|owner| (name_key(owner.0), owner)).collect();

        let (text, encoding) = sheet::decode(file, owners.values().map(|&(name, _)| name));
        let (sheet, trouble) = Sheet::find(&text, chosen);
        let (samples, columns) = (sheet.samples(), sheet.columns);
        let (rows, skipped, problems, skipped_names) = Default::default();
        let mut reading =
            TallyReading { rows, skipped, problems, encoding, skipped_names, samples, columns, may_count_twice: false };
        let own_header = sheet.rows[..sheet.first].last().filter(|(_, cells)| has_games && columns::is_own_file(cells));
        reading.problems.extend(own_header.filter(|_| sheet.counts_games_here()).map(|&(row, _)| own_standings(row)));
        match trouble {
            None => rows::read(&sheet, &owners, &mut reading),
            Some(problem) => reading.problems.push(problem),
        }
        reading
    }

    /// Replaces the opening tally with what [`read_tally`](Self::read_tally) found, if that has no problems. The circle may
    /// have changed since the file was read.
    pub fn replace_tally(&mut self, by: SignedIn, reading: &TallyReading, now: Millis) -> Result<(), Error> {
        self.allows(by, CirclePermission::Organise, now)?;
        self.set_tally(by.member, self.lines_of(reading)?, now);
        Ok(())
    }

    /// As [`replace_tally`](Self::replace_tally), for a caller who has checked the device. It can't be undone.
    pub fn keep_tally(&mut self, by: MemberId, reading: &TallyReading) -> Result<(), Error> {
        self.as_organiser(by)?;
        self.lines_of(reading).map(|lines| self.tally = lines)
    }

    pub(crate) fn set_tally(&mut self, by: MemberId, lines: Vec<Line>, now: Millis) {
        if lines != self.tally {
            let replaced = std::mem::replace(&mut self.tally, lines);
            self.list_change(by, Undo::Tally(replaced), now);
        }
    }

    fn lines_of(&self, reading: &TallyReading) -> Result<Vec<Line>, Error> {
        if !reading.problems.is_empty() {
            let first: Vec<_> = reading.problems.iter().take(5).map(|problem| problem.message.as_str()).collect();
            return Err(Error { message: first.join("; ").into(), ..Reason::BadTally.into() });
        }
        let owner = |id| Some(self.resolve(id)).filter(|&id| self.name_of(id).is_some());
        let line = |TallyLine { name, played, won, member }| Line { name, played, won, member: member.and_then(owner) };
        Ok(reading.rows.iter().map(|row| line(row.line.clone())).collect())
    }

    /// The opening tally as it is kept.
    pub fn tally(&self) -> Tally {
        Tally { rows: self.lines().collect() }
    }

    pub(crate) fn unclaimed(&self) -> impl Iterator<Item = TallyLine> {
        self.lines().filter(|line| line.member.is_none())
    }

    fn lines(&self) -> impl Iterator<Item = TallyLine> {
        self.tally.iter().cloned().map(|Line { name, played, won, member }| TallyLine { name, played, won, member })
    }
}

fn own_standings(row: u64) -> TallyProblem {
    let message =
        "these are the circle's own standings, so its games would count twice; give only the games from before";
    problem(row, TallyProblemKind::OwnStandings, "", message)
}

fn problem(row: u64, kind: TallyProblemKind, value: &str, message: impl std::fmt::Display) -> TallyProblem {
    TallyProblem { row, kind, value: excerpt(value), message: format!("row {row}: {message}") }
}

/// As much of a cell as a message quotes.
fn excerpt(cell: &str) -> String {
    cell.chars().take(40).collect()
}
