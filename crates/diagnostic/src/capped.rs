//! Gathering diagnostics in bounded memory, however many mistakes there are.

use std::collections::BTreeSet;

use crate::{Diagnostic, Span, text};

/// Keeps the first errors and the first warnings.
#[derive(Debug, Clone, Default)]
pub struct Capped {
    kept: Vec<Diagnostic>,
    places: BTreeSet<(Option<Span>, &'static str)>,
    now: Checkpoint,
}

/// How things stood, for [`Capped::withdraw_since`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// These two count what was not kept, too.
    errors_made: usize,
    others_made: usize,
    errors_kept: usize,
    others_kept: usize,
    first_left_out: Option<Option<Span>>,
    is_full: bool,
    last_error: Option<Span>,
}

impl Capped {
    /// Errors and warnings are counted apart, so that no flood of warnings hides an error.
    pub const MAX_OF_A_KIND: usize = 1_000;

    /// Keeps one for each place and code, since a body with several heads is checked once for each.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let is_repeated = self.places.contains(&(diagnostic.span, diagnostic.code));
        self.take(diagnostic, is_repeated);
    }

    /// Even if another has its place and code.
    pub fn push_each(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let mut diagnostics = diagnostics.into_iter();
        while let Some(diagnostic) = (!self.is_full()).then(|| diagnostics.next()).flatten() {
            self.take(diagnostic, false);
        }
    }

    fn take(&mut self, diagnostic: Diagnostic, is_repeated: bool) {
        let (now, is_error) = (&mut self.now, diagnostic.is_error());
        let (made, kept) = match is_error {
            true => (&mut now.errors_made, &mut now.errors_kept),
            false => (&mut now.others_made, &mut now.others_kept),
        };
        *made += 1;
        now.last_error = diagnostic.span.filter(|_| is_error);
        if is_repeated {
            return;
        }
        if *kept == Self::MAX_OF_A_KIND {
            now.first_left_out.get_or_insert(diagnostic.span);
            now.is_full |= is_error;
            return;
        }
        *kept += 1;
        self.places.insert((diagnostic.span, diagnostic.code));
        self.kept.push(diagnostic);
    }

    /// Whether an error has been left out, so that there is no use in looking for more.
    pub fn is_full(&self) -> bool {
        self.now.is_full
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn has(&self, span: Span, code: &'static str) -> bool {
        self.places.contains(&(Some(span), code))
    }

    /// Where the latest diagnostic is, if it is an error.
    pub fn last_error(&self) -> Option<Span> {
        self.now.last_error
    }

    /// It differs from every earlier one once something has been pushed.
    pub fn checkpoint(&self) -> Checkpoint {
        self.now
    }

    /// Tells whether there was an error among them.
    pub fn withdraw_since(&mut self, then: Checkpoint) -> bool {
        for diagnostic in self.kept.drain(then.errors_kept + then.others_kept..) {
            self.places.remove(&(diagnostic.span, diagnostic.code));
        }
        std::mem::replace(&mut self.now, then).errors_made > then.errors_made
    }

    /// In source order, and then a note if any were left out.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
        self.kept.extend(self.now.first_left_out.map(Diagnostic::more_left_out));
        self.kept
    }
}

impl Extend<Diagnostic> for Capped {
    fn extend<T: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: T) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl Diagnostic {
    pub const MORE_LEFT_OUT: &str = "limit::too_many";

    /// Stands at the first mistake that is not reported.
    pub fn more_left_out(span: Option<Span>) -> Self {
        let message = text!(
            "there are too many mistakes to report: this one and any more are left out",
            "问题太多，无法全部列出：这一处和其余的都已略去"
        );
        let help = text!("Mend those that are shown, and check again.", "请先改正已列出的问题，再重新检查。");
        Self::note(Self::MORE_LEFT_OUT, span, message, help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FileId, Severity, Text};

    fn at(start: usize, severity: Severity) -> Diagnostic {
        let span = Span::new(FileId(0), start..start + 1);
        Diagnostic { severity, ..Diagnostic::error("name::unknown", span, Text::default(), Text::default()) }
    }

    #[test]
    fn warnings_do_not_crowd_out_an_error() {
        let mut capped = Capped::default();
        capped.extend((0..5_000).map(|start| at(start, Severity::Warning)).chain([at(9_000, Severity::Error)]));
        assert!(!capped.is_full());
        let all = capped.into_sorted();
        let note = Diagnostic::more_left_out(at(1_000, Severity::Warning).span);
        assert_eq!(all[Capped::MAX_OF_A_KIND..], [at(9_000, Severity::Error), note]);
    }

    #[test]
    fn what_is_withdrawn_leaves_no_trace() {
        let mut capped = Capped::default();
        let start = capped.checkpoint();
        capped.extend((0..2_000).map(|start| at(start, Severity::Error)));
        assert!(capped.is_full() && capped.withdraw_since(start) && !capped.is_full());
        capped.extend([at(0, Severity::Error), at(0, Severity::Error)]);
        assert_eq!(capped.into_sorted(), [at(0, Severity::Error)]);
    }
}
