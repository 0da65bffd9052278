//! The sheets that groups have published, named for how they play. `docs/rules.md` gives their sources.

use serde_json::json;

use super::RuleSet;

impl RuleSet {
    /// The [presets](crate::Rules::presets), then the published sheets, by name.
    pub fn named() -> Vec<(&'static str, Self)> {
        let published = [
            (
                "pushing_tens",
                json!({
                    "decks": "each", "team_pegs": true, "mercy": 3, "words": "home_castle",
                    "cards": {"9": {"split": "opposite", "must_split": true}, "10": {"split": "any_colours"}, "JOKER": {"out": true}},
                }),
            ),
            (
                "waiting",
                json!({
                    "decks": "each", "draw": "after", "faces": "ranked", "split_finishes": true, "home_entry": "wait",
                    "words": "home_castle", "cards": {"9": {"split": "forward_first"}},
                }),
            ),
            (
                "forced_jokers",
                json!({
                    "decks": "each", "draw": "after", "hand": 6, "joker": "forced", "split_finishes": true,
                    "partner_on_in_spot": "start", "words": "home_safe", "pieces": "marbles", "cards": {"9": {"split": "any"}},
                }),
            ),
            ("two_decks", json!({"decks": 2, "draw": "after", "split_finishes": true})),
            ("team_pegs", json!({"team_pegs": true})),
        ];
        let published = published.map(|(name, json)| (name, serde_json::from_value(json).expect("a playable sheet")));
        crate::Rules::presets().map(|(name, rules)| (name, rules.into())).into_iter().chain(published).collect()
    }
}
