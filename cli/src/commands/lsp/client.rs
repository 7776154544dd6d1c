//! What the client said of itself, and what the server offers in return.

use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::{Lang, Unit};

use super::markup;

/// For a client that takes commands and not edits. Its one argument is the edit.
pub const APPLY_EDIT: &str = "sgs.applyEdit";
const UNITS: [(&str, Unit); 3] = [("utf-16", Unit::Utf16), ("utf-8", Unit::Utf8), ("utf-32", Unit::Characters)];
/// A client that lists no kinds of symbol or completion knows those up to this.
const LAST_ORIGINAL_KIND: u64 = 18;

pub struct Client {
    pub lang: Lang,
    /// The process that started the server.
    pub process: Option<u32>,
    capabilities: Value,
}

impl Client {
    /// Read loosely, since one field that a client gets wrong is no reason to turn it away.
    pub fn of(params: &Value, asked_lang: Option<Lang>, usual_lang: Lang) -> Self {
        let of_locale = |locale: &str| if locale.to_lowercase().starts_with("zh") { Lang::Zh } else { Lang::En };
        Self {
            lang: asked_lang.or(params["locale"].as_str().map(of_locale)).unwrap_or(usual_lang),
            process: params["processId"].as_u64().and_then(|id| id.try_into().ok()),
            capabilities: params["capabilities"].clone(),
        }
    }

    /// Each `pointer` leads to a value in its capabilities.
    fn says(&self, pointer: &str) -> &Value {
        self.capabilities.pointer(pointer).unwrap_or(&Value::Null)
    }

    pub fn can(&self, pointer: &str) -> bool {
        self.says(pointer) == true
    }

    /// Absent if it gives no list.
    pub fn lists(&self, pointer: &str, item: impl Serialize) -> Option<bool> {
        Some(self.says(pointer).as_array()?.contains(&json!(item)))
    }

    pub fn takes_code_actions(&self) -> bool {
        self.says("/textDocument/codeAction/codeActionLiteralSupport").is_object()
    }

    /// Whether Markdown is its first choice of those that are offered. Absent if it gives no list.
    pub fn prefers_markdown(&self, pointer: &str) -> Option<bool> {
        let mut formats = self.says(pointer).as_array()?.iter().filter_map(Value::as_str);
        Some(formats.find(|format| ["markdown", "plaintext"].contains(format)) == Some("markdown"))
    }

    /// The kind, or else the plainer one.
    pub fn kind<K: Serialize>(&self, pointer: &str, kind: K, plainer: K) -> K {
        let is_original = json!(kind).as_u64().is_some_and(|number| number <= LAST_ORIGINAL_KIND);
        if is_original || self.lists(pointer, &kind) == Some(true) { kind } else { plainer }
    }

    /// What columns count, and the protocol's name for that.
    pub fn unit(&self) -> (&'static str, Unit) {
        let mut offered = self.says("/general/positionEncodings").as_array().into_iter().flatten();
        offered.find_map(|name| UNITS.into_iter().find(|(known, _)| name == known)).unwrap_or(UNITS[0])
    }

    pub fn server_capabilities(&self) -> Value {
        let or_plain = |is_known: bool, options: Value| if is_known { options } else { json!(true) };
        let mut offer = json!({
            "positionEncoding": self.unit().0,
            "textDocumentSync": { "openClose": true, "change": gen_lsp_types::TextDocumentSyncKind::Full, "save": {} },
            "completionProvider": { "triggerCharacters": [".", "。", "(", "（", ":"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", "（", ",", "，"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": or_plain(self.can("/textDocument/rename/prepareSupport"), json!({ "prepareProvider": true })),
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": or_plain(self.takes_code_actions(), json!({ "codeActionKinds": ["quickfix"] })),
            "semanticTokensProvider": {
                "legend": { "tokenTypes": markup::TOKEN_TYPES, "tokenModifiers": markup::TOKEN_MODIFIERS },
                "full": true,
            },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        });
        if !self.takes_code_actions() {
            offer["executeCommandProvider"] = json!({ "commands": [APPLY_EDIT] });
        }
        offer
    }
}
