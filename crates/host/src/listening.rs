//! Taking a port, and serving on it until the program is told to stop.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};

use axum::Router;
use axum::serve::ListenerExt;
use sgs_diagnostic::{Fallible, Refusal, refusal, text};

use crate::guard::Guard;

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
        let Self { listener, address } = self;
        let service = guard.protect(router).into_make_service_with_connect_info::<SocketAddr>();
        let serving = async {
            // Messages are small, and someone is waiting for each.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::select! {
                ended = axum::serve(listener, service) => ended,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        };
        let runtime = tokio::runtime::Runtime::new();
        runtime.and_then(|runtime| runtime.block_on(serving)).map_err(|error| cannot_listen(address, &error))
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
