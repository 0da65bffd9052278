//! The standings and the history as CSV that Excel opens rightly: UTF-8 with a byte order mark, and no formulas.

use csv::{QuoteStyle, Terminator, Writer, WriterBuilder};
use pegs_protocol::{
    Kind,
    circle::{PastPlayer, Placing, Standing},
};
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use crate::{Circle, GameResult, Ratings, Seasons, Standings, Totals};

/// What stands between cells. Excel expects a semicolon where the decimal mark is a comma.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Separator {
    /// `,`
    #[default]
    Comma = b',',
    /// `;`
    Semicolon = b';',
}

/// A file in memory.
struct CsvFile(Writer<Vec<u8>>);

impl CsvFile {
    fn new(separator: Separator, header: &[&str]) -> Self {
        let mut sheet = Self::after("\u{feff}", separator);
        sheet.row(header);
        sheet
    }

    fn after(start: &str, separator: Separator) -> Self {
        let mut builder = WriterBuilder::new();
        builder.delimiter(separator as u8).terminator(Terminator::CRLF).has_headers(false).flexible(true);
        Self(builder.quote_style(QuoteStyle::Necessary).from_writer(start.as_bytes().to_vec()))
    }

    fn row(&mut self, cells: impl Serialize) {
        self.0.serialize(cells).expect("a row of plain values can be written to memory");
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_default()
    }
}

/// Whether a spreadsheet would take a cell that begins so for a formula, a number or a date.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches([' ', '"'])
        .starts_with(|first: char| "=+-@＝＋－＠".contains(first) || first.is_ascii_digit())
}

/// A spreadsheet that expects the other separator starts a cell after it.
fn possible_cells(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([',', ';'])
}

/// An apostrophe keeps a cell text.
fn as_text(text: &str) -> String {
    possible_cells(text).flat_map(|cell| [if needs_guard(cell) { "'" } else { "" }, cell]).collect()
}

/// A name as it was before [`as_text`], so that our own files can be read back.
pub(crate) fn without_guards(text: &str) -> String {
    possible_cells(text).map(|cell| cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)).collect()
}

impl Circle {
    /// The members, then former members, then the lines of the tally that are nobody's.
    ///
    /// ```
    /// use pegs_circle::{Circle, DeviceToken, Separator, Standings};
    /// use pegs_protocol::circle::CircleCode;
    /// use pegs_table::TokenHash;
    ///
    /// let mut circle = Circle::new(CircleCode::from_random(1), "Sundays")?;
    /// circle.join("=1+1", DeviceToken::new(TokenHash::of("token"), None, 0)?)?;
    /// let file = circle.standings_csv(&Standings::resume(&circle, None), Separator::Comma, 0);
    /// assert!(file.ends_with(b"\r\n'=1+1,0,0,0,0,0,0,member\r\n"));
    /// # Ok::<(), pegs_protocol::Error>(())
    /// ```
    pub fn standings_csv(&self, totals: &Standings<Totals>, separator: Separator, now: Millis) -> Vec<u8> {
        let header = ["name", "played", "won", "played this year", "won this year", "streak", "best streak", "status"];
        let mut sheet = CsvFile::new(separator, &header);
        for (people, status) in
            [(self.standings(totals, now), "member"), (self.former_standings(totals, now), "former")]
        {
            for Standing { name, played, won, year, streak, best_streak, .. } in people {
                sheet.row((as_text(&name), played, won, year.played, year.won, streak, best_streak, status));
            }
        }
        self.unclaimed()
            .for_each(|line| sheet.row((as_text(&line.name), line.played, line.won, 0, 0, 0, 0, "unclaimed")));
        sheet.finish()
    }

    /// Each season's standings, newest first.
    pub fn seasons_csv(&self, seasons: &Standings<Seasons>, separator: Separator) -> Vec<u8> {
        let mut sheet = CsvFile::new(separator, &["season", "place", "name", "played", "won"]);
        for it in self.seasons(seasons).seasons {
            for Placing { name, place, played, won, .. } in it.standings {
                sheet.row((as_text(&it.season.name), place, as_text(&name), played, won));
            }
        }
        sheet.finish()
    }

    /// The latest club night's standings.
    pub fn night_csv(&self, separator: Separator) -> Vec<u8> {
        let mut sheet = CsvFile::new(separator, &["place", "name", "played", "won"]);
        for Placing { name, place, played, won, .. } in self.night_placings() {
            sheet.row((place, as_text(&name), played, won));
        }
        sheet.finish()
    }

    /// The ladder.
    pub fn ladder_csv(&self, ratings: &Standings<Ratings>, separator: Separator) -> Vec<u8> {
        let mut sheet = CsvFile::new(separator, &["name", "rating", "rated games"]);
        self.ladder(ratings).ratings.iter().for_each(|it| sheet.row((as_text(&it.name), it.rating, it.played)));
        sheet.finish()
    }
}

/// The history as CSV, written one game at a time.
pub struct HistoryFile<'a> {
    circle: &'a Circle,
    sheet: CsvFile,
}

impl<'a> HistoryFile<'a> {
    /// A file that has only its header.
    pub fn new(circle: &'a Circle, separator: Separator) -> Self {
        Self { circle, sheet: CsvFile::new(separator, &["game", "date", "winners", "others", "rounds", "status"]) }
    }

    /// A later piece of a file, which has no header.
    pub fn continued(circle: &'a Circle, separator: Separator) -> Self {
        Self { circle, sheet: CsvFile::after("", separator) }
    }

    /// Adds a row.
    pub fn add(&mut self, number: u64, result: &GameResult) {
        let game = self.circle.past_game(number, result, None);
        let side = |won: bool| {
            let teams = game.teams.iter().enumerate().filter(|&(team, _)| (game.winner == Some(team)) == won);
            let teams = teams.map(|(_, team)| team.iter().map(name).collect::<Vec<_>>().join(" & "));
            as_text(&teams.collect::<Vec<_>>().join(" / "))
        };
        let status = match (game.winner, &game.entered_by) {
            _ if game.struck => "struck".to_owned(),
            (Some(_), Some(by)) => as_text(&format!("counted (entered by hand by {})", name(by))),
            (Some(_), None) if game.on_time => "counted (ahead at time)".to_owned(),
            (Some(_), None) => "counted".to_owned(),
            (None, _) => match &game.ended {
                Some(ended) if !ended.without.is_empty() => "ended without everyone",
                None if result.table.is_some() => "stopped with no winner",
                _ => "ended by agreement",
            }
            .to_owned(),
        };
        let date = self.circle.local_time(game.at).date().to_string();
        self.sheet.row((number, date, side(true), side(false), game.rounds, status));
    }

    /// The file's bytes.
    pub fn finish(self) -> Vec<u8> {
        self.sheet.finish()
    }
}

fn name(player: &PastPlayer) -> String {
    match (&player.name, player.member, player.kind) {
        (None, ..) => "(erased)".to_owned(),
        (Some(name), Some(_), _) => name.clone(),
        (Some(name), None, Kind::Bot) => format!("{name} (bot)"),
        (Some(name), None, _) => format!("{name} (guest)"),
    }
}
