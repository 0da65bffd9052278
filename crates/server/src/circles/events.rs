//! What happens in a circle that its members may want to hear of while their page is closed.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use pegs_circle::Circle;
use pegs_protocol::{Error, MemberId, circle::CircleCode};
use pegs_table::TokenHash;

use super::Circles;
use crate::{
    clock::{self, MINUTE},
    notify::{CircleSource, Notification, Occasion, Subject},
    store::TokenScope,
};

#[derive(Debug, Clone, Copy)]
pub(crate) enum CircleEvent {
    TableOpened,
    /// The device with this token waits to be let in as the member's.
    SomeoneWaits(TokenHash),
    /// Someone else has let one in.
    ProvisionalDevice,
    /// The round with this number has begun.
    RoundStarted(usize),
}

impl Circles {
    /// Called once for each event, after it is stored, on the node that stored it. A failure loses only the notification.
    pub(crate) async fn announce(&self, code: CircleCode, event: CircleEvent, about: MemberId) {
        if let Ok(notification) = self.notification(code, event, about).await {
            self.notifier.send(notification);
        }
    }

    /// At most one of a kind a minute. News of a new device goes to its member, and other news to those who are not here.
    async fn notification(&self, code: CircleCode, event: CircleEvent, about: MemberId) -> Result<Notification, Error> {
        let (circle, now) = (self.load(code).await?.circle, clock::now());
        let (visits, tables) = (self.store().visits(code).await?, self.tables_of(&circle).await?.in_use);
        let (here, name) = (circle.here(&tables, &visits, now), circle.name_of(about).unwrap_or_default().to_owned());
        let (subject, occasion) = match event {
            CircleEvent::TableOpened => (Subject::TableOpened { by: name }, Occasion::News),
            CircleEvent::SomeoneWaits(device) => {
                (Subject::Request { newcomer: name }, Occasion::CircleRequest { circle: code, device })
            }
            CircleEvent::ProvisionalDevice => (Subject::NewDevice { person: name }, Occasion::News),
            CircleEvent::RoundStarted(number) => (Subject::RoundStarted { number: number.to_string() }, Occasion::News),
        };
        let is_told = |member| match event {
            CircleEvent::ProvisionalDevice => member == about,
            CircleEvent::RoundStarted(_) => {
                !here.contains(&member) && matches!(circle.round_seat(member, now), Ok(Some(_)))
            }
            _ => member != about && !here.contains(&member),
        };
        let to = circle.tokens().filter(|&(member, _)| is_told(member)).map(|(_, token)| token).collect();
        Ok(Notification {
            place: TokenScope::Circle(code),
            to,
            member: None,
            subject,
            occasion,
            mark: now / MINUTE,
            path: format!("/c/{code}"),
        })
    }
}

impl CircleSource for Circles {
    fn current(&self, code: CircleCode) -> BoxFuture<'_, Result<Arc<Circle>, Error>> {
        Box::pin(async move { Ok(self.load(code).await?.circle) })
    }
}
