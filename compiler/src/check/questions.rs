//! Picks, selections in arguments, and menus.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, Count, ExprKind, Operator};
use sgs_prelude::Builtin;
use sgs_runtime::program::{Menu, PickRegisters, PickSpec, SkillOrigin};
use sgs_runtime::value::{UNLIMITED, Value};
use sgs_runtime::vocabulary::Base;

use super::scope::{Binding, Origin};
use super::{Checker, Place};
use crate::define::Parameter;
use crate::packs::PRELUDE_PACK;
use crate::tree::{Block, Expr, Fold, Kind, Local, Selection, Statement};

const MAX_OPTIONS: i32 = 30;

impl Checker<'_, '_> {
    pub(super) fn default_chooser(&mut self, span: Span) -> Expr {
        match self.context.actor.clone() {
            Some(actor) => self.mention(&actor, span),
            None => {
                let help = text!(
                    "Name them, as in `who picks …` or `who chooses …`.",
                    "请写明是谁，如 `who picks …` 或 `who chooses …`。"
                );
                self.error(
                    "choice::no_chooser",
                    span,
                    text!("nobody is acting here, so who chooses?", "这里没有正在行动的角色，由谁来选？"),
                    help,
                )
            }
        }
    }

    fn chooser(&mut self, written: Option<&ast::Expr>, span: Span) -> Expr {
        let Some(written) = written else { return self.default_chooser(span) };
        let (effects, player) = (self.effects, Base::Player.one());
        let chooser = self.hinted(written, Some(player));
        if self.effects == effects || self.fits(chooser.ty.present(), player) {
            return self.expect(chooser, player);
        }
        let message = text!("this effect is read as the one who chooses", "这个效果被当成了做选择的角色");
        let help = text!("Start a new statement on a new line, or after `;`.", "新的语句请另起一行，或用 `;` 隔开。");
        self.error("type::mismatch", written.span, message, help)
    }

    fn is_actor(&self, chooser: &Expr) -> bool {
        self.context.actor.as_ref().is_some_and(|actor| actor.is_same_path(chooser))
    }

    /// Whether the code is a piece of equipment's, and this part of it names that card or its slot.
    fn names_own_card(&self, part: &Expr) -> bool {
        let image = &self.compiler.image;
        let Some(SkillOrigin::Card(name)) = self.owner.map(|skill| image.skills[skill].origin) else { return false };
        part.mentions_constant(Base::Name, name.word())
            || image.names[name].slot.is_some_and(|slot| part.mentions_constant(Base::Slot, slot.word()))
    }

    /// With no count it picks one item. Otherwise it picks a list, of as many as it can.
    pub(super) fn selection(&mut self, chooser: Expr, choice: &ast::Choice) -> Selection {
        let (span, int) = (choice.span, Base::Int.one());
        self.impure("pick", span);
        let by_actor = self.is_actor(&chooser);
        let (chooser, who) = self.keep(chooser);
        let (mut head, mut filters) = (&choice.value, Vec::new());
        while let ExprKind::Binary(Operator::Where, list, filter) = &*head.kind {
            filters.insert(0, filter);
            head = list;
        }
        self.with([Binding::Chooser(who.clone())], |this| {
            let mut pool = this.pool(&who, head, choice);
            let kind = pool.ty.base;
            let registers = Local(this.locals.len() as u32);
            let slots: Vec<Expr> = (0..PickRegisters::COUNT).map(|_| this.fresh(kind.one(), span).1).collect();
            let (picked, item) = (
                slots[usize::from(PickRegisters::PICKED)].clone().with_type(kind.many()),
                &slots[usize::from(PickRegisters::ITEM)],
            );
            let mut dependent: Option<Expr> = None;
            for (binder, filter) in filters.into_iter().map(ast::Expr::as_filter) {
                let bindings = [
                    Binding::Named { name: "picked".into(), value: picked.clone(), origin: Origin::Given },
                    this.item_binding(item, binder),
                ];
                let test = this.with(bindings, |this| {
                    this.purely(Place::Filter, |this| this.condition(filter, binder.is_none().then_some(item)).test)
                });
                match (picked.as_local(), item.as_local()) {
                    (Some(picked), Some(item)) if !test.mentions(picked) => pool = pool.each(Fold::Filter, item, test),
                    _ => dependent = Some(dependent.map_or(test.clone(), |earlier| earlier.and(test))),
                }
            }
            let (min, max) = match &choice.count {
                None => (Expr::int(1, span), Expr::int(1, span)),
                Some(Count::Exactly(count)) => {
                    let count = this.typed(count, int);
                    this.keep(count)
                }
                Some(Count::Between(low, high)) => (
                    this.typed(low, int),
                    high.as_ref().map_or(Expr::int(UNLIMITED, span), |high| this.typed(high, int)),
                ),
                Some(Count::All) => {
                    let (first, again) = this.keep(pool);
                    pool = first;
                    this.keep(Expr::native(Builtin::Count, vec![again], int, span))
                }
            };
            if let (Some(low), Some(high)) = (min.as_constant(), max.as_constant()) {
                this.compiler.bounded(high as i32, max.span, low.max(1) as i32, UNLIMITED.max(low as i32));
            }
            let single = choice.count.is_none();
            let spec = PickSpec {
                skill: this.owner,
                exact: single,
                ordered: matches!(choice.count, Some(Count::All)),
                by_actor,
                names_own_card: [&pool].into_iter().chain(&dependent).any(|part| this.names_own_card(part)),
                ..PickSpec::of(kind)
            };
            Selection { chooser, pool, min, max, registers, filter: dependent, single, spec }
        })
    }

    /// `card`, `player` and `other` name the usual pools, and a pile's name means the chooser's.
    fn pool(&mut self, chooser: &Expr, head: &ast::Expr, choice: &ast::Choice) -> Expr {
        let (span, owned) =
            (head.span, |name, ty: Base| Expr::native(name, vec![chooser.clone()], ty.many(), head.span));
        let pool = match (head.as_word(), choice.after_of) {
            (Some("card"), false) => owned(Builtin::Cards, Base::Card),
            (Some("cards"), false) if choice.count.is_some() => owned(Builtin::Cards, Base::Card),
            (Some("other"), false) => owned(Builtin::Others, Base::Player),
            (Some("player"), false) => Expr::native(Builtin::Players, Vec::new(), Base::Player.many(), span),
            _ => {
                return match self.hinted(head, Some(Base::Pile.one())) {
                    pile if pile.ty == Base::Pile.one() => {
                        Expr::native(Builtin::Pile, vec![chooser.clone(), pile], Base::Card.many(), span)
                    }
                    list => self.as_list(list),
                };
            }
        };
        self.note_word(head.as_word().unwrap_or_default(), span, Some(pool.ty));
        pool
    }

    pub(super) fn selected_argument(
        &mut self,
        chooser: Expr,
        choice: &ast::Choice,
        parameter: &Parameter,
        lead: Option<&Expr>,
    ) -> Expr {
        let mut selection = self.selection(chooser, choice);
        if selection.spec.kind == parameter.ty.base {
            selection.pool = self.allowed_by(parameter, lead, selection.pool, Fold::Filter);
        }
        selection.spec.ordered = false;
        selection.single =
            !parameter.ty.list && [&selection.min, &selection.max].iter().all(|count| count.as_constant() == Some(1));
        selection.spec.exact = selection.single;
        Self::selected(selection, choice.span)
    }

    pub(super) fn selected(selection: Selection, span: Span) -> Expr {
        let kind = selection.spec.kind;
        let ty = if selection.single || kind == Base::Error { kind.one() } else { kind.many() };
        Expr::new(Kind::Select(selection), ty, span)
    }

    /// The statement that makes a selection, stores it, and leaves the block if there is none.
    pub(super) fn require_selected(local: Local, selected: Expr, otherwise: Block) -> Statement {
        let ty = sgs_runtime::vocabulary::Type { optional: true, ..selected.ty };
        Statement::Require { condition: selected.with_type(ty).kept_in(local).exists(), otherwise }
    }

    pub(super) fn pick(
        &mut self,
        chooser: Option<&ast::Expr>,
        optional: bool,
        name: &ast::Word,
        choice: &ast::Choice,
        otherwise: Option<&ast::Block>,
    ) -> Statement {
        let chooser = self.chooser(chooser, name.span);
        let mut selection = self.selection(chooser, &self.spelled_choice(choice));
        (selection.spec.optional, selection.spec.secret) = (optional, self.pack != PRELUDE_PACK);
        selection.spec.exact |= optional || otherwise.is_some();
        let (selected, otherwise) = (Self::selected(selection, choice.span), self.optional_block(otherwise));
        Self::require_selected(self.declare(name, selected.ty), selected, otherwise)
    }

    /// Seals the answers to the question that opens the body of a `for … together`. Tells whether there is one.
    pub(super) fn ask_together(&mut self, source: &ast::Block, body: &mut Block) -> bool {
        let first = source.statements.first();
        match (first.map(|first| &first.value), body.statements.first_mut()) {
            (Some(ast::StatementKind::Pick { .. }), Some(Statement::Require { condition, .. })) => {
                let selection = condition.selection_mut();
                selection.map(|selection| (selection.spec.secret, selection.spec.together) = (true, true)).is_some()
            }
            (Some(ast::StatementKind::Menu { .. }), Some(Statement::Menu { menu, .. })) => {
                self.compiler.image.menus[*menu as usize].together = true;
                true
            }
            _ => {
                let message = text!("this loop does not start with a question", "这个循环不是以询问开头的");
                let help = text!(
                    "Start it with `who picks …`, `who chooses …` or `who may …`, or remove `together`.",
                    "请以 `who picks …`、`who chooses …` 或 `who may …` 开头，或删掉 `together`。"
                );
                self.error("choice::nothing_asked", first.map_or(source.span, |first| first.span), message, help);
                false
            }
        }
    }

    pub(super) fn menu(
        &mut self,
        chooser: Option<&ast::Expr>,
        optional: bool,
        options: &[ast::MenuOption],
        otherwise: Option<&ast::Block>,
        numbers: &super::numbering::Numbers,
        span: Span,
    ) -> Statement {
        let chooser = self.chooser(chooser, span);
        self.impure(if options.len() == 1 { "may" } else { "choose" }, span);
        self.compiler.bounded(options.len() as i32, span, 1, MAX_OPTIONS);
        let mut labels: Vec<String> = Vec::new();
        for (index, ast::MenuOption { label, .. }) in options.iter().enumerate() {
            let earlier = options[..index]
                .iter()
                .filter_map(|option| option.label.as_ref())
                .find(|earlier| Some(&earlier.value) == label.as_ref().map(|label| &label.value));
            if let (Some(label), Some(earlier)) = (label, earlier) {
                self.compiler.duplicate(label, earlier.span);
            }
            labels.push(label.as_ref().map_or_else(|| (index + 1).to_string(), |label| label.value.clone()));
        }
        let options_checked =
            options.iter().zip(1..).map(|(option, number)| self.option(&chooser, option, numbers, number)).collect();
        let otherwise = self.optional_block(otherwise);
        self.effects += 1;
        let by_actor = self.is_actor(&chooser);
        let menus = &mut self.compiler.image.menus;
        menus.push(Menu {
            labels,
            optional,
            labelled: options.iter().any(|option| option.label.is_some()),
            by_actor,
            together: false,
            skill: self.from.skill,
            bodies: options.iter().map(|option| option.body.span).collect(),
        });
        Statement::Menu { menu: menus.len() as u32 - 1, chooser, options: options_checked, otherwise }
    }
}
