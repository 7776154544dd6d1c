//! 每种牌名限一次 and 每项限一次, which are said before the choice that they limit.

use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Period};

use super::Binder;
use super::forms::filtered;
use crate::rule_tree::{Term, once};

impl Binder<'_> {
    /// The period of a waiting `once_each` that is for this kind of thing.
    fn ration(&mut self, things: &str) -> Option<Term> {
        self.once_each.take_if(|waiting| waiting.is(things)).map(|waiting| waiting.parts[0].clone())
    }

    pub(super) fn option_ration(&mut self) -> Option<Limit> {
        let said = self.ration("options")?;
        let period = Period::ALL.iter().copied().find(|known| said.name() == Some(known.spelling()));
        Some(once(period))
    }

    /// Less the names that have been used through this skill, if each may be used only once.
    pub(super) fn rationed_names(&mut self, pool: Term) -> Term {
        let Some(period) = (pool.ty.base == Base::Name).then(|| self.ration("names")).flatten() else { return pool };
        let (span, outer, inner) = (period.span, self.next_serial(), self.next_serial());
        let name_of = |base: Base, number| {
            Term::new("base_name", vec![Term::leaf("item", base.one(), span).numbered(number)], Base::Name.one(), span)
        };
        let skill = Term::named(&self.source.name, Base::Skill.one(), span);
        let used = Term::new("used_thus", vec![period, Term::player("self", span), skill], Base::Card.many(), span);
        let names = Term::new("map", vec![used, name_of(Base::Card, inner)], Base::Name.many(), span).numbered(inner);
        filtered(pool, Term::test("contains", vec![names, name_of(Base::Name, outer)], span).negated(), outer, span)
    }
}
