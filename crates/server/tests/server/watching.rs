//! The active lists, the featured game, and spectators' reactions.

use serde_json::{Value, json};

use crate::support::{Server, eventually};

async fn until_featured(server: &Server, query: &str, holds: impl Fn(&Value) -> bool) -> Value {
    let featured = async || Some(server.get(&format!("/api/tv?{query}")).await.1).filter(&holds);
    eventually("that game was featured", featured).await
}

#[tokio::test]
async fn the_filter_leaves_out_full_lobbies_and_tables_without_a_player() {
    let (server, public) = (Server::start().await, json!({"public": true}));
    let open = server.lobby(3, public.clone()).await;
    let _full = server.lobby(4, public.clone()).await;
    let _private = server.lobby(1, json!({})).await;
    let live = server.game(2, public.clone()).await;
    let deserted = server.game(2, public).await.code;
    let _spectator = server.watch(&deserted).await;

    let is_settled = async || (server.listed("active=true").await.len() == 2).then_some(());
    eventually("the players had gone", is_settled).await;
    assert_eq!(server.listed("status=lobby&active=true").await, [open.code.as_str()]);
    assert_eq!(server.listed("status=playing&active=true").await, [live.code.as_str()]);
    assert_eq!(server.listed("").await.len(), 4);
}

#[tokio::test]
async fn the_game_with_most_people_is_featured_until_it_ends_unless_another_is_being_followed() {
    let (server, public) = (Server::start().await, json!({"public": true}));
    let _private = server.game(4, json!({})).await;
    let (_, exhibition) = server.get("/api/tv").await;
    assert_eq!(
        (&exhibition["exhibition"], &exhibition["view"]["table"]["seats"]["0"]["kind"]),
        (&json!(true), &json!("bot"))
    );

    let small = server.game(1, public.clone()).await;
    let mut large = server.lobby(3, public).await;
    large.players[0].ok(json!({"type": "chat", "text": "not for the front page"})).await;
    large.players[0].ok(json!({"type": "set_options", "call_link": "https://example.org/call"})).await;
    large.start().await;
    let is = |code: &str, featured: &Value| featured["view"]["table"]["code"] == code;
    let featured = until_featured(&server, "", |it| is(&large.code, it)).await;
    let view = &featured["view"];
    assert_eq!(
        json!([featured["exhibition"], view["chat"], view["you"], view["table"]["call_link"]]),
        json!([false, {}, null, null])
    );
    assert!(is(&small.code, &server.get(&format!("/api/tv?following={}", small.code)).await.1));

    for player in &mut large.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    until_featured(&server, &format!("following={}", large.code), |it| is(&small.code, it)).await;
}

#[tokio::test]
async fn following_shows_no_private_game() {
    let server = Server::start().await;
    let private = server.game(2, json!({})).await;
    for code in [private.code.as_str(), "nonsense"] {
        assert_eq!(server.get(&format!("/api/tv?following={code}")).await.1["exhibition"], true);
    }
}

#[tokio::test]
async fn reactions_are_counted_for_those_who_follow_them_and_store_nothing() {
    let server = Server::start().await;
    let mut table = server.lobby(2, json!({})).await;
    let (mut spectator, seq) = (server.watch(&table.code).await, table.players[1].seq);
    let (react, follow) =
        (json!({"type": "react", "reaction": "clap"}), |on| json!({"type": "follow_reactions", "on": on}));
    assert_eq!(table.players[0].refused(react.clone()).await, "spectators_only");
    table.players[0].ok(follow(true)).await;
    table.players[1].ok(follow(true)).await;
    table.players[1].ok(follow(false)).await;
    spectator.ok(follow(true)).await;
    for _ in 0..30 {
        spectator.submit(react.clone()).await;
    }

    for follower in [&mut table.players[0], &mut spectator] {
        let mut counts = Vec::new();
        while counts.iter().sum::<u64>() < 30 {
            counts.push(follower.next_reactions().await[0]["count"].as_u64().unwrap());
        }
        assert!(counts.iter().sum::<u64>() == 30 && counts.len() < 30, "{counts:?}");
    }
    table.players[1].sync().await;
    assert!(table.players[1].history.iter().all(|message| message["type"] != "reactions"));
    assert_eq!(table.players[1].seq, seq);
}
