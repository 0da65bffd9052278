//! From a file's bytes to its rows and its header.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::MACINTOSH;
use pegs_protocol::{
    circle::{TallyColumns, TallyProblem, TallyProblemKind},
    name_key,
};

use super::{
    columns::{columns_of, is_header, is_name_heading},
    excerpt, number, problem,
};

/// How much of a file is searched for members' names. A tally of 500 people is half as long.
const SAMPLE_BYTES: usize = 32 * 1024;
/// A longer cell is neither a name nor a heading.
const LONGEST_KEYED: usize = 2400;
const TURKIC_LETTERS: [char; 8] = ['ğ', 'Ğ', 'ı', 'İ', 'ş', 'Ş', 'ə', 'Ə'];
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many columns are offered to choose from, and how many cells of each are shown.
const SAMPLED: (usize, usize) = (26, 3);

/// A row's number in a spreadsheet, and its cells.
pub(super) type Row = (u64, Vec<String>);

pub(super) struct Sheet {
    pub(super) separator: u8,
    /// Without the blank ones.
    pub(super) rows: Vec<Row>,
    /// The place in `rows` of the first after the header.
    pub(super) first: usize,
    pub(super) columns: TallyColumns,
    /// How many columns the header has.
    pub(super) width: usize,
}

/// The file's text with `\n` for every line break, and the name of its encoding.
///
/// Excel's plain CSV is in the system's code page and doesn't say which, so that is guessed. A byte order mark
/// overrides the guess. The circle's own `names` help in the two cases that the detector gets wrong: it can't tell
/// windows-1254 from a few names, and it doesn't know Mac Roman, which Excel writes on a Mac.
pub(super) fn decode<'a>(file: &[u8], names: impl Iterator<Item = &'a str>) -> (String, String) {
    let names: Vec<_> = names.filter(|name| !name.is_ascii()).collect();
    let country = names.iter().any(|name| name.contains(TURKIC_LETTERS)).then_some(&b"az"[..]);
    let as_mac = MACINTOSH.decode(&file[..file.len().min(SAMPLE_BYTES)]).0;
    let is_from_mac = names.iter().any(|name| as_mac.contains(name));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    let guess = if is_from_mac { MACINTOSH } else { detector.guess(country, Utf8Detection::Allow) };
    let (text, encoding, _) = guess.decode(file);
    (text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n"), encoding.name().to_owned())
}

impl Sheet {
    /// The separator is the one with which some row is a header, or else the one that most rows have. The sheet's
    /// columns are of use only if there is no problem.
    pub(super) fn find(text: &str, chosen: TallyColumns) -> (Self, Option<TallyProblem>) {
        let with =
            |separator| Self { separator, rows: split(text, separator), first: 0, columns: chosen, width: usize::MAX };
        if text.contains('\0') {
            let message = "this is no CSV file; in your spreadsheet choose Save As, and CSV";
            return (Self { rows: Vec::new(), ..with(b',') }, Some(problem(1, TallyProblemKind::NotText, "", message)));
        }
        let sheets = SEPARATORS.into_iter().map(with);
        let headed = sheets.clone().find_map(|it| Some((it.rows.iter().position(|(_, cells)| is_header(cells))?, it)));
        let (header, mut sheet) = match headed {
            Some((header, sheet)) => (Some(header), sheet),
            None => (
                None,
                sheets
                    .max_by_key(|it| it.rows.iter().filter(|row| row.1.len() > 2).count())
                    .unwrap_or_else(|| with(b',')),
            ),
        };
        let trouble = match header {
            _ if chosen.name.is_some() => sheet.begin_at_numbers(),
            Some(header) => sheet.begin_after(header),
            None => Err(no_header()),
        };
        (sheet, trouble.err())
    }

    fn begin_after(&mut self, header: usize) -> Result<(), TallyProblem> {
        let (row, cells) = &self.rows[header];
        (self.first, self.width) = (header + 1, cells.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1));
        self.columns = columns_of(cells).map_err(|second| {
            let message = format!("the column \"{}\" repeats an earlier one; choose the columns", cells[second]);
            problem(*row, TallyProblemKind::ColumnTwice, &cells[second], message)
        })?;
        Ok(())
    }

    /// With columns that were chosen, the people begin at the first row that has a number in one of them.
    fn begin_at_numbers(&mut self) -> Result<(), TallyProblem> {
        let TallyColumns { name, played, won, lost } = self.columns;
        let counts = BTreeSet::from_iter([played, won, lost].into_iter().flatten());
        let is_count = |cell: &String| number::count(cell, self.separator).is_some();
        // A header may be numbers too, such as years. Its name is then a heading.
        let is_person = |(_, cells): &Row| {
            counts.iter().filter_map(|&it| cells.get(it)).any(is_count)
                && name.and_then(|it| cells.get(it)).is_some_and(|cell| !cell.is_empty() && !is_name_heading(cell))
        };
        let first = self.rows.iter().position(is_person).filter(|_| counts.len() >= 2);
        self.first = first.filter(|_| name.is_some_and(|name| !counts.contains(&name))).ok_or_else(no_header)?;
        Ok(())
    }

    /// For a circle's own file: whether any of its games were played in a circle. Only those make a streak.
    pub(super) fn counts_games_here(&self) -> bool {
        let header = self.rows[..self.first].last().into_iter().flat_map(|(_, cells)| cells);
        let Some(column) = header.map(|cell| key_of(cell)).position(|key| key == "streak") else { return true };
        self.rows[self.first..].iter().any(|(_, cells)| cells.get(column).is_some_and(|streak| streak != "0"))
    }

    /// The first few cells of each column, from the header or else from the first row that has several.
    pub(super) fn samples(&self) -> Vec<Vec<String>> {
        let is_wide = |(_, cells): &&Row| cells.iter().filter(|cell| !cell.is_empty()).count() > 2;
        let rows: Vec<_> = self.rows[self.first.saturating_sub(1)..].iter().filter(is_wide).take(SAMPLED.1).collect();
        let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0).min(SAMPLED.0);
        let cell = |(_, cells): &Row, column| cells.get(column).map_or_else(String::new, |it: &String| excerpt(it));
        (0..width).map(|column| rows.iter().map(|row| cell(row, column)).collect()).collect()
    }
}

fn no_header() -> TallyProblem {
    let message =
        "no row names the columns name, played and won; add one above the first player, or choose the columns";
    problem(1, TallyProblemKind::NoHeader, "", message)
}

/// What a cell is compared by.
pub(super) fn key_of(cell: &str) -> String {
    if cell.is_empty() || cell.len() > LONGEST_KEYED { String::new() } else { name_key(cell) }
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // One record is reused. The reader's iterators clone it, with room for the widest row so far, for every row.
    let (mut rows, mut row, mut record) = (Vec::new(), 0, csv::StringRecord::new());
    while let Ok(true) = reader.read_record(&mut record) {
        // The reader passes over empty lines, which a spreadsheet numbers too.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count() as u64;
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push((row, record.iter().map(|cell| cell.trim().to_owned()).collect()));
        }
    }
    rows
}
