//! The ways to come to a table. Each gives the new client, which is connected.

use pegs_access::Fingerprint;
use pegs_table::{Input, Origin, TokenHash};
use serde_json::{Value, from_value, json};

use super::Evening;

impl Evening {
    pub fn play_now(&mut self, name: &str) -> Result<usize, String> {
        let token = self.new_token();
        self.arrive(Input::Play(&from_value(json!({"name": name, "quick": true})).unwrap(), token), token)
    }

    pub fn join(&mut self, body: Value) -> Result<usize, String> {
        let token = self.new_token();
        self.arrive(Input::Join(&from_value(body).unwrap(), token), token)
    }

    pub fn ask_for_seat(&mut self, name: &str, seat: usize) -> Result<usize, String> {
        let token = self.new_token();
        self.arrive(Input::AskForSeat(&from_value(json!({"name": name, "seat": seat})).unwrap(), token), token)
    }

    pub fn claim(&mut self, seat: usize) -> Result<usize, String> {
        let (token, member) = (self.new_token(), self.seat(seat)["member"].as_u64().unwrap_or(0));
        self.arrive(Input::Claim(&from_value(json!({"member": member})).unwrap(), token), token)
    }

    /// The command that answers a client's request.
    pub fn answer(&self, client: usize, accept: bool) -> Value {
        json!({"type": "answer_request", "request": self.table.admitted_at(&self.clients[client].token.unwrap()), "accept": accept})
    }

    pub(super) fn arrive(&mut self, input: Input<'_>, token: TokenHash) -> Result<usize, String> {
        let origin = Origin::at(Fingerprint::of(self.table.code(), self.address));
        self.input(Input::From(origin, &input))?;
        Ok(self.add_client(Some(token)))
    }
}
