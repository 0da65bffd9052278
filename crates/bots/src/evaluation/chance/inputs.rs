//! What the chance of winning is worked out from.

use arrayvec::ArrayVec;
use pegs_engine::{Board, DrawTime, MAX_SEATS, PEGS_PER_SEAT, Rank, Rules, Seat, TableSize, Teams};

use crate::{
    cards::{CardCounts, RankTable},
    evaluation::{
        BoardSummary, CardOdds, Critic, Inputs, Weights, colour_moved_by,
        distances::{BUCKETS, Distances, HOME_PATTERNS, IN_SPOT, bucket, start},
        hit_map::HitMap,
        inputs::size_index,
    },
    roles::Role,
};

/// Each size with two teams, with pairs, and with everyone alone.
const LINE_UPS: usize = TableSize::ALL.len() * 3;
const RULE_FLAGS: usize = 11;
/// From none to all of a colour's pegs.
const COUNTS: usize = PEGS_PER_SEAT + 1;
/// Hits are told apart by whether the colour is moved now, next or later.
const HIT_WAITS: usize = 3;
const HIT_FEATURES: usize = 4;
/// These bring amounts in turns to about the size of the other inputs.
const HIT_SCALE: f32 = 0.15;
const CRITIC_SCALE: f32 = 0.3;
/// The critic needs a hand, and is given this one for every seat.
const PLAIN_HAND: [Rank; 5] = [Rank::Ace, Rank::Three, Rank::Five, Rank::Nine, Rank::Jack];
const STAGES: usize = 12;

// The first input of each group. A standing and the sharpness both begin with the table's.
const LINE_UP: usize = 0;
const RULE: usize = LINE_UP + LINE_UPS;
const TABLE_INPUTS: usize = RULE + RULE_FLAGS;

const WAIT: usize = TABLE_INPUTS;
const CRITIC: usize = WAIT + MAX_SEATS + 1;
const MOVERS: usize = CRITIC + MAX_SEATS;
const HOME: usize = MOVERS + (MAX_SEATS / 2 + 1) * COUNTS;
const OUTSIDE: usize = HOME + HOME_PATTERNS;
const START: usize = OUTSIDE + LINE_UPS * COUNTS;
const PEG: usize = START + TableSize::ALL.len() * COUNTS * COUNTS;
const HIT: usize = PEG + PEGS_PER_SEAT * BUCKETS;
pub(super) const STANDING_INPUTS: usize = HIT + HIT_WAITS * HIT_FEATURES;

const WAY_LEFT: usize = TABLE_INPUTS;
const LEADER_OUTSIDE: usize = WAY_LEFT + LINE_UPS;
pub(super) const SHARPNESS_INPUTS: usize = LEADER_OUTSIDE + STAGES;

/// One colour's part of a [`Race`].
#[derive(Debug, Clone)]
pub(super) struct Colour {
    pub(super) team: usize,
    /// What the network corrects.
    pub(super) base_value: f32,
    pub(super) inputs: Inputs,
}

/// An unfinished game as the model sees it.
#[derive(Debug, Clone)]
pub(crate) struct Race {
    pub(super) teams: usize,
    pub(super) colours: ArrayVec<Colour, MAX_SEATS>,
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
        let ranks = RankTable::new(board.rule_set());
        let deck = ranks.count_cards(&board.rule_set().deck(size));
        let line_up = size_index(size) * 3 + Teams::choices(size).take_while(|&teams| teams != rules.teams).count();
        let mut table = Inputs::default();
        table.add(LINE_UP + line_up, 1.0);
        (RULE..).zip(rule_flags(rules, &ranks)).filter(|&(_, set)| set).for_each(|(input, _)| table.add(input, 1.0));
        Self { ranks, card_odds: CardOdds::new(&deck, &ranks), every_kind: deck.kinds().collect(), line_up, table }
    }

    pub(crate) fn encode(&self, board: &Board, turn: Seat) -> Race {
        let size = board.size();
        let seats = std::iter::successors(Some(turn), |&seat| Some(size.left_of(seat))).take(size.count());
        let turns: ArrayVec<_, MAX_SEATS> = seats.map(|seat| (seat, colour_moved_by(board, seat))).collect();
        let mut colours: ArrayVec<_, _> = size.seats().map(|colour| self.colour(board, colour, &turns)).collect();

        let hand = PLAIN_HAND.into_iter().collect();
        let mut inputs = Inputs::default();
        for (input, &(seat, colour)) in (CRITIC..).zip(&turns) {
            let summary = BoardSummary::new(Weights::bundled(), board, seat, colour);
            summary.encode(&self.ranks, &self.card_odds, &hand, &mut inputs);
            colours[colour.index()].inputs.add(input, CRITIC_SCALE * Critic::bundled().correction(&inputs));
        }

        let teams = board.rule_set().teams().index();
        let mut ways: ArrayVec<_, MAX_SEATS> = size.seats().take(teams).map(|first| way_left(board, first)).collect();
        ways.sort_by(|this, that| this.0.total_cmp(&that.0));
        let way_left = ways.iter().take(2).map(|way| way.0).sum::<f32>().ln_1p();
        let mut sharpness = self.table.clone();
        // Less its usual size, so that this input and the line-up's own are learned independently.
        sharpness.add(WAY_LEFT + self.line_up, way_left - 3.0);
        sharpness.add(LEADER_OUTSIDE + ways[0].1.min(STAGES - 1), 1.0);
        Race { teams, colours, sharpness, base_sharpness: -0.5 - way_left / 2.0 }
    }

    /// `turns` is the coming round: each seat, with the colour that it moves.
    fn colour(&self, board: &Board, colour: Seat, turns: &[(Seat, Seat)]) -> Colour {
        let (size, pegs) = (board.size(), Distances::of(board, colour));
        let (base_values, in_home) = (Weights::bundled().base_values(size), pegs.in_home());
        let wait = turns.iter().position(|&(_, moved)| moved == colour).unwrap_or(MAX_SEATS);
        let movers = turns.iter().filter(|&&(_, moved)| moved == colour).count();

        let mut inputs = self.table.clone();
        inputs.add(WAIT + wait, 1.0);
        inputs.add(MOVERS + movers * COUNTS + in_home, 1.0);
        inputs.add(HOME + pegs.home_pattern(), 1.0);
        inputs.add(OUTSIDE + self.line_up * COUNTS + in_home, 1.0);
        inputs.add(START + (size_index(size) * COUNTS + in_home) * COUNTS + pegs.in_start(size), 1.0);
        for bucket in pegs.0.into_iter().filter_map(|distance| bucket(size, distance)) {
            inputs.add(PEG + in_home * BUCKETS + bucket, 1.0);
        }
        let hit_map = HitMap::new(base_values, &self.ranks, &self.card_odds, board, colour, &self.every_kind);
        let first = HIT + wait.min(HIT_WAITS - 1) * HIT_FEATURES;
        for (input, amount) in (first..).zip(hit_map.hit_features(base_values, pegs)) {
            inputs.add(input, HIT_SCALE * amount);
        }
        Colour { team: board.team(colour).index(), base_value: base_values.value(pegs), inputs }
    }
}

/// For a seat's team: one for each peg that is not in home, and one more for each lap that those have to go; then
/// just their number.
fn way_left(board: &Board, seat: Seat) -> (f32, usize) {
    let distances = board.team_from(seat).flat_map(|colour| Distances::of(board, colour).0);
    distances.filter(|&distance| distance >= IN_SPOT).fold((0.0, 0), |(way, pegs), distance| {
        (way + 1.0 + f32::from(distance) / f32::from(start(board.size())), pegs + 1)
    })
}

/// The house rules that change play. `pegs_home` and `one_out` show on the board.
fn rule_flags(rules: &Rules, ranks: &RankTable) -> [bool; RULE_FLAGS] {
    let standard = Rules::default();
    let has_role =
        |changed| Rank::ALL.into_iter().any(|rank| ranks.role(rank) == Role { rank: changed, by_house_rule: true });
    [
        has_role(Rank::King),
        has_role(Rank::Nine),
        ranks.powers(Rank::Nine).walk.iter().next().is_none(),
        has_role(Rank::Two),
        rules.joker != standard.joker,
        rules.home_entry != standard.home_entry,
        rules.partner_on_in_spot != standard.partner_on_in_spot,
        rules.split_finishes,
        rules.team_pegs,
        rules.draw == DrawTime::After,
        rules.mercy != standard.mercy,
    ]
}
