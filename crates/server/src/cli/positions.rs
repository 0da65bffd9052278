//! The conversation of `pegs moves`, `suggest` and `chances`: a position a line in, an answer a line out.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::ExitCode,
};

use anyhow::Context;
use encoding_rs_io::DecodeReaderBytesBuilder;
use pegs_engine::{Board, Card, Hand, PEGS_PER_SEAT, Place, Position, RuleSet, Seat};
use pegs_protocol::{Error, ErrorBody, parse_json};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;

/// A position as it is written.
#[derive(Deserialize)]
struct Line<Cards> {
    pegs: Vec<Vec<Place>>,
    turn: Seat,
    hand: Cards,
    #[serde(default)]
    rules: Value,
    discards: Option<u64>,
}

/// Answers every position on standard input. It ends in failure if any line got an error.
pub fn answer_each<T: Serialize>(mut answer: impl FnMut(Position) -> Result<T, Error>) -> anyhow::Result<ExitCode> {
    answer_each_line(|text| {
        let (line, board) = read_line::<Vec<Card>>(text)?;
        let discards = u8::try_from(line.discards.unwrap_or(0)).unwrap_or(u8::MAX);
        answer(Position { board, seat: line.turn, hand: read_hand(&line.hand, &board)?, discards })
    })
}

/// As [`answer_each`], from the pegs and the turn alone. A hand may be missing, or anything at all.
pub fn answer_each_board<T: Serialize>(answer: impl Fn(&Board, Seat) -> T) -> anyhow::Result<ExitCode> {
    answer_each_line(|text| read_line::<Option<IgnoredAny>>(text).map(|(line, board)| answer(&board, line.turn)))
}

fn answer_each_line<T: Serialize>(mut answer: impl FnMut(&str) -> Result<T, Error>) -> anyhow::Result<ExitCode> {
    const UNREADABLE: &str = "can't read standard input";
    let mut status = ExitCode::SUCCESS;
    let mut output = io::stdout().lock();
    // UTF-8 passes through unchecked, so that invalid bytes get an error for their line and are not silently replaced.
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(io::stdin().lock());
    for line in BufReader::new(input).split(b'\n') {
        let answered = match str::from_utf8(&line.context(UNREADABLE)?) {
            // Any line may begin with a byte order mark, since files get joined end to end.
            Ok(text) => match text.trim_start_matches('\u{feff}').trim() {
                "" => continue,
                text => answer(text),
            },
            Err(error) => Err(Error::bad_request(format!("the line is not UTF-8: {error}"))),
        };
        let mut json = match answered {
            Ok(answer) => serde_json::to_vec(&answer)?,
            Err(error) => {
                status = ExitCode::FAILURE;
                serde_json::to_vec(&ErrorBody { error })?
            }
        };
        json.push(b'\n');
        match output.write_all(&json).and_then(|()| output.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.context("can't write to standard output")?,
        }
    }
    Ok(status)
}

fn read_line<Cards: DeserializeOwned>(text: &str) -> Result<(Line<Cards>, Board), Error> {
    if !text.starts_with('{') {
        return Err(Error::bad_request("a position is a JSON object with pegs, turn and hand, all on one line"));
    }
    let line: Line<Cards> = parse_json(text.as_bytes())?;
    let board = read_board(&line)?;
    let size = board.size();
    if !size.has(line.turn) {
        return Err(Error::bad_request(format!("turn: a table of {} has no seat {}", size.count(), line.turn)));
    }
    Ok((line, board))
}

fn read_board<Cards>(line: &Line<Cards>) -> Result<Board, Error> {
    let five = |(seat, places): (usize, &Vec<Place>)| {
        <[Place; PEGS_PER_SEAT]>::try_from(places.as_slice()).map_err(|_| {
            Error::bad_request(format!("pegs[{seat}]: a seat has {PEGS_PER_SEAT} pegs, not {}", places.len()))
        })
    };
    let places = line.pegs.iter().enumerate().map(five).collect::<Result<Vec<_>, _>>()?;
    let board = |rules| Board::from_places_under(&places, rules).map_err(|error| Error::bad_request(error.to_string()));
    // Which rules are possible depends on the board's size.
    let size = board(RuleSet::default())?.size();
    board(RuleSet::from_json(&line.rules, size)?)
}

fn read_hand(cards: &[Card], board: &Board) -> Result<Hand, Error> {
    let hand = Hand::try_from(cards).ok().filter(|hand| !hand.is_empty());
    let hand = hand.ok_or_else(|| Error::bad_request(format!("hand: it holds 1 to 6 cards, not {}", cards.len())))?;
    let all = board.rule_set().deck(board.size());
    for card in &hand {
        let copies = |cards: &[Card]| cards.iter().filter(|&other| other == card).count();
        let (held, in_play) = (copies(&hand), copies(&all));
        if held > in_play {
            return Err(Error::bad_request(format!("hand: it has {held} of {card}, but the decks hold {in_play}")));
        }
    }
    Ok(hand)
}
