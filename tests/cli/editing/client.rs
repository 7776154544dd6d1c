//! The least of an editor: it speaks the protocol to a running `sgs lsp`. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// A server that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    last_id: u32,
}

pub fn uri(path: &Path) -> String {
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    format!("file://{}", path.to_str().unwrap().bytes().map(escape).collect::<String>())
}

/// Where `needle` first ends, in UTF-16.
pub fn position_after(text: &str, needle: &str) -> Value {
    let before = &text[..text.find(needle).unwrap() + needle.len()];
    let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
    json!({ "line": before.matches('\n').count(), "character": character })
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let header = output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).last()?;
    let length = header.strip_prefix("Content-Length: ").expect("only the protocol is on standard output");
    serde_json::from_reader(output.take(length.parse().unwrap())).ok()
}

impl Client {
    pub fn start(sgs: &mut Command) -> Self {
        let mut server = sgs.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| sender.send(message))
        });
        Self { server, messages, last_id: 0 }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    /// Passes over the messages before it.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.messages.recv_timeout(PATIENCE).expect("the server answers"))
            .find(is_wanted)
            .unwrap()
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send_body(
            json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string().as_bytes(),
        );
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// The result of a request about a document.
    pub fn ask(&mut self, method: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": uri });
        let mut response = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(response["error"], Value::Null, "{method}");
        response["result"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "sgs", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: usize, text: &str) {
        let document = json!({ "uri": uri, "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// The next that are published for this version of a document. One that is not open has no version.
    pub fn diagnostics(&mut self, uri: &str, version: Option<usize>) -> Vec<Value> {
        let is_wanted =
            |message: &Value| message["params"]["uri"] == uri && message["params"]["version"] == json!(version);
        self.wait_for(is_wanted)["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Its exit status, with its input still open.
    pub fn wait_for_end(mut self) -> Option<i32> {
        let _input = self.server.stdin.take();
        assert_eq!(self.messages.recv_timeout(PATIENCE), Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
        self.server.wait().unwrap().code()
    }

    /// Whether the server ended well.
    pub fn finish(mut self) -> bool {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
