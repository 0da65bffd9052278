//! The routes about the server itself.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use pegs_engine::{Rules, TableSize};
use pegs_protocol::{
    Config, ConfigInfo, Error, ErrorCode, MAX_CHAT_LENGTH, MAX_NAME_LENGTH, QrCode, QrRequest, SheetReading,
};
use qrcode::Color;
use tokio_util::sync::CancellationToken;

use super::{
    Failure, assets,
    extract::{Body, Caller},
    origin,
};
use crate::{config, limits::Work, live::TableRegistry, metrics::Metrics, site, store::Writer};

/// Room for any link of ours.
const MAX_QR_BYTES: usize = 400;

/// The header tells a page that has been left open whether the server has been upgraded.
pub(super) async fn health() -> impl IntoResponse {
    ([("pegs-build", site::BUILD)], "ok\n")
}

pub(super) async fn readiness(
    State(writer): State<Writer>,
    State(stopping): State<CancellationToken>,
) -> Result<&'static str, Failure> {
    if stopping.is_cancelled() {
        return Err(Error::new(ErrorCode::Unavailable, "this server is stopping").into());
    }
    if writer.is_ready().await { Ok("ready\n") } else { Err(Error::unavailable().into()) }
}

pub(super) async fn metrics(
    State(metrics): State<Arc<Metrics>>,
    State(tables): State<Arc<TableRegistry>>,
) -> impl IntoResponse {
    metrics.tables.set(tables.len() as i64);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.text())
}

pub(super) async fn config(State(config): State<Arc<config::Config>>, headers: HeaderMap) -> impl IntoResponse {
    let choices = Rules::choices(TableSize::Four).into_iter().filter(|(key, _)| *key != "teams");
    let mut info = ConfigInfo::from(Config {
        public_url: origin::for_friends(&config, &headers),
        presets: Rules::presets().into_iter().map(|(name, rules)| (name.to_owned(), rules)).collect(),
        rule_values: choices.map(|(key, values)| (key.to_owned(), values)).collect(),
        name_length: MAX_NAME_LENGTH,
        chat_length: MAX_CHAT_LENGTH,
    });
    info.public_play = config.public_play;
    assets::packed(&headers, "application/json", serde_json::to_string(&info).unwrap_or_default())
}

pub(super) async fn read_sheet(Body(sheet): Body<serde_json::Value>) -> Result<Json<SheetReading>, Failure> {
    Ok(Json(SheetReading::new(&sheet)?))
}

pub(super) async fn qr_code(
    caller: Caller,
    Body(QrRequest { text }): Body<QrRequest>,
) -> Result<Json<QrCode>, Failure> {
    let draw = move || (text.len() <= MAX_QR_BYTES).then(|| qrcode::QrCode::new(text).ok()).flatten();
    let code = caller.payer.run(Work::QR_CODE, draw).await?;
    let code = code.ok_or_else(|| Error::bad_request(format!("a QR code holds at most {MAX_QR_BYTES} bytes")))?;
    let row = |modules: &[Color]| modules.iter().map(|module| module.select('1', '0')).collect();
    Ok(Json(QrCode { rows: code.to_colors().chunks(code.width()).map(row).collect() }))
}
