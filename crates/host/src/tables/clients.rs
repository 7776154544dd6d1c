//! Whom a request is from, and how much each address has had. The host's own machine is not counted.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::limits::{self, Allowance};

pub struct Clients {
    is_behind_a_proxy: bool,
    all: Mutex<HashMap<IpAddr, Usage>>,
    /// Each socket holds a copy.
    sockets: Arc<()>,
}

struct Usage {
    requests: Allowance,
    new_rooms: Allowance,
    jobs: Arc<Semaphore>,
    sockets: Arc<()>,
}

/// Absent for the host's own machine.
#[derive(Debug, Clone, Copy)]
pub struct Client(Option<IpAddr>);

/// Counts as a socket for as long as it is kept.
pub struct SocketTicket {
    _held: [Arc<()>; 2],
}

impl Clients {
    pub fn new(is_behind_a_proxy: bool) -> Self {
        Self { is_behind_a_proxy, all: Mutex::default(), sockets: Arc::default() }
    }

    /// A proxy on this machine is believed, and only in the address that it added itself.
    pub fn identify(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next()?.trim().parse::<IpAddr>().ok()
        };
        let peer = Some(peer.to_canonical()).filter(|peer| !peer.is_loopback());
        let address = peer.or_else(|| forwarded().filter(|_| self.is_behind_a_proxy));
        // One home has a whole network of IPv6 addresses.
        Client(address.map(|address| match address.to_canonical() {
            IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
            short => short,
        }))
    }

    pub fn may_request(&self, client: Client) -> bool {
        self.with(client, |usage| usage.requests.take()).unwrap_or(true)
    }

    pub fn may_make_a_room(&self, client: Client) -> bool {
        self.with(client, |usage| usage.new_rooms.take()).unwrap_or(true)
    }

    pub fn socket(&self, client: Client) -> Option<SocketTicket> {
        let take = |held: &Arc<()>, most| (Arc::strong_count(held) <= most).then(|| held.clone());
        let own = self.with(client, |usage| take(&usage.sockets, limits::SOCKETS_OF_AN_ADDRESS));
        Some(SocketTicket { _held: [own.unwrap_or(Some(Arc::default()))?, take(&self.sockets, limits::SOCKETS)?] })
    }

    /// Waits until this address may run a pack's code.
    pub async fn job(&self, client: Client) -> Option<OwnedSemaphorePermit> {
        self.with(client, |usage| usage.jobs.clone())?.acquire_owned().await.ok()
    }

    pub fn forget_the_quiet(&self) {
        self.all.lock().expect("nothing panics with the lock").retain(|_, usage| {
            Arc::strong_count(&usage.sockets) > 1
                || Arc::strong_count(&usage.jobs) > 1
                || !usage.requests.is_whole()
                || !usage.new_rooms.is_whole()
        });
    }

    fn with<T>(&self, client: Client, work: impl FnOnce(&mut Usage) -> T) -> Option<T> {
        let mut all = self.all.lock().expect("nothing panics with the lock");
        Some(work(all.entry(client.0?).or_insert_with(|| Usage {
            requests: Allowance::new(limits::REQUESTS),
            new_rooms: Allowance::new(limits::NEW_ROOMS),
            jobs: Semaphore::new(limits::JOBS_OF_AN_ADDRESS).into(),
            sockets: Arc::default(),
        })))
    }
}
