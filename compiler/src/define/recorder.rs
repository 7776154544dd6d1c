//! Noting, for an editor, what each name resolves to and what could stand at the cursor.

use sgs_diagnostic::Span;
use sgs_dsl::ast::{self, ClauseKind, StatementKind};
use sgs_runtime::program::Menu;
use sgs_runtime::vocabulary::{Base, Type};

use super::Compiler;
use crate::analysis::{CURSOR, Kind, Mention, Referent};
use crate::namespace::{Entry, Meaning, Viewpoint};
use crate::tree::Callee;

#[derive(Clone, Default)]
pub(crate) struct Recorder {
    /// For each file, whether its bodies are checked and its names noted.
    pub examined: Vec<bool>,
    pub mentions: Vec<Mention>,
    pub offers: Vec<Referent>,
    pub wanted: Option<Type>,
    /// Those of the test that is being checked.
    pub seats: Vec<Referent>,
}

impl Compiler<'_> {
    pub fn examines(&self, span: Span) -> bool {
        self.recorder.as_ref().is_none_or(|recorder| recorder.examined[span.file.0 as usize])
    }

    pub fn note(&mut self, span: Span, referent: impl FnOnce(&Self) -> Option<Referent>) {
        if self.recorder.is_some()
            && self.examines(span)
            && let Some(referent) = referent(self)
            && let Some(recorder) = &mut self.recorder
        {
            recorder.mentions.push(Mention { span, referent });
        }
    }

    pub fn note_entry(&mut self, name: &str, span: Span, entry: &Entry) {
        self.note(span, |this| this.referent(name, entry));
    }

    /// For a name that is declared here, and that belongs to no pack.
    pub fn note_declared(&mut self, name: &ast::Word, kind: Kind, ty: Type) {
        self.note(name.span, |_| Some(declared(name, kind, ty)));
    }

    /// How many mentions there are, for [`Self::withdraw_mentions`].
    pub fn mentioned(&self) -> usize {
        self.recorder.as_ref().map_or(0, |recorder| recorder.mentions.len())
    }

    pub fn withdraw_mentions(&mut self, kept: usize) {
        self.recorder.iter_mut().for_each(|recorder| recorder.mentions.truncate(kept));
    }

    pub fn offered(&self) -> usize {
        self.recorder.as_ref().map_or(0, |recorder| recorder.offers.len())
    }

    pub fn withdraw_offers(&mut self, kept: usize) {
        self.recorder.iter_mut().for_each(|recorder| recorder.offers.truncate(kept));
    }

    pub fn is_cursor(&self, name: &str) -> bool {
        self.recorder.is_some() && name == CURSOR
    }

    pub fn offer(&mut self, offers: impl IntoIterator<Item = Referent>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.offers.extend(offers);
        }
    }

    /// Offers every wanted name that can be seen, the nearest first.
    pub fn offer_visible(&mut self, path: &ast::Path, from: Viewpoint, wanted: impl Fn(Meaning) -> bool) {
        let offers = self.visible_referents(path, from, wanted);
        self.offer(offers);
    }

    pub fn visible_referents(
        &self,
        path: &ast::Path,
        from: Viewpoint,
        wanted: impl Fn(Meaning) -> bool,
    ) -> Vec<Referent> {
        let in_pack = |entry: &Entry| {
            path.pack.as_ref().is_none_or(|pack| self.image.packs[entry.pack].name == sgs_dsl::simplified(&pack.value))
        };
        let mut visible: Vec<(u8, Referent)> = Vec::new();
        for name in self.names.spellings(from, &wanted) {
            for entry in self.names.everywhere(name).iter().filter(|entry| wanted(entry.meaning) && in_pack(entry)) {
                visible.extend(self.names.distance(entry, from).zip(self.referent(name, entry)));
            }
        }
        visible.sort_by_key(|(distance, _)| *distance);
        visible.into_iter().map(|(_, referent)| referent).collect()
    }

    /// The events that packs declare, as far as they can be seen.
    pub fn event_referents(&self, path: &ast::Path, from: Viewpoint) -> Vec<Referent> {
        let is_event = |meaning| matches!(meaning, Meaning::Function(index) if matches!(self.signatures[index].callee, Callee::Event(_)));
        self.visible_referents(path, from, is_event)
    }

    fn referent(&self, name: &str, entry: &Entry) -> Option<Referent> {
        let (kind, ty) = match entry.meaning {
            Meaning::Constant(base, _) => (Kind::Constant(base), Some(base.one())),
            Meaning::Variable(id) => {
                let variable = &self.image.variables[id];
                (if variable.mark { Kind::Mark } else { Kind::Memory }, Some(variable.ty))
            }
            Meaning::Function(index) => return Some(self.function_referent(index)),
            Meaning::Mode(_) => (Kind::Mode, None),
            Meaning::Option(_, base) => (Kind::Option, Some(base.one())),
            Meaning::Broken => return None,
        };
        Some(Referent { name: name.to_string(), kind, ty, origin: Some(entry.span).filter(|span| span.end > 0) })
    }

    pub fn function_referent(&self, index: usize) -> Referent {
        let signature = &self.signatures[index];
        let is_event = matches!(signature.callee, Callee::Event(_));
        let kind = if is_event { Kind::Event } else { Kind::Function { pure: signature.pure } };
        Referent { name: signature.name.value.clone(), kind, ty: signature.result, origin: Some(signature.name.span) }
    }

    pub fn type_referent(&self, base: Base) -> Option<Referent> {
        match base {
            Base::Error => None,
            Base::Custom(event) => Some(self.function_referent(self.events[usize::from(event)])),
            _ => Some(Referent::unplaced(base.names().0, Kind::Type, Some(base.one()))),
        }
    }

    pub fn seat_referent(&self, name: &str) -> Option<Referent> {
        self.recorder.as_ref()?.seats.iter().find(|seat| seat.name == name).cloned()
    }

    /// Notes where a test declares its seats, and where its steps name them.
    pub(super) fn note_seats(&mut self, test: &ast::Test) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.seats = test.seats.iter().map(|seat| declared(&seat.name, Kind::Seat, Base::Player.one())).collect();
        let starts = test.starts.iter().filter_map(|start| start.seat.as_ref());
        let mut names: Vec<ast::Path> =
            test.seats.iter().map(|seat| &seat.name).chain(starts).map(Into::into).collect();
        let parts = test.steps.iter().flat_map(|step| match &step.value {
            ast::Step::Order(sides) => &sides[..],
            _ => std::slice::from_ref(step),
        });
        for step in parts {
            if let ast::Step::Offered { seat, .. } = &step.value {
                names.push(seat.into());
            }
            let ast::Step::Act { seat, verb, details, .. } = &step.value else { continue };
            names.push(seat.into());
            if let ast::Verb::Invoke(_, Some(owner)) = &**verb {
                names.push(owner.into());
            }
            for (_, detail) in details {
                if let ast::Detail::Name(ast::CardReference { name, face: None, .. }) = detail {
                    names.push(name.clone());
                }
            }
        }
        for path in names {
            self.note(path.span, |this| this.seat_referent(&path.name));
            if let Some(recorder) = self.recorder.as_mut().filter(|_| path.name == CURSOR) {
                recorder.offers.extend(recorder.seats.clone());
            }
        }
    }

    /// Stands in for checking these clauses. A test anywhere may still choose one of their options by its label.
    pub(super) fn skim(&mut self, clauses: &[ast::Clause]) {
        for clause in clauses {
            if let ClauseKind::Trigger { body, .. }
            | ClauseKind::Action { body }
            | ClauseKind::Hole { body: Some(body), .. }
            | ClauseKind::Conversion { body: Some(body), .. } = &clause.kind
            {
                self.skim_block(body);
            }
        }
    }

    pub(super) fn skim_block(&mut self, block: &ast::Block) {
        for statement in &block.statements {
            match &statement.value {
                StatementKind::If { arms, otherwise } => {
                    arms.iter().map(|(_, arm)| arm).chain(otherwise).for_each(|arm| self.skim_block(arm));
                }
                StatementKind::For { body, .. }
                | StatementKind::While { body, .. }
                | StatementKind::Repeat { body, .. }
                | StatementKind::Together(body)
                | StatementKind::Afterwards(body)
                | StatementKind::Pick { otherwise: Some(body), .. } => self.skim_block(body),
                StatementKind::Grant { clauses, .. } => self.skim(clauses),
                StatementKind::Menu { optional, options, otherwise, .. } => {
                    let labels = options.iter().filter_map(|option| Some(option.label.as_ref()?.value.clone()));
                    self.image.menus.push(Menu {
                        labels: labels.collect(),
                        optional: *optional,
                        labelled: true,
                        by_actor: true,
                        ..Menu::default()
                    });
                    options.iter().map(|option| &option.body).chain(otherwise).for_each(|body| self.skim_block(body));
                }
                _ => {}
            }
        }
    }
}

pub(crate) fn declared(name: &ast::Word, kind: Kind, ty: Type) -> Referent {
    Referent { name: name.value.clone(), kind, ty: Some(ty), origin: Some(name.span) }
}
