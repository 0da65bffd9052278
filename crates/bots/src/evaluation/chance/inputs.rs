//! What the chance of winning is worked out from.

use arrayvec::ArrayVec;
use pegs_engine::{Board, Card, DrawTime, MAX_SEATS, PEGS_PER_SEAT, Rank, Rules, Seat, TableSize, Teams};

use crate::{
    cards::{CardCounts, RankTable},
    evaluation::{
        CardOdds, Inputs, Weights,
        distances::{Distances, HOME_PATTERNS, IN_SPOT, start},
        hit_map::HitMap,
        inputs::size_index,
    },
};

/// Each size with two teams, with pairs, and with everyone alone.
const LINE_UPS: usize = TableSize::ALL.len() * 3;
const RULE_FLAGS: usize = 11;
/// A peg is placed to the hole when it has less than this to go, or is this little past its in-spot.
const NEAR: usize = 20;
const PAST: usize = 10;
/// Other pegs are placed only to within this many holes.
const BUCKET_WIDTH: usize = 8;
const DISTANCE_BUCKETS: usize = NEAR + PAST + TableSize::Eight.track_length() as usize / BUCKET_WIDTH + 1;
const HIT_FEATURES: usize = 4;
/// Brings the hit features to about the size of the other inputs.
const HIT_SCALE: f32 = 0.15;
const STAGES: usize = 12;

// The first input of each group. A standing and the sharpness both begin with the table's.
const LINE_UP: usize = 0;
const RULE: usize = LINE_UP + LINE_UPS;
const TABLE_INPUTS: usize = RULE + RULE_FLAGS;

const WAIT: usize = TABLE_INPUTS;
const HOME: usize = WAIT + MAX_SEATS;
const OUTSIDE: usize = HOME + HOME_PATTERNS;
const PEG: usize = OUTSIDE + LINE_UPS * (PEGS_PER_SEAT + 1);
const HIT: usize = PEG + PEGS_PER_SEAT * (DISTANCE_BUCKETS + 1);
pub(super) const STANDING_INPUTS: usize = HIT + 2 * HIT_FEATURES;

const WAY_LEFT: usize = TABLE_INPUTS;
const LEADER_OUTSIDE: usize = WAY_LEFT + LINE_UPS;
pub(super) const SHARPNESS_INPUTS: usize = LEADER_OUTSIDE + STAGES;

/// One team's part of a [`Race`].
#[derive(Debug, Clone, Default)]
pub(super) struct Runner {
    /// The sum of its colours' base values, which the network corrects.
    pub(super) base_value: f32,
    pub(super) inputs: Inputs,
    /// Its pegs that are not in home.
    outside: usize,
    /// One for each of those pegs, and one more for each lap that they have to go.
    way_left: f32,
}

/// An unfinished game as the model sees it.
#[derive(Debug, Clone)]
pub(crate) struct Race {
    pub(super) teams: ArrayVec<Runner, MAX_SEATS>,
    pub(super) sharpness: Inputs,
    /// The logarithm of the sharpness that the model corrects. The luck still to come grows as the square root of the
    /// way left.
    pub(super) base_sharpness: f32,
}

/// Encodes the boards of one table.
pub(crate) struct RaceEncoder {
    ranks: RankTable,
    card_odds: CardOdds,
    /// Stands in for the hidden hands.
    every_kind: CardCounts,
    line_up: usize,
    table: Inputs,
}

impl RaceEncoder {
    pub(crate) fn new(board: &Board) -> Self {
        let (size, rules) = (board.size(), board.rules());
        let ranks = RankTable::new(rules);
        let deck = ranks.count_cards(&Card::all(size));
        let line_up = size_index(size) * 3 + Teams::choices(size).take_while(|&teams| teams != rules.teams).count();
        let mut table = Inputs::default();
        table.add(LINE_UP + line_up, 1.0);
        (RULE..).zip(rule_flags(rules, &ranks)).filter(|&(_, set)| set).for_each(|(input, _)| table.add(input, 1.0));
        Self { ranks, card_odds: CardOdds::new(&deck, rules), every_kind: deck.kinds().collect(), line_up, table }
    }

    pub(crate) fn encode(&self, board: &Board, turn: Seat) -> Race {
        let (size, teams) = (board.size(), board.rules().teams.index());
        let runner = |first: Seat| {
            let mut runner = Runner { inputs: self.table.clone(), ..Runner::default() };
            let wait = (first.index() + size.count() - turn.index()) % teams;
            runner.inputs.add(WAIT + wait, 1.0);
            board.team_from(first).for_each(|colour| self.add_colour(&mut runner, board, colour, colour == turn));
            runner
        };
        let teams: ArrayVec<_, MAX_SEATS> = size.seats().take(teams).map(runner).collect();

        let mut order: ArrayVec<_, MAX_SEATS> = teams.iter().collect();
        order.sort_by(|this, that| this.way_left.total_cmp(&that.way_left));
        let way_left = order.iter().take(2).map(|runner| runner.way_left).sum::<f32>().ln_1p();
        let mut sharpness = self.table.clone();
        // Less its usual size, so that this input and the line-up's own are learned independently.
        sharpness.add(WAY_LEFT + self.line_up, way_left - 3.0);
        sharpness.add(LEADER_OUTSIDE + order[0].outside.min(STAGES - 1), 1.0);
        drop(order);
        Race { teams, sharpness, base_sharpness: -0.5 - way_left / 2.0 }
    }

    fn add_colour(&self, runner: &mut Runner, board: &Board, colour: Seat, is_on_turn: bool) {
        let (size, pegs) = (board.size(), Distances::of(board, colour));
        let base_values = Weights::bundled().base_values(size);
        let in_home = pegs.in_home();
        runner.base_value += base_values.value(pegs);
        runner.outside += PEGS_PER_SEAT - in_home;
        runner.inputs.add(HOME + pegs.home_pattern(), 1.0);
        runner.inputs.add(OUTSIDE + self.line_up * (PEGS_PER_SEAT + 1) + in_home, 1.0);
        for distance in pegs.0.into_iter().filter(|&distance| distance >= IN_SPOT) {
            runner.way_left += 1.0 + f32::from(distance) / f32::from(start(size));
            runner.inputs.add(PEG + in_home * (DISTANCE_BUCKETS + 1) + bucket(size, distance), 1.0);
        }
        let hit_map = HitMap::new(base_values, &self.ranks, &self.card_odds, board, colour, &self.every_kind);
        let first = HIT + usize::from(is_on_turn) * HIT_FEATURES;
        for (input, amount) in (first..).zip(hit_map.hit_features(base_values, pegs)) {
            runner.inputs.add(input, amount * HIT_SCALE);
        }
    }
}

fn bucket(size: TableSize, distance: u8) -> usize {
    if distance == start(size) {
        return DISTANCE_BUCKETS;
    }
    match (usize::from(distance), usize::from(size.track_length() + IN_SPOT - distance)) {
        (to_go @ ..NEAR, _) => to_go,
        (_, past @ ..=PAST) => NEAR + past - 1,
        (to_go, _) => NEAR + PAST + to_go / BUCKET_WIDTH,
    }
}

/// The house rules that change play. `pegs_home` and `one_out` show on the board.
fn rule_flags(rules: &Rules, ranks: &RankTable) -> [bool; RULE_FLAGS] {
    let standard = Rules::default();
    [
        ranks.has_house_rule(Rank::King),
        ranks.has_house_rule(Rank::Nine),
        ranks.walk_length(Rank::Nine).is_none(),
        ranks.has_house_rule(Rank::Two),
        rules.joker != standard.joker,
        rules.home_entry != standard.home_entry,
        rules.partner_on_in_spot != standard.partner_on_in_spot,
        rules.split_finishes,
        rules.team_pegs,
        rules.draw == DrawTime::After,
        rules.mercy != standard.mercy,
    ]
}
