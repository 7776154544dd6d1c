//! Triggers, actions, conversions, modifiers and prohibitions.

use super::*;

impl Builder<'_> {
    pub(super) fn clause(&self, pair: Pair) -> Clause {
        let (rule, span) = (pair.as_rule(), self.header_span(&pair));
        let is_exclusive = pair.clone().into_inner().next().is_some_and(|first| first.as_rule() == Rule::kw_only);
        let has_keyword = !matches!(rule, Rule::trigger | Rule::action);
        let mut parts = if has_keyword { Parts::after_keyword(pair) } else { Parts::of(pair) };
        let mut riders = Riders::default();
        let kind = match rule {
            Rule::trigger => {
                let leads_with_may = parts.has(Rule::kw_may);
                let timings = self.alternatives(&mut parts, |timing| self.timing(timing));
                self.riders(&mut parts, &mut riders);
                let optional = parts.has(Rule::kw_may) || leads_with_may;
                ClauseKind::Trigger { optional, timings, body: self.block(parts.required()) }
            }
            Rule::action => {
                parts.take_rule(Rule::kw_action);
                self.riders(&mut parts, &mut riders);
                ClauseKind::Action { body: self.block(parts.required()) }
            }
            Rule::conversion => {
                let materials = Some(parts.required()).filter(|part| part.as_rule() == Rule::choice);
                let materials = materials.map(|choice| self.choice(choice));
                parts.next();
                let names = self.expression(parts.required());
                let purposes = if parts.has(Rule::kw_to) {
                    self.alternatives(&mut parts, |verb| self.word(verb))
                } else {
                    Vec::new()
                };
                self.riders(&mut parts, &mut riders);
                ClauseKind::Conversion { materials, names, purposes, body: parts.next().map(|body| self.block(body)) }
            }
            Rule::modifier => {
                let heads = self.alternatives(&mut parts, |head| self.head(head));
                let sign = parts.required();
                let assignment = Spanned { value: assignment(&sign), span: self.span(&sign) };
                ClauseKind::Modifier { heads, assignment, value: self.expression(parts.required()) }
            }
            Rule::prohibition => {
                let heads = self.alternatives(&mut parts, |head| self.head(head)).into_iter();
                let heads = heads.map(|head| if is_exclusive { self.all_but(head) } else { head });
                ClauseKind::Prohibition { heads: heads.collect() }
            }
            Rule::lending => {
                let skills = self.expression(parts.required());
                riders.actors = self.expression_after(&mut parts, Rule::kw_for);
                ClauseKind::Lending { skills }
            }
            Rule::hole_clause => ClauseKind::Hole {
                phrase: self.word(parts.required()),
                body: parts.next().map(|body| self.block(body)),
            },
            _ => ClauseKind::Borrowing { skills: self.paths(parts.required()), price: self.block(parts.required()) },
        };
        self.riders(&mut parts, &mut riders);
        Clause { kind, riders, span }
    }

    /// `only` forbids whatever its last pattern does not match.
    fn all_but(&self, mut head: Head) -> Head {
        if let Some(allowed) = head.patterns.last_mut().map(|pattern| &mut pattern.choice.value) {
            *allowed = self.node(ExprKind::Not(allowed.clone()), allowed.span);
        }
        head
    }

    /// The span of a clause without its block.
    pub(super) fn header_span(&self, pair: &Pair) -> Span {
        let block = pair.clone().into_inner().find(|part| part.as_rule() == Rule::block);
        self.chunk.span(pair.as_span().start(), block.map_or(pair.as_span().end(), |block| block.as_span().start()))
    }

    fn alternatives<T>(&self, parts: &mut Parts, build: impl Fn(Pair) -> T) -> Vec<T> {
        let first = parts.required();
        std::iter::once(first).chain(std::iter::from_fn(|| parts.after(Rule::kw_or))).map(build).collect()
    }

    fn riders(&self, parts: &mut Parts, riders: &mut Riders) {
        let is_rider = |part: &Pair| {
            matches!(part.as_rule(), Rule::condition | Rule::limit | Rule::repetition | Rule::actors | Rule::kw_quietly)
        };
        while let Some(rider) = parts.0.next_if(is_rider) {
            match rider.as_rule() {
                Rule::limit => riders.limits.push(self.limit(rider)),
                Rule::kw_quietly => riders.quietly = Some(self.span(&rider)),
                Rule::condition => riders.conditions.push(self.operand_of(rider)),
                rule => {
                    let slot = if rule == Rule::actors { &mut riders.actors } else { &mut riders.repetition };
                    let (span, word) = (self.span(&rider), if rule == Rule::actors { "by" } else { "per" });
                    if slot.replace(self.operand_of(rider)).is_some() {
                        let message = text!("this clause already has a `{word}`", "这个子句已经有一个 `{word}` 了");
                        self.fail(Diagnostic::error(
                            "syntax::repeated",
                            span,
                            message,
                            text!("Keep one.", "请只保留一个。"),
                        ));
                    }
                }
            }
        }
    }

    /// The expression of a rule that is a keyword and an expression.
    pub(super) fn operand_of(&self, pair: Pair) -> Expr {
        self.expression(Parts::after_keyword(pair).required())
    }

    pub(super) fn timing(&self, pair: Pair) -> Timing {
        let span = self.span(&pair);
        let first = pair.clone().into_inner().next();
        if let Some(head) = [Some(pair.clone()), first].into_iter().flatten().find(|part| part.as_rule() == Rule::head)
        {
            return Timing { preposition: Spanned { value: String::new(), span }, head: self.head(head), span };
        }
        let mut parts = Parts::of(pair);
        let preposition = self.word(parts.required());
        parts.take_rule(Rule::kw_of);
        Timing { preposition, head: self.head(parts.required()), span }
    }

    fn head(&self, pair: Pair) -> Head {
        let mut parts = Parts::of(pair);
        Head {
            name: self.path(parts.required()),
            patterns: parts.next().map_or_else(Vec::new, |list| self.arguments(list)),
        }
    }
}
