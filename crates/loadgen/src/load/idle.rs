//! Lobbies whose host is connected and does nothing but answer pings.

use tokio::task::JoinSet;

use super::{Shape, Target, for_each_table, pegs, socket::Socket, table::patiently};

const OPENING_AT_ONCE: usize = 100;

pub struct IdleTables {
    /// Each ends only if its socket does.
    listeners: JoinSet<anyhow::Error>,
}

impl IdleTables {
    pub async fn gather(target: &Target, count: usize) -> anyhow::Result<Self> {
        let mut listeners = JoinSet::new();
        let open = |number| {
            let target = target.for_table(number);
            let (opened, has_opened) = tokio::sync::oneshot::channel();
            listeners.spawn(async move {
                let socket = patiently(open_lobby(&target)).await;
                opened.send(()).ok();
                match socket {
                    Ok(socket) => listen(socket).await,
                    Err(error) => error,
                }
            });
            async { Ok(has_opened.await?) }
        };
        for_each_table(count, OPENING_AT_ONCE, open).await?;
        Ok(Self { listeners })
    }

    /// Fails unless every table has been connected all along.
    pub async fn leave(mut self) -> anyhow::Result<()> {
        let failed = self.listeners.try_join_next().transpose()?;
        self.listeners.shutdown().await;
        failed.map_or(Ok(()), Err)
    }
}

async fn open_lobby(target: &Target) -> anyhow::Result<Socket> {
    let (code, hellos) = pegs::create(target, Shape { bots: true, ..Shape::FOUR_PEOPLE }).await?;
    Ok(Socket::open(target, 0, &code, &hellos[0]).await?.0)
}

async fn listen(mut socket: Socket) -> anyhow::Error {
    loop {
        if let Err(error) = socket.hear().await {
            return error;
        }
    }
}
