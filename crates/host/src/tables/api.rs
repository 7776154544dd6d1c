//! What the page asks for outside a room's socket. Nothing here names a file: a download comes out of the store.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{ConnectInfo, DefaultBodyLimit, Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Text, text};
use sgs_room::messages::{Notice, Order, Summary, Words};
use sgs_room::records::Write;
use sgs_room::{Room, Settings};
use sgs_table::Glossary;
use sgs_table::offers::{TableOffers, TableSoFar};
use tokio::sync::OnceCell;
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::clients::Client;
use super::entropy::{self, System};
use super::socket::{self, no_room};
use super::store::trouble;
use super::{Host, limits, links};

const LISTED_ROOMS: usize = 50;
const KEPT_GLOSSARIES: usize = 16;
/// A request that works for longer goes on without its worker, and holds up only its own address.
const TURN: Duration = Duration::from_millis(100);

/// All that the page of `sgs host` sends. It is not stable, since the page comes with the program.
#[derive(JsonSchema)]
pub struct Requests {
    pub order: Order,
    pub new_room: NewRoom,
    pub offers: TableSoFar,
}

/// All that `sgs host` sends to its page. It is not stable, since the page comes with the program.
#[derive(JsonSchema)]
pub struct Replies {
    pub notice: Notice,
    pub host: HostFacts,
    pub rooms: Vec<ListedRoom>,
    pub new_room: MadeRoom,
    pub offers: TableOffers,
    pub glossary: Glossary,
    pub error: Words,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRoom {
    /// Its maker's.
    name: String,
    settings: Settings,
}

#[derive(Serialize, JsonSchema)]
pub struct MadeRoom {
    room: String,
    token: String,
}

#[derive(Serialize, JsonSchema)]
pub struct HostFacts {
    /// To give to friends.
    link: String,
    /// Whether it works only on the host's machine.
    is_local: bool,
    /// The address of each general's art.
    portraits: BTreeMap<String, String>,
    /// In characters.
    longest_name: usize,
    longest_text: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct ListedRoom {
    id: String,
    summary: Summary,
}

/// The latest, by the packs and the settings that they are for.
#[derive(Default)]
pub struct Glossaries(Mutex<VecDeque<(String, GlossaryCell)>>);

type GlossaryCell = Arc<OnceCell<Bytes>>;

impl Glossaries {
    /// Only those who want the same one wait while it is made.
    fn cell(&self, key: String) -> GlossaryCell {
        let mut kept = self.0.lock().expect("nothing panics with the lock");
        let place = kept.iter().position(|(known, _)| *known == key);
        let cell = place.and_then(|place| kept.remove(place)).map(|(_, cell)| cell).unwrap_or_default();
        kept.truncate(KEPT_GLOSSARIES - 1);
        kept.push_front((key, cell.clone()));
        cell
    }
}

struct Refused(StatusCode, Text);

type Reply<T = Response> = Result<T, Refused>;
type Shared = State<Arc<Host>>;

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.0, Json(Words::from(self.1))).into_response()
    }
}

impl From<rusqlite::Error> for Refused {
    fn from(error: rusqlite::Error) -> Self {
        tracing::error!(%error, "the store cannot be read");
        Self(StatusCode::INTERNAL_SERVER_ERROR, trouble(&error))
    }
}

impl From<JsonRejection> for Refused {
    fn from(rejection: JsonRejection) -> Self {
        let most = limits::MESSAGE_BYTES;
        let reason = text!(
            "That is not a request, or it is longer than {most} bytes.",
            "请求的格式不对，或超过了 {most} 字节。"
        );
        Self(rejection.status(), reason)
    }
}

pub fn router(host: Arc<Host>) -> Router {
    Router::new()
        .route("/api/host", get(facts))
        .route("/api/offers", post(offers))
        .route("/api/rooms", get(rooms).post(new_room))
        .route("/api/rooms/{room}/socket", get(connect))
        .route("/api/rooms/{room}/qr.svg", get(qr_code))
        .route("/api/rooms/{room}/games/{game}/glossary", get(glossary))
        .route("/api/rooms/{room}/games/{game}/files/{name}", get(file))
        .route("/api/portraits/{place}", get(portrait))
        .layer(DefaultBodyLimit::max(limits::MESSAGE_BYTES))
        .layer(RequestBodyTimeoutLayer::new(limits::PATIENCE))
        .layer(SetResponseHeaderLayer::if_not_present(header::CACHE_CONTROL, HeaderValue::from_static("no-store")))
        .layer(middleware::from_fn_with_state(host.clone(), count_request))
        .with_state(host)
}

async fn count_request(State(host): Shared, peer: ConnectInfo<SocketAddr>, mut request: Request, next: Next) -> Reply {
    let client = host.clients.identify(peer.ip(), request.headers());
    if !host.clients.may_request(client) {
        return Err(too_many(text!("Too many requests. Wait a little.", "请求太频繁了，请稍等。")));
    }
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

async fn facts(State(host): Shared, headers: HeaderMap) -> Json<HostFacts> {
    // A browser keeps a picture for good, so its address changes with the host.
    let address = |place| format!("api/portraits/{place}?{}", host.started.0);
    Json(HostFacts {
        link: link(&host, &headers).into(),
        is_local: host.links.are_local,
        portraits: host.portraits.iter().zip(0..).map(|((name, _), place)| (name.clone(), address(place))).collect(),
        longest_name: sgs_room::limits::NAME,
        longest_text: sgs_room::limits::TEXT,
    })
}

async fn portrait(State(host): Shared, Path(place): Path<usize>) -> Reply {
    let (_, png) = host.portraits.get(place).ok_or_else(not_found)?;
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
    Ok((headers, png.clone()).into_response())
}

async fn offers(
    State(host): Shared,
    Extension(client): Extension<Client>,
    so_far: Result<Json<TableSoFar>, JsonRejection>,
) -> Reply<Json<TableOffers>> {
    let (Json(so_far), stage) = (so_far?, host.packs.stage.clone());
    work(&host, client, move || sgs_table::offers::offers(&stage, so_far).map_err(|refusal| refusal.message))
        .await
        .map(Json)
}

async fn rooms(State(host): Shared) -> Json<Vec<ListedRoom>> {
    Json(host.rooms.listed(LISTED_ROOMS).into_iter().map(|(id, summary)| ListedRoom { id, summary }).collect())
}

async fn new_room(
    State(host): Shared,
    Extension(client): Extension<Client>,
    wanted: Result<Json<NewRoom>, JsonRejection>,
) -> Reply<Json<MadeRoom>> {
    let (Json(NewRoom { name, settings }), packs) = (wanted?, host.packs.clone());
    let (mut made, token) = work(&host, client, move || Room::create(packs, settings, &name, &mut System)).await?;
    if !host.clients.may_make_a_room(client) {
        return Err(too_many(text!(
            "You have made many rooms. Use one of them.",
            "你创建的房间太多了，请使用已有的房间。"
        )));
    }
    let (room, writes, most) = (entropy::room_id(), Arc::<[Write]>::from(made.take_writes()), limits::ROOMS);
    if !host.rooms.add(&room, made.summary(), host.now()) {
        let reason = text!("The host has all of its {most} rooms.", "房间数已达上限（{most} 个）。");
        return Err(Refused(StatusCode::SERVICE_UNAVAILABLE, reason));
    }
    // On a task of its own, so that a browser that hangs up leaves no room half made.
    let stored = tokio::spawn(async move {
        if let Err(error) = host.store.keep(&room, writes, host.now()).await {
            host.rooms.remove(&room);
            tracing::error!(%error, "{}", trouble(&error).get(host.lang));
            return Err(Refused(StatusCode::INSUFFICIENT_STORAGE, trouble(&error)));
        }
        tracing::info!(room, "{}", host.lang.pick("A room was made.", "新建了一个房间。"));
        Ok(Json(MadeRoom { room, token }))
    });
    stored.await.map_err(|_| fault())?
}

/// Whether there is such a room is said on the socket, since a page cannot read why one was refused.
async fn connect(
    State(host): Shared,
    Extension(client): Extension<Client>,
    Path(room): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Reply {
    let ticket = host.clients.socket(client).ok_or_else(|| too_many(text!("Too many connections.", "连接太多了。")))?;
    Ok(socket::accept(upgrade, host, room, ticket))
}

async fn qr_code(State(host): Shared, Path(room): Path<String>, headers: HeaderMap) -> Reply {
    let link = host.rooms.has(&room).then(|| format!("{}#/{room}", link(&host, &headers)));
    let picture = link.and_then(|link| links::picture(&link)).ok_or(Refused(StatusCode::NOT_FOUND, no_room()))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
}

async fn glossary(
    State(host): Shared,
    Extension(client): Extension<Client>,
    Path((room, game)): Path<(String, u32)>,
) -> Reply {
    let record = host.store.game_record(room, game).await?.ok_or_else(not_found)?;
    let Settings { mode, players, packs, options, promise, english, .. } = &record.settings;
    let key = format!("{:?}", (record.packs, mode, players, packs, options, promise, english));
    let cell = host.glossaries.cell(key);
    let make = async move {
        let stage = host.stage(record.packs).await?.ok_or_else(not_found)?;
        let made = work(&host, client, move || {
            let glossary = sgs_room::glossary(&stage, &record.settings).map_err(|refusal| refusal.message)?;
            Ok(serde_json::to_vec(&glossary).expect("plain data always encodes"))
        });
        Reply::<Bytes>::Ok(Bytes::from(made.await?))
    };
    let json = cell.get_or_try_init(|| make).await?.clone();
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

/// A game has none until it is over.
async fn file(State(host): Shared, Path((room, game, name)): Path<(String, u32, String)>) -> Reply {
    let bytes = host.store.file(room, game, name).await?.ok_or_else(not_found)?;
    let headers = [(header::CONTENT_TYPE, "application/octet-stream"), (header::CONTENT_DISPOSITION, "attachment")];
    Ok((headers, bytes).into_response())
}

/// For what runs a pack's code.
async fn work<T: Send + 'static>(
    host: &Host,
    client: Client,
    job: impl FnOnce() -> Result<T, Text> + Send + 'static,
) -> Reply<T> {
    let own = host.clients.job(client).await;
    let turn = host.workers.acquire().await;
    let mut working = tokio::task::spawn_blocking(move || (job(), drop(own)).0);
    let in_time = tokio::time::timeout(TURN, &mut working).await;
    drop(turn);
    let done = if let Ok(done) = in_time { done } else { working.await }.map_err(|_| fault())?;
    done.map_err(|reason| Refused(StatusCode::UNPROCESSABLE_ENTITY, reason))
}

fn link<'h>(host: &'h Host, headers: &HeaderMap) -> &'h str {
    host.links.for_visitor(headers.get(header::HOST).and_then(|name| name.to_str().ok()).unwrap_or_default())
}

fn too_many(reason: Text) -> Refused {
    Refused(StatusCode::TOO_MANY_REQUESTS, reason)
}

fn not_found() -> Refused {
    Refused(StatusCode::NOT_FOUND, text!("There is no such thing.", "找不到所要的内容。"))
}

fn fault() -> Refused {
    Refused(StatusCode::INTERNAL_SERVER_ERROR, text!("This is a fault in sgs.", "sgs 出错了。"))
}
