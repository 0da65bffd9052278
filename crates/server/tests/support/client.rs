//! A socket that keeps its view by applying diffs, with another library's merge patch.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{self, Message, client::IntoClientRequest},
};

use super::{Http, PATIENCE};

#[derive(Debug, PartialEq)]
pub enum Heard {
    Message(Value),
    /// With its close code, if the server sent one.
    Closed(Option<u16>),
}

pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    pub view: Value,
    pub seq: u64,
    /// Every message so far.
    pub history: Vec<Value>,
    next_id: u64,
}

impl Http {
    /// A socket that has not said hello, or the status with which the upgrade was refused (0 for no answer).
    pub async fn upgrade(&self, code: &str) -> Result<Client, u16> {
        let mut request = format!("ws://{}/api/tables/{code}/ws", self.address).into_client_request().unwrap();
        for (name, value) in &self.headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(&self.address).await.map_err(|_| 0_u16)?;
        stream.set_nodelay(true).unwrap();
        match timeout(PATIENCE, client_async(request, stream)).await.unwrap() {
            Ok((socket, _)) => Ok(Client { socket, view: Value::Null, seq: 0, history: Vec::new(), next_id: 0 }),
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(_) => Err(0),
        }
    }

    /// A socket that has its snapshot, or what came instead.
    pub async fn try_connect(&self, code: &str, token: Option<&str>) -> Result<Client, Value> {
        let mut client = self.upgrade(code).await.map_err(|status| json!({"status": status}))?;
        client.send(json!({"type": "hello", "token": token})).await;
        match client.hear().await {
            Heard::Message(message) if message["type"] == "snapshot" => Ok(client),
            Heard::Message(message) => Err(message),
            Heard::Closed(code) => Err(json!({"closed": code})),
        }
    }

    pub async fn connect(&self, code: &str, token: &str) -> Client {
        self.try_connect(code, Some(token)).await.unwrap_or_else(|refusal| panic!("no snapshot: {refusal}"))
    }

    pub async fn watch(&self, code: &str) -> Client {
        self.try_connect(code, None).await.unwrap_or_else(|refusal| panic!("no snapshot: {refusal}"))
    }
}

impl Client {
    /// A failure shows in what is heard next.
    pub async fn send(&mut self, text: impl ToString) {
        self.socket.send(Message::text(text.to_string())).await.ok();
    }

    /// The next message other than a ping.
    pub async fn hear(&mut self) -> Heard {
        timeout(PATIENCE, self.hear_whenever())
            .await
            .unwrap_or_else(|_| panic!("silence after {}, with the view {}", json!(self.history.last()), self.view))
    }

    async fn hear_whenever(&mut self) -> Heard {
        loop {
            let message: Value = match self.socket.next().await {
                Some(Ok(Message::Text(text))) => serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Close(frame))) => return Heard::Closed(frame.map(|frame| frame.code.into())),
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return Heard::Closed(None),
            };
            match message["type"].as_str().unwrap() {
                "ping" => continue,
                "snapshot" => self.view = message["view"].clone(),
                "diff" => json_patch::merge(&mut self.view, &message["patch"]),
                "ok" => assert_eq!(message["seq"], self.seq, "an ok comes after the diff that shows it"),
                _ => {}
            }
            if let Some(seq) = message["seq"].as_u64() {
                assert!(seq >= self.seq, "seq went down from {}: {message}", self.seq);
                self.seq = seq;
            }
            self.history.push(message.clone());
            return Heard::Message(message);
        }
    }

    pub async fn next(&mut self) -> Value {
        match self.hear().await {
            Heard::Message(message) => message,
            Heard::Closed(code) => panic!("closed with {code:?} after {:?}", self.history.last()),
        }
    }

    /// Reads to the end, and gives the close code.
    pub async fn closed(&mut self) -> Option<u16> {
        loop {
            if let Heard::Closed(code) = self.hear().await {
                return code;
            }
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.view) {
            self.next().await;
        }
    }

    pub async fn reach(&mut self, seq: u64) {
        while self.seq < seq {
            self.next().await;
        }
    }

    /// Sends a command under a new id, without waiting.
    pub async fn submit(&mut self, mut command: Value) -> u64 {
        self.next_id += 1;
        command["id"] = self.next_id.into();
        self.send(command).await;
        self.next_id
    }

    /// The answer to a command; none if the socket closes first.
    pub async fn answer(&mut self, id: u64) -> Option<Value> {
        loop {
            match self.hear().await {
                Heard::Message(message) if message["id"] == id => return Some(message),
                Heard::Message(_) => {}
                Heard::Closed(_) => return None,
            }
        }
    }

    pub async fn ask(&mut self, command: Value) -> Value {
        let id = self.submit(command.clone()).await;
        self.answer(id).await.unwrap_or_else(|| panic!("closed before answering {command}"))
    }

    pub async fn ok(&mut self, command: Value) -> Value {
        let answer = self.ask(command.clone()).await;
        assert_eq!(answer["type"], "ok", "{command} got {answer}");
        answer
    }

    /// The refusal's `reason`, or its `code` if it has none.
    pub async fn refused(&mut self, command: Value) -> String {
        let answer = self.ask(command.clone()).await;
        assert_eq!(answer["type"], "error", "{command} got {answer}");
        answer["reason"].as_str().or(answer["code"].as_str()).unwrap().to_owned()
    }

    /// Reads all that the table has sent so far.
    pub async fn sync(&mut self) {
        self.ok(json!({"type": "ping"})).await;
    }

    pub fn is_on_turn(&self) -> bool {
        self.view["you"]["legal"].as_array().is_some_and(|legal| !legal.is_empty())
    }

    pub fn is_over(&self) -> bool {
        self.view["game"]["phase"] == "over"
    }

    /// An `act` with one of the legal actions, chosen so that games end soon.
    pub fn act(&self) -> Value {
        let haste = |action: &&Value| {
            let steps = action["steps"].as_array().map_or(&[][..], Vec::as_slice);
            let home = steps.iter().filter(|step| step["to"].as_str().unwrap().starts_with('H')).count();
            let hits = action["hits"].as_array().map_or(0, Vec::len);
            (
                action["overshoots"].is_null(),
                home,
                hits == 0,
                action["by"][0].as_i64().map(|by| if by == 0 { 20 } else { by }),
            )
        };
        let action = self.view["you"]["legal"].as_array().unwrap().iter().max_by_key(haste).unwrap();
        json!({"type": "act", "turn_id": self.view["game"]["turn_id"], "action": action})
    }
}
