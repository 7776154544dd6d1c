//! Options: how many are taken, which were, and whether an offer was taken up.

use sgs_diagnostic::Span;
use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Period, Type};

use super::blocks::Opened;
use super::boundaries::lead;
use super::forms::{filtered, truth};
use super::memories::memory;
use super::picks::result_of;
use super::standing::Duration;
use super::{Binder, Bound, Unbound, span_of, unbound};
use crate::grammar::{Clause, Phrase};
use crate::rule_tree::{Choice, Step, Term, UNLIMITED, several};

/// One that is still being read.
#[derive(Clone)]
pub(super) struct Menu {
    chooser: Term,
    pub options: Vec<Choice>,
    /// Of each option.
    limit: Option<Limit>,
    taking: Taking,
    /// Whether its options are told apart only by their stops.
    is_unnumbered: bool,
    /// Of what each option grants.
    duration: Option<Duration>,
    /// The test under which every option is carried out, with no choice.
    all_if: Option<Term>,
}

#[derive(Clone)]
enum Taking {
    One,
    /// The fewest and the most.
    Several(Term, Term),
    /// 依次执行, of all or of so many from the first.
    InTurn(Option<Term>),
}

impl Binder<'_> {
    pub(super) fn option_phrase(&mut self, phrase: &Phrase) -> Option<Bound> {
        let span = span_of(phrase);
        let done = match phrase.view() {
            // In 令其回复1点体力或摸两张牌, both are theirs.
            ("menu", [first, second])
                if first.is("cause") && !second.has(&["cause", "recall", "players", "others"]) =>
            {
                unbound(phrase)
            }
            ("menu", options) => self.menu(options, span),
            ("option", []) => self.next_option(span),
            ("several_options", [fewest, most]) => self
                .value(fewest)
                .and_then(|fewest| Ok(Taking::Several(fewest, self.value(most)?)))
                .and_then(|taking| self.take(taking, phrase)),
            ("options_in_turn", count) => {
                let count = count.first().filter(|count| !count.is_nothing()).map(|count| self.value(count));
                count.transpose().and_then(|count| self.take(Taking::InTurn(count), phrase))
            }
            ("options_last", [span]) => self.duration(span).map(|duration| {
                self.menu_in_hand().into_iter().for_each(|(_, menu)| menu.duration = Some(duration.clone()));
            }),
            ("all_instead", []) => self.all_instead(phrase),
            ("every_option", []) => {
                self.step(Step::Do(Term::leaf("every_option", Base::Void.one(), span)));
                Ok(())
            }
            ("between_options", []) if self.innermost(|opened| matches!(opened, Opened::Option)).is_none() => Ok(()),
            ("taken", []) => return Some(self.last_menu(phrase).map(|(ty, _)| Term::leaf("taken", ty, span))),
            ("came_about", [person, effect]) => return Some(self.came_about(person, effect)),
            ("those_who", [answer, effects @ ..]) => return Some(self.those_who(answer, effects)),
            ("option_that", effects) => return Some(self.option_that(phrase, effects)),
            _ => return None,
        };
        Some(done.map(|()| truth(true, span)))
    }

    fn open_menu(&mut self, span: Span) {
        let (chooser, limit) = (self.bound("who").unwrap_or_else(|| self.subject.clone()), self.option_ration());
        let menu = Menu {
            chooser,
            options: Vec::new(),
            limit,
            taking: Taking::One,
            is_unnumbered: false,
            duration: None,
            all_if: None,
        };
        self.open(Opened::Menu(menu), span);
    }

    /// With no options, it is left open for those of the clauses to come.
    fn menu(&mut self, options: &[Phrase], span: Span) -> Bound<()> {
        self.open_menu(span);
        let depth = self.blocks.len();
        for option in options {
            self.open(Opened::Option, span_of(option));
            self.value(option)?;
            self.close_to(depth)?;
        }
        self.close_to(depth - usize::from(!options.is_empty()))
    }

    /// The innermost, and its depth.
    fn menu_in_hand(&mut self) -> Option<(usize, &mut Menu)> {
        self.blocks.iter_mut().enumerate().rev().find_map(|(depth, block)| match &mut block.opened {
            Opened::Menu(menu) => Some((depth, menu)),
            _ => None,
        })
    }

    fn take(&mut self, taking: Taking, phrase: &Phrase) -> Bound<()> {
        self.menu_in_hand().map_or_else(|| unbound(phrase), |(_, menu)| Ok(&mut menu.taking)).map(|how| *how = taking)
    }

    fn next_option(&mut self, span: Span) -> Bound<()> {
        if self.is_past_hole && self.menu_in_hand().is_none() {
            self.open_menu(span);
        }
        let last = self.blocks.last().map(|block| block.opened.clone());
        let (depth, menu) = self.menu_in_hand().ok_or(Unbound("option".into()))?;
        // 选择一项，本回合：….
        if let Some(Opened::Lasting(duration)) = last.filter(|_| menu.options.is_empty()) {
            menu.duration = Some(duration);
        }
        let (chooser, duration) = (menu.chooser.clone(), menu.duration.clone());
        self.close_to(depth + 1)?;
        self.duration = duration;
        let performer = self.mentions.iter().rfind(|mention| &*mention.role == "performer");
        (self.subject, self.causee) = (performer.map_or(chooser, |mention| mention.term.clone()), None);
        self.open(Opened::Option, span);
        Ok(())
    }

    /// In 选择一项：甲；乙, the colon and the semicolon each start an option. Tells whether this stop does.
    pub(super) fn option_at_stop(&mut self, next: &Clause) -> Bound<bool> {
        let innermost = self.blocks.len() - 1;
        let Some((depth, menu)) = self.menu_in_hand() else { return Ok(false) };
        let is_first = depth == innermost && menu.options.is_empty() && next.stop == '：';
        let is_further = menu.is_unnumbered && next.stop == '；';
        if lead(next) == "option" || !(is_first || is_further) {
            return Ok(false);
        }
        menu.is_unnumbered = true;
        self.next_option(Span::new(super::TEXT, next.range.clone())).map(|()| true)
    }

    /// For the menu that is open, or else the last. Tells whether there is one.
    pub(super) fn limit_options(&mut self, limit: Limit) -> bool {
        if let Some((_, menu)) = self.menu_in_hand() {
            menu.limit = Some(limit);
            return true;
        }
        let mut steps = self.blocks.iter_mut().flat_map(|block| &mut block.steps).rev();
        let options = steps.find_map(|step| match step {
            Step::Menu { options, .. } if options.len() > 1 => Some(options),
            _ => None,
        });
        options.map(|options| options.iter_mut().for_each(|option| option.limit = Some(limit))).is_some()
    }

    /// 若…，则两项均执行, before the options or after them.
    fn all_instead(&mut self, phrase: &Phrase) -> Bound<()> {
        let [.., outer, branch] = &mut self.blocks[..] else { return unbound(phrase) };
        let (Opened::Then(test), []) = (&branch.opened, &branch.steps[..]) else { return unbound(phrase) };
        let is_menu = |step: &mut Step| matches!(step, Step::Menu { optional: false, .. });
        match &mut outer.opened {
            Opened::Menu(menu) if menu.options.is_empty() => menu.all_if = Some(test.clone()),
            _ if let Some(menu) = outer.steps.pop_if(is_menu) => outer.steps.push(all_or_one(test.clone(), menu)),
            _ => return unbound(phrase),
        }
        self.blocks.pop();
        Ok(())
    }

    /// `before` is what was said between its opening words and its first option.
    pub(super) fn close_menu(&mut self, menu: Menu, before: Vec<Step>, span: Span) -> Bound<()> {
        let Menu { chooser, mut options, limit, taking, is_unnumbered, all_if, .. } = menu;
        before.into_iter().for_each(|step| self.step(step));
        // 选择一项：甲或乙.
        if let [Choice { steps, .. }] = &options[..]
            && let ([Step::Menu { optional: false, options: inner, .. }], true) = (&steps[..], is_unnumbered)
        {
            options = inner.clone();
        }
        if options.len() < 2 && !self.is_past_hole {
            return Err(Unbound("menu".into()));
        }
        spell_out_every_option(&mut options);
        options.iter_mut().for_each(|option| option.limit = limit);
        let count = Term::integer(options.len() as i32, span);
        let menu = |options| Step::Menu { chooser: chooser.at(span), optional: false, options, otherwise: Vec::new() };
        match taking {
            _ if options.is_empty() => {}
            Taking::One if let Some(test) = all_if => self.step(all_or_one(test, menu(options))),
            _ if all_if.is_some() => return Err(Unbound("menu".into())),
            Taking::One => self.step(menu(options)),
            Taking::Several(fewest, most) => {
                let most = if most.int() == Some(UNLIMITED) { count } else { most };
                self.step(several(fewest, most, menu(options)));
            }
            Taking::InTurn(_) if limit.is_some() => return Err(Unbound("limit".into())),
            Taking::InTurn(None) => {
                options.into_iter().flat_map(|option| option.steps).for_each(|step| self.step(step))
            }
            Taking::InTurn(Some(count)) => {
                for (option, number) in options.into_iter().zip(1..) {
                    let test = Term::test(">=", vec![count.clone(), Term::integer(number, span)], span);
                    self.step(Step::If { test, then: option.steps, otherwise: Vec::new() });
                }
            }
        }
        Ok(())
    }

    /// The one menu that is over and in sight: the type of what was taken from it, and its options.
    fn last_menu(&self, phrase: &Phrase) -> Bound<(Type, &[Choice])> {
        let mut menus = self.blocks.iter().flat_map(|block| &block.steps).filter_map(|step| {
            let (ty, menu) = step.menu_of_several().map_or((Base::Int.one(), step), |menu| (Base::Int.many(), menu));
            match menu {
                Step::Menu { options, .. } if options.len() > 1 => Some((ty, &options[..])),
                _ => None,
            }
        });
        menus.next().filter(|_| menus.next().is_none()).map_or_else(|| unbound(phrase), Ok)
    }

    /// The number of the only option that has one of these effects.
    fn option_that(&self, phrase: &Phrase, effects: &[Phrase]) -> Bound {
        let mut numbers = self.last_menu(phrase)?.1.iter().zip(1..).filter(|(option, _)| does(&option.steps, effects));
        let number = numbers.next().filter(|_| numbers.next().is_none());
        number.map_or_else(|| unbound(phrase), |(_, number)| Ok(Term::integer(number, span_of(phrase))))
    }

    /// Of those who were each made an offer, the ones who took it, or the rest. Each notes their answer.
    fn those_who(&mut self, answer: &Phrase, effects: &[Phrase]) -> Bound {
        let (span, number) = (span_of(answer), self.next_serial());
        let has_accepted = |who: &Term| memory(who.clone(), "已同意", Base::Bool.one(), Period::Game, span);
        let asked = self.blocks.iter_mut().flat_map(|block| &mut block.steps).rev().find_map(|step| {
            let Step::For { item, list, body } = step else { return None };
            let [Step::Menu { chooser, optional: true, options, otherwise }] = &mut body[..] else { return None };
            let [option] = &mut options[..] else { return None };
            if chooser != item || !effects.is_empty() && !does(&option.steps, effects) {
                return None;
            }
            let target = has_accepted(item);
            if !matches!(otherwise.first(), Some(Step::Set { target: noted, .. }) if *noted == target) {
                let note = |has| Step::Set { target: target.clone(), sign: "=", value: truth(has, span) };
                option.steps.push(note(true));
                otherwise.insert(0, note(false));
            }
            Some(list.clone())
        });
        let Some(asked) = asked else { return unbound(answer) };
        let test = has_accepted(&Term::player("item", span).numbered(number));
        Ok(filtered(asked, if answer.is("true") { test } else { test.negated() }, number, span))
    }

    /// Whether what someone was made to do, by the latest such effect, came to anything.
    fn came_about(&mut self, person: &Phrase, effect: &Phrase) -> Bound {
        let (doer, span) = (self.value(person)?, span_of(effect));
        // 因此弃牌 is also said of one whose cards another has discarded.
        let is_theirs = |call: &Term| {
            call.parts.first() == Some(&doer)
                || call.is("discard") && !doer.is("self") && call.contains(&|part| *part == doer)
        };
        let result = self.blocks.iter().flat_map(|block| &block.steps).rev().find_map(|step| match step {
            Step::Do(call) if call.is(effect.word()) && is_theirs(call) => Some(result_of(call)),
            _ => None,
        });
        let Some(result) = result else { return unbound(effect) };
        match result.ty {
            ty if ty.list => Ok(Term::test("empty", vec![result], span).negated()),
            ty if ty.optional => Ok(Term::test("exists", vec![result], span)),
            ty if ty.base == Base::Bool => Ok(result),
            _ => unbound(effect),
        }
    }

    /// `answered(who, yes or no, effects…)` goes on inside the offer that was made to them, or in its `else`.
    pub(super) fn answered(&mut self, phrase: &Phrase) -> Bound<()> {
        let [person, answer, effects @ ..] = &phrase.parts[..] else { return unbound(phrase) };
        let person = Some(person).filter(|person| !person.is_nothing()).map(|person| self.value(person)).transpose()?;
        let is_meant = |chooser: &Term, steps: &[Step]| {
            person.as_ref().is_none_or(|person| person == chooser) && (effects.is_empty() || does(steps, effects))
        };
        if let Some(block) = self.blocks.last_mut()
            && let Some(Step::Menu { chooser, optional: true, options, otherwise }) = block.steps.last().cloned()
            && options.len() == 1
            && otherwise.is_empty()
            && is_meant(&chooser, &options[0].steps)
        {
            block.steps.pop();
            self.open(Opened::May { chooser: chooser.clone(), is_demand: false }, chooser.span);
            options[0].steps.iter().for_each(|step| self.step(step.clone()));
        }
        let floor = self.innermost(|opened| matches!(opened, Opened::Rule { .. } | Opened::Option | Opened::Else));
        let depth = self.innermost(|opened| matches!(opened, Opened::May { .. })).filter(|&depth| Some(depth) > floor);
        let Some(depth) = depth else { return unbound(phrase) };
        let block = &mut self.blocks[depth];
        let Opened::May { chooser, is_demand } = &mut block.opened else { return unbound(phrase) };
        // After 你可以令其…, it is not the offer that their answer would be to.
        let is_another = self.causee.as_ref().is_some_and(|causee| causee != chooser) && person.is_none();
        if !is_meant(chooser, &block.steps) || is_another {
            return unbound(phrase);
        } else if answer.is("true") {
            return self.close_to(depth + 1);
        }
        *is_demand = false;
        let chooser = chooser.clone();
        self.open_else(depth, Some(chooser), span_of(phrase))
    }
}

fn all_or_one(test: Term, menu: Step) -> Step {
    let then = menu.blocks().into_iter().flatten().cloned().collect();
    Step::If { test, then, otherwise: vec![menu] }
}

fn does(steps: &[Step], effects: &[Phrase]) -> bool {
    Step::any(steps, &|step| matches!(step, Step::Do(call) if effects.iter().any(|effect| call.is(effect.word()))))
}

/// 背水 is its own price, and then all the options before it.
fn spell_out_every_option(options: &mut [Choice]) {
    let Some((last, earlier)) = options.split_last_mut() else { return };
    if last.steps.extract_if(.., |step| matches!(step, Step::Do(call) if call.is("every_option"))).count() > 0 {
        last.steps.extend(earlier.iter().flat_map(|option| option.steps.clone()));
    }
}
