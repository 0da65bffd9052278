//! What the largest tally files cost to read, against a tenth of them.

use super::cpu_millis;
use crate::{
    bench::{
        Args,
        rows::{MEMBERS, compared},
        server::Server,
    },
    load::{Circle, Names, sheets},
    report::{Finding, Report, figure},
};

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (server, bytes) = (Server::on_sqlite(args, &[])?, args.scaled(sheets::LARGEST));
    let circle = Circle::found(&server.target, args.scaled(MEMBERS), Names::Ordinary).await?;
    let cost = async |(kind, make): sheets::Kind| {
        let files = [make(bytes / 10), make(bytes)];
        let preview =
            async |which: usize| circle.upload(&server.target, "/tally/preview", files[which].clone()).done().await;
        let [tenth, whole] = cpu_millis(&server, args, preview).await?;
        eprintln!("  {kind}: {}", compared(whole, "ms", tenth));
        anyhow::Ok((kind, tenth, whole))
    };
    let finding = |(kind, tenth, whole): (&str, f64, f64), remark: &str| Finding {
        measure: format!("CPU for a tally of {} KiB with {kind}{remark}", bytes / 1024),
        pegs: compared(whole, "ms", tenth),
        beside: format!("a tenth of it {} ms", figure(tenth)),
        target: Some(("at most 12×", whole <= 12.0 * tenth)),
    };
    report.find(finding(cost(sheets::WIDE).await?, ""));

    let mut others = Vec::new();
    for kind in sheets::OTHERS {
        others.push(cost(kind).await?);
    }
    let growth = |&(_, tenth, whole): &(&str, f64, f64)| whole / tenth;
    if let Some(worst) = others.into_iter().max_by(|this, that| growth(this).total_cmp(&growth(that))) {
        report.find(finding(worst, &format!(", which grows most of {} other kinds", sheets::OTHERS.len())));
    }
    Ok(())
}
