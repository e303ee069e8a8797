//! Asks one service, one request at a time.
//!
//! Each request runs on a thread of its own. So Ctrl-C is heard while a server is silent, and a download goes on
//! while its last batch is indexed.

use std::{
    io::Read,
    net::IpAddr,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use ureq::{
    Agent, Proxy, ProxyProtocol,
    config::RedirectAuthHeaders,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header, response::Parts},
    tls::TlsConfig,
};

use super::{
    Failure,
    service::{FetchSettings, Service},
};
use crate::{interrupt, watcher::Watcher};

/// How often a wait looks whether it should stop.
const TICK: Duration = Duration::from_millis(100);
const BLOCK_BYTES: usize = 64 << 10;
const BLOCKS_AHEAD: usize = 512;
const MOST_PAUSES: u32 = 4;
/// Nobody would sit through a longer one.
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

pub(super) struct Client<'a> {
    agent: Agent,
    service: Service,
    settings: &'a FetchSettings,
    watcher: &'a dyn Watcher,
    authorization: Option<HeaderValue>,
    is_slowed: bool,
}

/// An answer whose body is on its way.
pub(super) struct Download<'a> {
    pub status: StatusCode,
    headers: HeaderMap,
    /// An empty block marks the end.
    blocks: Receiver<Result<Vec<u8>, ureq::Error>>,
    watcher: &'a dyn Watcher,
}

/// Makes text one step of a path, whatever characters it has.
pub(super) fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_') {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn is_encrypted(url: &Uri) -> bool {
    url.scheme_str() == Some("https")
}

/// A proxy could not reach this machine's loopback, and would see a token on its way there.
fn proxy_for(url: &Uri, proxy: Option<Proxy>) -> Result<Option<Proxy>, Failure> {
    let proxy = proxy.filter(|_| !is_loopback(url));
    let is_http = |proxy: &Proxy| matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https);
    // ureq would go round it without a word.
    if proxy.as_ref().is_some_and(|proxy| !is_http(proxy) && !proxy.is_no_proxy(url)) {
        return Err(Failure::Refused("SOCKS proxies are not supported; put an HTTP proxy into ALL_PROXY".into()));
    }
    Ok(proxy)
}

fn authorization(token: &str, url: &Uri, watcher: &dyn Watcher) -> Result<Option<HeaderValue>, Failure> {
    if !is_encrypted(url) && !is_loopback(url) {
        watcher.warn("the token is not sent, since PGNLIKE_LICHESS_URL is not https");
        return Ok(None);
    }
    let mut value = HeaderValue::try_from(format!("Bearer {token}"))
        .map_err(|_| Failure::Refused("PGNLIKE_LICHESS_TOKEN has characters that no token has".into()))?;
    value.set_sensitive(true);
    Ok(Some(value))
}

fn user_agent(contact: Option<&str>) -> String {
    let contact = deunicode::deunicode(contact.unwrap_or("none given")).replace(|c: char| c.is_control(), " ");
    format!("pgnlike/{} (contact: {contact})", env!("CARGO_PKG_VERSION"))
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Failure {
        match error {
            ureq::Error::Timeout(_) => Failure::Broken("the server stayed silent until the time-out".into()),
            ureq::Error::Io(error) => Failure::Broken(format!("the connection failed ({error})")),
            ureq::Error::HostNotFound => Failure::Broken("the server was not found; is this computer online?".into()),
            ureq::Error::TooManyRedirects | ureq::Error::RequireHttpsOnly(_) => {
                Failure::Refused("the server redirects in circles, or to an address without https".into())
            }
            other => Failure::Broken(format!("the connection failed ({other})")),
        }
    }
}

fn is_stopped(watcher: &dyn Watcher) -> bool {
    interrupt::requested() || watcher.deadline().check().is_err()
}

/// `None` if nothing came within a tick.
fn receive<T>(from: &Receiver<Result<T, ureq::Error>>, watcher: &dyn Watcher) -> Result<Option<T>, Failure> {
    match from.recv_timeout(TICK) {
        _ if is_stopped(watcher) => Err(Failure::Stopped),
        Ok(received) => Ok(Some(received?)),
        Err(RecvTimeoutError::Timeout) => Ok(None),
        Err(RecvTimeoutError::Disconnected) => Err(Failure::cut_off()),
    }
}

pub(super) fn wait(time: Duration, watcher: &dyn Watcher) -> Result<(), Failure> {
    let started = Instant::now();
    while !is_stopped(watcher) {
        let Some(left) = time.checked_sub(started.elapsed()) else { return Ok(()) };
        thread::sleep(left.min(TICK));
    }
    Err(Failure::Stopped)
}

impl<'a> Client<'a> {
    pub fn new(
        service: Service,
        settings: &'a FetchSettings,
        contact: Option<&str>,
        watcher: &'a dyn Watcher,
    ) -> Result<Client<'a>, Failure> {
        let url = settings.url(service).parse::<Uri>().ok();
        let url = url.filter(|url| matches!(url.scheme_str(), Some("http" | "https"))).ok_or_else(|| {
            Failure::Refused(format!("the address of the mirror for {} must begin with https://", service.name()))
        })?;
        let token = settings.lichess_token.as_deref().filter(|_| service == Service::Lichess);
        let timeout = Some(settings.timeout);
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds everywhere with only a C compiler"
        )]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
            .user_agent(user_agent(contact))
            .proxy(proxy_for(&url, Proxy::try_from_env())?)
            .https_only(is_encrypted(&url))
            .redirect_auth_headers(RedirectAuthHeaders::Never)
            .http_status_as_error(false)
            .timeout_resolve(timeout)
            .timeout_connect(timeout)
            .timeout_per_read(timeout)
            .timeout_per_write(timeout);
        let authorization = token.map_or(Ok(None), |token| authorization(token, &url, watcher))?;
        Ok(Client { agent: config.build().into(), service, settings, watcher, authorization, is_slowed: false })
    }

    fn send(&self, path: &str, headers: &[(HeaderName, &str)]) -> Result<Download<'a>, Failure> {
        let mut request = self.agent.get(format!("{}{path}", self.settings.url(self.service)));
        for (name, value) in headers {
            request = request.header(name, *value);
        }
        if let Some(token) = &self.authorization {
            request = request.header(header::AUTHORIZATION, token);
        }
        let (send_head, head) = mpsc::channel();
        let (send_block, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        thread::spawn(move || {
            let (head, body) = match request.call() {
                Ok(response) => response.into_parts(),
                Err(error) => return drop(send_head.send(Err(error))),
            };
            // Any other body is dropped before the next request can begin.
            let body = head.status.is_success().then_some(body.into_reader());
            _ = send_head.send(Ok(head));
            let Some(mut body) = body else { return };
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = body.read(&mut buffer).map(|length| buffer[..length].to_vec());
                let is_last = !block.as_ref().is_ok_and(|block| !block.is_empty());
                if send_block.send(block.map_err(ureq::Error::from)).is_err() || is_last {
                    return;
                }
            }
        });
        loop {
            if let Some(Parts { status, headers, .. }) = receive(&head, self.watcher)? {
                return Ok(Download { status, headers, blocks, watcher: self.watcher });
            }
        }
    }

    /// Waits out 429s. Beside a success, the answer may be a 304 or a 416.
    pub fn get(&mut self, path: &str, headers: &[(HeaderName, &str)]) -> Result<Download<'a>, Failure> {
        let name = self.service.name();
        if let Some(left) = self.settings.backoffs.time_left(self.service) {
            let minutes = left.as_secs().div_ceil(60).max(1);
            let cause = format!("skipped, since {name} has asked for a pause (429); try again in {minutes} min");
            return Err(Failure::Refused(cause));
        }
        for pauses in 0..=MOST_PAUSES {
            wait(if self.is_slowed { self.settings.short_pause() } else { Duration::ZERO }, self.watcher)?;
            let download = self.send(path, headers)?;
            if download.status != StatusCode::TOO_MANY_REQUESTS {
                return self.refusal(download.status).map_or(Ok(download), Err);
            }
            let asked = download.header(header::RETRY_AFTER).and_then(|seconds| seconds.parse().ok());
            let pause = self.settings.pause.saturating_mul(pauses + 1).max(Duration::from_secs(asked.unwrap_or(0)));
            if pauses == MOST_PAUSES || pause > LONGEST_PAUSE {
                self.settings.backoffs.begin(self.service, pause);
                break;
            }
            self.watcher.note(&format!("{name} asks for a pause (429); waiting {} s", pause.as_secs()));
            self.is_slowed = true;
            wait(pause, self.watcher)?;
        }
        Err(Failure::Refused(format!("{name} says that there are too many requests (429); try again later")))
    }

    /// A refusal's body is never shown: it is a stranger's text, and might repeat the token.
    fn refusal(&self, status: StatusCode) -> Option<Failure> {
        let answer = format!("{} answers {status}", self.service.name());
        Some(match status.as_u16() {
            200 | 206 | 304 | 416 => return None,
            404 => Failure::NotFound,
            410 => Failure::Gone,
            401 if self.authorization.is_some() => {
                Failure::Refused(format!("{answer}; check PGNLIKE_LICHESS_TOKEN, or go without it"))
            }
            403 | 406 => Failure::Refused(format!("{answer}; it may want your email address in PGNLIKE_CONTACT")),
            408 | 500.. => Failure::ServerError(answer),
            _ => Failure::Refused(answer),
        })
    }
}

impl Drop for Client<'_> {
    /// Ends a request that is still waiting on its thread.
    fn drop(&mut self) {
        self.agent.clone().shutdown();
    }
}

impl Download<'_> {
    pub fn header(&self, name: HeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// `None` at the end. The block is empty if nothing came within a tick, so that the caller can do other work.
    pub fn block(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        Ok(match receive(&self.blocks, self.watcher)? {
            Some(block) if block.is_empty() => None,
            block => Some(block.unwrap_or_default()),
        })
    }

    pub fn whole(mut self, most_bytes: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        while let Some(block) = self.block()? {
            bytes.extend(block);
            if bytes.len() > most_bytes {
                return Err(Failure::Refused(format!("the answer is over the limit of {} MiB", most_bytes >> 20)));
            }
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::watcher::Warnings;

    #[test]
    fn a_token_travels_encrypted_or_within_this_machine() {
        for (url, may) in [
            ("https://mirror.test", true),
            ("http://127.0.0.1:8", true),
            ("http://[::1]:8", true),
            ("http://localhost", true),
            ("http://mirror.test", false),
            ("http://localhost.mirror.test", false),
            ("http://127.0.0.1@mirror.test", false),
            ("http://192.0.2.1", false),
        ] {
            let header = authorization("token", &url.parse().unwrap(), &Warnings::default());
            assert_eq!(header.ok().unwrap().is_some(), may, "{url}");
        }
    }

    #[test]
    fn a_proxy_is_used_beyond_loopback_or_else_refused() {
        let uses =
            |url: &str, proxy| proxy_for(&url.parse().unwrap(), Proxy::new(proxy).ok()).ok().map(|it| it.is_some());
        assert_eq!(uses("https://mirror.test", "http://proxy.test"), Some(true));
        assert_eq!(uses("http://127.0.0.1:8", "http://proxy.test"), Some(false));
        assert_eq!(uses("https://mirror.test", "socks5://proxy.test"), None);
    }

    #[test]
    fn any_contact_makes_one_header() {
        let agent = user_agent(Some("Jürgen\r\nX-Other: 1"));
        assert!(HeaderValue::try_from(&agent).is_ok() && agent.contains("(contact: Jurgen"), "{agent}");
    }
}
