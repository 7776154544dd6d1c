//! Options, and how many of them are taken.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::rules::limit_words;
use super::{Writer, Written, joined, plain};
use crate::rule_tree::{Choice, Step, Term, is_authors};

/// An offer to someone else, who is the object of 令, is their own to decline.
pub(super) fn as_offer(offer: Text) -> Text {
    match offer.zh.trim_start_matches('你').starts_with('令') {
        true => Text {
            en: offer.en.replacen(" may ", " choose whether to ", 1),
            zh: offer.zh.replacen("可以", "选择是否", 1),
        },
        false => Text { en: offer.en.replacen("must may", "may", 1), ..offer },
    }
}

impl Writer {
    /// The test of one kind that the tree keeps aside for a menu.
    fn aside_of(&self, chooser: &Term, kind: &str) -> Vec<Term> {
        let own = self.asides.iter().filter(|aside| aside.is(kind) && aside.span == chooser.span);
        own.flat_map(|aside| aside.parts.to_vec()).collect()
    }

    /// Whether the compiler has put it in a loop, to be asked once for each option that is taken.
    pub(super) fn is_choice_of_several(&self, menu: &Step) -> bool {
        let Step::Menu { chooser, .. } = menu else { return false };
        self.aside_of(chooser, "offered").iter().any(|test| !is_authors(test))
    }

    /// 序号不大于X的, if only some options are offered.
    fn numbers_offered(&mut self, chooser: &Term) -> Written {
        let item = Term::leaf("item", Base::Int.one(), chooser.span);
        // The tests of two options differ only in their numbers.
        fn about(item: &Term, one: &Term, another: &Term) -> Term {
            match one.is("#") && one != another {
                true => item.clone(),
                false => {
                    one.with_parts(one.parts.iter().zip(another.parts.iter()).map(|(a, b)| about(item, a, b)).collect())
                }
            }
        }
        let tests: Vec<Term> = self.aside_of(chooser, "offered").into_iter().filter(is_authors).collect();
        let test = match &tests[..] {
            [] => return Ok(Text::default()),
            [.., one, another] if one.size() == another.size() => about(&item, another, one),
            _ => return Err(chooser.span),
        };
        let said = self.calling(&item, plain("its number", "序号"), |this| this.condition(&test))?;
        Ok(text!(" for which {said}", "{said}的"; said))
    }

    /// `most` is given if several can be taken.
    pub(super) fn menu(&mut self, menu: &Step, most: Option<&Term>) -> Written {
        let Step::Menu { chooser, optional, options, otherwise } = menu else { return Err(self.span) };
        let stops: Vec<Term> = self.aside_of(chooser, "may_stop").iter().flat_map(|test| test.split("or")).collect();
        let is_optional = *optional || stops.iter().any(|test| test.is("=="));
        let is_all = most.is_some() && otherwise.is_empty();
        let otherwise = if most.is_some() { &[] } else { &otherwise[..] };
        // 需…，否则 is for one demand of someone else.
        let is_demand = !chooser.is("self")
            && !otherwise.is_empty()
            && matches!(&options[..], [only] if only.steps.iter().filter(|step| !matches!(step, Step::Pick { .. })).count() == 1);
        let offer = self.deed(Some(chooser), chooser.span, |this| {
            let which = this.numbers_offered(chooser)?;
            let least = stops.iter().find(|test| test.is(">")).map(|test| &test.parts[1]);
            let count = match most.filter(|_| !is_all) {
                Some(most) => this.range(least.unwrap_or(most), most)?,
                None => plain("one", "一"),
            };
            let said = this.options(chooser, options)?;
            let may = if is_optional { plain("may ", "可以") } else { Text::default() };
            Ok(match options.len() {
                1 if is_demand => text!("{said}", "需{said}"; said),
1 => text!("may {said}", "可以{said}"; said),
                _ if is_all => text!("{may}do in turn each{which} of: {said}", "{may}依次执行{which}各项：{said}"; may, which, said),
                _ => text!("{may}choose {count}{which}: {said}", "{may}选择{which}{count}项：{said}"; may, which, count, said),
            })
        })?;
        self.subject = None;
        let offer = match options.len() {
            1 if !is_demand => as_offer(offer),
            _ => Text { en: offer.en.replacen("must may", "may", 1), ..offer },
        };
        let rest = self.steps(otherwise)?;
        Ok(match options.len() {
            1 if is_demand => joined([offer, rest], ", or else ", "，否则"),
            1 => joined([offer, rest], "; if not, ", "；否则"),
            _ => joined([offer, rest], ". If none is taken, ", "。若未执行任何一项，"),
        })
    }

    fn options(&mut self, chooser: &Term, options: &[Choice]) -> Written {
        let (mut said, named, done) = (Vec::new(), self.named.clone(), self.done.clone());
        let was_in_option = std::mem::replace(&mut self.is_in_option, true);
        for (option, number) in options.iter().zip(1..) {
            (self.subject, self.awaits_verb, self.named) = (Some(chooser.clone()), true, named.clone());
            self.filler = if options.len() == 1 { plain("do this:", "执行：") } else { Text::default() };
            self.done.clone_from(&done);
            let steps = match (self.steps(&option.steps)?, &option.label) {
                (steps, _) if !steps.zh.is_empty() => steps,
                (_, Some(label)) if !label.is_ascii() => text!("“{label}”", "{label}"),
                _ => plain("do nothing", "不执行效果"),
            };
            let limit = option.limit.as_ref().map(limit_words);
            let limit = limit.map(|limit| text!(" ({limit})", "（{limit}）"; limit)).unwrap_or_default();
            said.push(match options.len() {
                1 => text!("{steps}{limit}", "{steps}{limit}"; steps, limit),
                _ => text!("({number}) {steps}{limit}", "{number}.{steps}{limit}"; steps, limit),
            });
        }
        (self.is_in_option, self.awaits_verb) = (was_in_option, false);
        Ok(joined(said, "; ", "；"))
    }
}
