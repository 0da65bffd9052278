//! A loopback TCP proxy that can break in chosen ways.

use std::sync::{Arc, Mutex};

use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::watch,
};

/// How an array of booleans begins. Only a commit sends one, for its entries' flags.
const FLAGS: &[u8] = b"\0\0\0\x01\0\0\0\0\0\0\0\x10";
/// How PostgreSQL ends its answer when no transaction is open any more.
const COMMITTED: &[u8] = b"Z\0\0\0\x05I";

/// What happens in place of a commit's answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
    HangUp,
    Silence,
}

pub struct Relay {
    pub port: u16,
    is_cut: watch::Sender<bool>,
    loss: Arc<Mutex<Option<Loss>>>,
}

impl Relay {
    pub async fn to(target: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let relay = Self { port, is_cut: watch::Sender::new(false), loss: Arc::default() };
        let (is_cut, loss) = (relay.is_cut.subscribe(), relay.loss.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (mut is_cut, loss) = (is_cut.clone(), loss.clone());
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = is_cut.wait_for(|&is_cut| is_cut) => {}
                        _ = carry(client, target, &loss) => {}
                    }
                });
            }
        });
        relay
    }

    /// Ends every connection, and each new one, until it is mended.
    pub fn cut(&self) {
        self.is_cut.send_replace(true);
    }

    pub fn mend(&self) {
        self.is_cut.send_replace(false);
    }

    /// PostgreSQL will carry out the next commit, but its sender won't hear so.
    pub fn lose_next_commit_answer(&self, how: Loss) {
        *self.loss.lock().unwrap() = Some(how);
    }

    pub fn has_lost_it(&self) -> bool {
        self.loss.lock().unwrap().is_none()
    }
}

async fn carry(mut client: TcpStream, target: u16, planned: &Mutex<Option<Loss>>) -> io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", target)).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let (mut asked, mut answered) = (Vec::with_capacity(1 << 16), Vec::with_capacity(1 << 16));
    let mut loss = None;
    loop {
        tokio::select! {
            read = client.read_buf(&mut asked) => if read? == 0 { return Ok(()) },
            read = server.read_buf(&mut answered) => if read? == 0 { return Ok(()) },
        }
        if loss.is_none() && asked.windows(FLAGS.len()).any(|bytes| bytes == FLAGS) {
            loss = planned.lock().unwrap().take();
        }
        match loss.filter(|_| answered.ends_with(COMMITTED)) {
            Some(Loss::HangUp) => return Ok(()),
            Some(Loss::Silence) => return io::copy(&mut client, &mut io::sink()).await.map(drop),
            None => {}
        }
        server.write_all(&asked).await.and(client.write_all(&answered).await)?;
        asked.clear();
        answered.clear();
    }
}
