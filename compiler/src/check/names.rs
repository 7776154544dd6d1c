//! What a bare word means, and what follows a dot.
//!
//! A word is looked for among the locals; then as something about the nearest item, chooser or event; then in the
//! packs.

use sgs_diagnostic::{Help, Lang, Span, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::value::NONE;
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::Checker;
use super::offers::argument_referent;
use super::scope::{Binding, Origin};
use crate::define::{Usage, check_spelling, slip, suggestion};
use crate::namespace::{Entry, Meaning};
use crate::packs::PRELUDE_PACK;
use crate::tree::{Expr, Kind};

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub index: u16,
    pub ty: Type,
    /// The built-in event that has it, or else where it is declared.
    pub record: Option<Record>,
    pub origin: Option<Span>,
}

impl Field<'_> {
    /// A tag suits cards, skills and players alike, and is least likely to be meant for the player.
    pub fn is_tried_late(&self) -> bool {
        !matches!(self.ty.base, Base::Card | Base::Skill) || self.ty.list
    }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn name(&mut self, path: &ast::Path, hint: Option<Type>) -> Expr {
        if self.compiler.is_cursor(&path.name) {
            return self.offer_names(path, hint);
        }
        if let Some(mark) = hint.filter(|hint| hint.base == Base::Mark).and_then(|_| self.mark(path)) {
            return mark;
        }
        let found = path
            .pack
            .is_none()
            .then(|| self.local(path).or_else(|| self.contextual(path)).or_else(|| self.implicit(path)));
        found
            .flatten()
            .or_else(|| self.global(path, hint))
            .or_else(|| self.event_word(path, hint))
            .or_else(|| self.them(path))
            .or_else(|| self.suit_word(path))
            .unwrap_or_else(|| self.unknown_name(path))
    }

    /// Where a kind of mark is wanted, its name is the kind itself and not someone's count of it.
    fn mark(&mut self, path: &ast::Path) -> Option<Expr> {
        let id = self.compiler.entries(path, self.from).iter().find_map(|entry| match entry.meaning {
            Meaning::Variable(id) if self.compiler.image.variables[id].mark => Some(id),
            _ => None,
        })?;
        self.compiler.nearest(path, self.from, |meaning| meaning == Meaning::Variable(id));
        Some(Expr::constant(id.0.into(), Base::Mark.one(), path.span))
    }

    fn local(&mut self, path: &ast::Path) -> Option<Expr> {
        let (value, origin) = self.scope.iter().rev().find_map(|binding| match binding {
            Binding::Named { name, value, origin } if *name == path.name => Some((value.clone(), *origin)),
            Binding::Item(item) if path.name == "it" => Some((item.clone(), Origin::Given)),
            _ => None,
        })?;
        self.compiler.note(path.span, |compiler| origin.referent(compiler, &path.name, value.ty));
        Some(self.mention(&value, path.span))
    }

    fn contextual(&mut self, path: &ast::Path) -> Option<Expr> {
        let (value, help) = match path.name.as_str() {
            "none" => {
                self.note_word("none", path.span, None);
                return Some(Expr::constant(NONE, Base::Unknown.maybe(), path.span));
            }
            "self" | "actor" => (
                if path.name == "self" { self.context.owner.clone() } else { self.context.actor.clone() },
                text!(
                    "Only skills and cards have one. Name the character: a parameter, a seat, or a field of the event.",
                    "只有技能和牌里才有它。请写明是哪名角色：参数、座位或事件的字段。"
                ),
            ),
            "event" => (
                self.context.event.clone(),
                text!("Only a trigger or a card's effect has one.", "只有触发和牌的效果里才有它。"),
            ),
            "it" => (
                None,
                text!(
                    "It is the item of a `where`, or what comes before `is`.",
                    "它指 `where` 正在筛选的对象，或 `is` 前面的值。"
                ),
            ),
            _ => return None,
        };
        let name = &path.name;
        if name == "actor" {
            self.warn_of_lost_actor(path.span);
        }
        self.note_word(name, path.span, value.as_ref().map(|value| value.ty));
        Some(match value {
            Some(value) => self.mention(&value, path.span),
            None => self.error(
                "name::out_of_place",
                path.span,
                text!("there is no `{name}` here", "这里没有 `{name}`"),
                help,
            ),
        })
    }

    fn implicit(&mut self, path: &ast::Path) -> Option<Expr> {
        // The event's fields come before the chooser's, so that `1 of cards` in a move means the cards that move.
        let (choosers, rest): (Vec<usize>, Vec<usize>) =
            (0..self.scope.len()).rev().partition(|&index| matches!(self.scope[index], Binding::Chooser(_)));
        for index in rest.into_iter().chain(choosers) {
            let found = match self.scope[index].clone() {
                Binding::Argument { name, value } if name == path.name => {
                    self.compiler.note(path.span, |_| Some(argument_referent(name, value.ty)));
                    Some(self.mention(&value, path.span))
                }
                Binding::Event(event) => self.field(&event, path),
                Binding::Item(subject) | Binding::Chooser(subject) => self.about(&subject, path),
                _ => None,
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Whose a bare pile is: the item's, the chooser's or the owner's.
    pub(super) fn nearest_player(&mut self, span: Span) -> Option<Expr> {
        let subject = self.scope.iter().rev().find_map(|binding| match binding {
            Binding::Item(subject) | Binding::Chooser(subject) if subject.ty == Base::Player.one() => {
                Some(subject.clone())
            }
            _ => None,
        });
        subject.or(self.context.owner.clone()).map(|player| self.mention(&player, span))
    }

    /// A pile's bare name is the pile itself, so it is not looked for here.
    fn about(&mut self, subject: &Expr, path: &ast::Path) -> Option<Expr> {
        self.field(subject, path).or_else(|| self.variable(subject, path)).or_else(|| {
            let function = self.overload(path, subject.ty)?;
            let signature = &self.compiler.signatures[function];
            if !signature.pure
                || signature.parameters.iter().skip(1).any(|parameter| parameter.source.default.is_none())
            {
                return None;
            }
            // `since_last_turn` is the owner's, even in a filter on other characters.
            if signature.pack == PRELUDE_PACK && signature.result == Some(Base::Period.one()) {
                return None;
            }
            let is_own = |entry: &Entry| entry.pack != PRELUDE_PACK;
            if signature.pack == PRELUDE_PACK
                && self.compiler.entries(path, self.from).iter().any(is_own)
                && !sgs_prelude::released::has_name(&path.name)
            {
                return None;
            }
            let subject = self.mention(subject, path.span);
            Some(self.apply_named(function, path, Some(subject), &[], path.span))
        })
    }

    pub(super) fn fields(&self, ty: Type) -> Vec<Field<'a>> {
        match ty.base {
            _ if ty.list || ty.optional => Vec::new(),
            Base::Event(record) => record
                .fields()
                .iter()
                .map(|field| Field {
                    name: field.name,
                    index: field.index,
                    ty: field.ty(),
                    record: Some(record),
                    origin: None,
                })
                .collect(),
            // A declared event's fields follow the index of its kind.
            Base::Custom(event) => {
                (self.compiler.signatures[self.compiler.events[usize::from(event)]].parameters.iter().zip(1..))
                    .map(|(field, index)| Field {
                        name: &field.source.name.value,
                        index,
                        ty: field.ty,
                        record: None,
                        origin: Some(field.source.name.span),
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn read_field(&mut self, event: &Expr, field: Field, span: Span) -> Expr {
        Expr::new(Kind::Field(self.mention(event, span), field.index), field.ty, span)
    }

    fn field(&mut self, event: &Expr, path: &ast::Path) -> Option<Expr> {
        let field = match event.ty.base {
            Base::Event(record) if record.field(&path.name).is_none() => return None,
            _ => self.fields(event.ty).into_iter().find(|field| field.name == path.name)?,
        };
        self.compiler.note(path.span, |_| Some(field.referent()));
        self.notice_word(field.name);
        Some(self.read_field(event, field, path.span))
    }

    fn variable(&mut self, player: &Expr, path: &ast::Path) -> Option<Expr> {
        if player.ty != Base::Player.one() {
            return None;
        }
        let Meaning::Variable(id) =
            self.compiler.nearest(path, self.from, |meaning| matches!(meaning, Meaning::Variable(_)))?
        else {
            return None;
        };
        Some(Expr::new(
            Kind::Variable(self.mention(player, path.span), id),
            self.compiler.image.variables[id].ty,
            path.span,
        ))
    }

    fn global(&mut self, path: &ast::Path, hint: Option<Type>) -> Option<Expr> {
        let hinted =
            |meaning| matches!(meaning, Meaning::Constant(base, _) if hint.is_some_and(|hint| hint.base == base));
        // A skill and its mark or pile often share a name. Where the place gives no hint, the skill comes last.
        let preferred = |meaning| {
            matches!(meaning, Meaning::Constant(base, _) if base != Base::Skill)
                || matches!(meaning, Meaning::Variable(_))
        };
        let compiler = &mut self.compiler;
        let meaning = (compiler.nearest(path, self.from, hinted))
            .or_else(|| compiler.nearest(path, self.from, preferred))
            .or_else(|| compiler.nearest(path, self.from, |meaning| !matches!(meaning, Meaning::Mode(_))))?;
        Some(match meaning {
            Meaning::Constant(base, word) => Expr::constant(word, base.one(), path.span),
            Meaning::Variable(_) => {
                let owner = self.context.owner.clone().and_then(|owner| self.variable(&owner, path));
                owner.unwrap_or_else(|| self.whose(path))
            }
            Meaning::Function(_) => self.call(None, path, &[], path.span),
            Meaning::Option(index, base) => {
                Expr::native(Builtin::Option, vec![Expr::int(index, path.span)], base.one(), path.span)
            }
            Meaning::Mode(_) | Meaning::Broken => Expr::error(path.span),
        })
    }

    pub(super) fn whose(&mut self, path: &ast::Path) -> Expr {
        let name = &path.name;
        let help = text!(
            "Write `self.{name}`, or name another character before the dot.",
            "请写 `self.{name}`，或在点号前写明别的角色。"
        );
        let help = Help::replacing(help, [format!("self.{name}")]);
        self.error("name::whose", path.span, text!("`{name}` does not say whose", "`{name}` 没有写明是谁的"), help)
    }

    fn unknown_name(&mut self, path: &ast::Path) -> Expr {
        let mut nearby: Vec<String> = ["self", "none", "event", "other", "anyone"].map(String::from).into();
        let mut offered: Vec<&str> = Vec::new();
        for binding in &self.scope {
            match binding {
                Binding::Item(subject) | Binding::Event(subject) if subject.ty.is_error() => {
                    return Expr::error(path.span);
                }
                Binding::Named { name, .. } => nearby.push(name.clone()),
                Binding::Argument { name, .. } => offered.push(name),
                Binding::Event(event) | Binding::Item(event) => {
                    offered.extend(self.fields(event.ty).iter().map(|field| field.name))
                }
                Binding::Chooser(_) | Binding::Known(_) => {}
            }
        }
        let nearby: Vec<&str> = nearby.iter().map(String::as_str).chain(offered.iter().copied()).collect();
        let is_value = |meaning| !matches!(meaning, Meaning::Mode(_));
        if let Some(mut help) = self.compiler.why_not_found(path, self.from, is_value, Usage::Value, &nearby) {
            if help.replacements.is_empty() && !offered.is_empty() {
                let (advice, offered) = (help.text, Lang::En.join(offered));
                help.text =
                    text!("{advice}\nThe event offers: `{offered}`.", "{advice}\n这个事件提供：`{offered}`。"; advice);
            }
            self.compiler.unknown(path, &text!("value", "名字"), help);
        }
        Expr::error(path.span)
    }

    /// `x.name`, where that is a field, a variable or a pile rather than a call.
    pub(super) fn member(&mut self, receiver: &Expr, path: &ast::Path) -> Option<Expr> {
        self.field(receiver, path).or_else(|| self.variable(receiver, path)).or_else(|| {
            let is_pile =
                |meaning| receiver.ty == Base::Player.one() && matches!(meaning, Meaning::Constant(Base::Pile, _));
            let Meaning::Constant(base, pile) = self.compiler.nearest(path, self.from, is_pile)? else { return None };
            Some(Expr::native(
                Builtin::Pile,
                vec![receiver.clone(), Expr::constant(pile, base.one(), path.span)],
                Base::Card.many(),
                path.span,
            ))
        })
    }

    pub(super) fn unknown_member(&mut self, receiver: &Expr, path: &ast::Path) -> Expr {
        let (name, ty) = (&path.name, receiver.ty);
        if self.compiler.is_cursor(name) {
            return self.offer_members(receiver, path);
        }
        if self.compiler.entries(path, self.from).iter().any(|entry| entry.meaning == Meaning::Broken) {
            return Expr::error(path.span);
        }
        if ty.optional && ty.base != Base::Unknown {
            return self.may_be_absent(receiver);
        }
        let help = if self.compiler.may_guess() { self.member_meant(path, ty) } else { check_spelling() };
        let found = self.type_text(ty);
        self.error("name::no_member", path.span, text!("{found} has no `{name}`", "{found}没有 `{name}`"; found), help)
    }

    fn member_meant(&self, path: &ast::Path, ty: Type) -> Help {
        const MAX_LISTED: usize = 200;
        let belongs = |meaning| match meaning {
            Meaning::Function(index) => {
                let signature = &self.compiler.signatures[index];
                let is_generic = signature.parameters.first().is_some_and(|first| first.ty == Base::Generic.one());
                signature.pure && signature.parameters.len() <= 2 && !is_generic && self.takes(index, ty)
            }
            Meaning::Variable(_) | Meaning::Constant(Base::Pile, _) => ty == Base::Player.one(),
            _ => false,
        };
        let fields: Vec<&str> = self.fields(ty).iter().map(|field| field.name).collect();
        let members: Vec<&str> =
            fields.iter().copied().chain(self.compiler.names.spellings(self.from, belongs)).collect();
        let listed = Lang::En.join(members.iter().take(MAX_LISTED));
        let (word, all) = (sgs_dsl::simplified(path.written()), members.iter().copied().chain(super::folds::NAMES));
        slip(&word, Usage::Member, &members)
            .unwrap_or_else(|| suggestion(&word, all, text!("It has: `{listed}`.", "它有：`{listed}`。")))
    }
}
