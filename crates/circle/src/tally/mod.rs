//! The opening tally: what a circle had on paper, read from a spreadsheet as people save it.

mod number;
mod owners;
mod restoring;
mod rows;
mod sheet;

use std::collections::HashMap;

use pegs_protocol::{
    Error, MemberId, Reason,
    circle::{CirclePermission, Tally, TallyLine, TallyProblem, TallyProblemKind, TallyReading},
    name_key,
};
use pegs_table::Millis;

use self::sheet::Sheet;
use crate::{
    Circle, SignedIn,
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
        let former = self.former.iter().map(|(&id, name)| (id, name.as_str()));
        let people: Vec<_> = former.chain(self.members()).collect();
        let is_known = |&&(id, _): &&(MemberId, &str)| self.member(id).is_ok_and(Member::is_known);
        // Later sources of an owner override earlier ones. Anyone with the link can join under any name, so a line that
        // is already in the tally passes to a member of that name only if the member is known.
        let by_name = |&(id, name): &(MemberId, &str)| (name_key(name), Some(id));
        let kept = self.tally.iter().map(|line| (name_key(&line.name), line.member));
        let owners = people.iter().map(by_name).chain(kept).chain(people.iter().filter(is_known).map(by_name));
        let owners: HashMap<String, Option<MemberId>> = owners.collect();

        let names = people.iter().map(|&(_, name)| name).chain(self.tally.iter().map(|line| line.name.as_str()));
        let (text, encoding) = sheet::decode(file, names);
        let mut reading = TallyReading { rows: Vec::new(), skipped: Vec::new(), problems: Vec::new(), encoding };
        match Sheet::find(&text) {
            Ok(sheet) => rows::read(&sheet, &owners, &mut reading),
            Err(problem) => reading.problems.push(problem),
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

fn problem(row: u64, kind: TallyProblemKind, value: &str, message: impl std::fmt::Display) -> TallyProblem {
    TallyProblem { row, kind, value: excerpt(value), message: format!("row {row}: {message}") }
}

/// As much of a cell as a message quotes.
fn excerpt(cell: &str) -> String {
    cell.chars().take(40).collect()
}
