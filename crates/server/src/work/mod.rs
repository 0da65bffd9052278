//! Whatever grows with a file, a game or a history. It is charged to an address first, and then runs on one pool of
//! threads at the lowest priority, so that it never delays a move.

mod cache;
mod queues;

use std::{num::NonZero, sync::Arc, thread::available_parallelism};

use pegs_protocol::{Error, Reason};
use tokio::{runtime, sync::Semaphore};

pub(crate) use self::{cache::cache, queues::Queues};
use crate::limits::{Address, Limits, Work};

/// How many jobs of one address may wait, and how many addresses. Each of those has one job in the pool's own queue.
const WAITING_PER_ADDRESS: usize = 512;
const ADDRESSES_WAITING: usize = 256;

pub(crate) struct WorkPool {
    threads: runtime::Handle,
    count: usize,
    limits: Arc<Limits>,
    by_address: Queues<Option<Address>>,
    places: Arc<Semaphore>,
}

/// Whoever is charged for some work, and the way to have it done.
#[derive(Clone)]
pub(crate) struct Payer {
    pool: Arc<WorkPool>,
    /// None for the server's own work, which is free.
    address: Option<Address>,
    has_paid: bool,
}

impl WorkPool {
    pub(crate) fn start(limits: Arc<Limits>) -> std::io::Result<Arc<Self>> {
        let count = available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let mut builder = runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(count).thread_name("work").on_thread_start(lower_priority).build()?;
        // It lasts as long as the process, and a runtime can't be dropped inside another.
        Ok(Self::on(Box::leak(Box::new(runtime)).handle().clone(), count, limits))
    }

    pub(crate) fn on(threads: runtime::Handle, count: usize, limits: Arc<Limits>) -> Arc<Self> {
        let (by_address, places) = (Queues::new(WAITING_PER_ADDRESS), Arc::new(Semaphore::new(ADDRESSES_WAITING)));
        Arc::new(Self { threads, count, limits, by_address, places })
    }

    pub(crate) const fn thread_count(&self) -> usize {
        self.count
    }

    /// For a caller that bounds its own jobs, as the bots do.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> tokio::task::JoinHandle<T> {
        self.threads.spawn(async move { job() })
    }

    pub(crate) fn payer(self: &Arc<Self>, address: Address) -> Payer {
        Payer { pool: self.clone(), address: Some(address), has_paid: false }
    }

    /// For work that no request asks for, or that earlier requests have paid for.
    pub(crate) fn server(self: &Arc<Self>) -> Payer {
        Payer { pool: self.clone(), address: None, has_paid: true }
    }
}

impl Payer {
    pub(crate) fn charge(&self, work: Work) -> Result<(), Error> {
        self.address.filter(|_| !self.has_paid).map_or(Ok(()), |address| self.pool.limits.work(address, work))
    }

    /// Charges for a whole job, and gives a payer for its pieces. So a job is never refused when it is half done.
    pub(crate) fn prepay(&self, whole: Work) -> Result<Self, Error> {
        self.charge(whole).map(|()| Self { has_paid: true, ..self.clone() })
    }

    /// Charges for a job and does it. Addresses take turns, so one with many jobs holds up the others' by one at most.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.charge(work)?;
        if work < Work::TRIFLE {
            return Ok(job());
        }
        let turn = self.pool.by_address.turn(self.address).await?;
        let place = self.pool.places.clone().try_acquire_owned().map_err(|_| Reason::ServerBusy)?;
        // The job holds its place even if whoever asked has hung up.
        let done = self.pool.spawn(move || {
            let _until_done = (turn, place);
            job()
        });
        done.await.map_err(|_| Error::unavailable())
    }
}

/// Only Linux gives each thread a priority of its own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::setpriority_process(None, 19).ok();
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[tokio::test]
    async fn a_long_job_leaves_the_callers_thread_and_is_refused_once_its_address_has_had_its_share() {
        let pool = WorkPool::start(Arc::new(Limits::new(false))).unwrap();
        let [greedy, other] = [1, 2].map(|last| pool.payer(IpAddr::from([192, 0, 2, last]).into()));
        let thread = || std::thread::current().name().map(str::to_owned);
        assert_eq!(greedy.run(Work::results(1), thread).await, Ok(thread()));
        assert_eq!(greedy.run(Work::results(400_000), thread).await, Ok(Some("work".to_owned())));
        assert_eq!(greedy.run(Work::results(400_000), || ()).await, Err(Reason::TooMuchWork.into()));
        assert_eq!(other.run(Work::results(u32::MAX.into()), || ()).await, Ok(()));
    }
}
