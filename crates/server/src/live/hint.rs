//! Hints. A turn is searched once, however often it is asked about.

use std::sync::Arc;

use pegs_engine::{Action, Observation};
use pegs_protocol::{Accepted, Answer, AnswerInfo, CommandId, Error, ErrorCode, Reason};

use super::{Client, handle::Message, task::LiveTable};

/// More than the limits on a seat's sockets let through during one search.
const MAX_WAITING: usize = 1024;

/// The hint for one turn.
pub(super) struct Hint {
    turn_id: u64,
    /// None until the search has ended.
    answer: Option<AnswerInfo>,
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
                self.search_for_hint(turn_id, observation);
                Box::new(Hint { turn_id, answer: None, waiting: Vec::new() })
            }
        };
        match &hint.answer {
            Some(answer) => self.send_hint(&client, id, answer),
            None if hint.waiting.len() < MAX_WAITING => hint.waiting.push((client, id)),
            None => self.answer(&client, id, Err(Reason::TooManyCommands.into())),
        }
        self.hint = Some(hint);
    }

    fn search_for_hint(&self, turn_id: u64, observation: Option<Observation>) {
        let Some(table) = self.registration.handle() else { return };
        let (bots, cut) = (self.services.bots.clone(), Action::Cut { at: self.table.middle_cut() });
        tokio::spawn(async move {
            let (action, reason) = match observation {
                Some(observation) => bots.hint(observation).await,
                None => (Some(cut), None),
            };
            table.send(Message::Hinted(turn_id, AnswerInfo { answer: Answer { action, token: None }, reason })).await;
        });
    }

    pub(super) fn give_hint(&mut self, turn_id: u64, answer: AnswerInfo) {
        let Some(hint) = self.hint.as_mut().filter(|hint| hint.turn_id == turn_id) else { return };
        hint.answer = Some(answer.clone());
        for (client, id) in std::mem::take(&mut hint.waiting) {
            self.send_hint(&client, id, &answer);
        }
    }

    fn send_hint(&self, client: &Client, id: CommandId, answer: &AnswerInfo) {
        client.outbox.push_message(&Accepted { id, seq: self.table.seq(), answer: answer.clone() });
    }
}
