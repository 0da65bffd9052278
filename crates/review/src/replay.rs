//! The positions of a recorded game.

use pegs_engine::{Action, Board, Choice, Game, GameState, Hand, MAX_SEATS, Outcome, Phase, Place, Seat};
use pegs_protocol::{Record, RecordedTurn};

/// A record whose game can't be played through.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(pub(crate) String);

/// A turn, with the game as it stood before.
pub(crate) struct Turn {
    pub(crate) before: Game,
    pub(crate) played: Choice,
}

/// The game just before one of a record's turns, counted from 0.
pub fn game_before_turn(record: &Record, turn: usize) -> Result<Game, ReplayError> {
    let (earlier, _) = record
        .turns
        .split_at_checked(turn)
        .filter(|(_, rest)| !rest.is_empty())
        .ok_or_else(|| ReplayError(format!("the game has {} turns, counted from 0", record.turns.len())))?;
    play_through(record, earlier, drop)
}

/// The legal choice that an action asks for.
pub(crate) fn choice_for(game: &Game, action: &Action) -> Result<Choice, String> {
    game.decide(game.turn(), action).map_err(|it| format!("the action is refused: {it}"))?;
    game.position(game.turn()).choice(action).map_err(|_| "a cut is not a turn".to_owned())
}

/// Every turn, and the game after the last. It checks that each was legal, but not the shuffles.
pub(crate) fn replay(record: &Record) -> Result<(Vec<Turn>, Game), ReplayError> {
    let mut turns = Vec::with_capacity(record.turns.len());
    play_through(record, &record.turns, |turn| turns.push(turn)).map(|game| (turns, game))
}

/// The game after these, its first `turns`.
fn play_through(record: &Record, turns: &[RecordedTurn], mut note: impl FnMut(Turn)) -> Result<Game, ReplayError> {
    let mut game =
        opening(record).map_err(|cause| ReplayError(format!("the game can't begin as recorded: {cause}")))?;
    for (number, recorded) in (1..).zip(turns) {
        let before = game.clone();
        let played = take(&mut game, recorded).map_err(|cause| ReplayError(format!("in turn {number}, {cause}")))?;
        note(Turn { before, played });
    }
    Ok(game)
}

fn opening(record: &Record) -> Result<Game, String> {
    let &Record { size, rules, dealer, seed, .. } = record;
    if record.seats.len() != size.count() || record.pegs.len() != size.count() || record.hands.len() != size.count() {
        return Err(format!("it doesn't list {} seats", size.count()));
    }
    if record.cut.is_none() && record.hands.iter().any(|hand| !hand.is_empty()) {
        return under_way(record);
    }
    let mut game = Game::restore_under(size, rules, dealer, seed, record.deck.clone()).map_err(|it| it.to_string())?;
    if let Some(at) = record.cut {
        game.apply(&Outcome::Cut { at }).map_err(|misfit| misfit.to_string())?;
    }
    Ok(game)
}

/// A practice game begins with its cards dealt. Those in no hand and not in the deck had been played.
fn under_way(record: &Record) -> Result<Game, String> {
    let mut discard_pile = record.rules.deck(record.size);
    for card in record.hands.iter().flatten().chain(&record.deck) {
        let place = discard_pile.iter().position(|other| other == card).ok_or("it has too many cards")?;
        discard_pile.remove(place);
    }
    let (mut hands, mut discards_in_a_row) = (<[Hand; MAX_SEATS]>::default(), [0; MAX_SEATS]);
    for (seat, cards) in record.size.seats().zip(&record.hands) {
        hands[seat.index()] = cards.as_slice().try_into().map_err(|_| "a hand has too many cards")?;
        discards_in_a_row[seat.index()] = discards_at_first(record, seat);
    }
    let state = GameState {
        board: Board::from_places_under(&record.pegs, record.rules).map_err(|error| error.to_string())?,
        phase: Phase::Play,
        dealer: record.dealer,
        turn: record.turns.first().map_or(record.dealer, |turn| turn.seat),
        hands,
        discards_in_a_row,
        draw_pile: record.deck.clone(),
        discard_pile,
        seed: record.seed,
        reshuffles: 0,
    };
    Game::try_from(state).map_err(|misfit| misfit.to_string())
}

/// A record doesn't say how many discards came before it. They show only if a seat's first play came out by mercy.
fn discards_at_first(record: &Record, seat: Seat) -> u8 {
    let rules = record.rules;
    let is_by_mercy = |turn: &RecordedTurn| match (&turn.action, &turn.moves[..]) {
        (Action::Play { card, .. }, [first, hits @ ..]) => {
            let powers = rules.powers(card.rank());
            first.from == Place::Start && !powers.out && (hits.is_empty() || !powers.jump.starts_at(Place::Start))
        }
        _ => false,
    };
    let mut own = record.turns.iter().filter(|turn| turn.seat == seat).enumerate();
    let first_play = own.find(|(_, turn)| !turn.moves.is_empty()).filter(|(_, turn)| is_by_mercy(turn));
    first_play.map_or(0, |(discards, _)| rules.house_rules().mercy.index().saturating_sub(discards) as u8)
}

fn take(game: &mut Game, recorded: &RecordedTurn) -> Result<Choice, String> {
    if recorded.seat != game.turn() {
        return Err(format!("it is not seat {}'s turn", recorded.seat));
    }
    let played = choice_for(game, &recorded.action)?;
    let moves = if let Choice::Play(_, play) = &played { play.relocations(game.board()) } else { Default::default() };
    let outcome = Outcome::Turn { card: played.card(), moves, reshuffle: recorded.reshuffle.clone() };
    game.apply(&outcome).map_err(|it| it.to_string())?;
    Ok(played)
}
