//! People's waits in quiet windows and in disturbed ones, which take turns so that other load falls on both alike.

use std::time::Duration;

use super::{compared, median};
use crate::{
    bench::Args,
    load::{Crowd, Dialect, Target, Timing},
    report::{Finding, Report, figure},
};

const PACE: Duration = Duration::from_millis(200);

/// The p99 of each window, in milliseconds.
#[derive(Default)]
pub struct Windows {
    quiet: Vec<f64>,
    disturbed: Vec<f64>,
}

impl Windows {
    /// Has the people play a quiet window, and then one beside `disturb`.
    pub async fn round<T>(
        &mut self,
        (people, target): (&mut Crowd, &Target),
        (name, disturb): (&str, impl AsyncFnOnce(&Timing) -> anyhow::Result<T>),
        args: &Args,
        report: &mut Report,
    ) -> anyhow::Result<T> {
        let load = format!("{} tables of people, 5 moves/s each", people.tables.len());
        let quiet = people.play(target, &args.timing(Some(PACE))).await?;
        report.run(&load, Dialect::Pegs, &quiet);
        self.quiet.push(quiet.tally.wait_ms(99));

        let timing = args.timing(Some(PACE));
        let (disturbed, outcome) = tokio::try_join!(people.play(target, &timing), disturb(&timing))?;
        report.run(&format!("{load}, beside {name}"), Dialect::Pegs, &disturbed);
        self.disturbed.push(disturbed.tally.wait_ms(99));
        Ok(outcome)
    }

    pub fn finding(self, measure: String, remark: &str) -> Finding {
        let [quiet, disturbed] = [self.quiet, self.disturbed].map(|windows| median(windows, |&p99| p99));
        Finding {
            measure,
            pegs: compared(disturbed, "ms", quiet),
            beside: format!("without that {} ms; {remark}", figure(quiet)),
            target: Some(("at most 2×", disturbed <= 2.0 * quiet)),
        }
    }
}
