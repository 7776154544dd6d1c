//! A run of steps, as the clauses of a sentence.

use sgs_diagnostic::{Span, Text, text};
use sgs_runtime::vocabulary::Base;

use super::conditions::goes_unsaid;
use super::effects::{SUBJECTLESS, doer};
use super::merging::listed;
use super::rules::limit_words;
use super::{Writer, Written, commas, joined, plain};
use crate::rule_tree::{Choice, Step, Term};

/// A clause, and whether it is a deed, which 然后 can introduce.
type Piece = (Text, bool);

impl Writer {
    pub(super) fn steps(&mut self, steps: &[Step]) -> Written {
        let (mut pieces, mut rest): (Vec<Piece>, _) = (Vec::new(), steps);
        while let [step, later @ ..] = rest {
            rest = later;
            match (step, later) {
                (Step::Do(ask), [Step::If { test, then, otherwise }, after @ ..])
                    if is_refusal(test, ask) && otherwise.is_empty() =>
                {
                    rest = after;
                    let (demand, penalty) = (self.demand(ask)?, self.steps(then)?);
                    pieces
                        .push((text!("{demand}, or else {penalty}", "{demand}，否则{penalty}"; demand, penalty), true));
                }
                _ => pieces.extend(self.step(step, later)?),
            }
        }
        let deeds = pieces.iter().rev().take_while(|(_, is_deed)| *is_deed).count();
        if let (2.., Some((last, _))) = (deeds, pieces.last_mut()) {
            // One 然后 is enough.
            let rest = if last.zh.contains("：1.") {
                last.clone()
            } else {
                Text { en: last.en.replace(", then ", " and "), zh: last.zh.replace("，然后", "，") }
            };
            *last = text!("then {rest}", "然后{rest}"; rest);
        }
        let mut all = Text::default();
        for (text, _) in pieces {
            // In English a condition opens a sentence of its own.
            let link = match all.zh.chars().next_back() {
                None | Some('。' | '；') => Text::default(),
                _ if text.en.starts_with("if ") => plain(". ", "，"),
                _ => plain(", ", "，"),
            };
            all = text!("{all}{link}{text}", "{all}{link}{text}"; all, link, text);
        }
        Ok(all)
    }

    /// Gives a verb phrase its subject, unless that is understood.
    fn deed(&mut self, who: Option<&Term>, span: Span, phrase: impl FnOnce(&mut Self) -> Written) -> Written {
        let who = who
            .cloned()
            .or_else(|| self.subject.clone().filter(|subject| subject.is("actor")))
            .unwrap_or_else(|| Term::player("self", span));
        let awaits_verb = std::mem::take(&mut self.awaits_verb);
        if self.subject.as_ref() == Some(&who) && (awaits_verb || who.is("self")) {
            return phrase(self);
        }
        let is_chosen_now =
            who.is("pick") && who.parts[0].is("self") && !self.named.contains(&who) && self.subject.is_none();
        let mut person = self.person(&who)?;
        if who.is("each") && ["pick", "var"].contains(&who.parts[0].view().0) {
            person.zh.push('各');
        }
        let is_caused =
            awaits_verb || !who.is("self") && self.subject.as_ref().is_some_and(|subject| subject.is("self"));
        self.subject = Some(who);
        let phrase = phrase(self)?;
        Ok(match person.en.as_str() {
            _ if is_chosen_now => text!("you have {person} {phrase}", "你令{person}{phrase}"; person, phrase),
            _ if is_caused => text!("have {person} {phrase}", "令{person}{phrase}"; person, phrase),
            "you" if ["令此", "令回复", "抵消", "令“"].iter().any(|verb| phrase.zh.starts_with(verb)) => {
                unattributed(phrase)
            }
            "you" => text!("you {phrase}", "你{phrase}"; phrase),
            "them" => text!("they {phrase}", "其{phrase}"; phrase),
            _ => text!("{person} must {phrase}", "{person}{phrase}"; person, phrase),
        })
    }

    fn demand(&mut self, ask: &Term) -> Written {
        let demand = self.deed(doer(ask), ask.span, |this| {
            this.effect(ask).map(|effect| Text { zh: format!("需{}", effect.zh), ..effect })
        })?;
        Ok(Text {
            zh: if demand.zh.starts_with('令') { demand.zh.replacen('需', "", 1) } else { demand.zh }, ..demand
        })
    }

    fn step(&mut self, step: &Step, later: &[Step]) -> Written<Option<Piece>> {
        let deed = |text| Ok(Some((text, true)));
        let aside = |text: Text| Ok(Some((text, false)).filter(|(text, _)| !text.zh.is_empty()));
        match step {
            // Each is worded by what comes around it.
            Step::Do(call) if call.is("deck_cards") || call.is("replace_event") => Ok(None),
            Step::Set { target, sign: "-", .. } if target.is(".responses") && matches!(later, [Step::Set { .. }]) => {
                Ok(None)
            }
            // The phase is the current player's, who for a delayed trick is its target.
            Step::Do(call)
                if call.is("skip") && self.timing.is_empty() && self.named.iter().any(|named| named.is("@target")) =>
            {
                deed(self.deed(Some(&Term::player("@target", call.span)), call.span, |this| this.effect(call))?)
            }
            Step::Do(call) if !self.awaits_verb && self.subject.is_none() && SUBJECTLESS.contains(&call.view().0) => {
                deed(unattributed(self.effect(call)?))
            }
            Step::Do(call) if call.is("random") => Ok(None),
            Step::Do(call)
                if call.is("put_away")
                    && !self.awaits_verb
                    && self.timing.is_empty()
                    && call.contains(&|part| part.is("materials")) =>
            {
                deed(self.effect(call)?)
            }
            Step::Do(call) => deed(self.deed(doer(call), call.span, |this| this.effect(call))?),
            Step::Set { target, sign, value } => {
                let drawer = self.drawer.clone().filter(|_| target.is(".amount"));
                let holder = target.parts.first().filter(|_| target.is("mark")).or(drawer.as_ref());
                deed(self.deed(holder, target.span, |this| this.assignment(target, sign, value))?)
            }
            Step::Pick { pick, .. } if !pick.is("pick") => Err(pick.span),
            Step::Pick { pick, optional: false, otherwise } if otherwise.is_empty() && is_named_later(pick, later) => {
                Ok(None)
            }
            Step::Pick { pick, optional, otherwise } => {
                let before = (self.named.clone(), self.subject.take(), std::mem::take(&mut self.awaits_verb));
                let fallback = self.steps(otherwise)?;
                (self.named, self.subject, self.awaits_verb) = before;
                let choice = self.deed(Some(&pick.parts[0]), pick.span, |this| {
                    let (what, may) =
                        (this.picked(pick)?, if *optional { plain("may ", "可以") } else { Text::default() });
                    Ok(text!("{may}choose {what}", "{may}选择{what}"; may, what))
                })?;
                let case = if *optional { "未" } else { "无法" };
                deed(if otherwise.is_empty() {
                    choice
                } else {
                    text!("{choice} (failing that, all that happens is that {fallback})", "{choice}（若{case}选择，则仅{fallback}）"; choice, fallback)
                })
            }
            Step::Require(test) if self.awaits_verb && !goes_unsaid(test) => Err(test.span),
            Step::Require(test) => {
                self.subject = self.subject.take().filter(|_| goes_unsaid(test));
                aside(self.conditions(std::slice::from_ref(test))?)
            }
            Step::If { test, then, otherwise } if goes_unsaid(test) && otherwise.iter().all(is_giving_up) => {
                aside(self.steps(then)?)
            }
            Step::If { test, .. } if self.awaits_verb => Err(test.span),
            Step::If { test, then, otherwise } => {
                let arm = |this: &mut Self, test: &Term, steps: &[Step]| {
                    let condition = this.conditions(std::slice::from_ref(test))?;
                    let named = this.named.clone();
                    this.subject = None;
                    // To fail ends the rule, which goes without saying.
                    let steps = match steps {
                        [fail @ .., Step::Stop] if matches!(fail, [.., Step::Do(call)] if call.is("refuse")) => fail,
                        _ => steps,
                    };
                    let outcome = this.steps(steps)?;
                    // Those whom one branch picks are unknown to the next.
                    this.named.retain(|later| named.contains(later) || !later.is("pick"));
                    Written::Ok(commas([condition, outcome]))
                };
                let first = arm(self, test, then)?;
                let second = match otherwise[..] {
                    [] => Text::default(),
                    [Step::If { .. }] => self.steps(otherwise)?,
                    _ => arm(self, &test.negated(), otherwise)?,
                };
                self.subject = None;
                let branches = joined([first, second], "; ", "；");
                let goes_on = matches!(later.first(), Some(Step::If { .. })) && otherwise.is_empty();
                aside(if goes_on { text!("{branches}; ", "{branches}；"; branches) } else { closed(branches, later) })
            }
            Step::For { item, body, .. } => {
                let text = self.steps(body)?;
                self.subject = self.subject.take().filter(|subject| subject != item);
                match body[..] {
                    [.., Step::If { .. }] if item.parts[0].is("var") => aside(closed(text, later)),
                    _ if self.named.contains(item) => deed(text),
                    _ => Err(item.span),
                }
            }
            Step::Repeat { times, body } => {
                // Only one card at a time can be worded as so many in turn.
                let [Step::Pick { pick, .. }, Step::Do(call)] = &body[..] else { return Err(times.span) };
                let count = self.count(times)?;
                let is_single =
                    pick.ty.base == Base::Card && pick.parts.iter().skip(2).all(|bound| bound.int() == Some(1));
                deed(self.deed(doer(call), call.span, |this| {
                    let once =
                        this.effect(call).ok().filter(|_| is_single && call.parts.contains(pick)).ok_or(times.span)?;
                    let zh = once.zh.replacen("一张", &format!("{}张", count.zh), 1);
                    Ok(Text { en: format!("{}, {} times over", once.en, count.en), zh: format!("依次{zh}") })
                })?)
            }
            Step::Menu { chooser, optional, options, otherwise } => {
                deed(closed(self.menu(chooser, *optional, options, otherwise)?, later))
            }
            Step::Grant { scope, until, rules } => {
                let lead =
                    if std::mem::take(&mut self.awaits_verb) { plain("have it that ", "令") } else { Text::default() };
                let grant = self.grant(scope, until.as_deref(), rules)?;
                if lead.zh.is_empty() && self.has_offered && rules.iter().all(|rule| rule.timing().is_some()) {
                    return aside(closed(text!("if you do, {grant}", "若如此做，{grant}"; grant), later));
                }
                deed(closed(text!("{lead}{grant}", "{lead}{grant}"; lead, grant), later))
            }
            Step::While { test, .. } => Err(test.span),
            Step::Stop | Step::Again => Err(self.span),
        }
    }

    /// What a pick is of.
    fn picked(&mut self, pick: &Term) -> Written {
        let (pool, tests) = pick.parts[1].unfiltered();
        let is_single = pick.parts[2..].iter().all(|bound| bound.int() == Some(1));
        let what = match (pick.ty.base, pool.view(), &tests[..]) {
            (Base::Player, ..) => return self.person(pick),
            (Base::Card, ..) => return self.cards(pick, Some(&pick.parts[0])),
            _ if !is_single => return Err(pick.span),
            (Base::Suit, ("suits", _), []) => plain("a suit", "一种花色"),
            (Base::Colour, ("list", [_, _]), []) => plain("a colour", "一种颜色"),
            (Base::Class, ("list", [_, _, _]), []) => plain("a class of card", "一种牌的类别"),
            (Base::Name, ("card_names", _), []) => plain("a card name", "一个牌名"),
            (Base::Int, ("list", numbers), []) => {
                let numbers =
                    listed(numbers.iter().map(|number| self.quantity(number)).collect::<Written<_>>()?, " or ", "或");
                text!("the number {numbers}", "数字{numbers}"; numbers)
            }
            (Base::General, ("memory", _), []) => self.names(pool).map(|name| text!("a {name}", "一张{name}"; name))?,
            (Base::Skill, ("skills" | "own_skills", [holder]), [] | [_]) if self.named.contains(holder) => {
                let barred = tests.iter().flat_map(|test| test.negated().split("or"));
                let barred = barred.map(|tag| if tag.is("is") { self.names(&tag.parts[1]) } else { Err(tag.span) });
                let barred = listed(barred.collect::<Written<_>>()?, " or ", "和");
                let but = if tests.is_empty() {
                    barred
                } else {
                    text!(" that is not {barred}", "除{barred}以外的"; barred)
                };
                text!("one of their skills{but}", "其一个{but}技能"; but)
            }
            _ => return Err(pick.span),
        };
        self.introduces(pick);
        Ok(what)
    }

    fn menu(&mut self, chooser: &Term, optional: bool, options: &[Choice], otherwise: &[Step]) -> Written {
        let offer = self.deed(Some(chooser), chooser.span, |this| {
            let (mut said, named) = (Vec::new(), this.named.clone());
            for (option, number) in options.iter().zip(1..) {
                (this.subject, this.awaits_verb, this.named) = (Some(chooser.clone()), true, named.clone());
                let (steps, limit) = (this.steps(&option.steps)?, option.limit.as_ref().map(limit_words));
                let limit = limit.map(|limit| text!(" ({limit})", "（{limit}）"; limit)).unwrap_or_default();
                said.push(if options.len() == 1 {
                    text!("{steps}{limit}", "{steps}{limit}"; steps, limit)
                } else {
                    text!("({number}) {steps}{limit}", "{number}.{steps}{limit}"; steps, limit)
                });
            }
            let (said, may) =
                (joined(said, "; ", "；"), if optional { plain("may ", "可以") } else { Text::default() });
            Ok(match (options.len(), otherwise) {
                (1, []) => text!("may {said}", "可以{said}"; said),
                (1, _) => text!("{said}", "需{said}"; said),
                _ => text!("{may}choose one: {said}", "{may}选择一项：{said}"; may, said),
            })
        })?;
        self.subject = None;
        let offer = Text { en: offer.en.replace("must may", "may"), ..offer };
        Ok(joined([offer, self.steps(otherwise)?], ", or else ", "，否则"))
    }
}

/// A verb phrase as something that just happens: 此伤害+1 for 令此伤害+1.
fn unattributed(phrase: Text) -> Text {
    Text { zh: phrase.zh.trim_start_matches('令').into(), ..phrase }
}

/// What comes after a branch must not read as part of it, so the branch ends its sentence.
fn closed(branch: Text, later: &[Step]) -> Text {
    if later.is_empty() { branch } else { text!("{branch}. ", "{branch}。"; branch) }
}

fn is_refusal(test: &Term, ask: &Term) -> bool {
    ask.head.starts_with("ask_")
        && test.is("not")
        && test.contains(&|part| part == ask)
        && !test.parts[0].is("and")
        && !test.parts[0].is("or")
}

fn is_giving_up(step: &Step) -> bool {
    matches!(step, Step::Stop) || matches!(step, Step::Do(call) if call.is("refuse"))
}

/// Whether the effects that follow at once will name what is picked, so that the pick needs no words of its own.
fn is_named_later(pick: &Term, later: &[Step]) -> bool {
    let uses = |term: &Term| term.contains(&|part| part == pick);
    let is_argument =
        |part: &Term| part == pick || pick.ty.base == Base::Player && part.ty.base == Base::Card && uses(part);
    if ![Base::Player, Base::Card, Base::Slot].contains(&pick.ty.base) {
        return false;
    }
    for step in later {
        match step {
            Step::Pick { pick: next, .. }
                if next.ty.base == pick.ty.base && uses(next) || next.parts.iter().skip(2).any(uses) =>
            {
                return false;
            }
            Step::Pick { optional: false, .. } | Step::Set { .. } => {}
            Step::Do(call) if uses(call) => {
                let is_chosen_by_doer = pick.ty.base == Base::Player
                    && (doer(call) == Some(pick)
                        || doer(call).is_none_or(|doer| *doer == pick.parts[0])
                        || doer(call).is_some_and(|doer| doer.is("self")))
                    || doer(call).map_or(pick.parts[0].is("self"), |doer| *doer == pick.parts[0]);
                return !call.is("swap")
                    && !call.is("resemble")
                    && is_chosen_by_doer
                    && call.parts.iter().any(is_argument);
            }
            Step::Do(_) => {}
            Step::For { list, .. } => return list == pick,
            _ => return false,
        }
    }
    false
}
