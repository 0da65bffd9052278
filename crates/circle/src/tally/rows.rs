//! The rows below the header: people, and the notes and totals around them.

use std::collections::HashMap;

use pegs_protocol::{
    MemberId,
    circle::{TallyColumns, TallyLine, TallyProblem, TallyProblemKind as Kind, TallyReading, TallyRow},
    clean_name, name_key,
};

use super::{
    columns::is_header,
    excerpt, number, problem,
    sheet::{Row, Sheet, key_of},
};
use crate::export::without_guards;

const MAX_LINES: usize = 500;
const MAX_PROBLEMS: usize = 50;
/// A row sums the others up if its name has one of these words.
const SUMMARY_WORDS: &[&str] = &[
    "combined",
    "altogether",
    "games",
    "wins",
    "losses",
    "total",
    "totals",
    "subtotal",
    "average",
    "averages",
    "avg",
    "median",
    "overall",
    "maximum",
    "minimum",
    "highest",
    "lowest",
    "cəmi",
    "cəm",
    "ümumi",
    "yekun",
    "ortalama",
];
/// These may be part of a person's name, so they must be all of the row's.
const SUMMARY_NAMES: &[&str] = &["sum", "tot", "ave", "mean", "count", "all", "all players", "everyone", "orta"];
/// Each of these is also a first name, so it sums up only in a file that has both, or below another summary.
const EXTREMES: [&str; 2] = ["max", "min"];

/// The names that the circle knows, and whose line each is, by the name's key.
pub(super) type Owners<'a> = HashMap<String, (&'a str, Option<MemberId>)>;

pub(super) fn read(sheet: &Sheet, owners: &Owners, reading: &mut TallyReading) {
    sheet.rows[..sheet.first].iter().rev().skip(1).rev().for_each(|row| skip(row, reading));
    let (mut seen, mut sums) = (HashMap::new(), (0, 0));
    let (body, mut is_below_summary) = (&sheet.rows[sheet.first..], false);
    let key_at = |row| key_of(cell(row, sheet.columns.name));
    let has_extremes = EXTREMES.iter().all(|word| body.iter().any(|row| key_at(row) == *word));
    for row @ &(number, _) in body {
        if reading.problems.len() >= MAX_PROBLEMS {
            return;
        }
        let key = key_at(row);
        let is_extreme = (has_extremes || is_below_summary) && EXTREMES.contains(&key.as_str());
        is_below_summary = !owners.contains_key(&key) && (is_extreme || is_summary(&key));
        if !owners.contains_key(&key)
            && (is_extreme || is_no_person(sheet, row, Some(sums).filter(|_| reading.rows.len() > 1)))
        {
            skip(row, reading);
            continue;
        }
        if seen.len() >= MAX_LINES {
            let message = format!("a tally has at most {MAX_LINES} names");
            return reading.problems.push(problem(number, Kind::TooManyRows, "", message));
        }
        let line = name(sheet, row, owners).and_then(|name| {
            let key = name_key(&name);
            let member = owners.get(&key).and_then(|&(_, owner)| owner);
            match *seen.entry(key).or_insert(number) {
                first if first == number => counts(sheet, row, &name),
                first => Err(problem(number, Kind::NameTwice, &name, format!("{name} is in row {first} too"))),
            }
            .map(|(played, won)| TallyLine { name, played, won, member })
        });
        match line {
            Ok(line) => {
                sums = (sums.0 + line.played, sums.1 + line.won);
                reading.rows.push(TallyRow { row: number, line });
            }
            Err(problem) => reading.problems.push(problem),
        }
    }
}

fn skip((number, cells): &Row, reading: &mut TallyReading) {
    reading.skipped.push(*number);
    if reading.skipped_names.len() < MAX_PROBLEMS {
        reading
            .skipped_names
            .push(cells.iter().find(|cell| !cell.is_empty()).map(|it| excerpt(it)).unwrap_or_default());
    }
}

fn cell((_, cells): &Row, column: Option<usize>) -> &str {
    column.and_then(|column| cells.get(column)).map_or("", String::as_str)
}

fn is_summary(cell: &str) -> bool {
    let key = key_of(&cell.replace('?', "ə"));
    SUMMARY_NAMES.contains(&key.trim_end_matches(':'))
        || key.starts_with("sum of ")
        || key.split(|letter: char| !letter.is_alphabetic()).any(|word| SUMMARY_WORDS.contains(&word))
}

/// A repeated header, a row of totals, or a note that can't be taken for a name whose numbers were forgotten.
/// `sums` has the games and wins of the people above, if there are several.
fn is_no_person(sheet: &Sheet, row @ (_, cells): &Row, sums: Option<(u64, u64)>) -> bool {
    let TallyColumns { name, played, won, lost } = sheet.columns;
    let has_year = |text: &str| text.split(|it: char| !it.is_ascii_digit()).any(|digits| digits.len() == 4);
    let is_note = |text: &String| {
        text.contains(':') || text.starts_with(['#', '*']) || has_year(text) || clean_name(text).is_err()
    };
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    let is_unnamed_total = || {
        cells.iter().find(|cell| !cell.is_empty()).is_some_and(|it| is_summary(it))
            || sums.is_some() && counts(sheet, row, "").ok() == sums
    };
    is_header(cells)
        || if cell(row, name).is_empty() { is_unnamed_total() } else { is_summary(cell(row, name)) }
        || [name, played, won, lost].iter().all(|&column| cell(row, column).is_empty())
        || filled.next().is_some_and(is_note) && filled.next().is_none()
}

/// Excel's plain CSV writes `?` for a letter that its code page lacks. Such a name is taken for the only known one
/// that it fits.
fn name(sheet: &Sheet, row: &Row, owners: &Owners) -> Result<String, TallyProblem> {
    let typed = &without_guards(cell(row, sheet.columns.name));
    if typed.contains('\u{fffd}') {
        let message =
            format!("a letter of \"{}\" was lost; paste the cells, or save the file as CSV UTF-8", excerpt(typed));
        return Err(problem(row.0, Kind::BadName, typed, message));
    }
    let name = clean_name(typed).map_err(|error| problem(row.0, Kind::BadName, typed, error))?;
    // A list of places may have them in the names' column, as "1. Ann".
    let unranked =
        name.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix(['.', ')']).map(str::trim_start);
    let name =
        unranked.filter(|rest| !rest.is_empty() && !owners.contains_key(&name_key(&name))).unwrap_or(&name).to_owned();
    if !name.contains('?') || owners.contains_key(&name_key(&name)) {
        return Ok(name);
    }
    let mut fitting = owners.values().map(|&(known, _)| known).filter(|known| may_have_become(known, &name));
    fitting.next().filter(|_| fitting.next().is_none()).map(str::to_owned).ok_or_else(|| {
        let message = format!("a letter of \"{name}\" was lost when the file was saved; paste the cells instead");
        problem(row.0, Kind::LostLetter, &name, message)
    })
}

/// Whether `saved` is `name` with other signs for its letters beyond ASCII, which a code page may also have simplified.
fn may_have_become(name: &str, saved: &str) -> bool {
    name.chars().count() == saved.chars().count()
        && name.chars().zip(saved.chars()).all(|(was, is)| !was.is_ascii() || was.eq_ignore_ascii_case(&is))
}

fn counts(sheet: &Sheet, row @ &(number, ref cells): &Row, name: &str) -> Result<(u64, u64), TallyProblem> {
    if let Some(extra) = cells.iter().skip(sheet.width).find(|cell| number::count(cell, sheet.separator).is_some()) {
        let message = format!("{name} has more numbers than the header has columns; write 1,200 as 1200");
        return Err(problem(number, Kind::ExtraCells, extra, message));
    }
    let count = |column, what: &str| match cell(row, column) {
        "" => {
            Err(problem(number, Kind::MissingNumber, name, format!("{name} has no number of {what}; write 0 for none")))
        }
        "-" | "–" | "—" => Ok(0),
        typed => number::count(typed, sheet.separator).ok_or_else(|| {
            let message =
                format!("\"{}\" is no clear number of {what}; write plain digits, up to a million", excerpt(typed));
            problem(number, Kind::DoubtfulNumber, typed, message)
        }),
    };
    let TallyColumns { played, won, lost, .. } = sheet.columns;
    if played.is_none() {
        return count(won, "wins").and_then(|won| Ok((won + count(lost, "losses")?, won)));
    }
    let (column, what) = if won.is_some() { (won, "wins") } else { (lost, "losses") };
    let (games, part) = (count(played, "games")?, count(column, what)?);
    if part > games {
        return Err(problem(
            number,
            Kind::WinsAboveGames,
            name,
            format!("{name} has {part} {what} in only {games} games"),
        ));
    }
    Ok((games, if won.is_some() { part } else { games - part }))
}
