//! Taking a port, and serving on it until the program is told to stop.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use tokio::runtime::{self, Runtime};
use tower_layer::Layer;

use crate::guard::Guard;

/// To send the head of a request.
const PATIENCE: Duration = Duration::from_secs(10);
/// Of another machine, besides its sockets.
const CONNECTIONS_OF_AN_ADDRESS: usize = 200;
/// Its threads compile packs, whose limits on nesting count on this.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// A port that is ours. Connections wait on it until it is served.
pub struct Listening {
    listener: TcpListener,
    /// With the port that the system chose, if 0 was asked for.
    pub address: SocketAddr,
}

impl Listening {
    pub fn on(address: SocketAddr) -> Fallible<Self> {
        let bind = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener })
        };
        bind().map_err(|error| cannot_listen(address, &error))
    }

    /// Blocks until Ctrl-C. A handler can extract `ConnectInfo<SocketAddr>`.
    pub fn serve(self, router: Router, guard: Guard) -> Fallible<()> {
        self.serve_during(router, guard, std::future::pending())
    }

    /// The same, until Ctrl-C or the end of `task`.
    pub fn serve_during(self, router: Router, guard: Guard, task: impl Future<Output = ()>) -> Fallible<()> {
        let Self { listener, address } = self;
        let serving = async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::select! {
                never = accept(listener, guard.protect(router)) => never,
                interrupted = tokio::signal::ctrl_c() => interrupted,
                () = task => Ok(()),
            }
        };
        let run = |runtime: Runtime| {
            let ended = runtime.block_on(serving);
            // A pack's code may be running.
            runtime.shutdown_timeout(Duration::from_secs(2));
            ended
        };
        let runtime = runtime::Builder::new_multi_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        runtime.and_then(run).map_err(|error| cannot_listen(address, &error))
    }
}

async fn accept(listener: tokio::net::TcpListener, router: Router) -> io::Result<()> {
    // Each connection holds a copy of its address's entry.
    let mut open = HashMap::<IpAddr, Arc<()>>::new();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "a connection cannot be taken");
                tokio::time::sleep(Duration::from_millis(200)).await;
                continue;
            }
        };
        open.retain(|_, held| Arc::strong_count(held) > 1);
        let held = open.entry(peer.ip()).or_default().clone();
        if Arc::strong_count(&held) > CONNECTIONS_OF_AN_ADDRESS + 1 && !peer.ip().to_canonical().is_loopback() {
            continue;
        }
        // Messages are small, and someone is waiting for each.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(router.clone()));
        let mut http = http1::Builder::new();
        let connection =
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move { (connection.with_upgrades().await.is_ok(), held).0 });
    }
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> Refusal {
    let (ip, port) = (address.ip(), address.port());
    let another_port = text!(
        "Choose another with `--port`. `--port 0` takes any that is free.",
        "请用 `--port` 换一个端口。`--port 0` 会任选一个空闲的。"
    );
    let (message, help) = match error.kind() {
        ErrorKind::AddrInUse => (
            text!(
                "port {port} is taken by another program, perhaps another sgs",
                "端口 {port} 已被别的程序占用，也可能是另一个 sgs"
            ),
            another_port,
        ),
        ErrorKind::PermissionDenied => {
            (text!("the system does not let sgs use port {port}", "系统不允许 sgs 使用端口 {port}"), another_port)
        }
        ErrorKind::AddrNotAvailable => (
            text!("{ip} is not an address of this machine", "{ip} 不是这台电脑的地址"),
            text!("Give one that is, or 0.0.0.0 for all of them.", "请写本机的地址，或用 0.0.0.0 表示全部。"),
        ),
        _ => (text!("cannot listen on {address}: {error}", "无法监听 {address}：{error}"), another_port),
    };
    refusal("host::listen", message, help)
}
