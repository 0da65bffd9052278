//! A knock-out's bracket. It follows from the pairs and the results, so a corrected result corrects it too.

use pegs_protocol::circle::{BracketMatch, NightFormat};

use super::Night;
use crate::Circle;

/// Who comes into a match from one side.
#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Nobody,
    Undecided,
    Pair(usize),
}

impl Circle {
    /// The matches of each stage among so many pairs, the final last.
    pub(super) fn bracket(&self, night: &Night, pairs: usize) -> Vec<Vec<BracketMatch>> {
        if night.format != NightFormat::Knockout || pairs < 2 {
            return Vec::new();
        }
        let (slots, mut stages) = (pairs.next_power_of_two(), Vec::new());
        // Reversing a slot's bits spreads the empty slots evenly, so that no two of them meet.
        let seeds = (0..slots).map(|slot| slot.reverse_bits() >> (usize::BITS - slots.ilog2()));
        let mut entrants: Vec<_> =
            seeds.map(|it| if it < pairs { Entrant::Pair(it) } else { Entrant::Nobody }).collect();
        while entrants.len() > 1 {
            let stage: Vec<_> = entrants.chunks(2).map(|both| self.bracket_match(night, [both[0], both[1]])).collect();
            entrants = stage.iter().map(|it| it.winner.map_or(Entrant::Undecided, Entrant::Pair)).collect();
            stages.push(stage);
        }
        stages
    }

    fn bracket_match(&self, night: &Night, entrants: [Entrant; 2]) -> BracketMatch {
        let sides = entrants.map(|it| if let Entrant::Pair(pair) = it { Some(pair) } else { None });
        let is_bye = entrants.contains(&Entrant::Nobody);
        let winner = match sides {
            [Some(one), Some(other)] => {
                let tables = night.tables().filter(|table| table.sides == Some([one, other]));
                let played = tables.filter_map(|table| [one, other].get(self.counted(table)?.winner).copied()).last();
                let walkover = [(other, one), (one, other)].into_iter().find(|(gone, _)| night.forfeits.contains(gone));
                played.or(walkover.map(|(_, winner)| winner))
            }
            [one, other] => one.or(other).filter(|_| is_bye),
        };
        BracketMatch { sides, is_bye, winner }
    }

    /// The place in the night's pairs of those who have won the final.
    pub(super) fn champions(&self, night: &Night) -> Option<usize> {
        self.bracket(night, night.pairs.len()).last()?.first()?.winner
    }

    /// The matches whose pairs are known and `here`. The others wait, perhaps for another night.
    pub(super) fn ready_matches(&self, night: &Night, pairs: usize, here: &[usize]) -> Vec<[usize; 2]> {
        let open = self.bracket(night, pairs).into_iter().flatten().filter(|it| it.winner.is_none());
        let known = open.filter_map(|it| Some([it.sides[0]?, it.sides[1]?]));
        known.filter(|both| both.iter().all(|pair| here.contains(pair))).collect()
    }

    /// Whether a pair has lost in the knock-out.
    pub(super) fn is_out(&self, night: &Night, pair: usize) -> bool {
        let mut matches = self.bracket(night, night.pairs.len()).into_iter().flatten();
        matches.any(|it| it.sides.contains(&Some(pair)) && it.winner.is_some_and(|winner| winner != pair))
    }
}
