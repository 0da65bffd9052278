//! A review in English, for a terminal. The page has its own words for the same reasons.

use pegs_engine::Card;
use pegs_protocol::{Explanation, LegalAction, Moment, Review, ReviewedPlayer, clean_name};

/// A paragraph for each player.
pub fn in_words(review: &Review) -> String {
    let heading = format!("Review of {} turns. Luck and losses are counted in turns.\n", review.turns.len());
    [heading].into_iter().chain(review.players.iter().map(paragraph)).collect::<Vec<_>>().join("\n")
}

fn paragraph(summary: &ReviewedPlayer) -> String {
    let ReviewedPlayer { player, choices, mistakes, loss, luck, costliest, best } = summary;
    // Text from a file is cleaned, so that it can't forge a line or steer the terminal.
    let name = clean_name(&player.name).unwrap_or_else(|_| "?".to_owned());
    let role = if player.stand_in { "the stand-in for " } else { "" };
    let mut lines = vec![
        format!("Seat {}: {role}{name}", player.seat),
        format!("  Luck: {luck:+.1}. Choices: {choices}; mistakes: {mistakes}; lost in all: {loss:.1}."),
    ];
    for Moment { turn, played, other, gap, reason, .. } in costliest {
        let (played, other) = (action(&played.action), action(&other.action));
        lines.push(format!("  Turn {} cost {gap:.1}: {played}. Better was {other}.", turn + 1));
        lines.push(format!("    {}", why(*reason, "The better move", "The move played")));
    }
    if let Some(Moment { turn, played, other, gap, reason, .. }) = best {
        let (played, other) = (action(&played.action), action(&other.action));
        lines.push(format!("  The best move was in turn {}: {played}, {gap:.1} ahead of {other}.", turn + 1));
        lines.push(format!("    {}", why(*reason, "It", "The other move")));
    }
    lines.join("\n") + "\n"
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

fn why(reason: Explanation, better: &str, worse: &str) -> String {
    use Explanation::*;
    let rank = Card::rank;
    let chance = |does: &str, from: u8, to: u8| format!("{better} {does}, from about {from}% to {to}%.");
    match reason {
        Wins => format!("{better} wins the game."),
        HitsOpponent { holes } => format!("{better} sends an opponent back to start, which costs them {holes} holes."),
        HelpsPartner { holes } => format!("{better} brings a partner {holes} holes nearer home."),
        EntersHome => format!("{better} takes a peg home."),
        Shortcut { holes } => format!("{better} takes a shortcut of {holes} holes."),
        ComesOut => format!("{better} brings a peg out."),
        LinesUp { card } => format!("{better} leaves a peg where the {} in hand takes it home.", rank(card)),
        ReadyToBackUp => format!("{better} leaves a peg where the 8 in hand backs it up to home."),
        WaitsForEight => format!("{better} leaves a peg where an 8 would back it up to home."),
        MakesRoom => format!("{better} makes room in home."),
        GainsHoles { holes } => format!("{better} goes {holes} holes further."),
        Aims { card } => format!("{better} leaves an opponent in reach of the {} in hand.", rank(card)),
        PassesHome => format!("{worse} passes home."),
        BlocksHome => format!("{worse} stops short in home, in the way of the next peg."),
        SetsPartnerBack { holes } => format!("{worse} sets a partner back {holes} holes."),
        InFront { holes } => format!("{worse} leaves a peg {holes} in front of an opponent."),
        OnComeOut => format!("{worse} leaves a peg where an opponent comes out."),
        Spends { card } => format!("{worse} spends a card worth keeping, the {}.", rank(card)),
        SpendsOnly { card } => format!("{worse} spends the hand's only {}.", rank(card)),
        AvoidsHit { from, to } => chance("lowers the risk that the team is hit soon", from, to),
        AvoidsPassing { from, to } => chance("lowers the team's risk of passing home soon", from, to),
        DeniesShortcut { from, to } => chance("lowers the risk that an opponent soon gets a shortcut", from, to),
        PreparesHit { from, to } => chance("raises the team's chance of hitting an opponent soon", from, to),
        PreparesHelp { from, to } => {
            chance("raises the chance that one partner soon sends another to the in-spot", from, to)
        }
        PreparesShortcut { from, to } => chance("raises the team's chance of a shortcut soon", from, to),
        PreparesHome { from, to } => chance("raises the team's chance of taking a peg home soon", from, to),
        Forced => "There was no other move.".to_owned(),
        Close => "The choice was close.".to_owned(),
        Unclear => format!("{better} does better in playouts, though no one reason stands out."),
    }
}
