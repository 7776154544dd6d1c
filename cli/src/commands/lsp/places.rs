//! Places, edits and problems in the protocol's terms.

use std::collections::HashMap;
use std::ops::Range;

use gen_lsp_types as lsp;
use serde_json::{Map, Value, json};
use sgs_diagnostic::{Lines, Severity, Unit};
use sgs_ide::{Edit, Place, Problem};

use super::editor::Editor;

/// For one message. It reads each file once, however many places are in it.
pub struct Places<'e> {
    editor: &'e Editor,
    unit: Unit,
    lines: HashMap<String, Lines<'e>>,
    uris: HashMap<String, Option<lsp::Uri>>,
}

impl<'e> Places<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self { editor, unit: editor.client.unit().1, lines: HashMap::new(), uris: HashMap::new() }
    }

    fn lines(&mut self, path: &str) -> &Lines<'e> {
        let workspace = &self.editor.session.workspace;
        self.lines.entry(path.into()).or_insert_with(|| Lines::new(workspace.text(path).unwrap_or_default()))
    }

    fn uri(&mut self, path: &str) -> Option<lsp::Uri> {
        self.uris.entry(path.into()).or_insert_with(|| self.editor.uri_of(path)).clone()
    }

    pub fn offset(&mut self, path: &str, position: lsp::Position) -> usize {
        let unit = self.unit;
        self.lines(path).offset(position.line, position.character, unit)
    }

    pub fn range(&mut self, path: &str, range: &Range<usize>) -> lsp::Range {
        let (unit, lines) = (self.unit, self.lines(path));
        let [start, end] = [range.start, range.end].map(|offset| {
            let (line, character) = lines.line_and_column(offset, unit);
            lsp::Position { line, character }
        });
        lsp::Range { start, end }
    }

    pub fn location(&mut self, place: &Place) -> Option<lsp::Location> {
        Some(lsp::Location { uri: self.uri(&place.path)?, range: self.range(&place.path, &place.range) })
    }

    pub fn text_edit(&mut self, Edit { place, text }: &Edit) -> lsp::TextEdit {
        lsp::TextEdit {
            range: self.range(&place.path, &place.range),
            new_text: self.editor.session.as_saved(&place.path, text),
        }
    }

    /// The edits of each file must be together. With versions, a client refuses those for a text that has changed since.
    pub fn workspace_edit(&mut self, edits: &[Edit]) -> Value {
        let (mut versioned, mut plain) = (Vec::new(), Map::new());
        let takes_versions = self.editor.client.can("/workspace/workspaceEdit/documentChanges");
        for in_file in edits.chunk_by(|a, b| a.place.path == b.place.path) {
            let path = &in_file[0].place.path;
            let Some(uri) = self.uri(path) else { continue };
            let edits: Vec<lsp::TextEdit> = in_file.iter().map(|edit| self.text_edit(edit)).collect();
            if takes_versions {
                let document = json!({ "uri": uri, "version": self.editor.version_of(path) });
                versioned.push(json!({ "textDocument": document, "edits": edits }));
            } else {
                plain.insert(uri.to_string(), json!(edits));
            }
        }
        if takes_versions { json!({ "documentChanges": versioned }) } else { json!({ "changes": plain }) }
    }

    pub fn diagnostic(&mut self, problem: &Problem) -> lsp::Diagnostic {
        let (client, mut related) = (&self.editor.client, Vec::new());
        let mut message = format!("{}\n{}", problem.message.get(client.lang), problem.help.get(client.lang));
        let takes_related = client.can("/textDocument/publishDiagnostics/relatedInformation");
        for (place, label) in &problem.related {
            let label = label.get(client.lang).to_string();
            if takes_related {
                related.extend(
                    self.location(place).map(|location| lsp::DiagnosticRelatedInformation { location, message: label }),
                );
            } else {
                let at = self.lines(&place.path).position(place.range.start);
                message += &format!("\n{}:{}:{} {label}", place.path, at.line, at.column);
            }
        }
        let is_idle = ["name::unused", "flow::unreachable"].contains(&problem.code)
            && client.lists("/textDocument/publishDiagnostics/tagSupport/valueSet", lsp::DiagnosticTag::Unnecessary)
                == Some(true);
        lsp::Diagnostic {
            range: self.range(&problem.place.path, &problem.place.range),
            severity: Some(match problem.severity {
                Severity::Error => lsp::DiagnosticSeverity::Error,
                Severity::Warning => lsp::DiagnosticSeverity::Warning,
                Severity::Note => lsp::DiagnosticSeverity::Information,
            }),
            code: Some(lsp::Code::String(problem.code.into())),
            source: Some("sgs".into()),
            message: lsp::Message::String(message),
            tags: is_idle.then(|| vec![lsp::DiagnosticTag::Unnecessary]),
            related_information: takes_related.then_some(related),
            ..Default::default()
        }
    }
}
