//! What happens in a circle that its members may want to hear of while their page is closed.

use pegs_protocol::{Error, MemberId, circle::CircleCode};

use super::Circles;
use crate::{
    clock::{self, MINUTE},
    notify::{Notification, Subject},
    store::TokenScope,
};

#[derive(Debug, Clone, Copy)]
pub(crate) enum CircleEvent {
    TableOpened,
    /// A device waits to be let in as the member's.
    SomeoneWaits,
    /// Someone else has let one in.
    ProvisionalDevice,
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
        let subject = match event {
            CircleEvent::TableOpened => Subject::TableOpened { by: name },
            CircleEvent::SomeoneWaits => Subject::Request { newcomer: name },
            CircleEvent::ProvisionalDevice => Subject::NewDevice { person: name },
        };
        let is_told = |member| match event {
            CircleEvent::ProvisionalDevice => member == about,
            _ => member != about && !here.contains(&member),
        };
        let to = circle.tokens().filter(|&(member, _)| is_told(member)).map(|(_, token)| token).collect();
        Ok(Notification {
            place: TokenScope::Circle(code),
            to,
            subject,
            mark: now / MINUTE,
            path: format!("/c/{code}"),
        })
    }
}
