//! A finished game, and whose game it was. This is also its stored form: add defaulted fields, and rename nothing.

use pegs_protocol::{
    Kind, MemberId, TableCode,
    circle::{PastEnding, PastGame, PastPlayer, ReplayAddress},
};
use pegs_table::{Millis, PlayedGame, PlayedTurn, Recorder, Sitter};
use serde::{Deserialize, Serialize};

use crate::Circle;

/// One game of a circle's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// When it ended.
    pub at: Millis,
    /// Who is credited with it, by team.
    pub teams: Vec<Vec<Participant>>,
    /// A place in `teams`; none if it ended by a vote.
    pub winner: Option<usize>,
    /// How many turns the busiest seat had.
    pub rounds: u32,
    /// How far the winners were behind at worst, in percentage points of the way home.
    pub comeback: u8,
    /// The members who had a seat, but may have done nothing in person, or went before the end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<MemberId>,
    /// If a vote ended it: whose that was, and who was passed over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<(Who, Vec<Who>)>,
    /// The table that it was played at. For a wooden board, only a table of a round has a code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableCode>,
    /// Who entered it by hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entered_by: Option<MemberId>,
    /// The winners were ahead when time was called.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub on_time: bool,
}

/// Someone who is credited with a game, and how many opponents' pegs they hit in it themselves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant(pub Who, pub u32);

/// A member is known only by id, so that renaming or erasing them changes no result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// A member of the circle.
    Member(MemberId),
    /// Any other person.
    Guest(String),
    /// A bot.
    Bot(String),
}

impl Participant {
    /// A member who hit nothing.
    pub const fn member(id: MemberId) -> Self {
        Self(Who::Member(id), 0)
    }

    pub(crate) const fn member_id(&self) -> Option<MemberId> {
        if let Who::Member(id) = self.0 { Some(id) } else { None }
    }
}

impl GameResult {
    /// A result of which no more is known than who played, who won and when.
    pub const fn new(teams: Vec<Vec<Participant>>, winner: Option<usize>, at: Millis) -> Self {
        Self {
            at,
            teams,
            winner,
            rounds: 0,
            comeback: 0,
            absent: Vec::new(),
            ended: None,
            table: None,
            entered_by: None,
            on_time: false,
        }
    }

    pub(crate) fn by_hand(teams: Vec<Vec<Participant>>, winner: usize, at: Millis, by: MemberId) -> Self {
        Self { entered_by: Some(by), ..Self::new(teams, Some(winner), at) }
    }

    /// The result of a game at a circle's table; none if it has not ended, or doesn't count.
    pub fn of_recorded(recorder: &Recorder) -> Option<Self> {
        let ended = recorder.ended_by().map(|(by, without)| (who(&by), without.iter().map(who).collect()));
        let game = recorder.played_game()?;
        let result = Self { absent: recorder.absent_members(), ended, table: Some(game.table), ..Self::from(&game) };
        Some(match recorder.ahead_at_time() {
            // A game that was cut short is not the quickest win.
            Some(team) => Self { winner: Some(team.index()), on_time: true, rounds: 0, ..result },
            None => result,
        })
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a result has only string keys")
    }

    /// Reads what [`encode`](Self::encode) wrote.
    pub fn decode(stored: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(stored)
    }
}

impl From<&PlayedGame> for GameResult {
    /// It names those whom the game [credits](PlayedGame::credited).
    fn from(game: &PlayedGame) -> Self {
        let mut teams = vec![Vec::new(); game.teams.index()];
        for (seat, sitter) in game.credited() {
            teams[game.teams.of(seat).index()].push(Participant(who(sitter), game.hits_by(seat, sitter)));
        }
        let turns_at = |&(seat, _): &(_, Sitter)| game.turns.iter().filter(|turn| turn.seat == seat).count() as u32;
        let rounds = game.seats.iter().map(turns_at).max().unwrap_or(0);
        let winner = game.winner.map(|team| team.index());
        let behind = |turn: &PlayedTurn| Some(turn.progress.iter().max()? - turn.progress.get(winner?)?);
        let comeback = game.turns.iter().filter_map(behind).max().unwrap_or(0);
        Self { rounds, comeback, ..Self::new(teams, winner, game.at) }
    }
}

fn who(sitter: &Sitter) -> Who {
    match (sitter.circle_member, sitter.member) {
        (Some(id), _) => Who::Member(id),
        (None, Some(_)) => Who::Guest(sitter.name.clone()),
        (None, None) => Who::Bot(sitter.name.clone()),
    }
}

impl Circle {
    /// A game as the history shows it. A replay would show an erased name, so such a game has none.
    ///
    /// Anyone with the link can bring guests of any name. So a game that names no member names no guest either, once it
    /// has been struck or its members erased.
    pub fn past_game(&self, number: u64, result: &GameResult, replay: Option<ReplayAddress>) -> PastGame {
        let members = result.teams.iter().flatten().filter_map(Participant::member_id);
        let has_name: Vec<_> = members.map(|id| self.name_of(self.resolve(id)).is_some()).collect();
        let names_guests = has_name.contains(&true) || has_name.is_empty() && !self.struck.contains(&number);
        let shown = |&Participant(ref who, hits): &Participant| match *who {
            Who::Member(id) => {
                let name = self.name_of(self.resolve(id)).map(str::to_owned);
                PastPlayer { member: name.is_some().then(|| self.resolve(id)), name, kind: Kind::Human, hits }
            }
            Who::Guest(ref name) => {
                PastPlayer { name: names_guests.then(|| name.clone()), kind: Kind::Human, member: None, hits }
            }
            Who::Bot(ref name) => PastPlayer { name: Some(name.clone()), kind: Kind::Bot, member: None, hits },
        };
        let teams: Vec<Vec<_>> = result.teams.iter().map(|team| team.iter().map(shown).collect()).collect();
        let replay = replay.filter(|_| teams.iter().flatten().all(|player| player.name.is_some()));
        let person = |who: &Who| shown(&Participant(who.clone(), 0));
        let ended = result
            .ended
            .as_ref()
            .map(|(by, without)| PastEnding { by: person(by), without: without.iter().map(person).collect() });
        let entered_by = result.entered_by.map(|id| person(&Who::Member(id)));
        let GameResult { at, winner, rounds, on_time, .. } = *result;
        PastGame {
            number,
            at,
            teams,
            winner,
            struck: self.struck.contains(&number),
            rounds,
            replay,
            ended,
            entered_by,
            on_time,
        }
    }
}
