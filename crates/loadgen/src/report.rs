//! The results, as Markdown.

use std::fmt::{self, Display};

use crate::load::Sample;

/// One measure against its target.
pub struct Finding {
    pub measure: String,
    pub pegs: String,
    pub beside: String,
    /// What is aimed at, and whether it was reached.
    pub target: Option<(&'static str, bool)>,
}

#[derive(Default)]
pub struct Report {
    findings: Vec<Finding>,
    runs: Vec<[String; 8]>,
    first_errors: Vec<String>,
}

impl Report {
    pub fn find(&mut self, finding: Finding) {
        eprintln!("  => {}: {} ({})", finding.measure, finding.pegs, finding.beside);
        self.findings.push(finding);
    }

    pub fn run(&mut self, load: &str, server: impl Display, sample: &Sample) {
        let tally = &sample.tally;
        let bytes = if tally.bytes == 0 { f64::NAN } else { tally.bytes as f64 / tally.moves as f64 };
        let figures =
            [sample.moves_per_second(), sample.cpu_micros_per_move(), tally.wait_ms(50), tally.wait_ms(99), bytes];
        let [rate, cpu, p50, p99, bytes] = figures.map(figure);
        let errors = tally.errors;
        eprintln!("  {server}: {rate} moves/s, {cpu} µs a move, p50 {p50} ms, p99 {p99} ms, {errors} errors");
        self.runs.push([load.to_owned(), server.to_string(), rate, cpu, p50, p99, bytes, errors.to_string()]);
        if let Some(error) = &tally.first_error {
            self.fail(&format!("{load}, {server}"), error);
        }
    }

    pub fn fail(&mut self, what: &str, error: &str) {
        eprintln!("  error in {what}: {error}");
        self.first_errors.push(format!("{what}: {error}"));
    }

    /// Prints the report, and fails if anything in it did.
    pub fn finish(self) -> anyhow::Result<()> {
        print!("{self}");
        anyhow::ensure!(self.first_errors.is_empty(), "there were errors; the report has the first of each run");
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.findings.is_empty() {
            writeln!(f, "| measure | Pegs | beside it | target | met |\n| --- | --- | --- | --- | --- |")?;
            for Finding { measure, pegs, beside, target } in &self.findings {
                let (target, met) = target.map_or(("", ""), |(target, met)| (target, if met { "yes" } else { "no" }));
                writeln!(f, "| {measure} | {pegs} | {beside} | {target} | {met} |")?;
            }
            writeln!(f)?;
        }
        writeln!(f, "| load | server | moves/s | CPU µs/move | p50 ms | p99 ms | bytes/move | errors |")?;
        writeln!(f, "| --- | --- | --: | --: | --: | --: | --: | --: |")?;
        self.runs.iter().try_for_each(|run| writeln!(f, "| {} |", run.join(" | ")))?;
        self.first_errors.iter().try_for_each(|error| writeln!(f, "\nError in {error}"))
    }
}

/// Three significant digits or the whole number; a dash for what wasn't measured.
pub fn figure(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "–".to_owned(),
        100.0.. => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}
