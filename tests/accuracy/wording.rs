//! How noisy the wording rules are on good texts, and how many slips planted in those texts they find.
//!
//! A slip is found only if its text gains a finding of the rule that the slip breaks.

use std::collections::{BTreeMap, BTreeSet};

use fancy_regex::Regex;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use sgs_runtime::Program;
use sgs_runtime::program::SkillOrigin;
use sgs_text_lint::{Dialect, Finding, Known, OwnNames, Passage, RULES, lint};

use super::figures::{Figure, UNBOUNDED};

/// The rule that a slip breaks, where it can be made, and what is written there instead.
#[rustfmt::skip]
const SLIPS: &[(&str, &str, &str)] = &[
    ("W1", "^(锁定技|限定技)，(.*)。$", "${2}，${1}。"), ("W1", "^(锁定技|限定技|觉醒技)，", "${1}"),
    ("W1", "^(锁定技|限定技)，([^，]+，)", "${2}${1}，"), ("W1", "^锁定技，", "锁定技："),
    ("W2", "^(锁定技|限定技|觉醒技)，", "${1}，主公技，"), ("W2", "^锁定技，", "锁定技，转换技，"),
    ("W3", "^觉醒技，", "觉醒技，限定技，"), ("W3", "^(觉醒技，[^，]+，)若[^，]+，", "${1}"),
    ("W4", "^(?=(?:当[^，]+|准备阶段|结束阶段)，你可以)", "锁定技，"), ("W4", "^(锁定技，当[^，]+，你)(?!可)", "${1}可以"),
    ("W5", "^((?:当[^，]+|[^，]*阶段(?:开始|结束)时|结束阶段)，你)可以", "${1}"), ("W5", "^锁定技，(?=当)", ""),
    ("W6", "【(.)】", "${1}"), ("W6", "【([^】]{2,})】", "${1}"), ("W6", "【([^】]+)】", "“${1}”"), ("W6", "【([^】]+)】", "[${1}]"),
    ("W6", "(基本牌|装备牌|普通锦囊牌)", "【${1}】"),
    ("E7", "【([^】]{3})[^】]】", "【${1}及】"), ("E7", "【([^】])([^】])([^】]{2})】", "【${2}${1}${3}】"),
    ("E7", "【([^】]{2})[^】]{2}】", "【${1}】"), ("E7", "【杀】", "【沙】"), ("E7", "【决斗】", "【绝斗】"),
    ("S8", "“([^”]{2})”", "【${1}】"), ("S8", "“([^”]{1,2})”", "「${1}」"), ("S8", "“([^”]{2})”", "〖${1}〗"),
    ("E9", "(移[去除].[张枚])“[^”]+”", "${1}“粟”"), ("E9", "弃置一张手?牌", "移去一张“粟”"),
    ("W10", "([一两])名(?=其他角色|角色)", "${1}个"), ("W10", "一名(?![其角])", "一个"), ("W10", "([一两三])张", "${1}个"),
    ("W10", "(\\d)点(?=伤害|体力)", "${1}个"), ("W10", "(\\d)枚", "${1}张"),
    ("W11", "(?<!或)使用(?=(?:一张)?【(?:桃|酒|决斗|无中生有|无懈可击)】)(?!或)", "打出"), ("W11", "打出(?=[^，]*代替)", "使用"),
    ("E12", "使用(?:或打出)?(?=(?:一张)?【[杀闪]】)", "出"),
    ("W13", "弃置", "弃掉"), ("W13", "弃置", "丢弃"), ("W13", "弃置(?=[一两]张)", "弃"), ("W13", "移去", "弃置"),
    ("W13", "将([^，。]{1,8})置入弃牌堆", "弃置${1}"),
    ("W14", "获得(?=其[^，。]{0,5}[一两]张手?牌)", "摸"), ("W14", "摸(?=[一两三]张牌)", "获得"), ("W14", "摸(?=.张牌)", "抽"),
    ("W15", "你(可以)?获得其(一张手?牌)", "你${1}将其${2}交给另一名角色"),
    ("W16", "观看", "查看"), ("W16", "亮出", "展示"), ("W16", "展示(?=[^，。]{0,4}手牌)", "亮出"),
    ("E17", "造成(\\d)点伤害", "造成${1}点体力流失"), ("E17", "失去(\\d)点体力(?!上)", "失去${1}点伤害"),
    ("E17", "失去(\\d)点体力(?!上)", "受到${1}点体力"),
    ("W18", "回复", "恢复"), ("W18", "点体力(?![上值])", "点血"), ("W18", "失去(?=\\d点体力(?!上))", "流失"), ("W18", "体力值", "生命值"),
    ("W19", "减少?(?=\\d点体力上限)", "失去"), ("W19", "增?加(?=\\d点体力上限)", "获得"),
    ("W20", "(点体力)(?![上值])", "${1}值"), ("W20", "体力值(?=不?[大小]于)", "体力"),
    ("W21", "角色", "玩家"), ("W21", "其他", "其它"), ("W21", "一名角色", "一名武将"),
    ("W22", "你", "我"), ("W22", "(?<=令|对)其(?![他中余])", "他"), ("W22", "^(出牌阶段限一次，你可以令)一名其他角色", "${1}其"),
    ("W23", "一张", "1张"), ("W23", "两(?=[张名])", "2"), ("W23", "两张", "二张"), ("W23", "限一次", "限1次"), ("W23", "一名", "1名"),
    ("W24", "1点", "一点"), ("W24", "2点", "两点"), ("W24", "1枚", "一枚"), ("W24", "\\+1", "加一"), ("W24", "-1", "减1"),
    ("E25", "（X为[^）]*）", ""), ("E25", "（X为", "（Y为"), ("E25", "^([^X]*)摸[一两]张([^X]*)$", "${1}摸X张${2}"),
    ("E25", "（X为[^）]*）", "${0}（X为你的体力值）"),
    ("W26", "至多", "最多"), ("W26", "至少", "最少"), ("W26", "至少(.[张名])", "${1}以上"), ("W26", "不小于", "大于等于"),
    ("W26", "不大于", "不超过"),
    ("W27", "弃置[一两]张手牌", "弃置一半的手牌"), ("W27", "(弃置一张牌[^。]*摸)[一两]张", "${1}等量的"),
    ("S28", "^出牌阶段限一次，(.*)$", "出牌阶段，${1}每阶段限一次。"), ("S28", "^出牌阶段限一次，", "阶段技。"),
    ("E29", "(?:出牌阶段|每回合|每轮)(?=限.次)", ""),
    ("S30", "准备阶段", "回合开始阶段"), ("S30", "结束阶段", "回合结束阶段"), ("S31", "(?:^|(?<=[，。]))当(?!前)", "每当"),
    ("E32", "((?:^|[，。])当[^，。]+)[时后]，", "${1}，"), ("E32", "(阶段(?:开始|结束))时，", "${1}，"),
    ("E32", "伤害时(?=，[^。]*(?:防止|此伤害[+-]))", "伤害后"),
    ("W33", "本回合(?=[^，。]{0,8}(?:不能使用|手牌上限[+-]|距离[+-]|技能?失效))", ""), ("W33", "(?<=你可以)摸一张牌", "令一名角色手牌上限+1"),
    ("W34", "(?:你|其他角色)(?:本回合)?计算与[^，。]{1,4}的距离(?=[+-])", "距离"),
    ("S35", "当(?=【)", "当成"), ("S35", "当(?=【)", "当做"), ("S35", "(?<!武)将", "把"), ("S35", "(当【[^】]+】)使用", "${1}用"),
    ("S36", "若(?!如此|干)", "如果"), ("S36", "普通锦囊", "非延时类锦囊"), ("S36", "死亡", "阵亡"), ("S36", "(火|雷)[焰电]伤害", "${1}属性伤害"),
    ("S37", "红桃", "红心"), ("S37", "梅花", "草花"),
    ("E38", "为([红黑]色)(?=[，。])", "的花色为${1}"), ("E38", "为(黑桃|红桃|梅花|方片)", "的颜色为${1}"),
    ("W39", "防止", "抵消"), ("W39", "无效", "失效"), ("W39", "失效", "无效"),
    ("W40", "没赢", "输"), ("W41", "，(其|你)(?=弃置一张手?牌。)", "，${1}须打出一张【闪】，否则"),
    ("W42", "；2\\.", "；3."), ("W42", "；2\\.", "，2."), ("W42", "；2\\.[^。]*", ""), ("W42", "：1\\.", "：2."),
    ("W43", "，", ","), ("W43", "。$", ""), ("W43", "。$", "."), ("W43", "：", ":"), ("W43", "（([^）]*)）", "(${1})"), ("W43", "）", ""),
    ("W43", "】", ""), ("W43", "“", ""), ("W43", "，", "，，"), ("W43", "角色|可以|使用|获得|手牌|你|摸", "${0}${0}"),
];

pub fn texts_of(program: &Program) -> Vec<Passage> {
    let skills = program.skills.iter().filter(|skill| skill.origin == SkillOrigin::General);
    skills.filter_map(|skill| Some(named(&skill.name, skill.text.as_ref()?))).collect()
}

/// Makes each kind of slip in up to `per_kind` texts. Also gives a line for each that was missed.
pub fn measure(program: &Program, texts: &[Passage], per_kind: usize, seed: u64) -> (Vec<Figure>, Vec<String>) {
    let known = Known { complete: false, own: OwnNames::of(texts), ..sgs_text_rules::known_to(program) };
    let before = lint(texts, &known, Dialect::Online);
    let (mut rng, mut tally) = (Pcg64::seed_from_u64(seed), BTreeMap::<&str, (usize, usize)>::new());
    let mut misses = Vec::new();
    for &(rule, place, instead) in SLIPS {
        for (index, passage) in plant(texts, &Regex::new(place).unwrap(), instead, per_kind, &mut rng) {
            let count = |all: &[Finding], index| {
                all.iter().filter(|found| found.passage == index && found.rule.id == rule).count()
            };
            let after = lint(std::slice::from_ref(&passage), &known, Dialect::Online);
            let (is_found, (found, all)) = (count(&after, 0) > count(&before, index), tally.entry(rule).or_default());
            (*found, *all) = (*found + usize::from(is_found), *all + 1);
            misses.extend((!is_found).then(|| format!("missed {rule} ({instead}): {}", passage.text)));
        }
    }
    let with = |is_error| {
        let findings = before.iter().filter(|finding| finding.diagnostic.is_error() == is_error);
        (findings.map(|finding| finding.passage).collect::<BTreeSet<_>>().len(), texts.len())
    };
    let rules = RULES.iter().filter_map(|rule| Some(Figure::new(rule.id, *tally.get(rule.id)?, UNBOUNDED)));
    let found = tally.values().fold((0, 0), |(found, all), rule| (found + rule.0, all + rule.1));
    let totals = [
        Figure::new("texts with an error", with(true), 0..=0),
        Figure::new("texts with a warning", with(false), 0..=2),
        Figure::new(
            "rules that found a slip",
            (tally.values().filter(|rule| rule.0 > 0).count(), tally.len()),
            95..=100,
        ),
        Figure::new(format!("slips found, of {} kinds", SLIPS.len()), found, 92..=100),
    ];
    (rules.chain(totals).collect(), misses)
}

/// One slip of a kind, at a random place in each of a few random texts that have room for it.
fn plant(texts: &[Passage], place: &Regex, instead: &str, most: usize, rng: &mut Pcg64) -> Vec<(usize, Passage)> {
    let mut planted: Vec<(usize, String)> = Vec::new();
    for (index, Passage { text, .. }) in texts.iter().enumerate() {
        let places: Vec<_> = place.captures_iter(text).map_while(Result::ok).collect();
        let Some(chosen) = places.get(rng.next_u32() as usize % places.len().max(1)) else { continue };
        let (range, mut new) = (chosen.get(0).map_or(0..0, |whole| whole.range()), String::new());
        chosen.expand(instead, &mut new);
        planted.push((index, [&text[..range.start], &new, &text[range.end..]].concat()));
    }
    planted.sort_by_cached_key(|_| rng.next_u64());
    planted.into_iter().take(most).map(|(index, text)| (index, named(&texts[index].name, &text))).collect()
}

fn named(name: &str, text: &str) -> Passage {
    let mut passage = Passage::plain(text);
    passage.name = name.to_string();
    passage
}
