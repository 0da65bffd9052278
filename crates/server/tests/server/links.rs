//! What a browser, or a messenger, gets for a link.

use reqwest::{Method, Response};
use serde_json::json;

use crate::support::{Http, Server};

async fn open(server: &Http, method: Method, path: &str) -> Response {
    server.request(method, path).header("accept", "text/html,*/*;q=0.8").send().await.unwrap()
}

/// The `content` of the page's tag for an Open Graph property, as it is written.
async fn property(server: &Http, path: &str, name: &str) -> String {
    let html = server.get(path).await.1;
    let (_, rest) = html.as_str().unwrap().split_once(&format!(r#"property="og:{name}" content=""#)).unwrap();
    rest.split_once('"').unwrap().0.to_owned()
}

#[tokio::test]
async fn a_loosely_typed_link_opens_its_table() {
    let server = Server::start().await;
    let code = server.lobby(1, json!({})).await.code;
    let (small, (front, back)) = (code.to_lowercase(), code.split_at(4));
    for path in [
        format!("/T/{code}"),
        format!("/T/{small}/"),
        format!("/{code}"),
        format!("/{small}/"),
        format!("/{front}-{back}"),
        format!("/{front}%20{back}."),
        format!("//t/{code}"),
        format!("/t/{code}/more"),
        format!("/t/{code})."),
    ] {
        let page = open(&server, Method::GET, &format!("{path}?watch")).await;
        assert_eq!((page.status().as_u16(), page.url().query()), (200, Some("watch")), "{path}");
        assert!(page.url().path().starts_with("/t/"), "{path}");
        assert!(page.text().await.unwrap().contains("P0 invites you"), "{path}");
    }
    // The page itself explains a wrong code.
    let page = open(&server, Method::GET, "/T/NOSUCH").await;
    assert_eq!((page.status().as_u16(), page.url().path()), (404, "/t/NOSUCH"));
}

#[tokio::test]
async fn any_other_address_gives_a_browser_a_way_home_but_the_api_keeps_to_json() {
    let server = Server::start().await;
    for (method, path, status) in [
        (Method::GET, "/nothing/here", 404),
        (Method::GET, "/t/", 404),
        (Method::GET, "/api", 404),
        (Method::GET, "/33333334", 404),
        (Method::GET, "/%FF", 404),
        (Method::GET, "/assets/older/main.js", 404),
        (Method::GET, "/t/%FF", 400),
        (Method::POST, "/", 405),
        (Method::POST, "/33333333", 404),
    ] {
        let page = open(&server, method, path).await;
        assert_eq!(page.status(), status, "{path}");
        assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8", "{path}");
        let html = page.text().await.unwrap();
        assert!(html.contains(r#"<a href="/">"#) && html.contains(r#"lang="az""#) && !html.contains("{{"), "{html}");
    }
    assert_eq!(server.metric(r#"pegs_refusals_total{code="bad_request"}"#).await, 2.0);
    for path in ["/api/nothing", "/api/tables/NOSUCH"] {
        assert_eq!(open(&server, Method::GET, path).await.headers()["content-type"], "application/json");
    }
}

#[tokio::test]
async fn a_preview_says_who_invites_you_as_text() {
    let server = Server::start().await;
    assert_eq!(property(&server, "/", "title").await, "Pegs and Jokers");
    for (name, written) in [
        ("Gülnarə", "Gülnarə"),
        (r#""><script>&amp;"#, "&quot;&gt;&lt;script&gt;&amp;amp;"),
        ("{{origin}}{{build}}", "{{origin}}{{build}}"),
    ] {
        let path = format!("/t/{}", server.lobby(2, json!({"name": name})).await.code);
        assert_eq!(property(&server, &path, "title").await, format!("{written} invites you to play Pegs and Jokers"));
        let in_baku = server.with_header("accept-language", "ru, az-Latn;q=0.9, en;q=0.8");
        assert!(property(&in_baku, &path, "title").await.starts_with(&format!("{written} sizi ")));
    }
}

#[tokio::test]
async fn its_picture_has_a_whole_address_that_the_messenger_can_reach() {
    let server = Server::start().await;
    assert_eq!(property(&server, "/", "image").await, format!("http://{}/preview.png", server.address));
    let proxied = server.with_header("host", "pegs.example").with_header("x-forwarded-proto", "https");
    assert_eq!(property(&proxied, "/", "image").await, "https://pegs.example/preview.png");
    assert_eq!(property(&server.with_header("host", "a\"b"), "/", "image").await, "/preview.png");
    let named = Server::with(&["--public-url", "https://pegs.example.org"]).await;
    assert_eq!(property(&named, "/", "image").await, "https://pegs.example.org/preview.png");

    let picture = server.request(Method::GET, "/preview.png").send().await.unwrap();
    assert_eq!(picture.headers()["content-type"], "image/png");
    assert!(picture.bytes().await.unwrap().starts_with(b"\x89PNG"));
}
