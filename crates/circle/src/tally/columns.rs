//! Which column holds what, going by the headings.

use pegs_protocol::circle::TallyColumns;

use super::sheet::key_of;

/// What the name, the games, the wins and the losses may be headed, in English and Azerbaijani. They are keys, so ı is i.
const HEADINGS: [&[&str]; 4] = [
    &[
        "name",
        "names",
        "player",
        "players",
        "player name",
        "member",
        "members",
        "member name",
        "full name",
        "who",
        "ad",
        "adi",
        "oyunçu",
    ],
    &["played", "games", "games played", "gp", "g", "pld", "matches", "matches played", "oyun", "oyunlar", "oyun sayi"],
    &["won", "wins", "win", "games won", "w", "victories", "qələbə", "qələbələr", "qələbə sayi"],
    &["lost", "losses", "loss", "games lost", "l", "defeats", "məğlubiyyət", "məğlubiyyətlər"],
];
/// Words that may stand before a heading without changing it.
const PREFIXES: [&str; 6] = ["total ", "number of ", "no. of ", "no of ", "of ", "ümumi "];
/// A circle's own files have these beside a name and its counts.
const OWN_HEADINGS: [[&str; 2]; 2] = [["streak", "played this year"], ["place", "season"]];

/// What a heading is compared by. Excel's plain CSV has `?` for ə.
fn heading_key(cell: &str) -> String {
    let key = key_of(&cell.replace(['_', '-'], " ").replace('?', "ə"));
    let key = key.trim_matches([':', '#', '*', ' ', '"', '.']);
    let key = PREFIXES.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key);
    key.strip_suffix(" total").unwrap_or(key).to_owned()
}

/// The places of the cells with each kind of heading. Beside "name", "played", "won" or "lost", a synonym is another
/// column.
fn headed(cells: &[String]) -> [Vec<usize>; 4] {
    let keys: Vec<String> = cells.iter().map(|cell| heading_key(cell)).collect();
    let places = |words: &[&str]| {
        let is_among = |key: &str| words.contains(&key);
        Vec::from_iter((0..keys.len()).filter(|&place| is_among(&keys[place])))
    };
    HEADINGS.map(|words| Some(places(&words[..1])).filter(|exact| !exact.is_empty()).unwrap_or_else(|| places(words)))
}

/// A header has the name, and two of games, wins and losses.
pub(super) fn is_header(cells: &[String]) -> bool {
    cells.len() >= 3 && {
        let [name, counts @ ..] = headed(cells);
        !name.is_empty() && counts.iter().filter(|places| !places.is_empty()).count() >= 2
    }
}

pub(super) fn is_name_heading(cell: &str) -> bool {
    HEADINGS[0].contains(&heading_key(cell).as_str())
}

/// The columns of a header, or else the place of a heading that repeats an earlier one.
pub(super) fn columns_of(header: &[String]) -> Result<TallyColumns, usize> {
    let mut places = headed(header);
    if !places[1].is_empty() && !places[2].is_empty() {
        places[3].clear();
    }
    if let Some(second) = places.iter().find_map(|places| places.get(1)) {
        return Err(*second);
    }
    let [name, played, won, lost] = places.map(|places| places.first().copied());
    Ok(TallyColumns { name, played, won, lost })
}

pub(super) fn is_own_file(header: &[String]) -> bool {
    OWN_HEADINGS.iter().any(|both| both.iter().all(|heading| header.iter().any(|cell| key_of(cell) == *heading)))
}
