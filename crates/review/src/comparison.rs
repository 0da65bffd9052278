//! Grades a move that someone tries at a turn of a finished game.

use pegs_engine::Action;
use pegs_protocol::{Comparison, Grade, Offer, Record, Verdict};

use crate::{
    ReplayError,
    after::After,
    game_before_turn,
    replay::choice_for,
    reviewer::{effort, rounded},
    turn::judge_against,
};

/// How `action` compares with `against` at one of a record's turns. It uses the review's deals and effort, so a mistake
/// that is made again costs what the review said.
pub fn compare_at_turn(
    record: &Record,
    turn: usize,
    action: &Action,
    against: &Action,
) -> Result<Comparison, ReplayError> {
    let game = game_before_turn(record, turn)?;
    let (tried, other) =
        (choice_for(&game, action).map_err(ReplayError)?, choice_for(&game, against).map_err(ReplayError)?);
    let (observation, action) = (game.view(game.turn()), Offer::to(game.turn(), tried.clone(), game.board()));
    if After::new(&observation.position, &tried).is_same_as(&After::new(&observation.position, &other)) {
        return Ok(Comparison { action, grade: Grade::Same, gap: 0.0, why: None });
    }
    let (judgement, why) = judge_against(&observation, [&tried, &other], effort(turn, record.size), turn as u64);
    let grade = match (judgement.verdict, why) {
        (_, None) => Grade::Close,
        (Verdict::Mistake, _) => Grade::Worse,
        _ => Grade::Better,
    };
    Ok(Comparison { action, grade, gap: rounded(judgement.gap), why })
}
