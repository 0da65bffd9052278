//! Fixed pairs: how they form, and who meets whom until all have met.

use std::cmp::Reverse;

use pegs_protocol::{
    MemberId,
    circle::{Fill, NightFormat},
};

use super::{Night, mixing::rotations};
use crate::Circle;

impl Circle {
    /// The pairs, with those that the people who have checked in since would form: as they wish, then by shared
    /// devices, then in the order of checking in. Someone single first joins a pair that is short, or that
    /// someone has left. A knock-out takes no new pairs once it has begun.
    pub(super) fn pairs_now(&self, night: &Night) -> Vec<Vec<MemberId>> {
        let mut pairs: Vec<Vec<_>> =
            night.pairs.iter().map(|pair| pair.iter().map(|&id| self.resolve(id)).collect()).collect();
        let present = self.present(night);
        let mut singles = present.clone();
        singles.retain(|id| !pairs.iter().flatten().any(|paired| paired == id));
        let (size, fixed) = (night.team_size(), pairs.len());
        let is_closed = night.format == NightFormat::Knockout && fixed > 0;
        for both in night.wishes.iter().copied().chain(self.sharing_tonight(night, &singles)).filter(|_| !is_closed) {
            if both.iter().all(|id| singles.contains(id)) {
                singles.retain(|id| !both.contains(id));
                pairs.push(both.into());
            }
        }
        for single in singles {
            let is_playing =
                |place: usize| pairs[place].iter().any(|id| present.contains(id)) && !self.is_out(night, place);
            // In a knock-out, someone who is missing tonight may be back for the next night.
            let vacancy = |place: usize| {
                let left = pairs[place].iter().position(|id| !is_closed && !present.contains(id));
                (pairs[place].len() < size).then_some(pairs[place].len()).or(left).filter(|_| is_playing(place))
            };
            match (0..pairs.len()).find_map(|place| Some((place, vacancy(place)?))) {
                Some((place, slot)) if slot < pairs[place].len() => pairs[place][slot] = single,
                Some((place, _)) => pairs[place].push(single),
                None if is_closed => {}
                None => pairs.push(vec![single]),
            }
        }
        // Whoever is left over waits for a latecomer, unless a bot may be their partner.
        let mut place = 0..;
        pairs.retain(|pair| place.next() < Some(fixed) || pair.len() == size || night.fill != Fill::Byes);
        pairs
    }

    /// How often each two of so many pairs have played a game that counts.
    fn meetings(&self, night: &Night, pairs: usize) -> Vec<Vec<u32>> {
        let mut met = vec![vec![0; pairs]; pairs];
        for [one, other] in
            night.tables().filter(|it| !it.is_over() || self.counted(it).is_some()).filter_map(|it| it.sides)
        {
            met[one][other] += 1;
            met[other][one] += 1;
        }
        met
    }

    /// Whether each of the pairs that are `here` has met every other.
    pub(super) fn have_all_met(&self, night: &Night, pairs: usize, here: &[usize]) -> bool {
        let met = self.meetings(night, pairs);
        here.len() > 1 && here.iter().all(|&one| here.iter().all(|&other| one == other || met[one][other] > 0))
    }

    /// The next matches among the pairs that are `here`. Nobody meets again until all have met.
    pub(super) fn round_robin(&self, night: &Night, pairs: usize, here: &[usize]) -> Vec<[usize; 2]> {
        let met = self.meetings(night, pairs);
        let all = || here.iter().flat_map(|&one| here.iter().filter(move |&&it| one < it).map(move |&it| [one, it]));
        let fewest = all().map(|[one, other]| met[one][other]).min();
        let is_due = |&[one, other]: &[usize; 2]| Some(met[one][other]) == fewest;
        let due: Vec<_> = all().filter(is_due).collect();
        let games: Vec<u32> = met.iter().map(|row| row.iter().sum()).collect();
        let completed = |(rotation, _): (Vec<[usize; 2]>, _)| {
            let (mut matches, mut is_busy) = (Vec::new(), vec![false; pairs]);
            for both in rotation.into_iter().map(|it| it.map(|place| here[place])).filter(is_due).chain(due.clone()) {
                if both.iter().all(|&pair| !is_busy[pair]) {
                    both.iter().for_each(|&pair| is_busy[pair] = true);
                    matches.push(both);
                }
            }
            matches
        };
        let is_whole = |(rotation, _): &(Vec<[usize; 2]>, _)| rotation.iter().all(|it| is_due(&it.map(|it| here[it])));
        let games_of = |matches: &Vec<[usize; 2]>| matches.iter().flatten().map(|&pair| games[pair]).sum::<u32>();
        // A whole rotation keeps the later ones whole too. Otherwise most tables play, and those with fewest games.
        let whole = rotations(here.len()).filter(is_whole).map(completed).min_by_key(games_of);
        let fullest = || rotations(here.len()).map(completed).min_by_key(|it| (Reverse(it.len()), games_of(it)));
        whole.or_else(fullest).unwrap_or_default()
    }
}
