//! Carrying out a socket's command, and answering it.

use std::sync::Arc;

use pegs_protocol::{Answer, Command, CommandId, ServerMessage};
use pegs_table::{Input, Token};

use super::{Client, commit::Outcome, context::Context, task::LiveTable};

impl LiveTable {
    /// Carries out and answers a command, and says whether it was accepted.
    pub(super) async fn execute(&mut self, client: Arc<Client>, id: CommandId, command: &Command) -> bool {
        let outcome = self.commit(Input::Command(client.token, command)).await;
        let (accepted, cx) = (outcome.is_ok(), Context::of(&self.table, &self.services, &self.registration));
        // An `ok` is only queued, so that it leaves in one write with its diff.
        let ok = |id, token: Option<Token>| {
            let answer = Answer { action: None, token: token.map(Token::reveal) };
            client.outbox.push_message(&ServerMessage::Ok { id, seq: cx.table.seq(), answer });
        };
        match outcome {
            Ok(Outcome::Done(token)) => ok(id, token),
            Ok(Outcome::Pong) => {
                ok(id, None);
                // A spectator's would otherwise wait for the next diff.
                client.outbox.flush();
                match *command {
                    Command::FollowChances { on } => self.chances.get_or_insert_default().follow(&client, on, cx),
                    Command::FollowReactions { on } => self.reactions.get_or_insert_default().follow(&client, on),
                    Command::React { reaction } => self.reactions.get_or_insert_default().add(reaction),
                    _ => {}
                }
            }
            Ok(Outcome::Hint(seen)) => self.hints.get_or_insert_default().ask(client, id, seen.map(|it| *it), cx),
            Err(error) => client.refuse(id, error, &self.services.metrics),
        }
        accepted
    }
}
