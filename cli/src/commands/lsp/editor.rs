//! The editor at the other end: what it can do, what it has open, and the session that follows it.

use std::collections::BTreeMap;

use gen_lsp_types as lsp;
use lsp_server::Request;
use serde_json::Value;
use sgs_ide::Session;

use super::client::Client;
use super::shipped::{shipped_at, uri_of_shipped};
use super::transport::send;
use super::uris;
use crate::disk::DISK;

pub struct Editor {
    pub client: Client,
    pub session: Session<'static>,
    /// The URI and version of each open document, by its path.
    pub open: BTreeMap<String, (lsp::Uri, i32)>,
    requests_sent: i32,
}

impl Editor {
    pub fn new(client: Client) -> Self {
        Self { client, session: Session::new(DISK), open: BTreeMap::new(), requests_sent: 0 }
    }

    /// A document that is on no disk goes by its URI.
    pub fn path_of(uri: &lsp::Uri) -> String {
        uris::path_of(uri.as_ref()).map_or_else(|| uri.to_string(), |path| shipped_at(&path).unwrap_or(path))
    }

    pub fn uri_of(&self, path: &str) -> Option<lsp::Uri> {
        let open = self.open.get(path).map(|(uri, _)| uri.clone());
        let shipped = || uri_of_shipped(path, self.session.workspace.text(path)?);
        open.or_else(|| uris::uri_of(path).or_else(shipped).map(Into::into))
    }

    pub fn version_of(&self, path: &str) -> Option<i32> {
        self.open.get(path).map(|(_, version)| *version)
    }

    /// Nothing depends on its answer.
    pub fn ask(&mut self, method: &str, params: Value) {
        send(Request::new(self.requests_sent.into(), method.into(), params));
        self.requests_sent += 1;
    }
}
