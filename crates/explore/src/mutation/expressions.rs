//! Changes to values, conditions and selections.

use sgs_compiler::analysis::Kind;
use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{Choice, Count, Expr, ExprKind, Operator, Path, Spanned};
use sgs_dsl::phrases;
use sgs_runtime::program::{Image, SkillOrigin};
use sgs_runtime::vocabulary::{Base, Suit};

use super::ChangeKind::{self, Comparison, Condition, Duration, Effect, Number, Person, Quality, Timing, Zone};
use super::change::becomes;
use super::equivalents;
use super::mutator::Mutator;

/// Built-ins, each with the one that it is taken for.
#[rustfmt::skip]
const MISTAKEN: &[(ChangeKind, &[(&str, &str)])] = &[
    (Quality, &[
        ("red", "black"), ("black", "red"), ("male", "female"), ("female", "male"), ("basic", "trick"),
        ("trick", "ordinary_trick"), ("ordinary_trick", "trick"), ("delayed", "trick"), ("equipment", "basic"),
        ("suit", "colour"), ("colour", "suit"),
    ]),
    (Zone, &[
        ("hand", "cards"), ("cards", "hand"), ("all_cards", "cards"), ("equipped", "cards"), ("put_top", "put_bottom"),
        ("put_bottom", "put_top"),
    ]),
    (Person, &[("others", "players"), ("players", "others"), ("seats", "players"), ("other", "anyone")]),
    (Number, &[
        ("hp", "max_hp"), ("max_hp", "hp"), ("lost_hp", "hp"), ("min", "max"), ("max", "min"), ("most", "least"),
        ("least", "most"),
    ]),
    (Condition, &[("any", "all"), ("all", "any"), ("true", "false"), ("false", "true")]),
    (Effect, &[("lose_hp", "lose_max_hp"), ("lose_max_hp", "lose_hp"), ("ask_use", "ask_play"), ("ask_play", "ask_use")]),
    (Timing, &[
        ("start_phase", "judge_phase"), ("judge_phase", "draw_phase"), ("draw_phase", "play_phase"),
        ("play_phase", "discard_phase"), ("discard_phase", "end_phase"), ("end_phase", "start_phase"),
    ]),
];

/// The words that name a pool, as in `1 other`.
const POOLS: [(ChangeKind, &str, &str); 3] =
    [(Person, "other", "player"), (Person, "player", "other"), (Zone, "card", "hand")];

impl Mutator<'_> {
    /// It is also taken to be always true, unless leaving out each of its parts says more.
    pub fn condition(&mut self, condition: &mut Expr) {
        self.expression(condition);
        let (span, code) = (condition.span, self.code(condition.span));
        let edit = text!("`{code}` is taken to be always true", "把 `{code}` 当作总是成立");
        if !is_conjunction(condition) && self.meets(Condition, span, edit) {
            *condition = word("true", span);
        }
    }

    pub fn optional_condition(&mut self, slot: &mut Option<Expr>) {
        let Some(condition) = slot else { return };
        self.expression(condition);
        if !is_conjunction(condition) && self.drops(Condition, condition.span) {
            *slot = None;
        }
    }

    /// In the head of a clause.
    pub fn pattern(&mut self, pattern: &mut Expr) {
        let span = pattern.span;
        let (old, others): (_, &[&str]) = match pattern.as_word() {
            Some("self") => ("self", &["anyone"]),
            Some("anyone") => ("anyone", &["self", "other"]),
            Some(word) if self.referent(span).is_some_and(Self::is_person) => (word, &["anyone"]),
            _ => return self.expression(pattern),
        };
        if let Some(new) = others.iter().find(|new| self.meets(Person, span, becomes(old, new))) {
            *pattern = word(new, span);
        }
    }

    /// A value that may be a count. A test in which X is 1 cannot tell it from a plain 1.
    pub fn amount(&mut self, value: &mut Expr) {
        let name = match &*value.kind {
            ExprKind::Name(name) => Some(name.span),
            ExprKind::Call { name, .. } => Some(name.span),
            _ => None,
        };
        let ty = name.and_then(|name| self.referent(name)).and_then(|referent| referent.ty);
        let is_computed =
            ty == Some(Base::Int.one()) || matches!(&*value.kind, ExprKind::Call { name, .. } if name.name == "count");
        let (span, new) = (value.span, if value.as_word() == Some("unlimited") { 2 } else { 1 });
        self.expression(value);
        if is_computed && self.meets(Number, span, becomes(self.code(span), new)) {
            *value = Expr::new(ExprKind::Number(new), span);
        }
    }

    /// What is assigned to: only whose it is can change.
    pub fn holder(&mut self, target: &mut Expr) {
        if let ExprKind::Call { receiver: Some(holder), .. } = &mut *target.kind {
            self.expression(holder);
        }
    }

    /// With `is_pool`, it is selected from even if it has no count.
    pub fn choice(&mut self, choice: &mut Choice, is_pool: bool) {
        if let Some(spelled) = phrases::selection(choice, &|name| self.sort_of(name)) {
            *choice = spelled;
        }
        match &mut choice.count {
            Some(count) => self.count(count),
            None if !is_pool => return self.amount(&mut choice.value),
            None => {}
        }
        self.list(&mut choice.value, !choice.after_of, &[]);
    }

    pub fn count(&mut self, count: &mut Count) {
        match count {
            Count::All => {}
            Count::Exactly(count) => self.amount(count),
            Count::Between(low, high) => {
                self.bound(low);
                high.iter_mut().for_each(|high| self.amount(high));
            }
        }
    }

    /// A value for which 0 makes sense too.
    fn bound(&mut self, value: &mut Expr) {
        match &mut *value.kind {
            ExprKind::Number(number) => self.nudge(Number, number, value.span, 0),
            _ => self.expression(value),
        }
    }

    /// A list under its `filters`.
    fn list(&mut self, list: &mut Expr, is_pool: bool, filters: &[&Expr]) {
        let span = list.span;
        match &mut *list.kind {
            ExprKind::Binary(Operator::Where, inner, filter) => {
                self.list(inner, is_pool, &[filters, &[&*filter]].concat());
                self.expression(filter);
                if !is_conjunction(filter.as_filter().1) && self.drops(Condition, filter.span) {
                    *list = inner.clone();
                }
            }
            ExprKind::Name(name) if self.is_settled(name, filters) => {}
            ExprKind::Call { receiver: Some(owner), name, .. } if self.is_settled(name, filters) => {
                self.expression(owner);
            }
            ExprKind::Name(name)
                if is_pool
                    && self.is_built_in(name)
                    && let Some(&(kind, old, new)) = POOLS.iter().find(|(_, old, _)| *old == name.name) =>
            {
                if self.meets(kind, span, becomes(old, new)) {
                    rename(name, new);
                }
            }
            _ => self.expression(list),
        }
    }

    fn is_settled(&self, pool: &Path, filters: &[&Expr]) -> bool {
        let is_never_worn = |test: &Expr| {
            let origin = test.as_word().and(self.referent(test.span)).and_then(|referent| referent.origin);
            self.baseline.program.names.iter().any(|card| Some(card.span) == origin && card.slot.is_none())
        };
        equivalents::is_settled_by(&pool.name, filters, &is_never_worn)
    }

    pub fn expression(&mut self, value: &mut Expr) {
        let span = value.span;
        if let ExprKind::Name(name) = &*value.kind
            && self.sort_of(&name.name).is_none()
            && let Some(suit) = phrases::suit(&name.name, span)
        {
            *value = suit;
        }
        match &mut *value.kind {
            ExprKind::Number(number) => self.nudge(Number, number, span, 1),
            ExprKind::Suit(suit) => {
                // The other one of its colour.
                let [old, new] = [*suit, (*suit + 2) % 4];
                let spelling = |suit: u8| Suit::ALL[usize::from(suit)].spelling();
                if self.meets(Quality, span, becomes(spelling(old), spelling(new))) {
                    *suit = new;
                }
            }
            ExprKind::Period(period) => self.period(Duration, period, span, "this"),
            ExprKind::ThisSkill => {}
            ExprKind::Name(name) => {
                self.person(name);
                self.name(name);
            }
            ExprKind::List(items) => {
                items.iter_mut().for_each(|item| self.expression(item));
                self.alternatives(Condition, items, |item| item.span);
            }
            ExprKind::Call { receiver, name, arguments } => {
                // First, since where another value does the same, this is the plainer way to tell it.
                self.drop_each(Condition, arguments, |_, argument| {
                    argument.label.as_ref().map(|label| label.span.to(argument.choice.span))
                });
                let is_filtered = ["any", "count"].contains(&name.name.as_str());
                let filters = Vec::from_iter(arguments.iter().filter(|_| is_filtered).map(|test| &test.choice.value));
                receiver.iter_mut().for_each(|receiver| self.list(receiver, false, &filters));
                self.name(name);
                arguments.iter_mut().for_each(|argument| self.choice(&mut argument.choice, false));
            }
            ExprKind::Index(list, index) => [list, index].into_iter().for_each(|part| self.expression(part)),
            ExprKind::Card(inner, _)
            | ExprKind::Negate(inner)
            | ExprKind::Exists(inner)
            | ExprKind::NamedFilter(_, inner) => self.expression(inner),
            ExprKind::Not(inner) => {
                self.expression(inner);
                let code = self.code(span);
                if self.meets(Condition, span, text!("`{code}` is turned round", "把 `{code}` 反过来")) {
                    *value = inner.clone();
                }
            }
            ExprKind::Binary(Operator::Where, ..) => self.list(value, false, &[]),
            ExprKind::Binary(operator, left, right) => {
                if let Some(kept) = self.binary(operator, left, right) {
                    *value = kept;
                }
            }
            ExprKind::Conditional { arms, otherwise } => {
                for (condition, arm) in arms {
                    self.condition(condition);
                    self.expression(arm);
                }
                self.expression(otherwise);
            }
        }
    }

    /// Gives the side that is left, if the other is to go.
    fn binary(&mut self, operator: &mut Operator, left: &mut Expr, right: &mut Expr) -> Option<Expr> {
        use Operator::*;
        let (old, span) = (*operator, left.span.to(right.span));
        // Beside a number, `>` for `>=` is the same as another number.
        let has_number = [&left, &right].iter().any(|side| matches!(*side.kind, ExprKind::Number(_)));
        let (kind, others): (_, &[Operator]) = match old {
            Less => (Comparison, &[Greater, LessOrEqual]),
            LessOrEqual => (Comparison, &[GreaterOrEqual, Less]),
            Greater => (Comparison, &[Less, GreaterOrEqual]),
            GreaterOrEqual => (Comparison, &[LessOrEqual, Greater]),
            Equal => (Comparison, &[NotEqual]),
            NotEqual => (Comparison, &[Equal]),
            Add => (Number, &[Subtract]),
            Subtract | Multiply => (Number, &[Add]),
            Divide => (Number, &[Multiply]),
            And => (Condition, &[Or]),
            Or => (Condition, &[And]),
            Where | Is | In | OrElse | Remainder => (Condition, &[]),
        };
        for &new in others.iter().take(if has_number { 1 } else { 2 }) {
            let (code, edit) = (self.code(span), becomes(spelling(old), spelling(new)));
            if self.meets(kind, span, text!("in `{code}`, {edit}", "`{code}` 里的 {edit}"; edit)) {
                *operator = new;
            }
        }
        for side in [&mut *left, &mut *right] {
            if kind == Comparison { self.bound(side) } else { self.expression(side) }
        }
        let sides: &[(&Expr, &Expr)] = match old {
            And | Or => &[(left, right), (right, left)],
            Add | Subtract if !has_number => &[(right, left)],
            _ => &[],
        };
        // A part that is itself such a chain goes piece by piece.
        let is_chain = |side: &Expr| matches!(*side.kind, ExprKind::Binary(inner, ..) if inner == old);
        sides.iter().find(|(gone, _)| !is_chain(gone) && self.drops(kind, gone.span)).map(|&(_, kept)| kept.clone())
    }

    /// The owner becomes the nearest other character that the clause names, and any other becomes the owner.
    fn person(&mut self, name: &mut Path) {
        let is_owner = |word: &str| self.owner.contains(&word);
        let old = name.name.as_str();
        if !["self", "actor", "them"].contains(&old) && !self.referent(name.span).is_some_and(Self::is_person) {
            return;
        }
        let people = self.mentions().iter().filter(|mention| {
            let word = mention.referent.name.as_str();
            (Self::is_person(&mention.referent) || word == "actor") && word != old && !is_owner(word)
        });
        let (before, after): (Vec<_>, Vec<_>) = people.partition(|mention| mention.span < name.span);
        let nearest = before.last().or(after.iter().find(|mention| mention.referent.kind != Kind::Local));
        let new = match self.owner.first() {
            Some(&owner) if !is_owner(old) => Some(owner),
            _ => nearest.map(|mention| mention.referent.name.as_str()),
        };
        if let Some(new) = new
            && self.meets(Person, name.span, becomes(old, new))
        {
            rename(name, new);
        }
    }

    fn name(&mut self, name: &mut Path) {
        let mistaken = MISTAKEN.iter().find_map(|&(kind, pairs)| {
            pairs.iter().find(|(old, _)| *old == name.name && self.is_built_in(name)).map(|&(_, new)| (kind, new))
        });
        let sibling = match self.referent(name.span).map(|referent| referent.kind) {
            Some(Kind::Constant(base)) => sibling(&self.baseline.program, base, &name.name).map(|new| (Quality, new)),
            _ => None,
        };
        if let Some((kind, new)) = mistaken.or(sibling)
            && self.meets(kind, name.span, becomes(&name.name, new))
        {
            rename(name, new);
        }
    }

    /// Rather than a name of the author's, or a field, that is spelt the same.
    fn is_built_in(&self, name: &Path) -> bool {
        self.referent(name.span).is_none_or(|referent| {
            matches!(referent.kind, Kind::Word | Kind::Function { .. } | Kind::Constant(_))
                && referent.origin.is_none_or(|origin| origin.file.0 == 0)
        })
    }
}

/// The next thing of its kind that its pack declares.
fn sibling<'p>(image: &'p Image, base: Base, name: &str) -> Option<&'p str> {
    let all: Vec<(_, &String)> = match base {
        Base::Name => image.names.iter().map(|card| (card.pack, &card.name)).collect(),
        Base::General => image.generals.iter().map(|general| (general.pack, &general.key)).collect(),
        Base::Skill => {
            let skills = image.skills.iter().filter(|skill| skill.origin == SkillOrigin::General);
            skills.map(|skill| (skill.pack, &skill.name)).collect()
        }
        Base::Kingdom | Base::Role | Base::Nature | Base::Slot | Base::Tag => image
            .symbols
            .iter()
            .filter(|symbol| symbol.kind == base)
            .map(|symbol| (symbol.pack, &symbol.name))
            .collect(),
        _ => return None,
    };
    let at = all.iter().position(|(_, other)| sgs_dsl::same_name(other, name))?;
    all[at + 1..].iter().chain(&all[..at]).find(|(pack, _)| *pack == all[at].0).map(|(_, other)| other.as_str())
}

fn spelling(operator: Operator) -> &'static str {
    use Operator::*;
    match operator {
        Where => "where",
        Or => "or",
        And => "and",
        Is => "is",
        In => "in",
        Equal => "==",
        NotEqual => "!=",
        Less => "<",
        LessOrEqual => "<=",
        Greater => ">",
        GreaterOrEqual => ">=",
        OrElse => "??",
        Add => "+",
        Subtract => "-",
        Multiply => "*",
        Divide => "/",
        Remainder => "%",
    }
}

pub(super) fn is_conjunction(condition: &Expr) -> bool {
    matches!(*condition.kind, ExprKind::Binary(Operator::And, ..))
}

pub(super) fn rename(path: &mut Path, name: &str) {
    (path.name, path.respelt) = (sgs_dsl::canonical(name).into(), None);
}

fn word(name: &str, span: Span) -> Expr {
    Expr::new(ExprKind::Name(Path::from(&Spanned { value: name.into(), span })), span)
}
