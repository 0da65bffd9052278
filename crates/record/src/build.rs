//! Writes a record from a stored game.

use pegs_engine::{Action, Card, Game, Misfit, Outcome, Rules, Seat, Seed, Step, TableSize};
use pegs_protocol::{GameRecord, RECORD_FORMAT, RECORD_VERSION, Record, RecordedSeat, RecordedTurn};

/// How a game began, and who played it.
#[derive(Debug, Clone)]
pub struct Deal {
    /// The table's code.
    pub table: String,
    /// Which of the table's games it was, from 1.
    pub game: u32,
    /// The number of seats.
    pub size: TableSize,
    /// The house rules.
    pub rules: Rules,
    /// Who dealt.
    pub dealer: Seat,
    /// What every shuffle follows from.
    pub seed: Seed,
    /// The deck before the cut, top card first.
    pub deck: Vec<Card>,
    /// Who sat where when the game ended.
    pub seats: Vec<RecordedSeat>,
}

/// Replays a game's outcomes into its record. Neither the move generator nor the shuffler is asked.
///
/// ```
/// use pegs_engine::{Outcome, Rules, Seat, Seed, TableSize};
/// use pegs_protocol::{Colour, Kind, RecordedSeat};
/// use pegs_record::{Deal, build, verify};
///
/// let (size, seed) = (TableSize::Four, Seed::from([5; 32]));
/// let seat = |&colour| RecordedSeat { name: "Oak".into(), colour, kind: Kind::Bot };
/// let seats = Colour::ALL[..4].iter().map(seat).collect();
/// let (rules, dealer, deck) = (Rules::default(), Seat::FIRST, seed.deck(size));
/// let deal = Deal { table: "EKAGK3AD".into(), game: 1, size, rules, dealer, seed, deck, seats };
///
/// let mut record = build(deal, &[Outcome::Cut { at: 30 }])?;
/// assert_eq!(verify(&record), Ok(()));
///
/// record.cut = Some(31);
/// assert!(verify(&record).unwrap_err().place.starts_with("hands"));
/// # Ok::<(), pegs_engine::Misfit>(())
/// ```
pub fn build(deal: Deal, outcomes: &[Outcome]) -> Result<GameRecord, Misfit> {
    let Deal { table, game: number, size, rules, dealer, seed, deck, seats } = deal;
    record_game(Game::restore(size, rules, dealer, seed, deck)?, table, number, seats, outcomes).map(GameRecord::from)
}

/// As [`build`], for the `number`-th game of a table, given as it began. It may be under any sheet.
pub fn record_game(
    mut game: Game,
    table: String,
    number: u32,
    seats: Vec<RecordedSeat>,
    outcomes: &[Outcome],
) -> Result<Record, Misfit> {
    let (size, rules, seed) = (game.board().size(), *game.board().rule_set(), game.seed());
    let mut record = Record {
        format: RECORD_FORMAT.to_owned(),
        version: RECORD_VERSION,
        table,
        game: number,
        size,
        teams: rules.teams(),
        rules,
        seats,
        seed,
        seed_hash: seed.hash(),
        dealer: game.dealer(),
        deck: game.draw_pile().iter().copied().collect(),
        cut: None,
        pegs: game.board().places().to_vec(),
        hands: hands(&game),
        turns: Vec::with_capacity(outcomes.len()),
        winner: None,
    };
    for outcome in outcomes {
        record.turns.extend(advance(&mut game, outcome)?);
        if let Outcome::Cut { at } = *outcome {
            record.cut = Some(at);
            record.hands = hands(&game);
        }
    }
    record.winner = game.board().winner();
    Ok(record)
}

pub(crate) fn hands(game: &Game) -> Vec<Vec<Card>> {
    game.board().size().seats().map(|seat| game.hand(seat).to_vec()).collect()
}

/// Applies an outcome and, unless it is the cut, writes it down as a turn.
pub(crate) fn advance(game: &mut Game, outcome: &Outcome) -> Result<Option<RecordedTurn>, Misfit> {
    let seat = game.turn();
    let draws = game.apply(outcome)?;
    let &Outcome::Turn { card, ref moves, ref reshuffle } = outcome else { return Ok(None) };

    let steps = moves.iter().filter(|moved| !moved.hit).map(|moved| Step { peg: moved.peg, to: moved.to });
    // Only a damaged log has more than two steps, and `verify` refuses the record that comes of it.
    let action =
        if moves.is_empty() { Action::Discard { card } } else { Action::Play { card, steps: steps.take(2).collect() } };
    let mut kept = game.hand(seat).to_vec();
    kept.truncate(kept.len() - draws.iter().filter(|draw| draw.seat == seat).count());
    Ok(Some(RecordedTurn {
        seat,
        action,
        moves: moves.to_vec(),
        kept,
        reshuffle: reshuffle.clone(),
        draws: draws.to_vec(),
        progress: game.board().progress().to_vec(),
    }))
}
