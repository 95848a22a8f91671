//! Which requests are let in, and the headers that each response carries.

use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderMap, HeaderValue, ORIGIN};

pub(super) const MAX_HEAD: usize = 64 << 10;
pub(super) const MAX_BODY: usize = 16 << 20;
/// The time that a client has to send a request's head, and again its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) type Response = hyper::Response<Full<Bytes>>;
pub(super) type Refusal = (StatusCode, &'static str);

pub(super) fn response(status: StatusCode, media_type: &str, body: impl Into<Bytes>) -> Response {
    hyper::Response::builder()
        .status(status)
        .header(CONTENT_TYPE, format!("{media_type}; charset=utf-8"))
        .header("Content-Security-Policy", POLICY)
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Referrer-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-store")
        .body(Full::new(body.into()))
        .expect("the headers are plain text")
}

/// Lets in a request that is meant for this machine's `port`, and comes from no other site's page.
pub(super) fn admit(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    // Another site can point its own name at 127.0.0.1, and only the Host header tells.
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let value = value.to_str().unwrap_or_default().to_ascii_lowercase();
        let name = value.strip_suffix(&format!(":{port}")).or((port == 80).then_some(&value));
        matches!(name.and_then(|name| name.strip_prefix(scheme)), Some("127.0.0.1" | "localhost"))
    };
    if !matches!(Vec::from_iter(headers.get_all(HOST))[..], [host] if is_ours(host, "")) {
        return Err((StatusCode::FORBIDDEN, "the Host is not this playground"));
    }
    if !headers.get_all(ORIGIN).iter().all(|origin| is_ours(origin, "http://")) {
        return Err((StatusCode::FORBIDDEN, "the Origin is not this playground"));
    }
    Ok(())
}

pub(super) async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "the playground takes 16 MiB at a time");
    if hyper::body::Body::size_hint(&body).lower() > MAX_BODY as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MAX_BODY).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<http_body_util::LengthLimitError>() => Err(too_large),
        Ok(Err(_)) => Err((StatusCode::BAD_REQUEST, "the request is cut off")),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request came too slowly")),
    }
}
