//! Changes one fact in a shipped text, or one in its code, and counts how often `sgs check` notices.
//!
//! `cargo bench -p sgs-tests --bench drift [-- SEED [--missed]]`

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{SeedableRng, rngs::StdRng};
use sgs::project::Project;
use sgs_compiler::{Options, compile};
use sgs_meaning::Meanings;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;

const CHANGES_OF_TEXT: usize = 1500;
const CHANGES_OF_CODE: usize = 600;

/// A kind of fact, and groups of words of which any may be put for another. `_` is nothing, and is never looked for.
type Swaps = [(&'static str, &'static [&'static str])];

const IN_TEXT: &Swaps = &[
    ("tag", &["锁定技，|限定技，|觉醒技，|主公技，|_"]),
    ("optional", &["可以|_"]),
    ("limit", &["限一次|限两次|_", "出牌阶段限|每回合限|每轮限"]),
    (
        "timing",
        &[
            "时，|后，",
            "准备阶段|判定阶段|摸牌阶段|出牌阶段|弃牌阶段|结束阶段",
            "当你受到|当你造成",
            "生效前|生效后",
            "开始时|结束时",
            "受到1点伤害|受到伤害",
        ],
    ),
    (
        "who",
        &[
            "一名其他角色|一名角色",
            "所有其他角色|所有角色",
            "当你|当一名角色|当其他角色",
            "，其|，你",
            "对其|对你",
            "令其|令你",
            "为其|为你",
        ],
    ),
    (
        "zone",
        &[
            "弃置一张手牌|弃置一张牌",
            "两张手牌|两张牌",
            "色手牌|色牌",
            "桃手牌|桃牌",
            "其一张手牌|其一张牌",
            "将一张手牌|将一张牌",
            "装备区|判定区",
            "牌堆顶|牌堆底",
            "区域里|装备区里",
        ],
    ),
    (
        "quality",
        &[
            "红色|黑色",
            "黑桃|红桃|梅花|方片",
            "基本牌|锦囊牌|装备牌",
            "普通锦囊牌|锦囊牌",
            "魏势力|蜀势力|吴势力|群势力",
            "男性|女性",
            "火焰|雷电",
        ],
    ),
    (
        "name",
        &[
            "【杀】|【闪】|【桃】|【酒】|【决斗】|【南蛮入侵】|【乐不思蜀】|【顺手牵羊】|【无懈可击】",
            "“英姿”|“马术”|“观星”|“无双”|“激将”",
        ],
    ),
    (
        "amount",
        &["一张|两张|三张|四张", "1点|2点|3点", "1枚|2枚|6枚", "一名|两名", "+1|+2|-1", "至多|至少", "X张|两张"],
    ),
    (
        "comparison",
        &[
            "不大于|不小于|大于|小于",
            "不少于|不多于",
            "不为|为",
            "没有|有",
            "相同|不同",
            "最多|最少",
            "你赢|你没赢",
            "回合内|回合外",
        ],
    ),
    ("measure", &["已损失的体力值|体力上限|体力值|手牌数"]),
    ("duration", &["本回合|本轮|此阶段"]),
    (
        "effect",
        &[
            "摸|弃置|获得",
            "回复|失去",
            "观看|展示",
            "使用或打出|使用|打出",
            "翻面|摸一张牌",
            "减1点|加1点",
            "多摸|少摸",
        ],
    ),
];

const IN_CODE: &Swaps = &[
    ("tag", &["锁定技 |限定技 |主公技 |_"]),
    ("optional", &["may |_"]),
    ("limit", &["once per|2 times per", "per phase|per turn|per round", " once per phase|_"]),
    (
        "timing",
        &[
            "when |after |before ",
            "start_phase|judge_phase|draw_phase|play_phase|discard_phase|end_phase",
            "damaged(|dealing(",
            "targeted(|targeting(",
            "using(|playing(",
            " per amount|_",
        ],
    ),
    (
        "who",
        &["(self|(other|(anyone|(target|(source", ": other|: player", "from: self|to: self", "in others|in players"],
    ),
    ("zone", &["1 hand|1 card", "2 hand|2 cards", ".hand|.cards|.all_cards|.equipped"]),
    (
        "quality",
        &[
            "red|black",
            "♠|♥|♣|♦",
            "basic|ordinary_trick|trick|equipment",
            "魏|蜀|吴|群",
            "female|male",
            "火焰|雷电",
            "武器|防具",
        ],
    ),
    ("name", &["杀|闪|桃|酒|决斗|南蛮入侵|乐不思蜀|顺手牵羊|无懈可击", "英姿|马术|观星|无双|激将"]),
    ("amount", &["1|2|3|4|5", "+=|-="]),
    ("comparison", &[" >= | <= | > | < ", " == | != ", "not |_", ".most|.least"]),
    ("measure", &[".lost_hp|.max_hp|.hp|.hand.count"]),
    ("duration", &["this turn|this round|this phase"]),
    (
        "effect",
        &[
            "draw(|recover(|lose_hp(|lose_max_hp(|gain_max_hp(",
            "discard(|gain(|recast(",
            " to use|_",
            "ask_use(|ask_play(",
            "put_top(|put_bottom(|put_away(",
        ],
    ),
];

struct Change {
    kind: &'static str,
    skill: SkillId,
    range: Range<usize>,
    replacement: &'static str,
}

/// One change for each place where a word of a group stands. Of two words that overlap, the earlier listed wins.
fn changes(skill: SkillId, source: &str, within: &[Range<usize>], swaps: &Swaps, random: &mut StdRng) -> Vec<Change> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut all = Vec::new();
    for (kind, group) in swaps.iter().flat_map(|(kind, groups)| groups.iter().map(move |group| (*kind, *group))) {
        let (words, mut taken): (Vec<&str>, Vec<Range<usize>>) = (group.split('|').collect(), Vec::new());
        for (word, part) in
            words.iter().filter(|word| **word != "_").flat_map(|word| within.iter().map(move |part| (word, part)))
        {
            for (offset, _) in source[part.clone()].match_indices(word) {
                let range = part.start + offset..part.start + offset + word.len();
                let is_inside_name = std::ptr::eq(swaps, IN_CODE)
                    && (word.starts_with(is_name) && source[..range.start].ends_with(is_name)
                        || word.ends_with(is_name) && source[range.end..].starts_with(is_name));
                // These characters are also parts of longer words, where changing them makes nonsense and not a fact.
                let is_inside_word = [
                    "视为",
                    "成为",
                    "改为",
                    "称为",
                    "X为",
                    "因为",
                    "所有",
                    "拥有",
                    "含有",
                    "每有",
                    "为目标",
                    "不相同",
                    "摸牌",
                    "使用者",
                    "少摸",
                    "多摸",
                    "扣减1点",
                    "令其中",
                    "，其中",
                    "对其中",
                    "只有",
                    "摸至",
                    "其他",
                    "其中",
                    "其余",
                    "，其他",
                    "令其他",
                    "对其他",
                    "为其他",
                ]
                .iter()
                .any(|long| {
                    long.len() > word.len()
                        && long.find(word).is_some_and(|at| {
                            range
                                .start
                                .checked_sub(at)
                                .and_then(|start| source.get(start..))
                                .is_some_and(|rest| rest.starts_with(long))
                        })
                });
                if is_inside_name
                    || is_inside_word
                    || taken.iter().any(|other| other.start < range.end && range.start < other.end)
                {
                    continue;
                }
                let others: Vec<&str> = words.iter().copied().filter(|other| other != word).collect();
                taken.push(range.clone());
                all.push(Change {
                    kind,
                    skill,
                    range,
                    replacement: others
                        .choose(random)
                        .map_or("", |other| other.trim_matches(|c| c == '_' && *other == "_")),
                });
            }
        }
    }
    all
}

/// The code of the definition whose name is here, without its text and its comments.
fn code_of(source: &str, name: usize, text: Range<usize>) -> Vec<Range<usize>> {
    let start = source[..name].rfind('\n').map_or(0, |at| at + 1);
    let line_end = start + source[start..].find('\n').unwrap_or(source.len() - start);
    let end = if text.start < line_end { line_end } else { start + source[start..].find("\n}").unwrap_or(0) };
    let mut at = text.end;
    let lines = source[text.end..end].split_inclusive('\n').map(|line| {
        at += line.len();
        // A card's class and range are printed apart from its text.
        let is_printed = ["equipment ", "basic", "trick"].iter().any(|word| line.trim_start().starts_with(word))
            && !line.contains("modify");
        at - line.len()..at - line.len() + if is_printed { 0 } else { line.find("//").unwrap_or(line.len()) }
    });
    std::iter::once(start..name).chain(lines).collect()
}

#[derive(Default)]
struct Tally(BTreeMap<&'static str, (usize, usize)>);

impl Tally {
    fn add(&mut self, change: &Change, caught: bool, source: &str, name: &str) {
        for kind in [change.kind, "all"] {
            let (found, tried) = self.0.entry(kind).or_default();
            (*found, *tried) = (*found + usize::from(caught), *tried + 1);
        }
        if !caught && std::env::args().any(|argument| argument == "--missed") {
            let before: String =
                source[..change.range.start].chars().rev().take_while(|c| !"\n\"".contains(*c)).take(16).collect();
            let after: String =
                source[change.range.end..].chars().take_while(|c| !"\n\"".contains(*c)).take(10).collect();
            let before: String = before.chars().rev().collect();
            println!("{name} {}[{}→{}]{after}", before.trim_start(), &source[change.range.clone()], change.replacement);
        }
    }

    fn tried(&self) -> usize {
        self.0.get("all").map_or(0, |counts| counts.1)
    }

    fn report(&self, title: &str) {
        println!("{title}");
        for (kind, (found, tried)) in &self.0 {
            println!("  {kind:<11}{found:>5} of {tried:<5}{:>6.1}%", 100.0 * *found as f64 / *tried as f64);
        }
    }
}

fn main() {
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let mut random = StdRng::seed_from_u64(seed);
    // Unselected packs compile without their tests, which is quicker and which a change need not keep passing.
    let sources = sgs::sources::shipped(false);
    let shipped = Project::shipped(Options::default());
    let (program, meanings) = (shipped.program().unwrap(), Meanings::of(&shipped.compilation).unwrap());
    let file_of = |skill: SkillId| &program.files[program.skills[skill].span.file.0 as usize];
    let (mut of_text, mut of_code) = (Vec::new(), Vec::new());
    for (id, skill) in program.skills.entries().filter(|(_, skill)| skill.origin != SkillOrigin::Mode) {
        let (Some(span), Some(text)) = (skill.text_span, &skill.text) else { continue };
        assert!(meanings.review(id).unwrap().conflicts.is_empty(), "{} conflicts before any change", skill.name);
        of_text.extend(changes(id, text, std::slice::from_ref(&(0..text.len())), IN_TEXT, &mut random));
        let code = code_of(&file_of(id).text, skill.span.start as usize, span.start as usize..span.end as usize);
        of_code.extend(changes(id, &file_of(id).text, &code, IN_CODE, &mut random));
    }
    of_text.shuffle(&mut random);
    of_code.shuffle(&mut random);
    let changed = |source: &str, change: &Change| {
        [&source[..change.range.start], change.replacement, &source[change.range.end..]].concat()
    };

    let mut texts = Tally::default();
    for change in of_text.iter().take(CHANGES_OF_TEXT) {
        let skill = &program.skills[change.skill];
        let text = skill.text.as_deref().unwrap();
        texts.add(
            change,
            !meanings.review_text(change.skill, &changed(text, change)).conflicts.is_empty(),
            text,
            &skill.name,
        );
    }
    let mut codes = Tally::default();
    for change in &of_code {
        let (mut sources, original) = (sources.clone(), file_of(change.skill));
        let file = sources.iter_mut().flat_map(|pack| &mut pack.files).find(|file| file.path == original.path).unwrap();
        file.text = changed(&file.text, change);
        // A change that does not compile is caught too, but says nothing about this check.
        let compilation = compile(&sources, Options::default());
        let Some(meanings) = Meanings::of(&compilation) else { continue };
        codes.add(
            change,
            !meanings.review(change.skill).unwrap().conflicts.is_empty(),
            &original.text,
            &program.skills[change.skill].name,
        );
        if codes.tried() == CHANGES_OF_CODE {
            break;
        }
    }
    texts.report("changes of text caught");
    codes.report("changes of code caught");
}
