//! A circle and its members.

use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Ask, Target};

pub struct Circle {
    pub code: String,
    /// The first is the organiser.
    pub members: Vec<Member>,
}

#[derive(Deserialize)]
pub struct Member {
    code: String,
    #[serde(rename = "member")]
    pub id: u64,
    pub token: String,
}

/// What people are called. Neither kind is ASCII.
#[derive(Debug, Clone, Copy)]
pub enum Names {
    Ordinary,
    /// Near the limit in both characters and bytes.
    Longest,
}

impl Names {
    /// Different for each number below 10,000.
    pub fn nth(self, number: usize) -> String {
        const FAMILY: &str = "👨\u{200d}👩\u{200d}👧\u{200d}👦";
        match self {
            Self::Ordinary => format!("Üzeyir {number}"),
            Self::Longest => format!("{}{number}", FAMILY.repeat(20)),
        }
    }
}

impl Circle {
    pub async fn found(target: &Target, members: usize, names: Names) -> anyhow::Result<Self> {
        let founder: Member =
            target.post("/api/circles", &json!({"title": "Sundays", "name": names.nth(0)})).read().await?;
        let mut circle = Self { code: founder.code.clone(), members: vec![founder] };
        for number in 1..members {
            let joined = target.post(&circle.path("/members"), &json!({"name": names.nth(number)})).read().await?;
            circle.members.push(joined);
        }
        Ok(circle)
    }

    pub fn path(&self, route: &str) -> String {
        format!("/api/circles/{}{route}", self.code)
    }

    /// A request by the member at this place, counted round and round.
    pub fn ask(&self, target: &Target, member: usize, method: Method, route: &str) -> Ask {
        target.ask(method, &self.path(route)).by(&self.members[member % self.members.len()].token)
    }

    /// An action of the organiser's.
    pub fn act(&self, target: &Target, action: &Value) -> Ask {
        self.ask(target, 0, Method::POST, "/actions").json(action)
    }

    /// A tally file from the organiser.
    pub fn upload(&self, target: &Target, route: &str, file: Vec<u8>) -> Ask {
        self.ask(target, 0, Method::POST, route).file(file)
    }
}
