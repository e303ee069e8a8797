//! Takes connections, and closes those that lie idle. `axum::serve` gives hyper no timer, so it would keep them for ever.

use std::{pin::pin, time::Duration};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::timeout,
};

/// How long a client may keep its connection.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// With no request under way, or with half of a request's headers sent.
    pub idle: Duration,
    /// From its start to its last request.
    pub lifetime: Duration,
    /// For that last request, and for the client to take its answer.
    pub last_request: Duration,
}

pub(super) async fn accept(mut listener: TcpListener, routes: Router, patience: Patience) -> ! {
    loop {
        // This `accept` waits and tries again when the process is out of file handles.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(converse(stream, routes.clone(), patience));
    }
}

async fn converse(stream: TcpStream, routes: Router, patience: Patience) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience.idle);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)));
    // A client that never reads its answer is not idle, so only this ends it.
    if timeout(patience.lifetime, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(patience.last_request, connection).await;
    }
}

#[cfg(test)]
mod tests {
    use std::{
        io::{Read, Write},
        net::{SocketAddr, TcpStream},
    };

    use super::*;

    fn server(patience: Patience) -> SocketAddr {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || runtime.block_on(accept(listener, Router::new().fallback(async || "e4"), patience)));
        address
    }

    /// All that comes back before the server closes the connection.
    fn answer_to(request: &str, address: SocketAddr) -> String {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).expect("the connection stayed open");
        answer
    }

    const SHORT: Duration = Duration::from_secs(1);
    const FOREVER: Duration = Duration::from_secs(3600);
    const REQUEST: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

    #[test]
    fn an_idle_connection_is_closed() {
        let address = server(Patience { idle: SHORT, lifetime: FOREVER, last_request: FOREVER });
        assert_eq!(answer_to("", address), "");
        assert_eq!(answer_to("GET / HTTP/1.1\r\nHo", address), "");
        assert!(answer_to(REQUEST, address).ends_with("e4"));
    }

    #[test]
    fn no_connection_outlasts_its_lifetime() {
        let address = server(Patience { idle: FOREVER, lifetime: SHORT, last_request: SHORT });
        assert!(answer_to(REQUEST, address).ends_with("e4"));
    }
}
