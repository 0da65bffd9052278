//! Errors as HTTP answers.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use pegs_protocol::{Error, ErrorBody, ErrorCode, Reason};

use crate::{metrics::Metrics, store::StoreError};

pub(super) struct Failure(pub(super) StatusCode, pub(super) Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.code {
            _ if error.is(Reason::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
            _ if error.is(Reason::TooSlow) => StatusCode::REQUEST_TIMEOUT,
            ErrorCode::BadRequest => StatusCode::BAD_REQUEST,
            ErrorCode::BadToken => StatusCode::UNAUTHORIZED,
            ErrorCode::NotAllowed => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::CONFLICT,
        };
        Self(status, error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        (status, Extension(error.clone()), Json(ErrorBody { error })).into_response()
    }
}

/// Counts refusals, and keeps caches away from every answer that doesn't ask for one.
pub(super) async fn finish(State(metrics): State<Arc<Metrics>>, mut response: Response) -> Response {
    if let Some(error) = response.extensions().get::<Error>() {
        metrics.refused(error);
    }
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
