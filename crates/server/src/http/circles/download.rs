//! Answers that a browser saves as a file.

use axum::{http::header, response::IntoResponse};

pub(super) fn download<File: IntoResponse>(media_type: &str, name: &str, file: File) -> impl IntoResponse + use<File> {
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, file)
}
