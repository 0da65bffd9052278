//! The rows below the header: people, and the notes and totals around them.

use std::collections::HashMap;

use pegs_protocol::{
    MemberId,
    circle::{TallyLine, TallyProblem, TallyProblemKind as Kind, TallyReading, TallyRow},
    clean_name, name_key,
};

use super::{
    excerpt, number, problem,
    sheet::{Row, Sheet, is_header, key_of},
};
use crate::export::without_guards;

const MAX_LINES: usize = 500;
const MAX_PROBLEMS: usize = 50;
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "subtotal", "sum", "cəmi", "cəm"];

/// `owners` has the key of each name that the circle knows, and whose line that is.
pub(super) fn read(sheet: &Sheet, owners: &HashMap<String, Option<MemberId>>, reading: &mut TallyReading) {
    reading.skipped.extend(sheet.rows[..sheet.header].iter().map(|&(row, _)| row));
    let (mut seen, mut sums) = (HashMap::new(), [0, 0]);
    for row @ &(number, _) in &sheet.rows[sheet.header + 1..] {
        if reading.problems.len() >= MAX_PROBLEMS {
            return;
        }
        let is_known = owners.contains_key(&key_of(cell(sheet, row, 0)));
        if !is_known && is_no_person(sheet, row, Some(sums).filter(|_| reading.rows.len() > 1)) {
            reading.skipped.push(number);
            continue;
        }
        if seen.len() >= MAX_LINES {
            let message = format!("a tally has at most {MAX_LINES} names");
            return reading.problems.push(problem(number, Kind::TooManyRows, "", message));
        }
        let line = name(sheet, row).and_then(|name| {
            let key = name_key(&name);
            let member = owners.get(&key).copied().flatten();
            match *seen.entry(key).or_insert(number) {
                first if first == number => counts(sheet, row, &name),
                first => Err(problem(number, Kind::NameTwice, &name, format!("{name} is in row {first} too"))),
            }
            .map(|(played, won)| TallyLine { name, played, won, member })
        });
        match line {
            Ok(line) => {
                sums = [sums[0] + line.played, sums[1] + line.won];
                reading.rows.push(TallyRow { row: number, line });
            }
            Err(problem) => reading.problems.push(problem),
        }
    }
}

/// The name (0), the games (1) or the wins (2).
fn cell<'a>(sheet: &Sheet, (_, cells): &'a Row, which: usize) -> &'a str {
    cells.get(sheet.columns[which]).map_or("", String::as_str)
}

/// A repeated header, a row of totals, or a note that can't be taken for a name whose numbers were forgotten.
/// `sums` has the games and wins of the people above, if there are several.
fn is_no_person(sheet: &Sheet, row @ (_, cells): &Row, sums: Option<[u64; 2]>) -> bool {
    let name = cell(sheet, row, 0);
    let counts = [1, 2].map(|which| number::count(cell(sheet, row, which), sheet.separator));
    let is_total = |cell: &String| TOTALS.contains(&key_of(cell).trim_end_matches(':'));
    let is_note = |text: &String| text.contains(':') || text.starts_with(['#', '*']) || clean_name(text).is_err();
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    is_header(cells)
        || cells.iter().find(|cell| !cell.is_empty()).is_some_and(is_total)
            && (name.is_empty() || is_total(&name.to_owned()))
        || name.is_empty() && Some(counts) == sums.map(|sums| sums.map(Some))
        || [0, 1, 2].iter().all(|&which| cell(sheet, row, which).is_empty())
        || filled.next().is_some_and(is_note) && filled.next().is_none()
}

fn name(sheet: &Sheet, row: &Row) -> Result<String, TallyProblem> {
    let typed = &without_guards(cell(sheet, row, 0));
    if typed.contains('\u{fffd}') {
        let message = format!("a letter of \"{}\" was lost; save the file as CSV UTF-8", excerpt(typed));
        return Err(problem(row.0, Kind::BadName, typed, message));
    }
    clean_name(typed).map_err(|error| problem(row.0, Kind::BadName, typed, error))
}

fn counts(sheet: &Sheet, row @ &(number, ref cells): &Row, name: &str) -> Result<(u64, u64), TallyProblem> {
    if let Some(extra) = cells.iter().skip(sheet.width).find(|cell| number::count(cell, sheet.separator).is_some()) {
        let message = format!("{name} has more numbers than the header has columns; write 1,200 as 1200");
        return Err(problem(number, Kind::ExtraCells, extra, message));
    }
    let count = |which: usize, what: &str| match cell(sheet, row, which) {
        "" => {
            Err(problem(number, Kind::MissingNumber, name, format!("{name} has no number of {what}; write 0 for none")))
        }
        typed => number::count(typed, sheet.separator).ok_or_else(|| {
            let message =
                format!("\"{}\" is no clear number of {what}; write plain digits, up to a million", excerpt(typed));
            problem(number, Kind::DoubtfulNumber, typed, message)
        }),
    };
    let (played, won) = (count(1, "games")?, count(2, "wins")?);
    if won > played {
        return Err(problem(
            number,
            Kind::WinsAboveGames,
            name,
            format!("{name} has {won} wins in only {played} games"),
        ));
    }
    Ok((played, won))
}
