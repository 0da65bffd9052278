//! A table's call, as far as sockets take part in it.

use serde_json::{Value, json};

use super::Client;

impl Client {
    /// Joins the call from the device of this name, and gives the `call` or `call_ended` message that answers.
    pub async fn join_call(&mut self, device: &str, since: Option<u64>) -> Value {
        self.ok(json!({"type": "join_call", "key": format!("{device:-<16}"), "since": since})).await;
        self.next_of(&["call", "call_ended"]).await
    }

    /// The next message of one of these types.
    pub async fn next_of(&mut self, types: &[&str]) -> Value {
        loop {
            let message = self.next().await;
            if types.iter().any(|kind| message["type"] == *kind) {
                return message;
            }
        }
    }

    /// Waits until the view shows exactly these seats in the call.
    pub async fn until_in_call(&mut self, seats: &[usize]) {
        self.until(|view| view["table"]["call"] == json!(seats)).await;
    }
}

pub fn signal(to: &Value, data: &str) -> Value {
    json!({"type": "signal", "to": to, "data": data})
}
