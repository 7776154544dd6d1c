//! The `@text` patterns of the prelude and of the packs, as rules of the grammar.

use sgs_compiler::Compilation;
use sgs_prelude::Builtin;
use sgs_prelude::pattern::{Form, Pattern, Piece};
use sgs_runtime::vocabulary::{Base, Timing, Type};

use super::rules::Rules;
use super::template::Template;
use crate::signatures::Signature;

/// The grammar's own rule for a phrase knows more about it than a pattern does.
const EXTRA_COST: u32 = 3;

/// The grammar has every pattern of these, with the guards that it needs.
const IN_THE_GRAMMAR: &[&str] = &[
    "discard_from_each",
    "exchange",
    "move_table_card",
    "forgo_phase",
    "gain",
    "gain_from_each",
    "give",
    "put_equipment",
    "rider",
    "suppress",
    "suppress_optional",
];

pub(super) fn add_prelude(rules: &mut Rules) {
    for signature in Builtin::ALL.into_iter().filter_map(Signature::of) {
        let entry = signature.builtin.entry();
        let category = match signature.result {
            _ if IN_THE_GRAMMAR.contains(&entry.name) => continue,
            _ if !signature.builtin.is_pure() => "Verb",
            Type { base: Base::Bool, .. } => "Test",
            Type { base: Base::Int, .. } => "Quantity",
            _ => continue,
        };
        let kinds: Vec<Base> = signature.parameters.iter().map(|parameter| parameter.ty.base).collect();
        for pattern in entry.patterns() {
            let label = |at: usize, value| Template::node(&format!("{}:", entry.parameters[at].name), vec![value]);
            add(rules, category, pattern, &kinds, |arguments| {
                Template::node(entry.name, arguments.into_iter().map(|(at, value)| label(at, value)).collect())
            });
        }
    }
    for info in Timing::ALL.iter().map(|timing| timing.info()).filter(|info| !["", "phase"].contains(&info.word)) {
        let fields = info.record.fields();
        let kinds: Vec<Base> = fields.iter().map(|field| field.ty().base).chain([Base::AnyEvent]).collect();
        // The later patterns of a timing are loose paraphrases, and the grammar has the exact ones.
        let is_plain = |pattern: &&Pattern| {
            sgs_prelude::pattern::slots(&pattern.zh).all(|slot| ![Form::Cards, Form::Event].contains(&slot.form))
        };
        for pattern in info.entry.patterns().iter().take(1).filter(is_plain) {
            add(rules, "Timing", pattern, &kinds, |arguments| {
                let fits = |(at, value): (usize, Template)| {
                    let field = Template::leaf(fields.get(at).map_or("event", |field| field.name));
                    Template::node("fits", vec![field, value])
                };
                let timing = Template::leaf(&format!("\"{} {}", info.preposition, info.word));
                Template::node("on", [timing].into_iter().chain(arguments.into_iter().map(fits)).collect())
            });
        }
    }
}

/// An author's procedures, each as `own(function, position: argument, …)`.
pub(super) fn add_packs(rules: &mut Rules, compilation: &Compilation) {
    for (index, body) in compilation.bodies.iter().enumerate() {
        let Some(attributes) = body.as_ref().and_then(|body| body.attributes.as_ref()) else { continue };
        for pattern in &attributes.patterns {
            add(rules, "Verb", pattern, &[], |arguments| {
                let label = |(at, value)| Template::node(&format!("{at}:"), vec![value]);
                let function = Template::leaf(&index.to_string());
                Template::node("own", [function].into_iter().chain(arguments.into_iter().map(label)).collect())
            });
        }
    }
}

fn add(
    rules: &mut Rules,
    category: &str,
    pattern: &Pattern,
    kinds: &[Base],
    meaning: impl FnOnce(Vec<(usize, Template)>) -> Template,
) {
    let doer = pattern.doer().filter(|_| category == "Verb");
    let (mut wording, mut slots) = (String::new(), Vec::new());
    for piece in &pattern.zh[usize::from(doer.is_some())..] {
        match piece {
            Piece::Words(words) => {
                let letters = super::letters(&sgs_dsl::simplified(words));
                wording.extend(letters.iter().map(|letter| letter.0).filter(|c| !"[]{}|".contains(*c)));
            }
            Piece::Slot(slot) => {
                let category = category_of(slot.form, kinds.get(slot.parameter).copied());
                wording += &format!("{{{}:{category}}}", slot.parameter);
                slots.push((slot.parameter, Template::Slot(slots.len())));
            }
        }
    }
    slots.extend(doer.map(|at| (at, Template::leaf("who"))));
    // A parameter that has no slot keeps its default, unless the pattern is for another value.
    slots.extend(
        pattern.conditions.iter().map(|(at, word)| (*at, Template::node("written", vec![Template::leaf(word)]))),
    );
    let wording = if category == "Timing" { wording.trim_start_matches('当') } else { &wording };
    // A pattern that is only its doer matches nothing, and is no rule.
    rules.add(category, wording, EXTRA_COST, |_, _| Ok(meaning(slots))).ok();
}

fn category_of(form: Form, kind: Option<Base>) -> &'static str {
    match (form, kind) {
        (Form::Person, _) => "Person",
        (Form::Cards, _) => "Cards",
        (Form::Digits | Form::Numeral, _) => "Num",
        (Form::Period, _) => "Period",
        (Form::Event, _) => "Event",
        (Form::Skill, _) => "Skill",
        (Form::Name, Some(Base::Name | Base::Card)) => "CardName",
        (Form::Name, Some(Base::Pile)) => "Pile",
        (Form::Name, Some(Base::Mark)) => "Mark",
        (Form::Name, Some(Base::Phase)) => "Phase",
        (Form::Name, Some(Base::Nature)) => "Nature",
        (Form::Name, Some(Base::Slot)) => "SlotWord",
        (Form::Name, Some(Base::Kingdom)) => "Kingdom",
        (Form::Name, Some(Base::Role)) => "Role",
        (Form::Name, Some(Base::Suit)) => "Suit",
        (Form::Name, Some(Base::Zone)) => "ZoneName",
        (Form::Name, _) => "AnyName",
    }
}
