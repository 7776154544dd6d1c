//! Checking each function after those whose result types it needs.
//!
//! A check that meets a result that is not known yet is withdrawn, and made again once it is. The functions that wait are
//! kept in a list, so a chain of any length takes no more of the Rust stack than one function does.

use sgs_diagnostic::text;
use sgs_runtime::vocabulary::{Base, Type};

use super::Compiler;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Unchecked,
    /// It is being checked, or waits for another.
    Started,
    Checked,
}

impl Compiler<'_> {
    pub(super) fn check_functions(&mut self) {
        let (inferred, written): (Vec<usize>, Vec<usize>) =
            (0..self.signatures.len()).partition(|&index| self.signatures[index].result.is_none());
        // A pass each way settles nearly all, and spares a function a check for each of its helpers.
        for &index in inferred.iter().chain(inferred.iter().rev()) {
            if self.try_function(index).is_some() {
                self.signatures[index].progress = Progress::Unchecked;
            }
        }
        for index in inferred.into_iter().chain(written) {
            let mut waiting = vec![index];
            while let Some(next) = waiting.pop() {
                waiting.extend(self.try_function(next).into_iter().flat_map(|awaited| [next, awaited]));
            }
        }
    }

    /// Gives the function that must be checked first, if there is one.
    fn try_function(&mut self, index: usize) -> Option<usize> {
        if self.signatures[index].progress == Progress::Checked || self.diagnostics.is_full() {
            return None;
        }
        self.signatures[index].progress = Progress::Started;
        let (reported, mentioned, offered) = (self.diagnostics.checkpoint(), self.mentioned(), self.offered());
        let result = self.check_body(index);
        if self.awaited.is_some() {
            self.diagnostics.withdraw_since(reported);
            self.withdraw_mentions(mentioned);
            self.withdraw_offers(offered);
        } else {
            (self.signatures[index].result, self.signatures[index].progress) = (result, Progress::Checked);
        }
        self.awaited.take()
    }

    /// Whether the check that is under way will be withdrawn, so that the rest of it can be skipped.
    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn result_of(&mut self, index: usize) -> Type {
        let (signature, unknown) = (&self.signatures[index], Base::Error.one());
        match (signature.result, signature.progress) {
            (Some(result), _) => return result,
            (None, Progress::Unchecked) => self.awaited = self.awaited.or(Some(index)),
            (None, _) => {
                let (word, span) = (&signature.name.value, signature.name.span);
                let message = text!("the result type of `{word}` cannot be worked out", "无法推断 `{word}` 的结果类型");
                let help = text!(
                    "It calls itself, directly or through others. Write the type, as in `-> int`.",
                    "它直接或间接地调用了自己。请写明类型，如 `-> int`。"
                );
                self.error("type::cannot_infer", span, message, help);
            }
        }
        unknown
    }
}
