//! Hints. A turn is searched once, however often it is asked about.

use std::sync::Arc;

use pegs_engine::{Action, Observation};
use pegs_protocol::{Accepted, Answer, AnswerInfo, CommandId, Error, ErrorCode, Reason};

use super::{Client, context::Context, handle::Message};

/// More requests than the rate limits let one seat's sockets send during a search.
const MAX_WAITING: usize = 1024;

/// The hint for the latest turn that was asked about.
#[derive(Default)]
pub(super) struct Hints {
    turn_id: Option<u64>,
    /// None until the search has ended.
    answer: Option<AnswerInfo>,
    waiting: Vec<(Arc<Client>, CommandId)>,
}

impl Hints {
    /// Without an observation, the hint is for the cut.
    pub(super) fn ask(
        &mut self,
        client: Arc<Client>,
        id: CommandId,
        observation: Option<Observation>,
        cx: Context<'_>,
    ) {
        let turn_id = Some(cx.table.turn_id());
        if self.turn_id != turn_id {
            for (client, id) in std::mem::replace(self, Self { turn_id, ..Self::default() }).waiting {
                client.refuse(id, Error::new(ErrorCode::StaleTurn, "that turn is over"), &cx.services.metrics);
            }
            search(observation, cx);
        }
        match &self.answer {
            Some(answer) => client.outbox.push_message(&Accepted { id, seq: cx.table.seq(), answer: answer.clone() }),
            None if self.waiting.len() < MAX_WAITING => self.waiting.push((client, id)),
            None => client.refuse(id, Reason::TooManyCommands.into(), &cx.services.metrics),
        }
    }

    /// Answers all who wait, at a table that has `seq` entries.
    pub(super) fn found(&mut self, turn_id: u64, answer: AnswerInfo, seq: u64) {
        if self.turn_id == Some(turn_id) {
            for (client, id) in self.waiting.drain(..) {
                client.outbox.push_message(&Accepted { id, seq, answer: answer.clone() });
            }
            self.answer = Some(answer);
        }
    }
}

fn search(observation: Option<Observation>, cx: Context<'_>) {
    let Some(table) = cx.registration.handle() else { return };
    let (bots, turn_id, cut) =
        (cx.services.bots.clone(), cx.table.turn_id(), Action::Cut { at: cx.table.middle_cut() });
    cx.services.metrics.hint_searches.inc();
    tokio::spawn(async move {
        let answer = match observation {
            // With the turn as the seed, a restarted server or another node gives the same hint.
            Some(observation) => bots.hint(observation, turn_id).await,
            None => AnswerInfo { answer: Answer { action: Some(cut), token: None }, ..AnswerInfo::default() },
        };
        table.send(Message::Hinted(turn_id, answer)).await;
    });
}
