//! What one host allows. `docs/hosting.md` states each, with those of [a room](sgs_room::limits).

use std::time::{Duration, Instant};

pub const ROOMS: usize = 1_000;
/// A room that nobody has used for this long is forgotten.
pub const ROOM_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);
/// One that is empty for this long leaves memory, until someone comes.
pub const ROOM_IDLE: Duration = Duration::from_secs(300);

/// Of a message, or the body of a request.
pub const MESSAGE_BYTES: usize = 4096;
pub const SOCKETS: usize = 10_000;
pub const SOCKETS_OF_AN_ADDRESS: usize = 200;
pub const SOCKETS_OF_A_ROOM: usize = 96;
/// Requests that run a pack's code at once. The rest wait.
pub const JOBS_OF_AN_ADDRESS: usize = 2;
/// How many messages may wait for a browser that does not read them.
pub const UNREAD_MESSAGES: usize = 128;
/// To say who one is, to take a message, and to send the body of a request.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// How often a connection is tried. One that is silent for three of these has ended.
pub const HEARTBEAT: Duration = Duration::from_secs(15);

/// From one connection.
pub const MESSAGES: Rate = Rate { burst: 60.0, per_second: 20.0 };
/// From one address, like the next.
pub const REQUESTS: Rate = Rate { burst: 600.0, per_second: 10.0 };
pub const NEW_ROOMS: Rate = Rate { burst: 10.0, per_second: 1.0 / 1200.0 };
/// The seconds that one room may work for. Past that it rests, and so runs slower.
pub const WORK: Rate = Rate { burst: 30.0, per_second: 0.1 };

#[derive(Debug, Clone, Copy)]
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// What is left of a [`Rate`].
#[derive(Debug)]
pub(super) struct Allowance {
    rate: Rate,
    left: f64,
    since: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Self {
        Self { rate, left: rate.burst, since: Instant::now() }
    }

    /// False, and nothing is taken, if there is not one left.
    pub fn take(&mut self) -> bool {
        let has_one = self.renewed() >= 1.0;
        self.left -= f64::from(has_one);
        has_one
    }

    /// Gives how long it will be until that is paid for.
    pub fn spend(&mut self, amount: f64) -> Duration {
        self.left = self.renewed() - amount;
        Duration::from_secs_f64((-self.left / self.rate.per_second).max(0.0))
    }

    pub fn is_whole(&mut self) -> bool {
        self.renewed() >= self.rate.burst
    }

    fn renewed(&mut self) -> f64 {
        let earlier = std::mem::replace(&mut self.since, Instant::now());
        self.left = self.rate.burst.min(self.left + (self.since - earlier).as_secs_f64() * self.rate.per_second);
        self.left
    }
}
