//! One browser's connection to a room. Whatever it does wrong ends that connection, and nothing else.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use sgs_diagnostic::{Text, text};
use sgs_room::messages::{Notice, Order};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};

use super::Host;
use super::clients::SocketTicket;
use super::limits::{self, Allowance};
use super::room_task::Event;

/// A socket keeps a buffer for the longest that it has sent, so a longer message goes in pieces. Each but the last has a
/// `+` in front.
const PIECE_BYTES: usize = 5000;

static CONNECTIONS: AtomicU64 = AtomicU64::new(0);

pub fn accept(upgrade: WebSocketUpgrade, host: Arc<Host>, room: String, ticket: SocketTicket) -> Response {
    let upgrade = upgrade.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    // The usual buffers would be most of the host's memory.
    upgrade.read_buffer_size(512).write_buffer_size(0).on_upgrade(async move |mut socket| {
        if let Err(reason) = attend(&mut socket, &host, &room).await {
            tracing::debug!(room, reason = reason.en, "a connection was ended");
            send(&mut socket, Notice::Closed { reason: reason.into() }.alone().into()).await;
        }
        send(&mut socket, Message::Close(None)).await;
        drop(ticket);
    })
}

/// An error is a reason not to come back.
async fn attend(socket: &mut WebSocket, host: &Arc<Host>, room: &str) -> Result<(), Text> {
    let Ok(Some(Ok(first))) = timeout(limits::PATIENCE, socket.recv()).await else { return Ok(()) };
    let Some(Order::Join { name, token }) = order_in(&first)? else { return Err(not_understood()) };
    let inbox = host.inbox(room).ok_or_else(no_room)?;
    let (connection, (outbox, messages)) =
        (CONNECTIONS.fetch_add(1, Ordering::Relaxed), mpsc::channel(limits::UNREAD_MESSAGES));
    let _ = inbox.send(Event::Join { connection, name, token, outbox }).await;
    let ending = relay(socket, connection, &inbox, messages).await;
    let _ = inbox.send(Event::Leave { connection }).await;
    ending
}

async fn relay(
    socket: &mut WebSocket,
    connection: u64,
    inbox: &mpsc::Sender<Event>,
    mut messages: mpsc::Receiver<String>,
) -> Result<(), Text> {
    let mut heartbeat = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
    let (mut allowance, mut heard) = (Allowance::new(limits::MESSAGES), Instant::now());
    let mut is_first = true;
    loop {
        let goes_on = tokio::select! {
            message = messages.recv() => match message {
                // Spaces give the buffer its whole size at once, where growing would double it.
                Some(message) if std::mem::take(&mut is_first) => {
                    let spaces = " ".repeat(PIECE_BYTES.saturating_sub(message.len()));
                    send_in_pieces(socket, message + &spaces).await
                }
                Some(message) => send_in_pieces(socket, message).await,
                None => false,
            },
            received = socket.recv() => {
                let Some(Ok(message)) = received else { return Ok(()) };
                if !allowance.take() {
                    return Err(text!("This page sent too many messages.", "这个页面发送消息太频繁了。"));
                }
                heard = Instant::now();
                match order_in(&message)? {
                    Some(order) => inbox.send(Event::Order { connection, order: order.into() }).await.is_ok(),
                    None => true,
                }
            },
            // A page cannot see a ping, so it gets an empty list too.
            _ = heartbeat.tick() => {
                heard.elapsed() < 3 * limits::HEARTBEAT
                    && send(socket, Message::Ping(Default::default())).await
                    && send(socket, "[]".into()).await
            },
        };
        if !goes_on {
            return Ok(());
        }
    }
}

fn order_in(message: &Message) -> Result<Option<Order>, Text> {
    match message {
        Message::Text(text) => serde_json::from_str(text).map(Some).map_err(|_| not_understood()),
        Message::Binary(_) => Err(not_understood()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Ok(None),
    }
}

async fn send_in_pieces(socket: &mut WebSocket, mut message: String) -> bool {
    while message.len() > PIECE_BYTES {
        let rest = message.split_off(message.floor_char_boundary(PIECE_BYTES - 1));
        if !send(socket, format!("+{message}").into()).await {
            return false;
        }
        message = rest;
    }
    send(socket, message.into()).await
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(limits::PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

fn not_understood() -> Text {
    text!("The host does not understand this page. Reload it.", "主机无法理解这个页面的消息，请刷新。")
}

pub fn no_room() -> Text {
    text!(
        "There is no such room. It may have been unused for too long.",
        "找不到这个房间。它可能太久没人使用，已被清理。"
    )
}
