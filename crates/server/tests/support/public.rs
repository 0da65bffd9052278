//! What a visitor without a link does.

use serde_json::{Value, json};

use super::{Client, Http};

impl Http {
    /// The answer to Play now.
    pub async fn play_now(&self, name: &str) -> Value {
        let (status, seated) = self.post("/api/play", json!({"name": name})).await;
        assert_eq!(status, 200, "{seated}");
        seated
    }

    /// A socket for the seat that such an answer gives.
    pub async fn enter(&self, seated: &Value) -> Client {
        self.connect(seated["code"].as_str().unwrap(), seated["token"].as_str().unwrap()).await
    }

    /// The codes on the public list.
    pub async fn listed(&self, query: &str) -> Vec<String> {
        let (_, list) = self.get(&format!("/api/tables?{query}")).await;
        list["tables"].as_array().unwrap().iter().map(|table| table["code"].as_str().unwrap().to_owned()).collect()
    }
}

impl Client {
    /// The counts of the next `reactions` message.
    pub async fn next_reactions(&mut self) -> Value {
        loop {
            let mut message = self.next().await;
            if message["type"] == "reactions" {
                return message["counts"].take();
            }
        }
    }
}
