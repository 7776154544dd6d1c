//! The facts of constants: names, suits, classes, kingdoms and periods.

use sgs_dsl::simplified;
use sgs_runtime::program::CardKind;
use sgs_runtime::vocabulary::Base;

use super::Observer;
use crate::fact::{Fact, Topic, complement};
use crate::rule_tree::Term;
use crate::words::{chinese, this_period};

/// So that a long list of names does not take the square of its length.
const MAX_JOINED: usize = 12;

const CLASSES: &[(&str, &str)] = &[
    ("延时锦囊牌", "乐不思蜀 兵粮寸断 闪电"),
    ("基本牌", "杀 闪 桃 酒"),
    ("非基本牌", "锦囊牌 装备牌"),
    ("非锦囊牌", "基本牌 装备牌"),
    ("非装备牌", "基本牌 锦囊牌"),
    ("属性", "火焰 雷电"),
    ("坐骑", "进攻坐骑 防御坐骑"),
];

/// What a test is about, and the word and the type of the one kind that it asks for.
pub(super) fn kind_in(test: &Term) -> Option<(&Term, &str, Base)> {
    match test.view() {
        ("is", [subject, kind]) if kind.ty.base != Base::Zone => Some((subject, chinese(kind.name()?), kind.ty.base)),
        ("ordinary_trick", [subject]) => Some((subject, "普通锦囊牌", Base::Class)),
        _ => None,
    }
}

/// The class whose members these tests name one by one.
pub(super) fn class_spelled_out(tests: &[Term]) -> Option<&'static str> {
    let names: Vec<&str> = tests.iter().map(|test| Some(kind_in(test)?.1)).collect::<Option<_>>()?;
    let is_whole = |all: &str| all.split(' ').count() == names.len() && all.split(' ').all(|one| names.contains(&one));
    CLASSES.iter().find(|(_, all)| is_whole(all)).map(|(class, _)| *class)
}

impl Observer<'_> {
    pub(super) fn mention(&mut self, words: &[&str], holds: Option<bool>, term: &Term) {
        let ways = holds.map_or(vec![true, false], |holds| vec![holds]);
        let facts = words.iter().flat_map(|word| {
            ways.iter().flat_map(|&way| {
                [Fact::mention(word, way)].into_iter().chain(complement(word).map(|other| Fact::mention(other, !way)))
            })
        });
        self.must(facts.collect::<Vec<_>>(), term.span);
    }

    /// A card that is like another in some way.
    pub(super) fn likeness(&mut self, quality: &Term, holds: Option<bool>) {
        let word = match quality.ty.base {
            Base::Suit => "花色",
            Base::Colour => "颜色",
            Base::Class => "类别",
            Base::Name => "牌名",
            _ => "",
        };
        self.may_say(Topic::Mention, word, quality.span);
        self.may_say(
            Topic::Comparison,
            holds.map_or("相同 不同 未", |holds| if holds { "相同" } else { "不同 未" }),
            quality.span,
        );
        self.claim(
            holds == Some(false),
            ["未", "不同"].into_iter().filter(|_| holds == Some(false)).map(|word| Topic::Comparison.is(word)),
            quality.span,
        );
        self.value(quality);
    }

    /// How the kinds that these tests name are joined.
    pub(super) fn connectives(&mut self, tests: &[Term], how: &str) {
        let kinds: Vec<(&Term, &str, Base)> = tests.iter().filter_map(kind_in).take(MAX_JOINED).collect();
        let is_face = |sort: Base| [Base::Suit, Base::Colour].contains(&sort);
        for (at, &(subject, one, sort)) in kinds.iter().enumerate() {
            for &(_, another, other_sort) in
                kinds[..at].iter().filter(|(same, word, _)| *same == subject && *word != one)
            {
                // No card has two suits, and few skills take either a colour or a name.
                let is_odd = if how == "且" {
                    sort == other_sort && sort != Base::Tag
                } else {
                    is_face(sort) != is_face(other_sort)
                };
                self.claim(is_odd, [Fact::connective(one, another, how)], subject.span);
            }
        }
    }

    pub(super) fn card_named(&self, name: &Term) -> Option<&CardKind> {
        self.program.names.iter().find(|card| name.name() == Some(&simplified(&card.name)))
    }

    /// The card that this one counts as, and the nature that sets it apart.
    pub(super) fn variant_of(&self, name: &Term) -> Option<[String; 2]> {
        let (card, program) = (self.card_named(name)?, self.program);
        Some(
            [&program.names[card.parent?].name, &program.symbols[card.nature].name].map(|word| simplified(word).into()),
        )
    }

    pub(super) fn constant(&mut self, term: &Term, holds: Option<bool>) {
        let (span, word) = (term.span, chinese(&term.head));
        match term.ty.base {
            _ if &*term.head == "none" => {}
            Base::Period => self.claim(&*term.head != "game", [Topic::Duration.is(this_period(&term.head))], span),
            Base::Reason => self.must([Topic::Reference.is(word), Topic::Timing.is(&format!("{word}牌后"))], span),
            Base::Zone => self.may([Fact::mention(word, true)], span),
            Base::Nature if word == "普通" && holds == Some(true) => self.may([Fact::mention(word, true)], span),
            Base::Nature if word == "普通" && holds == Some(false) => {
                self.must([Topic::Mention.is("属性"), Fact::mention(word, false)], span)
            }
            Base::Slot if word.ends_with("坐骑") => self.mention(&[word, "坐骑"], holds, term),
            Base::Name => match self.variant_of(term) {
                // 火【杀】 is 【火杀】.
                Some([parent, nature]) => {
                    self.mention(&[word, &nature], holds, term);
                    self.may([Topic::Mention.is(&parent)], span);
                }
                None if self.card_named(term).is_some_and(|card| card.slot.is_some()) => {
                    self.may([true, false].map(|way| Fact::mention(word, way)), span)
                }
                None => self.mention(&[word], holds, term),
            },
            Base::Tag if !word.ends_with(['技', '牌']) => self.may([Fact::mention(word, true)], span),
            Base::Skill if word == self.rule_tree.name => {}
            // Cards on a general often go unnamed.
            Base::Bool | Base::Role | Base::Pile => self.may([Fact::mention(word, true)], span),
            kind => {
                self.mention(&[word], holds, term);
                let measure =
                    [(Base::Suit, "花色"), (Base::Colour, "颜色"), (Base::Class, "类别"), (Base::Kingdom, "势力")]
                        .into_iter()
                        .find(|row| row.0 == kind);
                self.may(measure.map(|row| Topic::Mention.is(row.1)), span);
            }
        }
    }
}
