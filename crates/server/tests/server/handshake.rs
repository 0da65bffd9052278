//! The WebSocket handshake and frames, by RFC 6455.

use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    time::timeout,
};

use crate::support::{PATIENCE, Server};

const KEY: &str = "dGhlIHNhbXBsZSBub25jZQ==";

/// The head of the answer to a request.
async fn head(server: &Server, request: &str) -> String {
    let mut stream = BufReader::new(TcpStream::connect(&server.address).await.unwrap());
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut head = String::new();
    while timeout(PATIENCE, stream.read_line(&mut head)).await.unwrap().unwrap() > "\r\n".len() {}
    head
}

#[tokio::test]
async fn only_a_well_formed_upgrade_is_accepted() {
    let server = Server::start().await;
    let path = server.lobby(1, json!({})).await.path("/ws");
    let request = format!(
        "GET {path} HTTP/1.1\r\nHost: pegs\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {KEY}\r\n\r\n"
    );
    assert!(head(&server, &request).await.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    for (part, instead, status) in [
        ("Connection: Upgrade", "Connection: keep-alive, upgrade", "101"),
        ("Connection: Upgrade", "Connection: keep-alive\r\nConnection: Upgrade", "101"),
        ("Upgrade: websocket", "Upgrade: WebSocket", "101"),
        (KEY, "AQIDBAUGBwgJCgsMDQ4PEC==", "101"),
        ("Connection: Upgrade\r\n", "", "400"),
        ("Connection: Upgrade", "Connection: upgraded", "400"),
        ("Upgrade: websocket", "Upgrade: h2c", "400"),
        ("Host: pegs\r\n", "", "400"),
        ("HTTP/1.1", "HTTP/1.0", "400"),
        ("GET", "HEAD", "400"),
        (KEY, "", "400"),
        (KEY, "c2hvcnQ=", "400"),
        (KEY, "dGhlIHNhbXBsZSBub25jZQAA", "400"),
        (KEY, "dGhlIHNhbXBsZSBub25j!Q==", "400"),
        (KEY, &format!("{KEY}\r\nSec-WebSocket-Key: {KEY}"), "400"),
        ("Sec-WebSocket-Version: 13\r\n", "", "400"),
        ("Version: 13", "Version: 8", "426"),
    ] {
        let head = head(&server, &request.replace(part, instead)).await;
        assert_eq!(head.split(' ').nth(1), Some(status), "{instead:?} for {part:?}: {head}");
        assert_eq!(head.contains("sec-websocket-version: 13"), status == "426", "{head}");
    }
}

#[tokio::test]
async fn a_bad_frame_closes_its_socket_with_the_code_for_its_fault() {
    let server = Server::start().await;
    let table = server.lobby(1, json!({})).await;
    // Each is masked with zeroes, but for the last.
    for (fault, frames, code) in [
        ("text that is not UTF-8", &b"\x81\x82\0\0\0\0\xc3\x28"[..], 1007),
        ("the same in fragments", b"\x01\x81\0\0\0\0\xc3\x80\x81\0\0\0\0\x28", 1007),
        ("a reason for closing that is not UTF-8", b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007),
        ("a reserved bit", b"\xc1\x80\0\0\0\0", 1002),
        ("a reserved opcode", b"\x83\x80\0\0\0\0", 1002),
        ("no mask", b"\x81\x00", 1002),
    ] {
        let mut client = server.watch(&table.code).await;
        client.socket.get_mut().write_all(frames).await.unwrap();
        assert_eq!(client.closed().await, Some(code), "{fault}");
    }
}
