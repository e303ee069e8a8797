//! Keeps other sites' pages out, and tells browsers what our own page may do.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{map_request_with_state, map_response},
    response::Response,
};

use super::refusal::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The names that the server goes by.
pub(super) struct Hosts {
    /// Beside `localhost`.
    names: Vec<String>,
    is_local: bool,
}

impl Hosts {
    pub fn new(address: SocketAddr, names: Vec<String>) -> Hosts {
        Hosts { names, is_local: address.ip().is_loopback() }
    }

    /// The whole site. Another site may link to the page, but not use the API.
    pub fn guard(self, api: Router, page: Router) -> Router {
        let hosts = Arc::new(self);
        page.nest("/api/v1", api.layer(map_request_with_state(hosts.clone(), check_site)))
            .method_not_allowed_fallback(wrong_method)
            .layer(map_request_with_state(hosts, check_host))
            .layer(map_response(add_policy))
    }

    fn is_allowed(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// A foreign page can point its own name at this machine, but it cannot make that name an address.
    fn include(&self, host: &str) -> bool {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.is_local)
            || name.eq_ignore_ascii_case("localhost")
            || self.is_allowed(name)
    }

    /// Whether a browser says that another site's page made the request. Other clients send neither header.
    fn is_from_another_site(&self, headers: &HeaderMap) -> bool {
        if let Some(site) = headers.get("sec-fetch-site") {
            return site != "same-origin" && site != "none";
        }
        let Some(origin) = headers.get(header::ORIGIN) else { return false };
        let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, rest)| rest);
        // A proxy may have put its own `Host` in the place of the name that the page came from.
        !authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host(headers)) || self.is_allowed(authority))
    }
}

fn host(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

async fn check_host(State(hosts): State<Arc<Hosts>>, request: Request) -> Result<Request, Refusal> {
    if !hosts.include(host(request.headers())) {
        let cause = "this server does not answer to that Host; start it with --allow-host NAME";
        return Err(Refusal(StatusCode::FORBIDDEN, cause.into()));
    }
    Ok(request)
}

async fn check_site(State(hosts): State<Arc<Hosts>>, request: Request) -> Result<Request, Refusal> {
    if hosts.is_from_another_site(request.headers()) {
        return Err(Refusal(StatusCode::FORBIDDEN, "the API does not answer another site's page".into()));
    }
    Ok(request)
}

async fn wrong_method() -> Refusal {
    Refusal(StatusCode::METHOD_NOT_ALLOWED, "use GET, or POST to send something to the API".into())
}

async fn add_policy(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
