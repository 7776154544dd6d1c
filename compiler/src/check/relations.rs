//! What it means for one thing to *be* another: a card is `red`, a player is `魏`, a skill is `锁定技`.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, ExprKind};
use sgs_prelude::Builtin;
use sgs_runtime::program::Comparison;
use sgs_runtime::vocabulary::{Base, Type};

use super::Checker;
use crate::tree::{Expr, Fold, Kind};

impl Checker<'_, '_> {
    /// One leaf of a condition about `subject`, which is cheap to read again.
    pub(super) fn pattern(&mut self, subject: &Expr, source: &ast::Expr) -> Expr {
        let (span, subject) = (source.span, self.mention(subject, source.span));
        if let Some(word @ ("anyone" | "other")) = source.as_word().filter(|_| subject.ty.base == Base::Player) {
            self.note_word(word, span, None);
        }
        match (&*source.kind, source.as_word()) {
            (_, Some("anyone")) if subject.ty.base == Base::Player => Expr::truth(true, span),
            (_, Some("other")) if subject.ty.base == Base::Player => {
                let owner = self.implied_name("self", span);
                subject.compared(Comparison::NotEqual, owner)
            }
            (ExprKind::Card(name, face), _) => {
                let (name, suit) =
                    (self.typed(name, Base::Name.one()), Expr::constant(face.suit.into(), Base::Suit.one(), span));
                let card = self.expect(subject, Base::Card.one());
                let test = self.related(card.clone(), name).and(self.related(card.clone(), suit));
                let rank = Expr::native(Builtin::Rank, vec![card], Base::Int.one(), span);
                face.rank.into_iter().fold(test, |test, wanted| {
                    test.and(rank.clone().compared(Comparison::Equal, Expr::int(wanted.into(), span)))
                })
            }
            _ => {
                let value = self.hinted(source, Some(subject.ty));
                if value.ty == Base::Bool.one() { value } else { self.related(subject, value) }
            }
        }
    }

    pub(super) fn related(&mut self, subject: Expr, value: Expr) -> Expr {
        let (span, one, other) = (value.span, subject.ty, value.ty);
        self.relation(subject, value).unwrap_or_else(|| {
            let (one, other) = (self.type_text(one), self.type_text(other));
            let help = text!(
                "A card can be a name, suit, colour, class, slot or zone. A player can be a kingdom, gender, role or general.",
                "牌可以匹配牌名、花色、颜色、类别、装备栏或区域；角色可以匹配势力、性别、身份或武将。"
            );
            self.error("type::pattern", span, text!("{one} cannot be matched with {other}", "{one}不能与{other}匹配"; one, other), help)
        })
    }

    pub(super) fn relation(&mut self, subject: Expr, value: Expr) -> Option<Expr> {
        let span = value.span;
        let native = |name, subject, value| Some(Expr::native(name, vec![subject, value], Base::Bool.one(), span));
        if subject.ty.is_error() || value.ty.is_error() {
            return Some(Expr::error(span));
        }
        self.notice_match(&subject, &value);
        match (subject.ty, value.ty) {
            (Type { list: true, .. }, Type { list: true, .. }) if !matches!(*value.kind, Kind::List(_)) => None,
            (Type { list: false, base, .. }, Type { list: true, optional: false, .. })
                if base == value.ty.base && base != Base::Name =>
            {
                Some(Self::contains(value, subject))
            }
            (_, Type { list: true, optional: false, .. }) => {
                let (local, each) = self.fresh(value.ty.base.one(), span);
                Some(value.each(Fold::Any, local, self.relation(subject, each)?))
            }
            (_, Type { list: true, .. }) => None,
            (Type { list: true, base, .. }, _) if base == value.ty.base => Some(Self::contains(subject, value)),
            (Type { list: true, base, .. }, _) => {
                let (local, each) = self.fresh(base.one(), span);
                Some(subject.each(Fold::Any, local, self.relation(each, value)?))
            }
            (Type { base: Base::Card | Base::Name, .. }, Type { base: Base::Name, optional: false, .. }) => {
                native(Builtin::CardIs, self.coerce(subject, Base::Card.one()).ok()?, value)
            }
            (Type { base: Base::Card, .. }, Type { base: Base::Name, .. }) => {
                let (exists, fact) = self.existence(value);
                Some(exists.and(self.relation(subject, fact.value)?))
            }
            (Type { base, .. }, _) if base == value.ty.base => Some(Self::equal(subject, value)),
            (Type { base: Base::Skill, .. }, Type { base: Base::Tag, optional: false, .. }) => {
                native(Builtin::HasTag, subject, value)
            }
            (Type { base: Base::Card | Base::Name, .. }, Type { base: Base::Tag, optional: false, .. }) => {
                native(Builtin::CardHasTag, self.coerce(subject, Base::Card.one()).ok()?, value)
            }
            (Type { base: Base::General, .. }, Type { base: Base::Tag, optional: false, .. }) => {
                native(Builtin::GeneralHasTag, subject, value)
            }
            (Type { base: Base::Player, .. }, Type { base: Base::Tag, optional: false, .. }) => native(
                Builtin::GeneralHasTag,
                Expr::native(Builtin::General, vec![subject], Base::General.maybe(), span),
                value,
            ),
            (Type { base: Base::Skill, .. }, Type { base: Base::Name, .. }) => {
                Some(Self::equal(subject, self.skill_of_card(value)?))
            }
            (Type { base: Base::Name, .. }, Type { base: Base::Skill, .. }) => {
                Some(Self::equal(self.skill_of_card(subject)?, value))
            }
            (Type { base: Base::Event(_) | Base::Custom(_), .. }, _) if value.ty.base != Base::Int => {
                self.through_field(subject, value)
            }
            _ => self.through_property(subject, value),
        }
    }

    fn skill_of_card(&self, name: Expr) -> Option<Expr> {
        let (skill, span) = (Base::Skill.one(), name.span);
        self.coerce(name, skill).map_or_else(
            |name| (!name.ty.optional).then(|| Expr::native(Builtin::SkillOfCard, vec![name], skill, span)),
            Some,
        )
    }

    /// An event is whatever the first of its fields that could be, is.
    fn through_field(&mut self, event: Expr, value: Expr) -> Option<Expr> {
        let is_plain = |ty: Type| !ty.list && !matches!(ty.base, Base::Event(_) | Base::Custom(_));
        let mut fields = self.fields(event.ty);
        fields.sort_by_key(|field| (field.ty.base != value.ty.base, field.is_tried_late()));
        fields.into_iter().filter(|field| is_plain(field.ty)).find_map(|field| {
            let (exists, fact) =
                self.existence(Expr::new(Kind::Field(event.clone(), field.index), field.ty, event.span));
            Some(exists.and(self.relation(fact.value, value.clone())?))
        })
    }

    /// `card is red` asks the function that is named after the type: `colour(card) == red`.
    fn through_property(&mut self, subject: Expr, value: Expr) -> Option<Expr> {
        let path = ast::Path::bare(value.ty.base.names().0, subject.span);
        let function =
            self.overload(&path, subject.ty).filter(|&index| self.compiler.signatures[index].parameters.len() == 1)?;
        let property = self.apply(function, Some(subject), &[], path.span);
        let (exists, fact) =
            if value.ty.optional { self.existence(value) } else { return Some(Self::equal(property, value)) };
        Some(exists.and(Self::equal(property, fact.value)))
    }

    pub(super) fn equal(left: Expr, right: Expr) -> Expr {
        let span = left.span;
        if left.ty.base == Base::Card {
            Expr::native(Builtin::SameCard, vec![left, right], Base::Bool.one(), span)
        } else {
            left.compared(Comparison::Equal, right)
        }
    }

    pub(super) fn contains(list: Expr, item: Expr) -> Expr {
        let span = item.span;
        Expr::native(
            if list.ty.base == Base::Card { Builtin::ContainsCard } else { Builtin::Contains },
            vec![list, item],
            Base::Bool.one(),
            span,
        )
    }
}
