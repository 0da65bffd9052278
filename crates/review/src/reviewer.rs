//! A whole game's review, made one turn at a time.

use pegs_bots::{Effort, judging};
use pegs_engine::{Choice, Game, Place, Position, TableSize};
use pegs_protocol::{
    Explanation, Fact, Moment, Offer, Record, RecordedPlayer, RecordedSeat, Review, ReviewProgress, ReviewedPlayer,
    ReviewedTurn, ServedRecord, Verdict,
};

use crate::{
    Judgement, ReplayError,
    after::{After, total},
    difference::explain,
    hints::advice,
    percentages,
    replay::{Turn, choice_for, replay},
    turn::judge_with_fact,
};

/// Each of a turn's searches gets one in this many parts of `strong`'s effort.
const EFFORT_SHARE: usize = 4;
const COSTLIEST: usize = 3;
/// Coming out gains no holes, but is as obvious as a long walk.
const HOLES_FOR_COMING_OUT: i32 = 10;
/// A best move is at least this many turns ahead of the next best.
const STANDS_OUT: f64 = 1.0;

/// Makes a review in steps of a few milliseconds, so that its caller can show progress and let other work go first.
pub struct Reviewer {
    seats: Vec<RecordedSeat>,
    turns: Vec<Turn>,
    end: Game,
    judged: Vec<Judged>,
}

struct Judged {
    judgement: Judgement,
    /// The fact behind the judgement's reason.
    why: Option<Fact>,
    luck: f32,
}

impl Reviewer {
    /// Replays a record, and judges nothing yet.
    pub fn of(record: &Record) -> Result<Self, ReplayError> {
        let (turns, end) = replay(record)?;
        Ok(Self { seats: record.seats.clone(), turns, end, judged: Vec::new() })
    }

    /// How far it has got.
    pub const fn progress(&self) -> ReviewProgress {
        ReviewProgress { done: self.judged.len(), total: self.turns.len() }
    }

    /// Judges one more turn; false if none is left.
    pub fn judge_next(&mut self) -> bool {
        let index = self.judged.len();
        let Some(Turn { before, played }) = self.turns.get(index) else { return false };
        let (observation, size) = (before.view(before.turn()), before.board().size());
        // A hand has one new card on each turn but its first, and it is the last.
        let cards = observation.position.hand.len();
        let new_cards = if index < size.count() { 0..cards } else { cards.saturating_sub(1)..cards };
        let luck = new_cards.map(|card| judging::luck(&observation, card)).sum();
        let (judgement, why) = judge_with_fact(&observation, played, effort(index, size), index as u64);
        self.judged.push(Judged { judgement, why, luck });
        true
    }

    /// The review of the turns judged. Without `credit`, a seat's turns all count for whoever had it at the end.
    pub fn into_review(self, credit: Option<&ServedRecord>) -> Review {
        self.review_for(credit)
    }

    pub(crate) fn review_for<R>(self, credit: Option<&ServedRecord<R>>) -> Review {
        let (size, teams) = (self.end.board().size(), self.end.board().rule_set().teams());
        let seated = |(seat, RecordedSeat { name, kind, .. })| RecordedPlayer {
            seat,
            name,
            kind,
            stand_in: false,
            member: None,
        };
        let players = match credit {
            Some(credit) => credit.players.clone(),
            None => size.seats().zip(self.seats.clone()).map(seated).collect(),
        };
        let player_of = |turn: usize| match credit {
            Some(credit) => credit.turn_details.get(turn).map(|detail| detail.player),
            None => Some(self.turns[turn].before.turn().index()),
        };
        let summarise = |(index, player)| {
            let own: Vec<_> = (0..self.judged.len()).filter(|&turn| player_of(turn) == Some(index)).collect();
            self.summary(player, &own)
        };
        let games = self.turns.iter().map(|turn| &turn.before).chain([&self.end]);
        Review {
            version: Review::VERSION,
            size,
            seat_teams: size.seats().map(|seat| teams.of(seat)).collect(),
            chances: games.map(|game| percentages(game.board(), game.turn())).collect(),
            turns: self.turns.iter().zip(&self.judged).map(|(turn, judged)| row(turn, judged)).collect(),
            players: players.into_iter().enumerate().map(summarise).collect(),
            seats: self.seats,
        }
    }

    /// Adds today's facts to a review of this game that an earlier release made, and changes nothing that it has. A
    /// best move that didn't stand out gets none.
    pub fn add_facts(&self, review: &mut Review) {
        review.version = Review::VERSION;
        for ReviewedPlayer { costliest, best, .. } in &mut review.players {
            for moment in costliest {
                self.add_facts_to(moment, false);
            }
            if let Some(moment) = best.as_mut().filter(|moment| moment.reason != Explanation::Close) {
                self.add_facts_to(moment, true);
            }
        }
    }

    fn add_facts_to(&self, moment: &mut Moment, is_best: bool) {
        let Some(Turn { before, played }) = self.turns.get(moment.turn) else { return };
        let Ok(other) = choice_for(before, &moment.other.action.action()) else { return };
        let (observation, effort) = (before.view(before.turn()), effort(moment.turn, before.board().size()));
        let pair = if is_best { [played, &other] } else { [&other, played] };
        let why = explain(&observation, pair, moment.gap as f32, effort, moment.turn as u64);
        if !is_best || stands_out(moment.gap, Some(why)) {
            moment.why = Some(why);
            moment.advice = Some(advice(&After::new(&observation.position, pair[0]), Some(why)));
        }
    }

    fn summary(&self, player: RecordedPlayer, own: &[usize]) -> ReviewedPlayer {
        let judgement = |turn: usize| &self.judged[turn].judgement;
        let with = |verdict| own.iter().copied().filter(move |&turn| judgement(turn).verdict == verdict);
        let mut mistakes: Vec<_> = with(Verdict::Mistake).collect();
        mistakes.sort_by(|&this, &that| judgement(that).gap.total_cmp(&judgement(this).gap));
        let outstanding =
            with(Verdict::Best).filter(|&turn| stands_out(rounded(judgement(turn).gap), self.judged[turn].why));
        // A move that is not the obvious one deserves the most praise.
        let best =
            outstanding.max_by_key(|&turn| (!is_obvious(&self.turns[turn]), (judgement(turn).gap * 100.0) as u32));
        ReviewedPlayer {
            player,
            choices: own.len() - with(Verdict::Forced).count(),
            mistakes: mistakes.len(),
            loss: rounded(own.iter().map(|&turn| judgement(turn).loss()).sum()),
            luck: rounded(own.iter().map(|&turn| self.judged[turn].luck).sum()),
            costliest: mistakes.iter().take(COSTLIEST).filter_map(|&turn| self.moment(turn)).collect(),
            best: best.and_then(|turn| self.moment(turn)),
        }
    }

    fn moment(&self, turn: usize) -> Option<Moment> {
        let (Turn { before, played }, Judged { judgement, why, .. }) = (&self.turns[turn], &self.judged[turn]);
        let (other, position) = (judgement.other.as_ref()?, before.position(before.turn()));
        let better = if judgement.verdict == Verdict::Best { played } else { other };
        Some(Moment {
            turn,
            pegs: before.board().places().to_vec(),
            hand: before.hand(before.turn()).clone(),
            played: Offer::to(before.turn(), played.clone(), before.board()),
            other: Offer::to(before.turn(), other.clone(), before.board()),
            gap: rounded(judgement.gap),
            reason: judgement.reason,
            why: *why,
            advice: Some(advice(&After::new(&position, better), *why)),
        })
    }
}

/// Whether a move that is `gap` turns ahead of the next best is clearly so, for a reason that can be told.
fn stands_out(gap: f64, why: Option<Fact>) -> bool {
    gap >= STANDS_OUT && why.is_some_and(|why| why != Fact::Unclear)
}

/// A turn's effort depends only on its number. Beyond a long game's length it falls as the square, so that no game
/// costs more than twice as much as one of that length.
pub(crate) fn effort(turn: usize, size: TableSize) -> Effort {
    let long_game = 25 * size.count().pow(2);
    Effort::FULL.shared_by(EFFORT_SHARE * turn.max(long_game).pow(2) / long_game.pow(2))
}

fn row(Turn { before, played }: &Turn, Judged { judgement, luck, .. }: &Judged) -> ReviewedTurn {
    let best = judgement.other.as_ref().filter(|_| judgement.loss() > 0.0).unwrap_or(played).action();
    let (loss, verdict) = (rounded(judgement.loss()), judgement.verdict);
    ReviewedTurn { seat: before.turn(), loss, best, verdict, luck: rounded(*luck) }
}

/// Whether the move gains as many holes as any.
fn is_obvious(Turn { before, played }: &Turn) -> bool {
    let position: Position = before.position(before.turn());
    let gain = |choice: &Choice| {
        let after = After::new(&position, choice);
        let came_out = after.ours().filter(|shift| shift.from == Place::Start).count() as i32;
        total(after.ours()) - total(after.theirs()) + HOLES_FOR_COMING_OUT * came_out
    };
    judging::choices(&position).iter().all(|choice| gain(choice) <= gain(played))
}

/// To hundredths, and never `-0.0`.
pub(crate) fn rounded(turns: f32) -> f64 {
    (f64::from(turns) * 100.0).round() / 100.0 + 0.0
}
