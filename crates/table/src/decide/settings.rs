//! The host's settings.

use std::ops::RangeInclusive;

use pegs_protocol::{Error, NoticeKind, Options, Reason, Settings, Sheet, Status, clean_link};

use super::{Context, Decided};
use crate::room::{Topic, fit_people_to_teams, give_second_colours};

const TURN_SECONDS: RangeInclusive<u16> = 5..=3600;

pub(super) fn configure(cx: Context<'_>, asked: &Settings) -> Decided {
    let Settings { seats, ref rules, public, hints, turn_seconds } = *asked;
    if seats.is_some() || rules.is_some() {
        cx.during(Status::Lobby)?;
    }
    if turn_seconds.is_some_and(|seconds| seconds != 0 && !TURN_SECONDS.contains(&seconds)) {
        let (least, most) = TURN_SECONDS.into_inner();
        return Err(Error::bad_request(format!("turn_seconds is 0 for no timer, or {least} to {most}")));
    }
    cx.edit(|room| {
        if let Some(size) = seats {
            room.seating.resize(size)?;
        }
        if let Some(rules) = rules {
            let mut sheet = Sheet::from_json(rules, room.seating.size)?;
            if room.locked_sheet.is_some() {
                sheet.name.clone_from(&room.sheet_name);
                sheet.is_same_apart_from_teams(&room.sheet()).then_some(()).ok_or(Reason::RulesLocked)?;
            }
            room.set_sheet(sheet);
        }
        fit_people_to_teams(&mut room.seating);
        let before = &cx.room().seating;
        // Whoever only tries other teams, and goes back, finds the table as it was made.
        if room.setup.two_colours
            && room.seating.size == before.size
            && room.seating.rules.teams() != before.rules.teams()
        {
            give_second_colours(&mut room.seating);
        }
        let setup = &mut room.setup;
        setup.public = public.unwrap_or(setup.public);
        setup.hints = hints.unwrap_or(setup.hints);
        setup.turn_seconds = turn_seconds.unwrap_or(setup.turn_seconds);
        Ok(())
    })
}

/// A circle locks its sheet, or unlocks it with none. A lobby takes the sheet at once, and a game keeps its rules.
pub(super) fn lock_rules(cx: Context<'_>, sheet: Option<&Sheet>) -> Decided {
    cx.edit(|room| {
        room.locked_sheet = sheet.cloned().map(Box::new);
        if cx.table.status() == Status::Lobby {
            room.adopt_next_sheet();
        }
        Ok(())
    })
}

pub(super) fn set_options(cx: Context<'_>, asked: &Options) -> Decided {
    let Options { pace, take_backs, closed, two_colours, show_chances, ref call_link } = *asked;
    let draft = cx.edit(|room| {
        let setup = &mut room.setup;
        setup.pace = pace.unwrap_or(setup.pace);
        setup.take_backs = take_backs.unwrap_or(setup.take_backs);
        setup.closed = closed.unwrap_or(setup.closed);
        setup.two_colours = two_colours.unwrap_or(setup.two_colours);
        setup.show_chances = show_chances.unwrap_or(setup.show_chances);
        if !setup.take_backs {
            room.proposals.remove(&Topic::TakeBack);
        }
        if let Some(link) = call_link {
            room.call_link = (!link.trim().is_empty()).then(|| clean_link(link)).transpose()?;
        }
        Ok(())
    })?;
    let cut_short = cx.room().proposals.get(&Topic::TakeBack).filter(|_| take_backs == Some(false));
    Ok(draft.telling(cut_short.and_then(|asked| cx.notice(NoticeKind::TakeBacksOff, asked.by))))
}
