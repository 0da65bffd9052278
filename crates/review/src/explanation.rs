//! A [`Fact`] as an [`Explanation`], which has fewer kinds and names no peg. Programs that know only those still get one.

use pegs_engine::Seat;
use pegs_protocol::{Explanation, Fact};

/// `why` is the reason why one of `seat`'s moves is better than another. There is none if they are close.
pub(crate) fn explanation(why: Option<Fact>, seat: Seat) -> Explanation {
    let Some(why) = why else { return Explanation::Close };
    match why {
        Fact::Wins => Explanation::Wins,
        Fact::EntersHome { .. } => Explanation::EntersHome,
        Fact::Hits { holes, .. } | Fact::SendsToStart { holes, .. } => Explanation::HitsOpponent { holes },
        Fact::Helps { holes, .. } => Explanation::HelpsPartner { holes },
        Fact::Shortcut { holes, .. } => Explanation::Shortcut { holes },
        Fact::ComesOut { .. } => Explanation::ComesOut,
        Fact::MakesRoom { .. } => Explanation::MakesRoom,
        Fact::LinesUp { card, .. } => Explanation::LinesUp { card },
        Fact::ReadyToBackUp { .. } => Explanation::ReadyToBackUp,
        Fact::WaitsToBackUp { .. } => Explanation::WaitsForEight,
        Fact::Aims { card, .. } => Explanation::Aims { card },
        Fact::PassesHome { .. } => Explanation::PassesHome,
        Fact::StopsShort { .. } => Explanation::BlocksHome,
        Fact::SetsBack { peg, holes } if peg.seat() != seat => Explanation::SetsPartnerBack { holes },
        Fact::InFront { holes, .. } => Explanation::InFront { holes },
        Fact::OnComeOut { .. } => Explanation::OnComeOut,
        Fact::Spends { card } => Explanation::Spends { card },
        Fact::SpendsOnly { card } => Explanation::SpendsOnly { card },
        Fact::GainsMore { holes, .. } => Explanation::GainsHoles { holes },
        Fact::AvoidsHit { from, to } => Explanation::AvoidsHit { from, to },
        Fact::AvoidsPassing { from, to } => Explanation::AvoidsPassing { from, to },
        Fact::DeniesShortcut { from, to } => Explanation::DeniesShortcut { from, to },
        Fact::PreparesHit { from, to } => Explanation::PreparesHit { from, to },
        Fact::PreparesHelp { from, to } => Explanation::PreparesHelp { from, to },
        Fact::PreparesShortcut { from, to } => Explanation::PreparesShortcut { from, to },
        Fact::PreparesHome { from, to } => Explanation::PreparesHome { from, to },
        Fact::OnlyMove => Explanation::Forced,
        Fact::SetsBack { .. }
        | Fact::SetsOpponentBack { .. }
        | Fact::HelpsOpponent { .. }
        | Fact::CostsMore { .. }
        | Fact::Escapes { .. }
        | Fact::Advances { .. }
        | Fact::AdvancesTwo { .. }
        | Fact::Discards { .. }
        | Fact::MovesNothing
        | Fact::AllPassHome
        | Fact::NothingBetter
        | Fact::Unclear => Explanation::Unclear,
    }
}
