//! A review in English, for a terminal. Its reasons are the page's own sentences.

use pegs_engine::{Card, Peg, Seat};
use pegs_protocol::{Fact, LegalAction, Moment, Review, ReviewedPlayer, clean_name};
use serde_json::Value;

const SENTENCES: &str = include_str!("../../../web/lang/en/facts.json");

/// A paragraph for each player.
pub fn in_words(review: &Review) -> String {
    let sentences = serde_json::from_str(SENTENCES).unwrap_or_default();
    let heading = format!("Review of {} turns. Luck and losses are counted in turns.\n", review.turns.len());
    let paragraphs = review.players.iter().map(|summary| Paragraph { review, summary, sentences: &sentences }.text());
    [heading].into_iter().chain(paragraphs).collect::<Vec<_>>().join("\n")
}

struct Paragraph<'a> {
    review: &'a Review,
    summary: &'a ReviewedPlayer,
    sentences: &'a Value,
}

impl Paragraph<'_> {
    fn text(&self) -> String {
        let ReviewedPlayer { player, choices, mistakes, loss, luck, costliest, best } = self.summary;
        let role = if player.stand_in { "the stand-in for " } else { "" };
        let (luck, loss) = (luck.round() as i64, loss.round());
        let mut lines = vec![
            format!("Seat {}: {role}{}", player.seat, self.name(player.seat)),
            format!("  Luck: {luck:+}. Choices: {choices}; mistakes: {mistakes}; lost in all: {loss}."),
        ];
        for moment @ Moment { turn, played, other, gap, .. } in costliest {
            let (played, other) = (action(&played.action), action(&other.action));
            lines.push(format!("  Turn {} cost {}: {played}. Better was {other}.", turn + 1, about(*gap)));
            lines.extend(self.reason(moment, "The better move", "the move played"));
        }
        if let Some(moment @ Moment { turn, played, other, gap, why: Some(_), .. }) = best {
            let (played, other) = (action(&played.action), action(&other.action));
            lines.push(format!(
                "  The best move was in turn {}: {played}, {} ahead of {other}.",
                turn + 1,
                about(*gap)
            ));
            lines.extend(self.reason(moment, "This move", "the next best move"));
        }
        lines.join("\n") + "\n"
    }

    /// Text from a file is cleaned, so that it can't forge a line or steer the terminal.
    fn name(&self, seat: Seat) -> String {
        let player = &self.summary.player;
        let seated = self.review.seats.get(seat.index()).map(|seated| &seated.name);
        let name = if seat == player.seat { Some(&player.name) } else { seated };
        name.and_then(|name| clean_name(name).ok()).unwrap_or_else(|| "?".to_owned())
    }

    /// The sentence for a moment's fact. Names go in as they are, even one that looks like a placeholder.
    fn reason(&self, moment: &Moment, better: &str, worse: &str) -> Option<String> {
        let why = moment.why?;
        let fact = serde_json::to_value(why).ok()?;
        let (key, form) =
            (format!("fact.{}", fact["kind"].as_str()?), if fact["holes"] == 1 { "one" } else { "other" });
        let sentence = self.sentences.get(format!("{key}.{form}")).or(self.sentences.get(key))?.as_str()?;
        let peg = |field: &str| serde_json::from_value::<Peg>(fact[field].clone()).ok();
        let fill = |placeholder| match (placeholder, why) {
            ("move", _) if why.is_fault() => Some(worse.replacen("the", "The", 1)),
            ("move", _) => Some(better.to_owned()),
            ("worse", _) => Some(worse.to_owned()),
            ("peg", _) => {
                let peg = peg("peg")?;
                let place = moment.pegs.as_flattened().get(peg.index())?;
                Some(format!("{}’s peg (on {place})", self.name(peg.seat())))
            }
            ("name", Fact::OnComeOut { seat, .. }) => Some(self.name(seat)),
            ("name", _) => Some(self.name(peg("other")?.seat())),
            ("side", _) => Some(format!("{}’s side", self.name(self.summary.player.seat))),
            ("card", _) => Some(serde_json::from_value::<Card>(fact["card"].clone()).ok()?.rank().to_string()),
            ("count", _) => Some(fact["holes"].to_string()),
            _ => Some(fact[placeholder].to_string()),
        };
        let parts = sentence.split(['{', '}']).enumerate();
        let filled = parts.map(|(index, part)| if index % 2 == 0 { Some(part.to_owned()) } else { fill(part) });
        Some(format!("    {}", filled.collect::<Option<String>>()?))
    }
}

fn about(turns: f64) -> String {
    match turns {
        ..0.75 => "about half a turn".to_owned(),
        ..1.5 => "about one turn".to_owned(),
        _ => format!("about {} turns", turns.round()),
    }
}

fn action(action: &LegalAction) -> String {
    match action {
        LegalAction::Play { card, steps, .. } => {
            let steps: Vec<_> = steps.iter().map(|step| format!("peg {} to {}", step.peg, step.to)).collect();
            format!("{card} with {}", steps.join(" and "))
        }
        LegalAction::Discard { card } => format!("discarding {card}"),
        LegalAction::Cut { at } => format!("cutting {at}"),
    }
}
