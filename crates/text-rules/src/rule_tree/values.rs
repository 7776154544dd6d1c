//! Expressions.

use sgs_compiler::tree::{Callee, Expr, Fold, Kind, Local, Selection, Statement};
use sgs_diagnostic::Span;
use sgs_prelude::Builtin;
use sgs_runtime::ids::{FunctionId, GeneralId, Id, SkillId};
use sgs_runtime::natives::NATIVES;
use sgs_runtime::program::{Comparison, Operator, PickRegisters};
use sgs_runtime::value::{Card, NONE, Value, Word};
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::{OwnWords, Reader, Step, Term};

/// What `x is y` asks of `x`, by the type of `y`.
const PROPERTIES: [&str; 10] =
    ["suit", "colour", "class", "slot", "zone", "nature", "kingdom", "gender", "role", "general"];

impl Term {
    /// Whether it tests only what a text takes for granted: that something is there, or is alive.
    pub fn is_idle(&self) -> bool {
        match self.view() {
            ("exists", [value]) => {
                !matches!(value.view(), ("result", [call]) if call.head.starts_with("ask_") && !call.is("ask_helpers"))
            }
            ("alive", _) => true,
            ("not", [never]) => never.is("and") && never.parts.iter().any(|part| part.negated().is_idle()),
            _ => self.name() == Some("true"),
        }
    }
}

impl Reader<'_> {
    pub(super) fn term(&mut self, expr: &Expr) -> Term {
        let term = self.place(expr).idiomatic();
        let alias = self.aliases.iter().find(|(long, _)| *long == term);
        alias.map_or(term.clone(), |(_, short)| short.clone().at(expr.span))
    }

    /// The same, but as it is written, for something that is assigned to.
    pub(super) fn place(&mut self, expr: &Expr) -> Term {
        let (ty, span) = (expr.ty, expr.span);
        let node = |this: &mut Self, head: &str, parts: &[&Expr]| {
            Term::new(head, parts.iter().map(|part| this.term(part)).collect(), ty, span)
        };
        match &*expr.kind {
            Kind::Constant(word) => self.constant(*word, ty, span),
            Kind::Local(local) => self.locals.get(&local.0).cloned().unwrap_or_else(|| Term::leaf("?", ty, span)),
            Kind::Keep(local, value) => {
                let value = self.term(value);
                self.bind(*local, value.clone());
                value
            }
            Kind::Field(event, index) => {
                let event = self.term(event);
                self.field(event, *index, ty, span)
            }
            Kind::Variable(holder, id) => {
                let variable = &self.program.variables[*id];
                let name = Term::named(&variable.name, Base::Void.one(), span);
                Term::new(if variable.mark { "mark" } else { "memory" }, vec![self.term(holder), name], ty, span)
                    .numbered(variable.period as i32)
            }
            Kind::List(items) if items.len() == 1 => self.term(&items[0]),
            Kind::List(items) => node(self, "list", &items.iter().collect::<Vec<_>>()),
            Kind::Call(callee, arguments) => self.call(*callee, arguments, expr),
            Kind::Arithmetic(operator, a, b) => node(self, arithmetic_sign(*operator), &[a, b]),
            Kind::Compare(comparison, a, b) => compared(comparison_sign(*comparison), self.term(a), self.term(b), span),
            Kind::Not(inner) => self.term(inner).negated().at(span),
            Kind::And(a, b) => match [self.term(a), self.term(b)] {
                [idle, test] | [test, idle] if idle.is_idle() => test,
                both => Term::test("and", both.into(), span),
            },
            Kind::Or(a, b) => node(self, "or", &[a, b]),
            Kind::Exists(inner) => node(self, "exists", &[inner]),
            Kind::OrElse(a, b) => node(self, "??", &[a, b]),
            Kind::Conditional { test, then, otherwise } => node(self, "if", &[test, then, otherwise]),
            Kind::Each { fold, list, item, body } => self.each(*fold, list, *item, body, expr),
            Kind::Select(selection) => self.selection(selection, ty, span),
        }
    }

    pub(super) fn field(&self, event: Term, index: u16, ty: Type, span: Span) -> Term {
        let fields = if let Base::Event(record) = event.ty.base { record.fields() } else { &[] };
        let name = fields.iter().find(|field| field.index == index).map_or("?", |field| field.name);
        Term::new(&format!(".{name}"), vec![event], ty, span)
    }

    fn constant(&self, word: Word, ty: Type, span: Span) -> Term {
        let program = self.program;
        let name = match ty.base {
            _ if word == NONE => "none",
            _ if ty.list => return Term::leaf("list", ty, span),
            Base::Int => return Term::integer(word as i32, span),
            Base::Bool => {
                if word == 0 {
                    "false"
                } else {
                    "true"
                }
            }
            Base::Card => match program.names.entries().find(|&(id, _)| Card::named(id).word() == word) {
                Some((_, card)) => return Term::named(&card.name, Base::Name.one(), span),
                None => return Term::leaf("?", ty, span),
            },
            Base::Skill => {
                let skill = &program.skills[SkillId::from_word(word)];
                let is_of_card = matches!(skill.origin, sgs_runtime::program::SkillOrigin::Card(_));
                return Term::named(&skill.name, ty, span).numbered(if is_of_card { Term::OF_CARD } else { 0 });
            }
            Base::General => &program.generals[GeneralId::from_word(word)].name,
            kind => match program.spelling(kind, word) {
                Some(name) => name,
                None => return Term::leaf("?", ty, span),
            },
        };
        Term::named(name, ty, span)
    }

    fn each(&mut self, fold: Fold, list: &Expr, item: Local, body: &Expr, whole: &Expr) -> Term {
        let (list, number) = (self.term(list), self.next_serial());
        if let (Fold::Any, ("list", items @ [_, ..])) = (fold, list.view())
            && items.len() <= 8
            && self.calls_left > 0
        {
            self.calls_left -= 1;
            let test_of = |each: &Term| {
                self.bind(item, each.clone());
                self.term(body)
            };
            return either(items.iter().map(test_of).collect(), whole.span);
        }
        self.bind(item, Term::leaf("item", list.ty.base.one(), list.span).numbered(number));
        let (head, body) = match (fold, self.term(body)) {
            (Fold::Filter, test) if test.is_idle() => return list,
            (Fold::Any, test) if test.negated().name() == Some("true") => {
                return Term::named("true", whole.ty, whole.span).negated();
            }
            (Fold::Filter, test) => ("where", test),
            (Fold::Map, value) => ("map", value),
            (Fold::Any, test) => ("any", test),
        };
        Term::new(head, vec![list, body], whole.ty, whole.span).numbered(number)
    }

    fn selection(&mut self, selection: &Selection, ty: Type, span: Span) -> Term {
        let (chooser, mut pool) = (self.term(&selection.chooser), self.term(&selection.pool));
        if let Some(filter) = &selection.filter {
            let (number, kind) = (self.next_serial(), pool.ty);
            let register = |offset: u16| Local(selection.registers.0 + u32::from(offset));
            self.bind(register(PickRegisters::PICKED), Term::leaf("picked", kind, span));
            self.bind(register(PickRegisters::ITEM), Term::leaf("item", kind.base.one(), span).numbered(number));
            pool = Term::new("where", vec![pool, self.term(filter)], kind, span).numbered(number);
        }
        let parts = vec![chooser, pool, self.term(&selection.min), self.term(&selection.max)];
        let pick = Term::new("pick", parts, ty, span).numbered(self.next_serial());
        self.steps.push(Step::Pick { pick: pick.clone(), optional: selection.spec.optional, otherwise: Vec::new() });
        pick
    }

    fn call(&mut self, callee: Callee, arguments: &[Expr], whole: &Expr) -> Term {
        let (ty, span, program) = (whole.ty, whole.span, self.program);
        let parts: Vec<Term> = arguments.iter().map(|argument| self.term(argument)).collect();
        let (name, pure) = match callee {
            Callee::Native(index) => (NATIVES[usize::from(index)].name, NATIVES[usize::from(index)].pure),
            Callee::Event(_) => ("?", false),
            Callee::Pure(id) | Callee::Procedure(id) => match &program.functions[id] {
                // A parameter's own demands, which every call makes.
                function if function.name.contains(':') => return Term::named("true", ty, span),
                function if function.pack.index() > 0 => return self.own_call(id, parts, whole),
                function => (function.name.as_str(), callee == Callee::Pure(id)),
            },
        };
        use Builtin::{
            Accepts, AcceptsRidden, BeginBatch, CardHasTag, CardIs, Contains, ContainsCard, Declare, Empty, EndBatch,
            GeneralHasTag, HasTag, History, IsOfUse, IsUsedThus, Movable, SameCard, VirtualCard,
        };
        let call = match (Builtin::named(name), &parts[..]) {
            (Some(Accepts | AcceptsRidden | IsOfUse | IsUsedThus | Declare | BeginBatch | EndBatch), _) => {
                return Term::named("true", ty, span);
            }
            // The compiler's own test that an effect has cards to move.
            (Some(Empty), _) if arguments[0].span == span => return Term::named("true", ty, span).negated(),
            (Some(Movable | VirtualCard), [card]) => return card.clone(),
            (Some(CardIs | HasTag | CardHasTag), _) => Term::test("is", parts, span),
            (Some(GeneralHasTag | SameCard), [a, b]) => compared("==", a.clone(), b.clone(), span),
            (Some(Contains | ContainsCard), [list, item]) if list.is("list") && !list.parts.is_empty() => {
                either(list.parts.iter().map(|each| compared("==", item.clone(), each.clone(), span)).collect(), span)
            }
            (Some(History), [record, _, period]) => {
                let kind = Record::public().find(|kind| Some(*kind as i32) == record.int()).map_or("?", Record::name);
                Term::new(&format!("{kind}s"), vec![period.clone()], ty, span)
            }
            _ => Term::new(name, parts, ty, span).idiomatic(),
        };
        if pure {
            return call;
        }
        self.steps.push(Step::Do(call.clone()));
        Term::new("result", vec![call], ty, span)
    }

    fn own_call(&mut self, function: FunctionId, arguments: Vec<Term>, whole: &Expr) -> Term {
        let mut call = Term::new("proc", arguments.clone(), whole.ty, whole.span).numbered(function.index() as i32);
        call.own = self.bodies[function].as_ref().and_then(|body| body.attributes.clone());
        let is_word = call.patterns().iter().any(|pattern| call.suits(pattern))
            || call.patterns().is_empty() && call.wording().tacit;
        if !is_word || !call.is("proc") || self.own_words == OwnWords::SpelledOut {
            return self.in_place(function, arguments, whole.ty, whole.span);
        }
        self.has_own_words = true;
        self.steps.push(Step::Do(call.clone()));
        Term::new("result", vec![call], whole.ty, whole.span)
    }

    pub(super) fn in_place(&mut self, function: FunctionId, arguments: Vec<Term>, ty: Type, span: Span) -> Term {
        let unknown = Term::leaf("?", ty, span);
        let (Some(body), 1..) = (self.bodies[function].as_ref(), self.calls_left) else {
            self.steps.push(Step::Do(unknown.clone()));
            return unknown;
        };
        self.calls_left -= 1;
        let outer = std::mem::replace(&mut self.locals, body.locals.clone().zip(arguments).collect());
        self.mark_variables(&body.block);
        let value = match &body.block.statements[..] {
            [Statement::Block(block), Statement::Return(_)] => {
                self.statements(&block.statements);
                unknown
            }
            [before @ .., Statement::Return(value)] => {
                self.statements(before);
                self.term(value)
            }
            _ => unknown,
        };
        self.locals = outer;
        value
    }
}

fn either(tests: Vec<Term>, span: Span) -> Term {
    Term::test("or", tests, span)
}

/// `colour(card) == red` is `card is red`.
pub(crate) fn compared(sign: &str, left: Term, right: Term, span: Span) -> Term {
    let subject = match left.view() {
        (property, [subject]) if PROPERTIES.contains(&property) && !right.is(property) => subject,
        _ if right.constant && ![Base::Bool, Base::Int].contains(&right.ty.base) => &left,
        _ => return Term::test(sign, vec![left, right], span),
    };
    let test = Term::test("is", vec![subject.clone(), right], span);
    if sign == "==" { test } else { test.negated() }
}

fn arithmetic_sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
    }
}

fn comparison_sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::LessOrEqual => "<=",
        Comparison::Greater => ">",
        Comparison::GreaterOrEqual => ">=",
    }
}
