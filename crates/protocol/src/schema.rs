//! The protocol as a JSON Schema.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::*;

/// Every message of the Pegs protocol.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only gathers the types")]
struct Protocol {
    command: Command,
    server_message: ServerMessage,
    new_table: CreateTable,
    table_created: TableCreated,
    join_table: JoinTable,
    seat_given: SeatGiven,
    seat_request: SeatRequest,
    seat_asked: SeatAsked,
    claim: Claim,
    table_preview: PreviewInfo,
    table_list: PublicTables,
    config: ConfigInfo,
    device_update: DeviceUpdate,
    device_seats: DeviceSeats,
    push_info: PushInfo,
    subscribe: Subscribe,
    unsubscribe: Unsubscribe,
    nudged: NudgeInfo,
    qr_request: QrRequest,
    qr_code: QrCode,
    error_body: ErrorBody,
    game_record: ServedRecord,
    sheet_reading: SheetReading,
    review: Review,
    review_progress: ReviewProgress,
    new_practice: NewPractice,
    new_comparison: NewComparison,
    comparison: Comparison,
    play_now: PlayNow,
    featured_game: FeaturedGame,
    new_report: NewReport,
    circle: circle::CircleBodies,
}

/// The JSON Schema of every message, as kept in `docs/protocol.schema.json`.
pub fn json_schema() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(absent_not_null));
    settings.into_generator().into_root_schema_for::<Protocol>().to_value()
}

/// An `Option` is left out on the wire, where schemars would let it be `null`.
fn absent_not_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|kind| kind != "null");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}
