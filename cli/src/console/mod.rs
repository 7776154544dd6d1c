//! Everything that is printed: in which language, in which format, and on which stream.
//!
//! Invariants: whatever is printed is harmless to a terminal, and a stream that fails never causes a panic.

mod columns;
mod cutting;
mod escaping;
mod excerpt;
mod input;
mod progress;
mod terminal;

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Lang, Locator, Severity, SourceFile, Text, text};
use sgs_project::{Diagnostics, JsonDiagnostic, Project};
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;

use crate::failure::Failure;
use crate::flags::{Common, Format};
pub use columns::{Align, padded, shown_width};
pub use input::read_line;

/// After this many, the terminal only counts diagnostics.
const MAX_SHOWN: usize = 200;

pub struct Console {
    pub lang: Lang,
    /// What `--lang` says, if it is given.
    pub asked_lang: Option<Lang>,
    pub json: bool,
    pub deny_warnings: bool,
    /// Why standard output takes no more.
    broken: OnceLock<io::Error>,
    /// The first of the gravest diagnostics that have been drawn.
    to_explain: Mutex<Option<(Severity, &'static str)>>,
}

impl Console {
    pub fn new(common: &Common) -> Self {
        let asked_lang = common.lang.map(Lang::from);
        Self {
            lang: asked_lang.unwrap_or_else(crate::language::of_locale),
            asked_lang,
            json: common.format == Format::Json,
            deny_warnings: common.deny_warnings,
            broken: OnceLock::new(),
            to_explain: Mutex::default(),
        }
    }

    /// A trace is what a snapshot holds, so it follows a pack that is in Chinese unless `--lang` says otherwise.
    pub fn trace_language(&self, program: &Program, test: &Scenario) -> Lang {
        let is_chinese = program.packs[test.pack].language == Lang::Zh && self.asked_lang.is_none();
        if is_chinese { Lang::Zh } else { self.lang }
    }

    pub fn print(&self, text: &str) {
        self.write(&terminal::finished(text));
    }

    /// A failed write is no reason to leave work half done, so it waits for [`Self::exit_status`].
    fn write(&self, trusted: &str) {
        let mut stream = io::stdout().lock();
        if !self.is_closed()
            && let Err(error) = stream.write_all(trusted.as_bytes()).and_then(|()| stream.flush())
        {
            self.broken.get_or_init(|| error);
        }
    }

    /// Whether nothing more can be printed.
    pub fn is_closed(&self) -> bool {
        self.broken.get().is_some()
    }

    pub fn say(&self, line: &Text) {
        self.print(&format!("{}\n", line.get(self.lang)));
    }

    /// A remark that is not part of the result, and that scripts are spared.
    pub fn note(&self, line: &Text) {
        if !self.json {
            let _ = writeln!(io::stderr(), "{}", terminal::finished(line.get(self.lang)));
        }
    }

    pub fn note_written(&self, path: &Path) {
        let path = path.display();
        self.note(&text!("wrote {path}", "已写入 {path}"));
    }

    pub fn print_json(&self, document: &impl Serialize) {
        self.write(&escaping::written(serde_json::to_string_pretty(document)));
    }

    pub fn print_json_line(&self, document: &impl Serialize) {
        self.write(&escaping::written(serde_json::to_string(document)));
    }

    /// Prints a result in whichever format was asked for.
    pub fn result(&self, document: &impl Serialize, text: &Text) {
        if self.json { self.print_json(document) } else { self.say(text) }
    }

    /// `code` is an ANSI colour. What this gives has to be printed through the console.
    pub fn paint(&self, code: u8, text: &str) -> String {
        if terminal::has_colour(&io::stdout()) { terminal::painted(code, text) } else { text.to_string() }
    }

    pub fn clear_screen(&self) {
        if terminal::takes_escapes(&io::stdout()) {
            self.write("\x1b[2J\x1b[H");
        }
    }

    pub fn print_help(&self, help: &clap::builder::StyledStr) {
        let help = if terminal::has_colour(&io::stdout()) { help.ansi().to_string() } else { help.to_string() };
        self.write(&crate::language::translated(help, self.lang));
    }

    pub fn table(&self, rows: &[Vec<String>]) {
        for row in padded(rows, |_| Align::Left) {
            self.print(&format!("{}\n", row.join("  ").trim_end()));
        }
    }

    /// For a diagnostic that is part of a command's result.
    pub fn print_diagnostic(&self, diagnostic: &Diagnostic, locator: &Locator) {
        self.write(&self.draw(diagnostic, locator, terminal::has_colour(&io::stdout())));
    }

    /// As the whole of the JSON output, or else on standard error.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic], files: &[SourceFile]) {
        if self.json {
            self.print_json(&Diagnostics { diagnostics: JsonDiagnostic::all(diagnostics, files, self.lang) });
        } else {
            self.complain(diagnostics, files);
        }
    }

    /// On standard error, whatever the format.
    pub fn complain(&self, diagnostics: &[Diagnostic], files: &[SourceFile]) {
        let (mut stream, locator) = (io::stderr().lock(), Locator::new(files));
        let drawn = |diagnostic| self.draw(diagnostic, &locator, terminal::has_colour(&io::stderr()));
        let (shown, rest) = diagnostics.split_at(diagnostics.len().min(MAX_SHOWN));
        let (notes, hidden): (Vec<_>, Vec<_>) = rest.iter().partition(|left| left.code == Diagnostic::MORE_LEFT_OUT);
        let more = Some(hidden.len()).filter(|&count| count > 0);
        let more = more.map(|count| text!("…and {count} more", "……还有 {count} 条").get(self.lang).to_string());
        for part in shown.iter().map(drawn).chain(more).chain(notes.last().copied().map(drawn)) {
            let _ = writeln!(stream, "{part}");
        }
    }

    fn draw(&self, diagnostic: &Diagnostic, locator: &Locator, colour: bool) -> String {
        let diagnostic = &sgs_dsl::in_authors_spelling(diagnostic, locator.files());
        let mut to_explain = self.to_explain.lock().unwrap_or_else(PoisonError::into_inner);
        if to_explain.is_none_or(|(severity, _)| diagnostic.severity < severity) {
            *to_explain = Some((diagnostic.severity, diagnostic.code));
        }
        excerpt::render(diagnostic, locator, self.lang, colour)
    }

    /// Shows any warnings, and stops the command if the project cannot be used.
    pub fn program<'p>(&self, project: &'p Project) -> Result<&'p Program, Failure> {
        let compilation = &project.compilation;
        let program = project.accepted(self.deny_warnings);
        if program.is_some() {
            self.complain(&compilation.diagnostics, &compilation.files);
        } else {
            self.diagnostics(&compilation.diagnostics, &compilation.files);
        }
        program.ok_or(Failure::Reported)
    }

    /// Says what is left to say about one run of a command, and gives its status.
    pub fn conclude(&self, outcome: Result<(), Failure>) -> u8 {
        let status = match outcome {
            Ok(()) => 0,
            Err(Failure::Reported) => 1,
            Err(Failure::Unreadable) => 2,
            Err(Failure::Unusable(diagnostic)) => {
                self.diagnostics(&[*diagnostic], &[]);
                2
            }
        };
        if let Some((_, code)) = self.to_explain.lock().unwrap_or_else(PoisonError::into_inner).take() {
            self.note(&text!(
                "For an explanation with an example, run `sgs explain {code}`.",
                "运行 `sgs explain {code}` 可以查看说明和示例。"
            ));
        }
        status
    }

    /// Concludes. A reader that went away had seen enough, but output that was lost is no success.
    pub fn exit_status(&self, outcome: Result<(), Failure>) -> u8 {
        let status = self.conclude(outcome);
        let Some(error) = self.broken.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) else {
            return status;
        };
        let message = text!("the output could not be written: {error}", "无法写出输出：{error}");
        let help = text!("Make room on the disk, or send it elsewhere.", "请清理磁盘空间，或把输出写到别处。");
        self.complain(&[Diagnostic::error("io::output", None, message, help)], &[]);
        2
    }
}
