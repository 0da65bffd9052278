//! The benchmark's chart: the moves that each server makes of a second of CPU time.

use crate::report::figure;

const WIDTH: usize = 720;
const TOP: usize = 64;
const ROW_HEIGHT: usize = 44;
const BARS_LEFT: f64 = 220.0;
const LONGEST_BAR: f64 = 340.0;

/// `bars` are the servers' names and their microseconds of CPU a move.
pub fn svg(load: &str, bars: &[(String, f64)]) -> String {
    let cheapest = bars.iter().map(|&(_, micros)| micros).fold(f64::INFINITY, f64::min);
    let bar = |(index, (name, micros)): (usize, &(String, f64))| {
        let (top, length) = (TOP + index * ROW_HEIGHT, LONGEST_BAR * cheapest / micros);
        let (colour, work) = match name.as_str() {
            "Pegs" => ("#1f6f4a", "referees and stores every move"),
            "relay" => ("#8b949e", "no rules, stores nothing"),
            _ => ("#8b949e", "a small game, stores nothing"),
        };
        let (label_left, rate, micros) = (BARS_LEFT + length + 8.0, figure(1e6 / micros), figure(*micros));
        format!(
            r##"  <g transform="translate(0 {top})">
    <text x="16" y="13" font-weight="600">{name}</text>
    <text x="16" y="29" font-size="12" fill="#57606a">{work}</text>
    <rect x="{BARS_LEFT}" y="4" width="{length:.1}" height="24" fill="{colour}"/>
    <text x="{label_left:.1}" y="21">{rate} ({micros} µs each)</text>
  </g>
"##
        )
    };
    let height = TOP + bars.len() * ROW_HEIGHT + 4;
    let bars: String = bars.iter().enumerate().map(bar).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img"
     font-family="system-ui, sans-serif" font-size="14" fill="#1f2328">
  <title>Moves per second of server CPU time</title>
  <rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>
  <text x="16" y="28" font-size="17" font-weight="600">Moves per second of server CPU time</text>
  <text x="16" y="47" font-size="12" fill="#57606a">{load}; longer is better</text>
{bars}</svg>
"##
    )
}
