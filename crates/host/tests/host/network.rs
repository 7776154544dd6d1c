//! A real host on loopback, and browsers for it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use serde_json::{Value, json};
use sgs_diagnostic::{Fallible, Lang};
use sgs_host::guard::Guard;
use sgs_host::listening::Listening;
use sgs_host::page::{self, Page};
use sgs_host::tables::{Config, Host, public_url};
use sgs_room::Settings;
use sgs_table::Stage;
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::Screen;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Running {
    pub address: SocketAddr,
    serving: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

pub struct Options {
    pub store_bytes: u64,
    pub url: Option<&'static str>,
}

impl Default for Options {
    fn default() -> Self {
        Self { store_bytes: 1 << 30, url: None }
    }
}

impl Running {
    pub fn start(stage: &Arc<Stage>, folder: &Path) -> Self {
        Self::with(stage, folder, Options::default()).unwrap()
    }

    pub fn with(stage: &Arc<Stage>, folder: &Path, options: Options) -> Fallible<Self> {
        let listening = Listening::on((Ipv4Addr::LOCALHOST, 0).into())?;
        let (address, public) = (listening.address, options.url.and_then(public_url));
        let guard = Guard::new(address.ip(), public.clone());
        std::fs::create_dir_all(folder.join("site/assets")).unwrap();
        for (name, text) in [("host.html", "<p>桌"), ("assets/a.js", "plain"), ("assets/a.js.gz", "packed")] {
            std::fs::write(folder.join("site").join(name), text).unwrap();
        }
        let page = Page::open(Some(&folder.join("site")), page::TABLE)?;
        let host = Host::open(Config {
            stage: stage.clone(),
            portraits: [("拳手".into(), b"pixels".into())].into(),
            folder: folder.join("store"),
            store_bytes: options.store_bytes,
            address,
            public,
            lang: Lang::En,
        })?;
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            let router = host.router().merge(page.router());
            let task = async {
                tokio::select! { () = host.look_after() => {}, _ = stopped => {} }
            };
            listening.serve_during(router, guard, task).unwrap();
        });
        Ok(Self { address, serving: Some((stop, thread)) })
    }

    /// Gives the status, the head and the body. A `Host` is added unless `headers` has one.
    pub fn request(&self, line: &str, headers: &[&str], body: &str) -> (u16, String, Vec<u8>) {
        let host = format!("Host: {}", self.address);
        let host = headers.iter().all(|header| !header.starts_with("Host")).then_some(&*host);
        let headers: String = headers.iter().copied().chain(host).map(|header| format!("{header}\r\n")).collect();
        let rest = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        let (mut stream, mut reply) = (self.stream(), Vec::new());
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}{rest}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        let head = String::from_utf8_lossy(&reply[..end]).to_lowercase();
        (head[9..12].parse().unwrap(), head, reply[end + 4..].to_vec())
    }

    pub fn status(&self, line: &str, headers: &[&str]) -> u16 {
        self.request(line, headers, "").0
    }

    pub fn make_room(&self, settings: &Settings, headers: &[&str]) -> (u16, Value) {
        let (status, _, body) =
            self.request("POST /api/rooms", headers, &json!({"name": "甲", "settings": settings}).to_string());
        (status, serde_json::from_slice(&body).unwrap())
    }

    /// A room in which two people have begun a game.
    pub fn game(&self, settings: &Settings) -> [Browser; 2] {
        let (_, made) = self.make_room(settings, &[]);
        let room = made["room"].as_str().unwrap();
        let mut both = [self.join(room, made["token"].as_str()), self.join(room, None)];
        both[0].send(json!({"op": "start"}));
        both.iter_mut().for_each(|browser| browser.until(|screen| screen.latest.contains_key("view")));
        both
    }

    pub fn join(&self, room: &str, token: Option<&str>) -> Browser {
        let mut browser = self.connect(room);
        browser.send(json!({"op": "join", "name": "乙", "token": token}));
        browser.until(|screen| !screen.latest.is_empty());
        browser
    }

    pub fn rejoin(&self, browser: &Browser) -> Browser {
        self.join(&browser.room, Some(&browser.screen.token()))
    }

    pub fn connect(&self, room: &str) -> Browser {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/api/rooms/{room}/socket", self.address), self.stream()).unwrap();
        Browser { room: room.into(), socket, screen: Screen::default() }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        stream
    }
}

/// Its tasks are dropped wherever they are, and store nothing more.
impl Drop for Running {
    fn drop(&mut self) {
        let (stop, thread) = self.serving.take().unwrap();
        drop(stop);
        thread.join().unwrap();
    }
}

pub struct Browser {
    pub room: String,
    pub socket: WebSocket<TcpStream>,
    pub screen: Screen,
}

impl Browser {
    pub fn send(&mut self, order: Value) {
        self.socket.send(order.to_string().into()).unwrap();
    }

    /// False once the connection has ended.
    pub fn read(&mut self) -> bool {
        match self.socket.read() {
            Ok(Message::Text(message)) => drop(self.screen.take(&message)),
            Ok(Message::Close(_)) | Err(_) => return false,
            Ok(_) => {}
        }
        true
    }

    pub fn until(&mut self, holds: impl Fn(&Screen) -> bool) {
        let began = std::time::Instant::now();
        while !holds(&self.screen) {
            assert!(self.read() && began.elapsed() < PATIENCE, "it never came: {:?}", self.screen.latest);
        }
    }

    /// Why the host ended the connection, if it said.
    pub fn ending(mut self) -> Value {
        while self.read() {}
        self.screen.get("closed", "reason")["en"].clone()
    }

    /// False if the room stalled instead of acknowledging it.
    pub fn answer(&mut self, answer: usize) -> bool {
        self.until(|screen| screen.ask().is_some());
        let ask = self.screen.ask_id();
        self.send(json!({"op": "answer", "ask": ask, "answer": answer}));
        let is_stalled = |screen: &Screen| !screen.get("stalled", "reason").is_null();
        self.until(|screen| screen.get("acknowledged", "ask") == ask || is_stalled(screen));
        !is_stalled(&self.screen)
    }
}
