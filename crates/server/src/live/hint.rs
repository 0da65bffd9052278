//! Hints. A turn is searched once, however often it is asked about.

use std::sync::Arc;

use pegs_engine::{Action, Observation};
use pegs_protocol::{Answer, CommandId, Error, ErrorCode, Level, Reason};

use super::{Client, handle::Message, task::LiveTable};

/// More than the limits on a seat's sockets let through during one search.
const MAX_WAITING: usize = 1024;

/// The hint for one turn.
pub(super) struct Hint {
    turn_id: u64,
    /// None until the search has ended.
    answer: Option<Answer>,
    waiting: Vec<(Arc<Client>, CommandId)>,
}

impl LiveTable {
    pub(super) fn ask_for_hint(&mut self, client: Arc<Client>, id: CommandId, observation: Option<Observation>) {
        let turn_id = self.table.turn_id();
        let mut hint = match self.hint.take() {
            Some(hint) if hint.turn_id == turn_id => hint,
            earlier => {
                for (client, id) in earlier.into_iter().flat_map(|hint| hint.waiting) {
                    self.answer(&client, id, Err(Error::new(ErrorCode::StaleTurn, "that turn is over")));
                }
                self.services.metrics.hint_searches.inc();
                self.think(Level::Strong, observation, move |action| Message::Hinted(turn_id, action));
                Box::new(Hint { turn_id, answer: None, waiting: Vec::new() })
            }
        };
        match &hint.answer {
            Some(answer) => self.answer(&client, id, Ok(answer.clone())),
            None if hint.waiting.len() < MAX_WAITING => hint.waiting.push((client, id)),
            None => self.answer(&client, id, Err(Reason::TooManyCommands.into())),
        }
        self.hint = Some(hint);
    }

    pub(super) fn give_hint(&mut self, turn_id: u64, action: Option<Action>) {
        let Some(hint) = self.hint.as_mut().filter(|hint| hint.turn_id == turn_id) else { return };
        let answer = hint.answer.insert(Answer { action, token: None }).clone();
        for (client, id) in std::mem::take(&mut hint.waiting) {
            self.answer(&client, id, Ok(answer.clone()));
        }
    }
}
