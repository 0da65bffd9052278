//! From a file's bytes to its rows and its header.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::MACINTOSH;
use pegs_protocol::{
    circle::{TallyProblem, TallyProblemKind},
    name_key,
};

use super::problem;

/// How much of a file is searched for members' names. A tally of 500 people is half as long.
const SAMPLE_BYTES: usize = 32 * 1024;
/// A longer cell is neither a name nor a heading.
const LONGEST_KEYED: usize = 2400;
const TURKIC_LETTERS: [char; 8] = ['ğ', 'Ğ', 'ı', 'İ', 'ş', 'Ş', 'ə', 'Ə'];
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// What the name, the games and the wins may be headed, in English and Azerbaijani.
const HEADINGS: [&[&str]; 3] = [
    &["name", "names", "player", "players", "player name", "member", "ad", "oyunçu"],
    &["played", "games", "games played", "oyun", "oyunlar"],
    &["won", "wins", "games won", "qələbə", "qələbələr"],
];

/// A row's number in a spreadsheet, and its cells.
pub(super) type Row = (u64, Vec<String>);

pub(super) struct Sheet {
    pub(super) separator: u8,
    /// Without the blank ones.
    pub(super) rows: Vec<Row>,
    /// The header's place in `rows`.
    pub(super) header: usize,
    /// Where the name, the games and the wins are.
    pub(super) columns: [usize; 3],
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
    /// The separator is the one with which some row is a header.
    pub(super) fn find(text: &str) -> Result<Self, TallyProblem> {
        if text.contains('\0') {
            let message = "this is no CSV file; in your spreadsheet choose Save As, and CSV";
            return Err(problem(1, TallyProblemKind::NotText, "", message));
        }
        for separator in SEPARATORS {
            let rows = split(text, separator);
            let Some(header) = rows.iter().position(|(_, cells)| is_header(cells)) else { continue };
            let (row, cells) = &rows[header];
            let places = headed(cells);
            if let Some(&[_, second, ..]) = places.iter().map(Vec::as_slice).find(|places| places.len() > 1) {
                let message = format!("the column \"{}\" repeats an earlier one; remove one of them", cells[second]);
                return Err(problem(*row, TallyProblemKind::ColumnTwice, &cells[second], message));
            }
            let width = cells.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
            return Ok(Self { separator, columns: places.map(|places| places[0]), width, rows, header });
        }
        let message = "no row names the columns name, played and won; add one above the first player";
        Err(problem(1, TallyProblemKind::NoHeader, "", message))
    }
}

/// What a cell is compared by.
pub(super) fn key_of(cell: &str) -> String {
    if cell.is_empty() || cell.len() > LONGEST_KEYED { String::new() } else { name_key(cell) }
}

pub(super) fn is_header(cells: &[String]) -> bool {
    cells.len() >= HEADINGS.len() && headed(cells).iter().all(|places| !places.is_empty())
}

/// The places of the cells with each kind of heading. Beside "name", "played" or "won", a synonym is another column.
fn headed(cells: &[String]) -> [Vec<usize>; 3] {
    let key = |cell: &String| key_of(&cell.replace(['_', '-'], " ")).trim_matches([':', '#', '*', ' ', '"']).to_owned();
    let keys: Vec<String> = cells.iter().map(key).collect();
    let places =
        |words: &[&str]| Vec::from_iter((0..keys.len()).filter(|&place| words.contains(&keys[place].as_str())));
    HEADINGS.map(|words| Some(places(&words[..1])).filter(|exact| !exact.is_empty()).unwrap_or_else(|| places(words)))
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
