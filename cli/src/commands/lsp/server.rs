//! The life of a session: its start and end, which message goes where, and what is sent unasked.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};
use sgs_diagnostic::{Lang, Text, text};
use sgs_ide::{Change, News, Session};

use super::answers::answer;
use super::client::Client;
use super::editor::Editor;
use super::places::Places;
use super::transport::{Incoming, Refusal, send};
use super::uris;
use crate::console::Console;

pub struct Server {
    /// Absent before `initialize` and after `shutdown`.
    editor: Option<Editor>,
    lang: Lang,
    /// What `--lang` says, which no client overrides.
    asked_lang: Option<Lang>,
    parent: Option<u32>,
    pub was_shut_down: bool,
    pub has_exited: bool,
}

impl Server {
    pub fn new(console: &Console) -> Self {
        let (lang, asked_lang) = (console.lang, console.asked_lang);
        Self { editor: None, lang, asked_lang, parent: None, was_shut_down: false, has_exited: false }
    }

    /// Whether the process that the client named has ended. Another may still hold the pipes open.
    pub fn is_orphaned(&self) -> bool {
        self.parent.is_some_and(|parent| process_alive::state(parent.into()) == process_alive::State::Dead)
    }

    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Err(malformed) => malformed.refuse(self.lang),
            Ok(Message::Response(_)) => {}
            Ok(Message::Notification(Notification { method, params })) => {
                self.has_exited |= method == "exit";
                if let Some(Err(Refusal(_, why))) =
                    self.editor.as_mut().map(|editor| surviving(|| hear(editor, &method, params)))
                {
                    tell("window/logMessage", &text!("{method}: {why}", "{method}：{why}"; why), self.lang);
                }
            }
            Ok(Message::Request(Request { id, method, params })) => match surviving(|| self.respond(&method, params)) {
                Ok(result) => send(Response::new_ok(id, result)),
                Err(Refusal(code, why)) => send(Response::new_err(id, code as i32, why.get(self.lang).to_string())),
            },
        }
        self.editor.iter_mut().for_each(send_news);
    }

    fn respond(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let too_late = text!("it is too late for `{method}`", "现在不能再发送 `{method}`");
        match (method, &mut self.editor) {
            _ if self.was_shut_down => Err(Refusal(ErrorCode::InvalidRequest, too_late)),
            ("initialize", Some(_)) => Err(Refusal(ErrorCode::InvalidRequest, too_late)),
            ("initialize", None) => Ok(self.initialize(&params)),
            (_, None) => Err(Refusal(
                ErrorCode::ServerNotInitialized,
                text!("`initialize` must come first", "必须先发送 `initialize`"),
            )),
            ("shutdown", _) => {
                (self.was_shut_down, self.editor) = (true, None);
                Ok(Value::Null)
            }
            (_, Some(editor)) => answer(editor, method, params),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let editor = self.editor.insert(Editor::new(Client::of(params, self.asked_lang, self.lang)));
        (self.lang, self.parent) = (editor.client.lang, editor.client.process);
        editor.session.folders =
            folders_in(&params["workspaceFolders"]).chain(params["rootUri"].as_str().and_then(uris::path_of)).collect();
        json!({
            "serverInfo": { "name": "sgs", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": editor.client.server_capabilities(),
        })
    }

    pub fn has_unchecked_projects(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.session.has_unchecked_projects())
    }

    pub fn check_edited_files(&mut self) {
        self.editor.iter_mut().for_each(|editor| check(editor, Session::has_edited_files, Session::check_edited_file));
    }

    pub fn check_projects(&mut self) {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.session.has_unchecked_projects()) else {
            return;
        };
        check(editor, Session::has_unchecked_projects, Session::check_project);
        // An edit to one file can change what the words of another mean.
        if editor.client.can("/workspace/semanticTokens/refreshSupport") {
            editor.ask("workspace/semanticTokens/refresh", Value::Null);
        }
    }
}

/// A fault in one answer must not cost the author every other.
fn surviving<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let why =
            text!("This is a fault in sgs: please report it with the file.", "这是 sgs 的缺陷，请连同文件一起反馈。");
        Err(Refusal(ErrorCode::InternalError, why))
    })
}

fn check(editor: &mut Editor, has_more: fn(&Session<'static>) -> bool, check_one: fn(&mut Session<'static>)) {
    while has_more(&editor.session) {
        let _ = catch_unwind(AssertUnwindSafe(|| check_one(&mut editor.session)));
        send_news(editor);
    }
}

fn hear(editor: &mut Editor, method: &str, params: Value) -> Result<(), Refusal> {
    match method {
        "initialized" if editor.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") => {
            let watchers =
                ["**/*.{sgs,SGS}", "**/{pack,Pack,PACK}.{toml,TOML}"].map(|glob| json!({ "globPattern": glob }));
            let watch = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers } });
            editor.ask("client/registerCapability", json!({ "registrations": [watch] }));
        }
        "textDocument/didOpen" => {
            let lsp::TextDocumentItem { uri, version, text, .. } =
                from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
            let (path, on_disk) = (Editor::path_of(&uri), uris::path_of(uri.as_ref()));
            editor.open.insert(path.clone(), (uri, version));
            match on_disk {
                Some(copy) if copy != path => editor.session.open_shipped(&path, &text),
                _ => editor.session.open(&path, &text),
            }
        }
        "textDocument/didChange" => {
            let lsp::DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
            let path = Editor::path_of(&text_document.text_document_identifier.uri);
            editor.open.entry(path.clone()).and_modify(|(_, version)| *version = text_document.version);
            editor.session.change(&path, content_changes.into_iter().map(change), editor.client.unit().1);
        }
        "textDocument/didClose" => {
            let path = Editor::path_of(&from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri);
            editor.session.close(&path);
            // Afterwards, a document that is on no disk has no URI to be told at.
            send_news(editor);
            editor.open.remove(&path);
        }
        "textDocument/didSave" | "workspace/didChangeWatchedFiles" => editor.session.reload(),
        "workspace/didChangeWorkspaceFolders" => {
            let removed: Vec<String> = folders_in(&params["event"]["removed"]).collect();
            editor.session.folders.retain(|folder| !removed.contains(folder));
            editor.session.folders.extend(folders_in(&params["event"]["added"]));
        }
        _ => {}
    }
    Ok(())
}

fn change(event: lsp::TextDocumentContentChangeEvent) -> Change {
    use lsp::TextDocumentContentChangeEvent::*;
    match event {
        TextDocumentContentChangeWholeDocument(whole) => Change { range: None, text: whole.text },
        TextDocumentContentChangePartial(part) => {
            let lsp::Range { start, end } = part.range;
            Change { range: Some((start.line, start.character)..(end.line, end.character)), text: part.text }
        }
    }
}

fn send_news(editor: &mut Editor) {
    let (all, mut places) = (editor.session.take_news(), Places::new(editor));
    for news in all {
        match news {
            News::Complaint(complaint) => tell("window/showMessage", &complaint, editor.client.lang),
            News::Problems { path, problems } => {
                let Some(uri) = editor.uri_of(&path) else { continue };
                let diagnostics = problems.iter().map(|problem| places.diagnostic(problem)).collect();
                let params = lsp::PublishDiagnosticsParams { uri, version: editor.version_of(&path), diagnostics };
                send(Notification::new("textDocument/publishDiagnostics".into(), params));
            }
        }
    }
}

fn tell(method: &str, message: &Text, lang: Lang) {
    send(Notification::new(method.into(), json!({ "type": lsp::MessageType::Error, "message": message.get(lang) })));
}

fn folders_in(list: &Value) -> impl Iterator<Item = String> {
    list.as_array().into_iter().flatten().filter_map(|folder| uris::path_of(folder["uri"].as_str()?))
}
