//! Carrying out a socket's command, and answering it.

use std::sync::Arc;

use pegs_protocol::{Answer, Command, CommandId, Error, ServerMessage};
use pegs_table::{Input, Token};

use super::{Client, commit::Outcome, task::LiveTable};

impl LiveTable {
    /// Carries out and answers a command, and says whether it was accepted.
    pub(super) async fn execute(&mut self, client: Arc<Client>, id: CommandId, command: &Command) -> bool {
        let outcome = self.commit(Input::Command(client.token, command)).await;
        let accepted = outcome.is_ok();
        match outcome {
            Ok(Outcome::Done(token)) => {
                self.answer(&client, id, Ok(Answer { action: None, token: token.map(Token::reveal) }));
            }
            Ok(Outcome::Pong) => {
                self.answer(&client, id, Ok(Answer::default()));
                // A spectator's would otherwise wait for the next diff.
                client.outbox.flush();
                match *command {
                    Command::FollowChances { on } => self.follow_chances(&client, on),
                    Command::FollowReactions { on } => self.follow_reactions(&client, on),
                    Command::React { reaction } => self.react(reaction),
                    _ => {}
                }
            }
            Ok(Outcome::Hint(observation)) => self.ask_for_hint(client, id, observation.map(|it| *it)),
            Err(error) => self.answer(&client, id, Err(error)),
        }
        accepted
    }

    /// An `ok` is only queued, so that it leaves in one write with its diff.
    pub(super) fn answer(&self, client: &Client, id: CommandId, result: Result<Answer, Error>) {
        match result {
            Ok(answer) => client.outbox.push_message(&ServerMessage::Ok { id, seq: self.table.seq(), answer }),
            Err(error) => {
                self.services.metrics.refused(&error);
                client.outbox.send_error(Some(id), error);
            }
        }
    }
}
