//! Each request, put to the editor crate, and its answer in the protocol's terms.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};
use sgs_diagnostic::{Severity, Text, text};
use sgs_ide::{Description, Edit, Place, Problem, Symbol};

use super::markup::{self, kinds_of};
use super::positions::Lines;
use super::server::{Refusal, Server};

impl Server {
    pub fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        type AtCursor = fn(&mut Server, &str, usize, &Value) -> Result<Value, Refusal>;
        let at_cursor: AtCursor = match method {
            "textDocument/completion" => |server, path, offset, _| Ok(server.completion(path, offset)),
            "textDocument/signatureHelp" => |server, path, offset, _| Ok(json!(server.signature(path, offset))),
            "textDocument/hover" => |server, path, offset, _| Ok(json!(server.hover(path, offset))),
            "textDocument/definition" => |server, path, offset, _| Ok(json!(server.definition(path, offset))),
            "textDocument/documentHighlight" => |server, path, offset, _| Ok(server.highlights(path, offset)),
            "textDocument/references" => Self::references,
            "textDocument/prepareRename" => |server, path, offset, _| server.prepare_rename(path, offset),
            "textDocument/rename" => Self::rename,
            "textDocument/documentSymbol" => return Ok(self.outline(&self.document(&params)?)),
            "textDocument/formatting" => return Ok(json!(self.formatting(&self.document(&params)?))),
            "textDocument/semanticTokens/full" => return Ok(json!(self.colours(&self.document(&params)?))),
            "textDocument/codeAction" => {
                return Ok(json!(self.fixes(&self.document(&params)?, from_value(params["range"].clone())?)));
            }
            "workspace/symbol" => return Ok(self.search(&from_value::<lsp::WorkspaceSymbolParams>(params)?.query)),
            _ => {
                return Err(Refusal(
                    ErrorCode::MethodNotFound,
                    text!("there is no method `{method}`", "没有 `{method}` 这个方法"),
                ));
            }
        };
        let path = self.document(&params)?;
        let offset = self.documents.lines(&path).offset(from_value(params["position"].clone())?);
        at_cursor(self, &path, offset, &params)
    }

    fn document(&self, params: &Value) -> Result<String, Refusal> {
        let uri = from_value::<lsp::TextDocumentIdentifier>(params["textDocument"].clone())?.uri;
        let path = Some(self.documents.path_of(&uri)).filter(|path| self.documents.workspace.text(path).is_some());
        let why =
            || Refusal(ErrorCode::InvalidParams, text!("{uri} is not an open source file", "{uri} 不是已打开的源文件"));
        path.filter(|path| !sgs_project::folders::is_manifest(path.as_ref())).ok_or_else(why)
    }

    fn location(&self, place: &Place) -> Option<lsp::Location> {
        Some(lsp::Location {
            uri: self.documents.uri_of(&place.path)?,
            range: self.documents.lines(&place.path).range(&place.range),
        })
    }

    /// Reads each file once, if the places are in order.
    fn locations<'p>(&self, places: impl Iterator<Item = &'p Place>) -> Vec<Option<lsp::Location>> {
        let (places, mut locations): (Vec<&Place>, _) = (places.collect(), Vec::new());
        for in_file in places.chunk_by(|a, b| a.path == b.path) {
            let (uri, lines) = (self.documents.uri_of(&in_file[0].path), self.documents.lines(&in_file[0].path));
            locations.extend(
                in_file.iter().map(|place| Some(lsp::Location { uri: uri.clone()?, range: lines.range(&place.range) })),
            );
        }
        locations
    }

    fn workspace_edit(&self, edits: &[Edit]) -> lsp::WorkspaceEdit {
        let mut changes: HashMap<lsp::Uri, Vec<lsp::TextEdit>> = HashMap::new();
        for (edit, location) in edits.iter().zip(self.locations(edits.iter().map(|edit| &edit.place))) {
            let Some(lsp::Location { uri, range }) = location else { continue };
            changes
                .entry(uri)
                .or_default()
                .push(lsp::TextEdit { range, new_text: self.documents.as_saved(&edit.place.path, &edit.text) });
        }
        lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }
    }

    /// `formats` leads to the list of those that the client can show.
    fn content(&self, description: &Description, formats: &str) -> lsp::MarkupContent {
        if self.ability(formats).as_array().is_some_and(|formats| formats.contains(&"markdown".into())) {
            lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markup::markdown(description) }
        } else {
            lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: markup::plain(description) }
        }
    }

    pub fn diagnostic(&self, problem: &Problem, lines: &Lines) -> lsp::Diagnostic {
        let related = |(place, label): &(Place, Text)| {
            Some(lsp::DiagnosticRelatedInformation {
                location: self.location(place)?,
                message: label.get(self.lang).to_string(),
            })
        };
        let is_idle = ["name::unused", "flow::unreachable"].contains(&problem.code);
        lsp::Diagnostic {
            range: lines.range(&problem.place.range),
            severity: Some(match problem.severity {
                Severity::Error => lsp::DiagnosticSeverity::Error,
                Severity::Warning => lsp::DiagnosticSeverity::Warning,
                Severity::Note => lsp::DiagnosticSeverity::Information,
            }),
            code: Some(lsp::Code::String(problem.code.into())),
            source: Some("sgs".into()),
            message: lsp::Message::String(format!(
                "{}\n{}",
                problem.message.get(self.lang),
                problem.help.get(self.lang)
            )),
            tags: is_idle.then(|| vec![lsp::DiagnosticTag::Unnecessary]),
            related_information: Some(problem.related.iter().filter_map(related).collect()),
            ..Default::default()
        }
    }

    fn completion(&mut self, path: &str, offset: usize) -> Value {
        let completions = self.documents.workspace.complete(path, offset, self.lang);
        let range = self.documents.lines(path).range(&completions.typed);
        let item = |(index, item): (usize, sgs_ide::Completion)| {
            let Description { code, paragraphs } = item.description;
            let notes = Description { code: String::new(), paragraphs };
            let notes = self.content(&notes, "/textDocument/completion/completionItem/documentationFormat");
            lsp::CompletionItem {
                label: item.text.trim_end().to_string(),
                kind: Some(kinds_of(item.category).1),
                detail: Some(code.split_whitespace().collect::<Vec<_>>().join(" ")),
                documentation: (!notes.value.is_empty()).then_some(lsp::Documentation::MarkupContent(notes)),
                sort_text: Some(format!("{index:03}")),
                filter_text: Some(item.key),
                text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(lsp::TextEdit { range, new_text: item.text })),
                ..Default::default()
            }
        };
        // Only the server can match pinyin, so it must be asked again as the word grows.
        json!({ "isIncomplete": true, "items": completions.items.into_iter().enumerate().map(item).collect::<Vec<_>>() })
    }

    fn signature(&mut self, path: &str, offset: usize) -> Option<Value> {
        let call = self.documents.workspace.call_at(path, offset, self.lang)?;
        let Description { code, paragraphs } = call.description;
        let parameters: Vec<Value> = call.parameters.into_iter().map(|range| json!({ "label": code[range] })).collect();
        let signature = json!({ "label": code.replace('\n', " "), "documentation": paragraphs.join("\n"), "parameters": parameters });
        Some(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": call.active }))
    }

    fn hover(&mut self, path: &str, offset: usize) -> Option<lsp::Hover> {
        let (range, description) = self.documents.workspace.hover(path, offset, self.lang)?;
        let contents = lsp::Contents::MarkupContent(self.content(&description, "/textDocument/hover/contentFormat"));
        Some(lsp::Hover { contents, range: Some(self.documents.lines(path).range(&range)) })
    }

    fn definition(&mut self, path: &str, offset: usize) -> Option<lsp::Location> {
        let place = self.documents.workspace.definition(path, offset)?;
        self.location(&place)
    }

    fn highlights(&mut self, path: &str, offset: usize) -> Value {
        let (ranges, lines) = (self.documents.workspace.highlights(path, offset), self.documents.lines(path));
        json!(
            ranges
                .iter()
                .map(|range| lsp::DocumentHighlight { range: lines.range(range), kind: None })
                .collect::<Vec<_>>()
        )
    }

    fn references(&mut self, path: &str, offset: usize, params: &Value) -> Result<Value, Refusal> {
        // What can be read is still worth searching.
        let _ = self.documents.load_neighbours();
        let workspace = &mut self.documents.workspace;
        let left_out = workspace.definition(path, offset).filter(|_| params["context"]["includeDeclaration"] == false);
        let places = workspace.references(path, offset);
        let locations = self.locations(places.iter().filter(|place| left_out.as_ref() != Some(place)));
        Ok(json!(locations.into_iter().flatten().collect::<Vec<_>>()))
    }

    /// A rename that could not read every pack might leave one behind.
    fn load_every_pack(&mut self) -> Result<(), Refusal> {
        match self.documents.load_neighbours() {
            Err(error) => Err(failed(error.message)),
            _ => Ok(()),
        }
    }

    fn prepare_rename(&mut self, path: &str, offset: usize) -> Result<Value, Refusal> {
        self.load_every_pack()?;
        let place = self.documents.workspace.renamable(path, offset).map_err(failed)?;
        Ok(json!(self.documents.lines(path).range(&place.range)))
    }

    fn rename(&mut self, path: &str, offset: usize, params: &Value) -> Result<Value, Refusal> {
        let new: String = from_value(params["newName"].clone())?;
        self.load_every_pack()?;
        let edits = self.documents.workspace.rename(path, offset, &new).map_err(failed)?;
        Ok(json!(self.workspace_edit(&edits)))
    }

    fn outline(&mut self, path: &str) -> Value {
        fn nested(symbol: &Symbol, lines: &Lines) -> Value {
            json!({
                "name": symbol.name,
                "kind": kinds_of(symbol.category).2,
                "range": lines.range(&symbol.whole),
                "selectionRange": lines.range(&symbol.place.range),
                "children": symbol.children.iter().map(|child| nested(child, lines)).collect::<Vec<_>>(),
            })
        }
        let symbols = self.documents.workspace.outline(path);
        if self.ability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") != true {
            return self.flat(&symbols);
        }
        let lines = self.documents.lines(path);
        symbols.iter().map(|symbol| nested(symbol, &lines)).collect()
    }

    fn search(&mut self, query: &str) -> Value {
        let _ = self.documents.load_neighbours();
        let symbols = self.documents.workspace.search(query);
        self.flat(&symbols)
    }

    fn flat(&self, symbols: &[Symbol]) -> Value {
        let located = symbols.iter().zip(self.locations(symbols.iter().map(|symbol| &symbol.place)));
        let flat = |(symbol, location): (&Symbol, Option<lsp::Location>)| {
            Some(json!({ "name": symbol.name, "kind": kinds_of(symbol.category).2, "location": location? }))
        };
        located.filter_map(flat).collect()
    }

    /// Only the lines that change, so that the cursor stays where it is. A file that does not parse is left alone.
    fn formatting(&self, path: &str) -> Option<Vec<lsp::TextEdit>> {
        let old = self.documents.workspace.text(path)?;
        let (new, lines) = (sgs_dsl::format(Default::default(), old).ok()?, self.documents.lines(path));
        let start_of = |line: u32| lines.position(lines.offset(lsp::Position { line, character: 0 }));
        let edit = |(replaced, text): (std::ops::Range<u32>, String)| lsp::TextEdit {
            range: lsp::Range { start: start_of(replaced.start), end: start_of(replaced.end) },
            new_text: self.documents.as_saved(path, &text),
        };
        Some(sgs_project::diff::edits(old, &new).into_iter().map(edit).collect())
    }

    fn colours(&mut self, path: &str) -> lsp::SemanticTokens {
        let (colours, lines) = (self.documents.workspace.colours(path), self.documents.lines(path));
        let mut previous = lsp::Position::default();
        let token = |colour: &sgs_ide::Colour| {
            let lsp::Range { start, end } = lines.range(&colour.range);
            let before = std::mem::replace(&mut previous, start);
            lsp::SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character - if start.line == before.line { before.character } else { 0 },
                length: end.character - start.character,
                token_type: markup::TOKEN_TYPES
                    .iter()
                    .position(|name| *name == kinds_of(colour.category).0)
                    .unwrap_or(0) as u32,
                token_modifiers_bitset: u32::from(colour.is_definition) | u32::from(colour.is_built_in) << 1,
            }
        };
        lsp::SemanticTokens { result_id: None, data: colours.iter().map(token).collect() }
    }

    fn fixes(&mut self, path: &str, range: lsp::Range) -> Vec<lsp::CodeAction> {
        let range = self.documents.lines(path).offsets(range);
        let (fixes, lines) = (self.documents.workspace.fixes(path, range), self.documents.lines(path));
        let action = |fix: sgs_ide::Fix| lsp::CodeAction {
            title: fix.title.get(self.lang).to_string(),
            kind: Some(lsp::CodeActionKind::QuickFix),
            diagnostics: fix.problem.map(|problem| vec![self.diagnostic(&problem, &lines)]),
            is_preferred: Some(fix.is_preferred),
            edit: Some(self.workspace_edit(&[fix.edit])),
            ..Default::default()
        };
        fixes.into_iter().map(action).collect()
    }
}

fn failed(why: Text) -> Refusal {
    Refusal(ErrorCode::RequestFailed, why)
}
