//! Making a value fit the type that its place wants, or saying why it does not.

use sgs_diagnostic::{Text, text};
use sgs_prelude::Builtin;
use sgs_runtime::ids::NameId;
use sgs_runtime::value::{Card, Value};
use sgs_runtime::vocabulary::{Base, Type};

use super::Checker;
use crate::tree::{Expr, Kind};

impl Checker<'_, '_> {
    /// A name stands for a card with nothing behind it, one item for a list of it, and a zone for its cards.
    pub(super) fn coerce(&self, value: Expr, to: Type) -> Result<Expr, Expr> {
        let (from, span) = (value.ty, value.span);
        if from.is_error() || to.is_error() {
            return Ok(value.with_type(Base::Error.one()));
        }
        let is_event = matches!(from.base, Base::Event(_) | Base::Custom(_));
        let same_base = from.base == to.base || from.base == Base::Unknown || is_event && to.base == Base::AnyEvent;
        let is_none = from == Base::Unknown.maybe();
        if (same_base && from.list == to.list || is_none) && (to.optional || !from.optional) {
            return Ok(value.with_type(to));
        }
        if from.optional || from.list {
            return Err(value);
        }
        let name = value.as_constant().map(NameId::from_word);
        let converted = match (from.base, to.base, to.list, name) {
            (Base::Card, Base::Card, true, _) => Expr::native(Builtin::Movable, vec![value], to, span),
            (Base::Zone, Base::Card, true, _) => Expr::native(Builtin::CardsIn, vec![value], to, span),
            (Base::Name, Base::Card, false, Some(name)) => Expr::constant(Card::named(name).word(), to, span),
            (Base::Name, Base::Card, false, None) => Expr::native(Builtin::VirtualCard, vec![value], to, span),
            (Base::Name, Base::Skill, _, Some(name)) => {
                return self
                    .coerce(Expr::constant(self.compiler.image.names[name].skill.word(), Base::Skill.one(), span), to);
            }
            (_, _, true, _) if same_base => Expr::new(Kind::List(vec![value]), to, span),
            _ => return Err(value),
        };
        Ok(converted)
    }

    pub(super) fn fits(&self, from: Type, to: Type) -> bool {
        self.coerce(Expr::new(Kind::List(Vec::new()), from, Default::default()), to).is_ok()
    }

    pub(super) fn expect(&mut self, value: Expr, to: Type) -> Expr {
        let value = self.surely_present(value);
        self.coerce(value, to).unwrap_or_else(|value| {
            if value.ty.optional && value.ty.base != Base::Unknown && self.fits(value.ty.present(), to) {
                return self.may_be_absent(&value);
            }
            let (wanted, found) = (self.type_text(to), self.type_text(value.ty));
            let help = match (value.ty, to) {
                (Type { base: Base::Void, .. }, _) => text!("This gives no value. Write it as a statement of its own.", "它没有结果，请把它单独写成一条语句。"),
                (_, Type { base: Base::Int, .. }) if matches!(*value.kind, Kind::Select(_)) => text!("Write only the number.", "只需写数字，不用写量词。"),
                (Type { base: Base::Bool, .. }, Type { base: Base::Int, .. }) if matches!(*value.kind, Kind::Compare(..)) => {
                    text!("Join two comparisons with `and`, as in `1 < n and n < 3`.", "两个比较请用 `and` 连接，如 `1 < n and n < 3`。")
                }
                (Type { base: Base::Name, list: true, .. }, Type { base: Base::Card | Base::Name, list: false, .. }) if matches!(&*value.kind, Kind::List(items) if items.len() == 1) => {
                    text!("A card's name needs no brackets in code.", "代码里的牌名不用加括号。")
                }
                (Type { list: true, .. }, Type { base: Base::Int, list: false, .. }) => text!("For how many there are, add `.count`.", "若要数量，请加上 `.count`。"),
                (Type { list: true, base, .. }, Type { list: false, .. }) if base == to.base => {
                    text!("Pick just one, with no count, as in `pick x: other`. Or go through them with `for`.", "只选一个时不写数量，如 `pick 某人: other`。也可以用 `for` 逐个处理。")
                }
                (Type { base: Base::Int, .. }, Type { base: Base::Card, .. }) => {
                    text!("Say which cards, as in `2 hand`, `1 card` or `1 of target.cards`.", "请写明是哪些牌，如 `2 hand`、`1 card` 或 `1 of target.cards`。")
                }
                (Type { base: Base::Name, .. }, Type { base: Base::Card, .. }) => {
                    text!("That is a card's name. For real cards write, say, `1 hand where 杀`.", "这只是牌名。若要实体牌，请写成 `1 hand where 杀` 这样。")
                }
                _ => text!("Give a value of type {wanted}. In a call, check the order of the arguments.", "请给出{wanted}。若是在调用里，请检查参数的顺序。"; wanted),
            };
            self.error("type::mismatch", value.span, text!("expected {wanted}, and found {found}", "这里需要{wanted}，实际是{found}"; wanted, found), help)
        })
    }

    pub(super) fn may_be_absent(&mut self, value: &Expr) -> Expr {
        let found = self.type_text(value.ty.present());
        let message = text!("this {found} may be absent", "这里的{found}可能不存在"; found);
        let help = text!(
            "Test it first with `if … exists`, or give a fallback with `??`. If it can change, name it with `let` and test that.",
            "请先用 `if … exists` 判断，或用 `??` 给出替代值。若它会变化，请先用 `let` 命名再判断。"
        );
        self.error("type::optional", value.span, message, help)
    }

    pub(super) fn as_list(&mut self, value: Expr) -> Expr {
        match value.ty {
            Type { list: true, optional: false, .. } | Type { base: Base::Error, .. } => value,
            Type { list: true, .. } => self.may_be_absent(&value),
            Type { base: Base::Zone, .. } => self.expect(value, Base::Card.many()),
            Type { base: Base::Pile, .. } if let Some(holder) = self.nearest_player(value.span) => {
                let span = value.span;
                Expr::native(Builtin::Pile, vec![holder, value], Base::Card.many(), span)
            }
            ty => {
                let found = self.type_text(ty);
                let help = text!(
                    "Write a list such as `players`, `self.hand` or `[a, b]`.",
                    "请写一个列表，如 `players`、`self.hand` 或 `[a, b]`。"
                );
                self.error(
                    "type::mismatch",
                    value.span,
                    text!("expected a list, and found {found}", "这里需要列表，实际是{found}"; found),
                    help,
                )
            }
        }
    }

    /// A type that both fit, or else the first.
    pub(super) fn join(a: Type, b: Type) -> Type {
        let is_none = |ty: Type| ty == Base::Unknown.maybe();
        let base = if a.base == Base::Unknown || b.is_error() { b.base } else { a.base };
        Type { base, list: if is_none(a) { b.list } else { a.list || b.list }, optional: a.optional || b.optional }
    }

    pub(super) fn type_text(&self, ty: Type) -> Text {
        let (en, zh) = match ty.base {
            Base::Custom(event) => {
                let name = self.compiler.image.events[usize::from(event)].name.as_str();
                (name, name)
            }
            Base::Unknown if !ty.list => return text!("`none`", " `none`"),
            base => base.names(),
        };
        let (open, close, many) = if ty.list { ("[", "]", "的列表") } else { ("", "", "") };
        let (question, maybe) = if ty.optional { ("?", "可能不存在的") } else { ("", "") };
        Text { en: format!("`{open}{en}{close}{question}`"), zh: format!("{maybe}{zh}{many}") }
    }
}
