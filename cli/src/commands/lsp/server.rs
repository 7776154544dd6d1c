//! The life of a session: what is agreed at its start, which message goes where, and when diagnostics are published.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};
use sgs_diagnostic::{Lang, Text, text};
use sgs_ide::Problem;

use super::documents::Documents;
use super::positions::Encoding;
use super::transport::{Incoming, send};
use super::{markup, uris};
use crate::console::Console;

pub struct Server {
    pub documents: Documents,
    pub lang: Lang,
    /// Whether `--lang` has settled it.
    is_lang_fixed: bool,
    /// What the client said that it can do. Absent until it has.
    abilities: Option<Value>,
    pub was_shut_down: bool,
    pub has_exited: bool,
    edited_files: BTreeSet<String>,
    unchecked_projects: BTreeSet<String>,
    /// For each project, the files that have been told of problems.
    published: BTreeMap<String, BTreeSet<String>>,
    /// What has been said in a message of its own, and need not be said again.
    complaints: BTreeSet<String>,
}

/// Why a request has no answer.
pub struct Refusal(pub ErrorCode, pub Text);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, text!("the parameters are malformed: {error}", "参数格式不对：{error}"))
    }
}

impl Server {
    pub fn new(console: &Console) -> Self {
        let (documents, edited_files, unchecked_projects, published, complaints) = Default::default();
        Self {
            documents,
            lang: console.lang,
            is_lang_fixed: console.asked_lang.is_some(),
            abilities: None,
            was_shut_down: false,
            has_exited: false,
            edited_files,
            unchecked_projects,
            published,
            complaints,
        }
    }

    /// `pointer` leads to a value in the client's capabilities.
    pub fn ability(&self, pointer: &str) -> &Value {
        self.abilities.as_ref().and_then(|abilities| abilities.pointer(pointer)).unwrap_or(&Value::Null)
    }

    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Err(malformed) => malformed.refuse(),
            Ok(Message::Response(_)) => {}
            Ok(Message::Notification(Notification { method, params })) => {
                if let Err(Refusal(_, why)) = self.surviving(|server| server.hear(&method, params)) {
                    self.tell("window/logMessage", &text!("{method}: {why}", "{method}：{why}"; why));
                }
            }
            Ok(Message::Request(Request { id, method, params })) => {
                match self.surviving(|server| server.respond(&method, params)) {
                    Ok(result) => send(Response::new_ok(id, result)),
                    Err(Refusal(code, why)) => send(Response::new_err(id, code as i32, why.get(self.lang).to_string())),
                }
            }
        }
    }

    /// A fault in one answer must not cost the author every other.
    fn surviving<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            let why = text!(
                "This is a fault in sgs: please report it with the file.",
                "这是 sgs 的缺陷，请连同文件一起反馈。"
            );
            Err(Refusal(ErrorCode::InternalError, why))
        })
    }

    fn respond(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (method, &self.abilities) {
            ("initialize", None) => Ok(self.initialize(params)),
            (_, None) => Err(Refusal(
                ErrorCode::ServerNotInitialized,
                text!("`initialize` must come first", "必须先发送 `initialize`"),
            )),
            _ if self.was_shut_down || method == "initialize" => Err(Refusal(
                ErrorCode::InvalidRequest,
                text!("it is too late for `{method}`", "现在不能再发送 `{method}`"),
            )),
            ("shutdown", _) => {
                self.was_shut_down = true;
                (self.edited_files, self.unchecked_projects) = Default::default();
                Ok(Value::Null)
            }
            _ => self.answer(method, params),
        }
    }

    /// Read loosely, since one field that a client gets wrong is no reason to turn it away.
    fn initialize(&mut self, mut params: Value) -> Value {
        if let Some(locale) = params["locale"].as_str().filter(|_| !self.is_lang_fixed) {
            self.lang = if locale.to_lowercase().starts_with("zh") { Lang::Zh } else { Lang::En };
        }
        self.documents.folders =
            folders_in(&params["workspaceFolders"]).chain(params["rootUri"].as_str().and_then(uris::path_of)).collect();
        self.abilities = Some(params.get_mut("capabilities").map(Value::take).unwrap_or_default());
        let offered = self.ability("/general/positionEncodings").as_array().into_iter().flatten();
        let known = offered.filter_map(|name| Encoding::NAMED.into_iter().find(|(known, _)| name == known));
        let (name, encoding) = known.into_iter().next().unwrap_or(Encoding::NAMED[1]);
        self.documents.encoding = encoding;
        json!({
            "serverInfo": { "name": "sgs", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": name,
                "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Full, "save": {} },
                "completionProvider": { "triggerCharacters": [".", "。", "(", "（", ":"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", "（", ",", "，"] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": markup::TOKEN_TYPES, "tokenModifiers": markup::TOKEN_MODIFIERS },
                    "full": true,
                },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    fn hear(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        let before = self.documents.open_projects();
        match method {
            "exit" => self.has_exited = true,
            _ if self.abilities.is_none() || self.was_shut_down => {}
            "initialized" if self.ability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true => {
                let watchers = [
                    json!({ "globPattern": "**/*.{sgs,SGS}" }),
                    json!({ "globPattern": "**/{pack,Pack,PACK}.{toml,TOML}" }),
                ];
                let watch = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers } });
                send(Request::new(0.into(), "client/registerCapability".into(), json!({ "registrations": [watch] })));
            }
            "textDocument/didOpen" => {
                let path = self.documents.add(from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document);
                self.read_disk(&before);
                self.note_edit(path);
            }
            "textDocument/didChange" => {
                let lsp::DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let path = self.documents.path_of(&text_document.text_document_identifier.uri);
                self.documents.change(&path, text_document.version, content_changes);
                self.note_edit(path);
            }
            "textDocument/didClose" => {
                let path =
                    self.documents.path_of(&from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri);
                // Once it is closed, a file that is on no disk has no URI to be told at.
                if self.documents.open.get(&path).is_some_and(|document| document.project.as_ref() == Some(&path)) {
                    self.publish_project(&path, Vec::new());
                }
                self.documents.open.remove(&path);
                self.edited_files.remove(&path);
                self.read_disk(&before);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.read_disk(&before),
            "workspace/didChangeWorkspaceFolders" => {
                let removed: Vec<String> = folders_in(&params["event"]["removed"]).collect();
                self.documents.folders.retain(|folder| !removed.contains(folder));
                self.documents.folders.extend(folders_in(&params["event"]["added"]));
            }
            _ => {}
        }
        Ok(())
    }

    fn note_edit(&mut self, path: String) {
        if self.documents.open.get(&path).is_some_and(|document| document.project.is_some()) {
            let (open, touched) = (self.documents.open_projects(), self.documents.workspace.projects_with(&path));
            self.unchecked_projects.extend(touched.into_iter().filter(|project| open.contains(project)));
            self.edited_files.insert(path);
        }
    }

    /// `before` are the projects that were open.
    fn read_disk(&mut self, before: &BTreeSet<String>) {
        self.documents.regroup(before);
        self.unchecked_projects = self.documents.open_projects();
        for project in before.difference(&self.unchecked_projects.clone()) {
            self.publish_project(project, Vec::new());
        }
        self.unchecked_projects.clone().iter().for_each(|project| self.load(project));
    }

    fn load(&mut self, project: &str) {
        if let Err(error) = self.documents.load(project)
            && self.complaints.insert(error.message.en.clone())
        {
            let (message, help) = (&error.message, &error.help);
            self.tell("window/showMessage", &text!("{message}. {help}", "{message}。{help}"; message, help));
        }
    }

    fn tell(&self, method: &str, message: &Text) {
        send(Notification::new(
            method.into(),
            json!({ "type": lsp::MessageType::Error, "message": message.get(self.lang) }),
        ));
    }

    pub fn has_unchecked_projects(&self) -> bool {
        !self.unchecked_projects.is_empty()
    }

    pub fn check_edited_files(&mut self) {
        for path in std::mem::take(&mut self.edited_files) {
            let Ok(problems) = self.surviving(|server| Ok(server.documents.workspace.problems_in_file(&path))) else {
                continue;
            };
            let project = self.documents.open.get(&path).and_then(|document| document.project.clone());
            self.publish(&path, &problems);
            self.published.entry(project.unwrap_or_default()).or_default().insert(path);
        }
    }

    /// Each is read again first, since not every client says when a file changes on disk.
    pub fn check_projects(&mut self) {
        for project in std::mem::take(&mut self.unchecked_projects) {
            self.load(&project);
            if let Ok(problems) = self.surviving(|server| Ok(server.documents.workspace.problems_in_project(&project)))
            {
                self.publish_project(&project, problems);
            }
        }
    }

    fn publish_project(&mut self, project: &str, problems: Vec<Problem>) {
        let told = self.published.remove(project).unwrap_or_default();
        let mut by_file: BTreeMap<String, Vec<Problem>> = told.into_iter().map(|path| (path, Vec::new())).collect();
        problems.into_iter().for_each(|problem| by_file.entry(problem.place.path.clone()).or_default().push(problem));
        by_file.iter().for_each(|(path, problems)| self.publish(path, problems));
        by_file.retain(|_, problems| !problems.is_empty());
        self.published.insert(project.to_string(), by_file.into_keys().collect());
    }

    fn publish(&self, path: &str, problems: &[Problem]) {
        let Some(uri) = self.documents.uri_of(path) else { return };
        let (version, lines) =
            (self.documents.open.get(path).map(|document| document.version), self.documents.lines(path));
        let diagnostics = problems.iter().map(|problem| self.diagnostic(problem, &lines)).collect();
        send(Notification::new(
            "textDocument/publishDiagnostics".into(),
            lsp::PublishDiagnosticsParams { uri, version, diagnostics },
        ));
    }
}

fn folders_in(list: &Value) -> impl Iterator<Item = String> {
    list.as_array().into_iter().flatten().filter_map(|folder| uris::path_of(folder["uri"].as_str()?))
}
