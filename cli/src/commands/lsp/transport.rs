//! Messages in and out. The library's own reader stops at the first malformed one, and this one goes on.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};
use sgs_diagnostic::{Lang, Text, data_error, text};

/// What arrived in place of a message.
pub struct Malformed {
    /// Null if it has none that can be read.
    id: Value,
    code: ErrorCode,
    why: Text,
}

/// Why a request has no answer.
pub struct Refusal(pub ErrorCode, pub Text);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        let error = data_error(&error.to_string());
        Self(ErrorCode::InvalidParams, text!("the parameters are malformed: {error}", "参数格式不对：{error}"; error))
    }
}

pub type Incoming = Result<Message, Box<Malformed>>;

pub fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(body)) = read_body(&mut input)
            && sender.send(decode(&body)).is_ok()
        {}
    });
    receiver
}

/// Passes over whatever is not a header with a length.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut line) = (None, Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        let header = String::from_utf8_lossy(&line).to_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse::<u64>().ok(),
            (None, Some(length)) if header.trim().is_empty() => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body)?;
                return Ok(Some(body));
            }
            _ => {}
        }
        line.clear();
    }
    Ok(None)
}

fn decode(body: &[u8]) -> Incoming {
    let unreadable = |error: serde_json::Error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        why: data_error(&error.to_string()),
    };
    let value: Value = serde_json::from_slice(body).map_err(unreadable)?;
    let id = value.get("id").cloned().unwrap_or_default();
    match serde_json::from_value(value) {
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => Err(Box::new(Malformed {
            id,
            code: ErrorCode::InvalidRequest,
            why: text!("not a request, a response or a notification", "这不是请求、响应或通知"),
        })),
    }
}

/// A client that has gone is noticed when its input ends.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

impl Malformed {
    pub fn refuse(self, lang: Lang) {
        let body =
            json!({ "jsonrpc": "2.0", "id": self.id, "error": { "code": self.code as i32, "message": self.why.get(lang) } })
                .to_string();
        let mut output = io::stdout().lock();
        let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
    }
}
