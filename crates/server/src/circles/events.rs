//! What happens in a circle that its members may want to hear of while their page is closed.

use pegs_protocol::{Error, MemberId, circle::CircleCode};

use super::Circles;
use crate::{
    clock::{self, MINUTE},
    notify::{Notification, Subject},
    store::Place,
};

#[derive(Debug, Clone, Copy)]
pub(crate) enum CircleEvent {
    TableOpened {
        circle: CircleCode,
        by: MemberId,
    },
    /// A device waits to be let in as this member's.
    SomeoneWaits {
        circle: CircleCode,
        member: MemberId,
    },
}

impl Circles {
    /// Called once for each event, after it is stored, on the node that stored it. A failure loses only the notification.
    pub(crate) async fn announce(&self, event: CircleEvent) {
        if let Ok(notification) = self.notification(event).await {
            self.notifier.send(notification);
        }
    }

    /// For the members who are not here, at most once a minute.
    async fn notification(&self, event: CircleEvent) -> Result<Notification, Error> {
        let (CircleEvent::TableOpened { circle: code, by: about }
        | CircleEvent::SomeoneWaits { circle: code, member: about }) = event;
        let (circle, now) = (self.load(code).await?.circle, clock::now());
        let (visits, tables) = (self.store.visits(code).await?, self.tables_of(&circle).await?.in_use);
        let mut here = circle.here(&tables, &visits, now);
        // Whoever has opened a table needs no telling, but a member must hear that someone says they are them.
        here.extend(matches!(event, CircleEvent::TableOpened { .. }).then_some(about));
        let name = circle.name_of(about).unwrap_or_default().to_owned();
        let subject = match event {
            CircleEvent::TableOpened { .. } => Subject::TableOpened { by: name },
            CircleEvent::SomeoneWaits { .. } => Subject::Request { newcomer: name },
        };
        let to = circle.tokens().filter(|(member, _)| !here.contains(member)).map(|(_, token)| token).collect();
        Ok(Notification { place: Place::Circle(code), to, subject, mark: now / MINUTE, path: format!("/c/{code}") })
    }
}
