//! Rooms of eight people playing identity against a real host, each room answering once a second.
//!
//! `cargo bench -p sgs-host --bench rooms -- [ROOMS] [SECONDS]`. The host is `$SGS`, or else what `scripts/build` made,
//! with its store under `target`. This process plays every browser. The time is from sending an answer to its
//! acknowledgement.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::MissedTickBehavior;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

const SEATS: usize = 8;
/// Each room first hurries through up to this many answers, so that games are at every stage, and some end.
const HEAD_START: u64 = 800;
/// Between those, which keeps a socket within its limit.
const HURRIED: Duration = Duration::from_millis(60);

/// When each answer was sent, and how long it took.
type Timings = Arc<Mutex<Vec<(Instant, Duration)>>>;

enum News {
    Asked { seat: usize, ask: Option<(u64, usize)> },
    Acknowledged(Instant),
    Over,
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let number = |index: usize, usual| arguments.get(index).map_or(usual, |word| word.parse().expect("a number"));
    let (rooms, seconds): (u64, u64) = (number(0, 500), number(1, 60));
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (mut child, address) = start_host(folder.path());

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (mut times, games) = runtime.block_on(play(address, rooms, Duration::from_secs(seconds)));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    child.kill().and_then(|()| child.wait()).unwrap();

    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    let prompt = times.partition_point(|&time| time <= Duration::from_millis(50)) as f64 / times.len() as f64;
    println!("{rooms} rooms of {SEATS} for {seconds} s: {} answers, {games} games finished", times.len());
    println!("acknowledged in: median {:.1} ms, 99% {:.1} ms, slowest {:.1} ms", at(0.5), at(0.99), at(1.0));
    println!("within 50 ms: {:.2}%", 100.0 * prompt);
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    println!(
        "the host's peak memory: {}",
        peak.map_or("unknown".into(), |peak| format!("{:.0} MB", peak * 1024.0 / 1e6))
    );
}

fn start_host(folder: &Path) -> (Child, SocketAddr) {
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../release/sgs");
    let mut command = Command::new(std::env::var_os("SGS").map_or(built, PathBuf::from));
    command.args(["host", "--port", "0", "--format", "json"]).current_dir(folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("sgs: run scripts/build");
    let mut printed = serde_json::Deserializer::from_reader(child.stdout.as_mut().unwrap()).into_iter::<Value>();
    let address = printed.next().unwrap().unwrap()["address"].as_str().expect("an sgs with its pages").parse().unwrap();
    (child, address)
}

/// Only what is sent once every room has had its head start counts.
async fn play(address: SocketAddr, rooms: u64, length: Duration) -> (Vec<Duration>, usize) {
    let (timings, games) = (Timings::default(), Arc::new(Mutex::new(0)));
    let (mut tasks, (hurrying, mut all_done)) = (Vec::new(), mpsc::channel(1));
    for number in 0..rooms {
        let (seats, news) = open_room(address).await;
        tasks.push(tokio::spawn(play_room(number, seats, news, hurrying.clone(), timings.clone(), games.clone())));
    }
    drop(hurrying);
    all_done.recv().await;
    *games.lock().unwrap() = 0;
    let began = Instant::now();
    tokio::time::sleep(length).await;
    assert!(tasks.iter().all(|task| !task.is_finished()), "a room lost a connection");
    let timings = timings.lock().unwrap();
    (timings.iter().filter(|(sent, _)| *sent >= began).map(|(_, time)| *time).collect(), *games.lock().unwrap())
}

async fn open_room(address: SocketAddr) -> (Vec<mpsc::Sender<Value>>, mpsc::UnboundedReceiver<News>) {
    let settings = json!({
        "title": "", "listed": true, "mode": "identity", "players": SEATS, "packs": [], "options": [], "promise": null,
        "answer_seconds": 60, "window_seconds": 4, "pace_milliseconds": 800, "english": false,
    });
    let (body, mut reply) = (json!({"name": "a", "settings": settings}).to_string(), String::new());
    let head = format!("Host: {address}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(format!("POST /api/rooms HTTP/1.0\r\n{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    let made: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();

    let ((tell, news), mut seats) = (mpsc::unbounded_channel(), Vec::new());
    for seat in 0..SEATS {
        let stream = TcpStream::connect(address).await.expect("a connection: is `ulimit -n` high enough?");
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://{address}/api/rooms/{}/socket", made["room"].as_str().unwrap());
        let config = Some(WebSocketConfig::default().read_buffer_size(8192));
        let (mut socket, _) = tokio_tungstenite::client_async_with_config(url, stream, config).await.unwrap();
        let token = if seat == 0 { &made["token"] } else { &Value::Null };
        socket.send(json!({"op": "join", "name": "b", "token": token}).to_string().into()).await.unwrap();
        socket.next().await.unwrap().unwrap();
        let ((orders, mut to_send), tell) = (mpsc::channel::<Value>(4), tell.clone());
        tokio::spawn(async move {
            let mut pieces = String::new();
            loop {
                tokio::select! {
                    Some(order) = to_send.recv() => socket.send(order.to_string().into()).await.unwrap(),
                    message = socket.next() => match message {
                        Some(Ok(Message::Text(piece))) if piece.starts_with('+') => pieces += &piece[1..],
                        Some(Ok(Message::Text(last))) => read(seat, &(std::mem::take(&mut pieces) + &last), &tell),
                        Some(Ok(_)) => {}
                        _ => return,
                    },
                }
            }
        });
        seats.push(orders);
    }
    (seats, news)
}

/// Views are passed over unparsed, since this shares the cores with the host.
fn read(seat: usize, message: &str, tell: &mpsc::UnboundedSender<News>) {
    let now = Instant::now();
    let notice = |kind| {
        let start = message.rfind(kind)?;
        serde_json::Deserializer::from_str(&message[start..]).into_iter::<Value>().next()?.ok()
    };
    let asked = notice(r#"{"type":"asked""#).map(|asked| {
        let count = asked["ask"]["question"]["answers"].as_array().map(Vec::len);
        News::Asked { seat, ask: asked["ask"]["id"].as_u64().zip(count) }
    });
    let acknowledged = message.contains(r#"{"type":"acknowledged""#).then_some(News::Acknowledged(now));
    let over = (seat == 0 && message.contains(r#"{"type":"ended""#)).then_some(News::Over);
    [asked, acknowledged, over].into_iter().flatten().for_each(|news| drop(tell.send(news)));
}

async fn play_room(
    number: u64,
    seats: Vec<mpsc::Sender<Value>>,
    mut news: mpsc::UnboundedReceiver<News>,
    hurrying: mpsc::Sender<()>,
    timings: Timings,
    games: Arc<Mutex<usize>>,
) {
    let (mut asks, mut sent, mut dice) = ([None; SEATS], None, number);
    let (mut hurrying, mut head_start) = (Some(hurrying), number * 331 % HEAD_START);
    let mut seconds = tokio::time::interval(HURRIED);
    seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    seats[0].send(json!({"op": "start"})).await.unwrap();
    while seats.iter().all(|seat| !seat.is_closed()) {
        if head_start == 0 && hurrying.take().is_some() {
            let first = Instant::now() + Duration::from_millis(number * 617 % 1000);
            seconds = tokio::time::interval_at(first.into(), Duration::from_secs(1));
        }
        tokio::select! {
            _ = seconds.tick(), if sent.is_none() => {
                let Some((seat, (ask, count))) = (0..SEATS).find_map(|seat| Some((seat, asks[seat].take()?))) else { continue };
                dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
                (sent, head_start) = (Some(Instant::now()), head_start.saturating_sub(1));
                seats[seat].send(json!({"op": "answer", "ask": ask, "answer": (dice >> 33) as usize % count})).await.unwrap();
            }
            Some(news) = news.recv() => match news {
                News::Asked { seat, ask } => asks[seat] = ask,
                News::Acknowledged(at) => timings.lock().unwrap().extend(sent.take().map(|sent| (sent, at - sent))),
                News::Over => {
                    *games.lock().unwrap() += 1;
                    seats[0].send(json!({"op": "start"})).await.unwrap();
                }
            },
        }
    }
}
