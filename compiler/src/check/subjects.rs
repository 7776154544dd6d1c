//! The character that a trigger's timing is about.

use sgs_diagnostic::Span;
use sgs_dsl::ast;
use sgs_runtime::vocabulary::{Base, Timing};

use super::Checker;
use crate::tree::{Expr, Kind};

impl Checker<'_, '_> {
    /// `them`, where that is no name of the author's.
    pub(super) fn them(&mut self, path: &ast::Path) -> Option<Expr> {
        let subject = (path.name == "them" && path.pack.is_none()).then(|| self.subject(path.span)).flatten()?;
        self.note_word("them", path.span, Some(subject.ty));
        Some(self.surely_present(subject))
    }

    fn subject(&mut self, span: Span) -> Option<Expr> {
        let (moment, event) = (self.context.timing?, self.context.event.clone()?);
        let fields = self.fields(event.ty);
        let field = match event.ty.base {
            Base::Custom(_) => fields.first().filter(|first| first.ty.base == Base::Player),
            _ => fields.iter().find(|field| Some(field.index) == moment.timing.info().subject),
        };
        Some(self.read_field(&event, *field?, span))
    }

    /// Nobody loses or gains cards without being someone. The field stays an option wherever it may be tested as one.
    pub(super) fn surely_present(&self, value: Expr) -> Expr {
        let (Some(moment), Some(own), Kind::Field(event, index)) =
            (self.context.timing, &self.context.event, &*value.kind)
        else {
            return value;
        };
        let is_sure = matches!(moment.timing, Timing::Losing | Timing::Gaining)
            && moment.timing.info().subject == Some(*index)
            && event.is_same_path(own);
        if is_sure { Expr { ty: value.ty.present(), ..value } } else { value }
    }
}
