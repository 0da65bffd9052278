//! One request to Pegs, and what comes of it.

use std::fmt::{self, Display};

use anyhow::Context;
use reqwest::{Method, RequestBuilder, Response};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::Target;

pub const FORWARDED_FOR: &str = "x-forwarded-for";

/// A request that has not been sent yet. It never accepts gzip.
pub struct Ask(RequestBuilder);

/// An error that the server answered with, over HTTP or on a socket.
#[derive(Debug)]
pub struct Refusal {
    /// Its `reason`, or else its `code`.
    pub cause: String,
    text: String,
}

/// A token for a table or a circle.
#[derive(Debug, Clone, Deserialize)]
pub struct Seat {
    /// Empty if the request named the table.
    #[serde(default)]
    pub code: String,
    pub token: String,
}

impl Target {
    pub fn ask(&self, method: Method, path: &str) -> Ask {
        let request = self.http.request(method, self.url(path));
        Ask(self.address.iter().fold(request, |request, address| request.header(FORWARDED_FOR, address.to_string())))
    }

    pub fn post(&self, path: &str, body: &Value) -> Ask {
        self.ask(Method::POST, path).json(body)
    }
}

impl Ask {
    pub fn by(self, token: &str) -> Self {
        Self(self.0.bearer_auth(token))
    }

    pub fn json(self, body: &Value) -> Self {
        Self(self.0.json(body))
    }

    pub fn file(self, bytes: Vec<u8>) -> Self {
        Self(self.0.body(bytes))
    }

    pub async fn read<T: DeserializeOwned>(self) -> anyhow::Result<T> {
        Ok(self.send().await?.json().await?)
    }

    /// Receives the whole answer, and keeps none of it.
    pub async fn done(self) -> anyhow::Result<()> {
        let mut answer = self.send().await?;
        while answer.chunk().await?.is_some() {}
        Ok(())
    }

    async fn send(self) -> anyhow::Result<Response> {
        let answer = self.0.send().await?;
        if answer.status().is_success() {
            return Ok(answer);
        }
        let what = format!("{} got {}", answer.url().path(), answer.status());
        Err(Refusal::of(&answer.bytes().await?)).context(what)
    }
}

impl Refusal {
    pub fn of(body: &[u8]) -> Self {
        let json: Value = serde_json::from_slice(body).unwrap_or_default();
        let error = json.get("error").unwrap_or(&json);
        let cause = error["reason"].as_str().or(error["code"].as_str()).unwrap_or("unexplained").to_owned();
        Self { cause, text: String::from_utf8_lossy(body).into_owned() }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the server said {}", self.text)
    }
}

impl std::error::Error for Refusal {}

impl Seat {
    pub fn hello(&self) -> String {
        json!({"type": "hello", "token": self.token}).to_string()
    }
}
