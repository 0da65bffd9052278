//! The embedded page, and the routes that serve it.

use reqwest::Method;
use serde_json::json;

use crate::support::Server;

#[tokio::test]
async fn the_page_is_never_cached_and_its_files_always_are() {
    let server = Server::start().await;
    let page = server.request(Method::GET, "/").send().await.unwrap();
    assert_eq!(page.headers()["cache-control"], "no-cache");
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    let html = page.text().await.unwrap();
    let script = html.split('"').find(|part| part.starts_with("/assets/") && part.ends_with(".js")).unwrap();

    let compressed = server.request(Method::GET, script).header("accept-encoding", "gzip").send().await.unwrap();
    assert_eq!(compressed.headers()["cache-control"], "max-age=31536000, immutable");
    assert_eq!(compressed.headers()["content-encoding"], "gzip");
    let outdated = server.request(Method::GET, "/assets/older/main.js").send().await.unwrap();
    assert_eq!(outdated.headers()["cache-control"], "no-store");
    assert!(!outdated.headers().contains_key("content-encoding"));
    assert_eq!(outdated.status(), 404, "this build's script must never pass for another's");

    let table = server.lobby(1, json!({})).await;
    let (status, html) = server.get("/t/NOSUCH").await;
    assert_eq!(status, 404);
    let inviting =
        html.as_str().unwrap().replace(r#"content="Pegs and"#, r#"content="P0 invites you to play Pegs and"#);
    assert_eq!(server.get(&format!("/t/{}", table.code.to_lowercase())).await, (200, json!(inviting)));
}

#[tokio::test]
async fn a_folder_being_worked_on_is_served_but_nothing_outside_it() {
    let mut server = Server::stopped(&["--web-dir", "web"]);
    std::fs::create_dir(server.folder.path().join("web")).unwrap();
    std::fs::write(server.folder.path().join("web/new.js"), "fresh").unwrap();
    server.run().await;
    assert_eq!(server.get("/assets/any/new.js").await, (200, json!("fresh")));
    assert_eq!(server.get("/assets/any/..%2Fpegs.db").await.0, 404);
}

#[tokio::test]
async fn the_page_is_told_the_public_address_and_the_house_rules() {
    assert_eq!(Server::start().await.get("/api/config").await.1.get("public_url"), None);
    let server = Server::with(&["--public-url", "https://pegs.example.org/"]).await;
    let (_, config) = server.get("/api/config").await;
    assert_eq!(config["public_url"], "https://pegs.example.org");
    assert_eq!(config["rule_values"]["mercy"], json!([0, 2, 3, 4, 5]));
    assert_eq!(config["presets"]["ranked"], json!({"faces": "ranked", "nine": "may_split"}));

    let (_, code) = server.post("/api/qr", json!({"text": "hello"})).await;
    assert_eq!(code["rows"].as_array().unwrap().len(), 21);
    assert!(code["rows"][0].as_str().unwrap().starts_with("11111110"));
    assert_eq!(server.post("/api/qr", json!({"text": "x".repeat(401)})).await.0, 400);
}
