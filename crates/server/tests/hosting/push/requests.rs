//! What the push services require of a request.

use data_encoding::BASE64URL_NOPAD;

use super::*;
use crate::support::pegs;

#[tokio::test]
async fn the_record_size_is_larger_than_the_record() {
    let (mut service, server) = start().await;
    let mut table = game(&mut service, &server).await;
    leave_p1_on_turn(&mut table).await;

    // RFC 8188: 16 bytes of salt, the record size, the length of the key, the key, and then the record.
    let body = service.receive().await.encrypted;
    let record_size = u32::from_be_bytes(body[16..20].try_into().unwrap()) as usize;
    let record = &body[21 + usize::from(body[20])..];
    assert!(record_size > record.len(), "{record_size} for {} bytes", record.len());
}

#[tokio::test]
async fn the_jwt_is_reused_for_an_hour_or_more_even_after_a_restart() {
    let (mut service, mut server) = start().await;
    let mut table = game(&mut service, &server).await;
    service.answer_with(&[503]);
    leave_p1_on_turn(&mut table).await;
    let mut requests = vec![service.receive().await, service.receive().await];
    server.restart().await;
    table.players[0] = server.connect(&table.code, &table.tokens[0]).await;
    nudge(&server, &mut table).await;
    requests.push(service.receive().await);

    for (earlier, later) in requests.iter().zip(&requests[1..]) {
        let [earlier_end, later_end] = [earlier, later].map(|request| request.claims["exp"].as_u64().unwrap());
        let is_reused = earlier.headers["authorization"] == later.headers["authorization"];
        assert!(is_reused || later_end >= earlier_end + 3600, "{earlier_end}, then {later_end}");
    }
}

#[tokio::test]
async fn the_contact_is_the_hosts_choice_or_a_public_site_and_never_a_local_one() {
    for (flag, contact) in [
        (&[][..], "mailto:noreply@example.com"),
        (&["--public-url", "http://pegs.example.org:8080"], "https://pegs.example.org"),
        (&["--push-contact", "host@example.org"], "mailto:host@example.org"),
    ] {
        let mut service = PushService::start().await;
        let server = Server::with(&[&flags(&service)[..], &["--bot-delay-ms", "0"], flag].concat()).await;
        let mut table = game(&mut service, &server).await;
        leave_p1_on_turn(&mut table).await;
        assert_eq!(service.receive().await.claims["sub"], contact);
    }
}

#[tokio::test]
async fn a_contact_that_apple_would_refuse_stops_the_server_from_starting() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["serve", "--push-contact", "me@localhost", "--listen", "nowhere"];
    let output = pegs(folder.path()).args(arguments).output().await.unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("at a public domain"), "{output:?}");
}

#[tokio::test]
async fn a_nudge_replaces_its_turn_at_the_service_but_a_request_or_another_table_does_not() {
    let (mut service, server) = start().await;
    let mut table = game(&mut service, &server).await;
    leave_p1_on_turn(&mut table).await;
    let turn = next_topic(&mut service).await;
    nudge(&server, &mut table).await;
    assert_eq!(next_topic(&mut service).await, turn);

    let mut other = server.game(1, json!({})).await;
    other.next_turn().await;
    service.subscribe(&server, &other.path(""), &other.tokens[0], "phone", "en").await;
    other.players.clear();
    let other_turn = next_topic(&mut service).await;
    assert_ne!(other_turn, turn);
    assert_eq!(server.post(&other.path("/requests"), json!({"name": "Cy", "seat": 1})).await.0, 202);
    assert_ne!(next_topic(&mut service).await, other_turn);
}

/// Apple decodes a topic, so it must be whole base64url as well as short.
async fn next_topic(service: &mut PushService) -> Vec<u8> {
    let headers = service.receive().await.headers;
    let topic = headers.get("topic").expect("a topic").as_bytes();
    assert!(topic.len() <= 32);
    BASE64URL_NOPAD.decode(topic).unwrap()
}
