//! Keeping other sites out, by the `Host` and `Origin` of each request.
//!
//! A page elsewhere can make a browser send requests here, and those carry its `Origin`. It can also point its own name
//! at this machine, and then they carry that name as their `Host`. An address in figures cannot be so pointed.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::IntoResponse;

const WRONG_HOST: &str = "这个地址不是本服务的地址。若它在反向代理之后，请在启动时用 --url 写明网址。\n\
    This server does not go by that name. Behind a reverse proxy, start it with --url.\n";
const WRONG_ORIGIN: &str = "不接受来自其他网站的请求。\nRequests from other sites are refused.\n";

const ON_EVERY_RESPONSE: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

#[derive(Debug, Clone, Default)]
pub struct Guard {
    /// Whether it may be called by any address in figures, and not only by loopback's.
    is_open: bool,
    /// Where a reverse proxy shows it.
    public: Option<Uri>,
}

impl Guard {
    /// For a server that only this machine reaches.
    pub fn loopback() -> Self {
        Self::default()
    }

    pub fn new(listening_on: IpAddr, public: Option<Uri>) -> Self {
        Self { is_open: !listening_on.is_loopback(), public }
    }

    /// Covers the routes that `router` has by now, and its fallback.
    pub fn protect(self, router: Router) -> Router {
        let guard = Arc::new(self);
        router.layer(middleware::from_fn(move |request: Request, next: Next| {
            let verdict = guard.check(request.headers());
            async move {
                let mut response = match verdict {
                    Ok(()) => next.run(request).await,
                    Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
                };
                for (name, value) in ON_EVERY_RESPONSE {
                    response.headers_mut().insert(name, HeaderValue::from_static(value));
                }
                response
            }
        }))
    }

    /// A request with no `Origin` is a navigation, or is not a browser's.
    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.filter(|host| self.goes_by(host)).ok_or(WRONG_HOST)?;
        let is_ours =
            |origin: &HeaderValue| Uri::try_from(origin.as_bytes()).is_ok_and(|uri| self.is_ours(&uri, &host));
        headers.get_all(header::ORIGIN).iter().all(is_ours).then_some(()).ok_or(WRONG_ORIGIN)
    }

    fn goes_by(&self, host: &Authority) -> bool {
        let name = host.host();
        let address = name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
        let is_named = |known: &str| name.eq_ignore_ascii_case(known);
        !host.as_str().contains('@')
            && (address.is_ok_and(|address| self.is_open || address.is_loopback())
                || is_named("localhost")
                || self.public.as_ref().and_then(Uri::host).is_some_and(is_named))
    }

    fn is_ours(&self, origin: &Uri, host: &Authority) -> bool {
        let port = |uri: &Uri| uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
        let is_at = |public: &Uri, name: Option<&str>| {
            public.host().zip(name).is_some_and(|(public, name)| public.eq_ignore_ascii_case(name))
        };
        match &self.public {
            Some(public) if is_at(public, origin.host()) => {
                origin.scheme() == public.scheme() && port(origin) == port(public)
            }
            _ => origin.scheme_str() == Some("http") && origin.authority() == Some(host),
        }
    }
}
