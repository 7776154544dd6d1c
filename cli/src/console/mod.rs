//! Everything that is printed: in which language, in which format, and on which stream.

mod excerpt;

use std::io::{self, IsTerminal, Write};

use serde_json::{Value, json};
use sgs_diagnostic::{Diagnostic, Lang, SourceFile, Span, Text, text};
use unicode_width::UnicodeWidthStr;

use crate::Failure;
use crate::arguments::{Arguments, Format, Language};
use crate::project::Project;

/// After this many, the terminal only counts diagnostics.
const MAX_SHOWN: usize = 200;

pub struct Console {
    pub lang: Lang,
    /// What `--lang` says, if it is given.
    pub asked_lang: Option<Lang>,
    pub json: bool,
    pub deny_warnings: bool,
}

impl Console {
    pub fn new(arguments: &Arguments) -> Self {
        let lang = match arguments.lang {
            Some(Language::Zh) => Lang::Zh,
            Some(Language::En) => Lang::En,
            None => crate::language::of_locale(),
        };
        Self {
            lang,
            asked_lang: arguments.lang.map(|_| lang),
            json: arguments.format == Format::Json,
            deny_warnings: arguments.deny_warnings,
        }
    }

    /// A reader that has gone away is no reason to stop.
    pub fn print(&self, text: &str) {
        let _ = io::stdout().lock().write_all(text.as_bytes());
    }

    pub fn say(&self, line: &Text) {
        self.print(&format!("{}\n", line.get(self.lang)));
    }

    /// A remark that is not part of the result, and that scripts are spared.
    pub fn note(&self, line: &Text) {
        if !self.json {
            let _ = writeln!(io::stderr(), "{}", line.get(self.lang));
        }
    }

    pub fn print_json(&self, document: &Value) {
        self.print(&format!("{document:#}\n"));
    }

    /// Prints a result in whichever format was asked for.
    pub fn result(&self, document: &Value, text: &Text) {
        if self.json { self.print_json(document) } else { self.say(text) }
    }

    /// `code` is an ANSI colour.
    pub fn paint(&self, code: u8, text: &str) -> String {
        if has_colour(&io::stdout()) { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }

    /// Columns are padded to their width on screen.
    pub fn table(&self, rows: &[Vec<String>]) {
        let width =
            |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
        for row in rows {
            let line: String = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())))
                .collect();
            self.print(&format!("{}\n", line.trim_end()));
        }
    }

    /// For a diagnostic that is part of a command's result.
    pub fn print_diagnostic(&self, diagnostic: &Diagnostic, files: &[SourceFile]) {
        self.print(&excerpt::render(diagnostic, files, self.lang, has_colour(&io::stdout())));
    }

    /// As the whole of the JSON output, or else on standard error.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic], files: &[SourceFile]) {
        if self.json {
            self.print_json(&json!({ "diagnostics": diagnostics.iter().map(|diagnostic| self.to_json(diagnostic, files)).collect::<Value>() }));
        } else {
            self.complain(diagnostics, files);
        }
    }

    fn complain(&self, diagnostics: &[Diagnostic], files: &[SourceFile]) {
        let mut stream = io::stderr().lock();
        for diagnostic in diagnostics.iter().take(MAX_SHOWN) {
            let _ = writeln!(stream, "{}", excerpt::render(diagnostic, files, self.lang, has_colour(&stream)));
        }
        if let hidden @ 1.. = diagnostics.len().saturating_sub(MAX_SHOWN) {
            let _ = writeln!(stream, "{}", text!("…and {hidden} more", "……还有 {hidden} 条").get(self.lang));
        }
    }

    pub fn to_json(&self, diagnostic: &Diagnostic, files: &[SourceFile]) -> Value {
        let place = diagnostic
            .span
            .and_then(|span| files.get(span.file.0 as usize).map(|file| (file, file.position(span.start))));
        json!({
            "severity": diagnostic.severity,
            "code": diagnostic.code,
            "message": diagnostic.message.get(self.lang),
            "file": place.map(|(file, _)| &file.path),
            "line": place.map(|(_, position)| position.line),
            "column": place.map(|(_, position)| position.column),
            "help": diagnostic.help.get(self.lang),
        })
    }

    pub fn accepts(&self, project: &Project) -> bool {
        let is_fatal = |diagnostic: &Diagnostic| self.deny_warnings || diagnostic.is_error();
        project.program().is_some() && !project.compilation.diagnostics.iter().any(is_fatal)
    }

    /// Shows any warnings, and stops the command if the project cannot be used.
    pub fn program<'p>(&self, project: &'p Project) -> Result<&'p sgs_runtime::Program, Failure> {
        let compilation = &project.compilation;
        let program = project.program().filter(|_| self.accepts(project));
        if program.is_some() {
            self.complain(&compilation.diagnostics, &compilation.files);
        } else {
            self.diagnostics(&compilation.diagnostics, &compilation.files);
        }
        program.ok_or(Failure::Reported)
    }
}

/// The file and line of a span.
pub fn place(files: &[SourceFile], span: Span) -> (&str, usize) {
    files.get(span.file.0 as usize).map_or(("", 0), |file| (&file.path, file.position(span.start).line))
}

fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
