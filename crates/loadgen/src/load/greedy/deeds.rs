//! The costliest use of each route.

use reqwest::Method;
use serde_json::{Value, json};

use super::Hoard;
use crate::load::{LongGame, Seat, Socket, Target, sheets};

/// How often one socket asks for the curve.
const FOLLOWS: usize = 10;
const QR_BYTES: usize = 400;

/// They are done in this order, so that a strike comes before the requests that it makes count afresh.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Deed {
    Strike,
    Page,
    Pairs,
    Chart,
    Standings,
    History,
    Games,
    Now,
    Door,
    Changes,
    Calendar,
    KeptTally,
    Preview,
    Tally,
    Rename,
    Member,
    MemberClaim,
    Link,
    Device,
    Sit,
    CircleTable,
    Teams,
    Record,
    LongReview,
    Review,
    Practice,
    Hint,
    Follow,
    Chat,
    Look,
    Report,
    Claim,
    SeatRequest,
    Table,
    Circle,
    Keep,
    Play,
    List,
    ActiveList,
    Tv,
    Qr,
    Unsubscribe,
    Cookie,
    TablePage,
    CirclePage,
    Metrics,
}

impl Deed {
    /// How much of the limit on requests it uses.
    pub const fn requests(self) -> u32 {
        if matches!(self, Self::Hint | Self::Table | Self::Circle) { 2 } else { 1 }
    }

    /// Does it for the `nth` time. Whatever changes something changes it anew each time.
    pub async fn perform(self, target: &Target, hoard: &Hoard, nth: usize) -> anyhow::Result<()> {
        let Hoard { circle, names, tally_bytes, long_game: game, reviewed, lobby, pass } = hoard;
        let get = |path: &str| target.ask(Method::GET, path);
        let read = |route| circle.ask(target, nth, Method::GET, route);
        let post = |member, route: &str, body: Value| circle.ask(target, member, Method::POST, route).json(&body);
        // Members and the lines of the tally have lower numbers.
        let new_name = |series: usize| names.nth(1000 * series + nth % 1000);
        let (name, second) = (new_name(1), circle.members[1].id);

        let last = match self {
            Self::Strike => circle.act(target, &json!({"type": "strike", "game": 1, "on": nth.is_multiple_of(2)})),
            Self::Page => read(""),
            Self::Pairs => read("/pairs"),
            Self::Chart => read("/chart"),
            Self::Standings => read("/standings.csv"),
            Self::History => read("/history.csv"),
            Self::Games => read("/games"),
            Self::Now => read("/now"),
            Self::Door => read("/door"),
            Self::Changes => circle.ask(target, 0, Method::GET, "/changes"),
            Self::Calendar => read("/night.ics"),
            Self::KeptTally => read("/tally"),
            Self::Preview => circle.upload(target, "/tally/preview", sheets::WIDE.1(*tally_bytes)),
            Self::Tally => circle.upload(target, "/tally", sheets::valid(*tally_bytes, *names, 100 + nth)),
            Self::Rename => circle.act(target, &json!({"type": "rename", "member": second, "name": new_name(2)})),
            Self::Member => target.post(&circle.path("/members"), &json!({"name": name})),
            Self::MemberClaim => target.post(&circle.path("/claims"), &json!({"member": second})),
            Self::Link => post(1, "/links", json!({})),
            Self::Device => target.post(&circle.path("/devices"), &json!({})).by(pass),
            Self::Sit => post(1 + nth, "/sit", json!({})),
            Self::CircleTable => post(1, "/tables", json!({"seats": 8})),
            Self::Teams => post(0, &format!("/tables/{}/teams", lobby.code), json!({"teams": "rotate"})),
            Self::Record => get(&game.path("/games/1")),
            Self::LongReview => get(&game.path("/games/1/review")),
            Self::Review => get(&reviewed.path("/games/1/review")),
            Self::Practice => game.practise(target, game.turns - 2),
            Self::Hint => {
                let seat = reviewed.practise(target, reviewed.turns - 2).read().await?;
                return command(target, &seat, json!({"type": "hint", "id": 0})).await;
            }
            Self::Follow => {
                let mut spectator = game.watch(target).await?;
                for _ in 0..FOLLOWS {
                    LongGame::follow_anew(&mut spectator).await?;
                }
                return Ok(());
            }
            Self::Chat => {
                return command(target, &game.host, json!({"type": "chat", "id": 0, "text": name.repeat(4)})).await;
            }
            Self::Look => get(&game.path("")),
            Self::Report => target.post(&game.path("/reports"), &json!({"member": 1})),
            Self::Claim => target.post(&game.path("/claims"), &json!({"member": 1})),
            Self::SeatRequest => target.post(&reviewed.path("/requests"), &json!({"name": name, "seat": 1})),
            Self::Table => {
                let asked = json!({"seats": 8, "name": name, "public": true});
                let host: Seat = target.post("/api/tables", &asked).read().await?;
                target.post(&format!("/api/tables/{}/join", host.code), &json!({"name": new_name(2)}))
            }
            Self::Circle => {
                let made: Seat = target.post("/api/circles", &json!({"title": name, "name": name})).read().await?;
                target.ask(Method::DELETE, &format!("/api/circles/{}", made.code)).by(&made.token)
            }
            Self::Keep => {
                target.post("/api/circles", &json!({"title": name, "table": game.host.code})).by(&game.host.token)
            }
            Self::Play => target.post("/api/play", &json!({"name": name})),
            Self::List => get("/api/tables"),
            Self::ActiveList => get("/api/tables?active=true"),
            Self::Tv => get("/api/tv"),
            Self::Qr => target.post("/api/qr", &json!({"text": "q".repeat(QR_BYTES)})),
            Self::Unsubscribe => target.post("/api/push/unsubscribe", &json!({"endpoint": "https://push.invalid/"})),
            Self::Cookie => target.post("/api/device", &json!({"keep": [{"code": lobby.code, "token": lobby.token}]})),
            Self::TablePage => get(&format!("/t/{}", game.host.code)),
            Self::CirclePage => get(&format!("/c/{}", circle.code)),
            Self::Metrics => get("/metrics"),
        };
        last.done().await
    }
}

async fn command(target: &Target, seat: &Seat, command: Value) -> anyhow::Result<()> {
    let (mut socket, _) = Socket::open(target, 0, &seat.code, &seat.hello()).await?;
    socket.say(command.to_string().into()).await?;
    socket.hear_a("ok").await
}
