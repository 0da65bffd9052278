//! The cards that the networks know, and which of them a sheet's card is most like.

use std::sync::LazyLock;

use pegs_engine::{CardPowers, Faces, Jump, Nine, Rank, RuleSet, Rules, SplitKind, Two};

/// A card that the networks have an input for: a rank of the standard game, or that rank as a house rule changes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Role {
    pub(crate) rank: Rank,
    pub(crate) by_house_rule: bool,
}

/// The standard cards come first, and the lowest of those that are alike, since ties go to the first.
static KNOWN: LazyLock<Vec<(Role, CardPowers)>> = LazyLock::new(|| {
    let changed = Rules { faces: Faces::Ranked, nine: Nine::MaySplit, two: Two::MaySwap, ..Rules::default() };
    let only_split = Rules { nine: Nine::MustSplit, ..changed };
    let roles = |(rules, by_house_rule): (Rules, bool)| {
        Rank::ALL.map(|rank| (Role { rank, by_house_rule }, *RuleSet::from(rules).powers(rank)))
    };
    [(Rules::default(), false), (changed, true), (only_split, true)].into_iter().flat_map(roles).collect()
});

impl Role {
    pub(crate) fn of(powers: &CardPowers) -> Self {
        let same = KNOWN.iter().find(|(_, known)| known.is_like(powers));
        let nearest = same.or_else(|| KNOWN.iter().min_by_key(|(_, known)| difference(known, powers)));
        nearest.map_or(Self { rank: Rank::Five, by_house_rule: false }, |&(role, _)| role)
    }
}

/// How unlike two cards are to hold. Powers that turn a game count for most, and a hole of walking for least.
fn difference(this: &CardPowers, that: &CardPowers) -> u8 {
    let traits = |powers: &CardPowers| {
        [
            (40, powers.jump != Jump::None),
            (24, powers.walk.iter().any(|by| by < -4)),
            (20, powers.split != SplitKind::None),
            (16, powers.swap),
            (14, powers.out),
            (8, !matches!(powers.split, SplitKind::None | SplitKind::Forward)),
            (6, powers.walk.iter().any(|by| by == 1)),
        ]
    };
    let longest = |powers: &CardPowers| powers.walk.iter().max().unwrap_or(0).max(0);
    let unshared = traits(this).into_iter().zip(traits(that)).filter(|(this, that)| this != that);
    unshared.map(|((weight, _), _)| weight).sum::<u8>() + longest(this).abs_diff(longest(that))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_that_a_sheet_moves_to_another_rank_keeps_its_role() {
        let sheet = r#"{"cards":{"4":{"walk":[-8]},"8":{"walk":[8]},"6":{"jump":"any"},"10":{"split":"any"}}}"#;
        let rules: RuleSet = serde_json::from_str(sheet).unwrap();
        let role = |rank| Role::of(rules.powers(rank));
        assert_eq!(
            [Rank::Four, Rank::Eight, Rank::Six].map(|rank| role(rank).rank),
            [Rank::Eight, Rank::Nine, Rank::Joker]
        );
        assert_eq!(role(Rank::Ten), Role { rank: Rank::Nine, by_house_rule: true });
    }
}
