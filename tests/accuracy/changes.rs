//! The kinds of change, and the places where each can be made.

use std::ops::Range;

use fancy_regex::Regex;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// A kind of fact, and groups of words of which any may be put for another. `_` is nothing, and is never looked for.
type Swaps = [(&'static str, &'static [&'static str])];

/// A kind of fact, where it can be added, dropped or changed, and what is written there instead.
type Slips = [(&'static str, &'static str, &'static str)];

#[rustfmt::skip]
const TEXT_SWAPS: &Swaps = &[
    ("tag", &["锁定技，|限定技，|觉醒技，|主公技，|_"]),
    ("optional", &["可以|_"]),
    ("limit", &["限一次|限两次|_", "出牌阶段限|每回合限|每轮限"]),
    ("timing", &["时，|后，", "准备阶段|判定阶段|摸牌阶段|出牌阶段|弃牌阶段|结束阶段", "当你受到|当你造成",
        "生效前|生效后", "开始时|结束时", "受到1点伤害|受到伤害"]),
    ("who", &["一名其他角色|一名角色", "所有其他角色|所有角色", "当你|当一名角色|当其他角色", "，其|，你",
        "对其|对你", "令其|令你", "为其|为你"]),
    ("zone", &["弃置一张手牌|弃置一张牌", "两张手牌|两张牌", "色手牌|色牌", "桃手牌|桃牌", "其一张手牌|其一张牌",
        "将一张手牌|将一张牌", "装备区|判定区", "牌堆顶|牌堆底", "区域里|装备区里"]),
    ("quality", &["红色|黑色", "黑桃|红桃|梅花|方片", "基本牌|锦囊牌|装备牌", "普通锦囊牌|锦囊牌",
        "魏势力|蜀势力|吴势力|群势力", "男性|女性", "火焰|雷电"]),
    ("name", &["【杀】|【闪】|【桃】|【酒】|【决斗】|【南蛮入侵】|【乐不思蜀】|【顺手牵羊】|【无懈可击】",
        "“英姿”|“马术”|“观星”|“无双”|“激将”"]),
    ("amount", &["一张|两张|三张|四张", "1点|2点|3点", "1枚|2枚|6枚", "一名|两名", "+1|+2|-1", "至多|至少",
        "X张|两张"]),
    ("comparison", &["不大于|不小于|大于|小于", "不少于|不多于", "不为|为", "没有|有", "相同|不同", "最多|最少",
        "你赢|你没赢", "回合内|回合外"]),
    ("measure", &["已损失的体力值|体力上限|体力值|手牌数"]),
    ("duration", &["本回合|本轮|此阶段"]),
    ("effect", &["摸|弃置|获得", "回复|失去", "观看|展示", "使用或打出|使用|打出", "翻面|摸一张牌", "减1点|加1点",
        "多摸|少摸"]),
];

#[rustfmt::skip]
const CODE_SWAPS: &Swaps = &[
    ("tag", &["锁定技 |限定技 |主公技 |_"]),
    ("optional", &["may |_"]),
    ("limit", &["once per|2 times per", "per phase|per turn|per round", " once per phase|_"]),
    ("timing", &["when |after |before ", "start_phase|judge_phase|draw_phase|play_phase|discard_phase|end_phase",
        "damaged(|dealing(", "targeted(|targeting(", "using(|playing(", " per amount|_"]),
    ("who", &["(self|(other|(anyone|(target|(source", ": other|: player", "from: self|to: self",
        "in others|in players"]),
    ("zone", &["1 hand|1 card", "2 hand|2 cards", ".hand|.cards|.all_cards|.equipped"]),
    ("quality", &["red|black", "♠|♥|♣|♦", "basic|ordinary_trick|trick|equipment", "魏|蜀|吴|群", "female|male",
        "火焰|雷电", "武器|防具"]),
    ("name", &["杀|闪|桃|酒|决斗|南蛮入侵|乐不思蜀|顺手牵羊|无懈可击", "英姿|马术|观星|无双|激将"]),
    ("amount", &["1|2|3|4|5", "+=|-="]),
    ("comparison", &[" >= | <= | > | < ", " == | != ", "not |_", ".most|.least"]),
    ("measure", &[".lost_hp|.max_hp|.hp|.hand.count"]),
    ("arithmetic", &[" + | - ", "min(|max("]),
    ("referent", &[", self)|, target)|, source)", "self.|target.|source."]),
    ("connective", &[" and | or "]),
    ("duration", &["this turn|this round|this phase"]),
    ("effect", &["draw(|recover(|lose_hp(|lose_max_hp(|gain_max_hp(", "discard(|gain(|recast(",
        "ask_use(|ask_play(", "put_top(|put_bottom(|put_away("]),
];

#[rustfmt::skip]
const TEXT_SLIPS: &Slips = &[
    ("tag", "^(?![^，]*技，)", "锁定技，"), ("tag", "^(?![^，]*技，)", "限定技，"),
    ("optional", "(?<=[，。；][你其])(?=摸|回复|获得|弃置|失去|选择|将|对|令|多摸)", "可以"),
    ("limit", "^出牌阶段，", "出牌阶段限一次，"), ("limit", "^(?=当)", "每回合限一次，"),
    ("timing", "回合开始时", "准备阶段"), ("timing", "回合结束[时后]", "结束阶段"),
    ("timing", "^准备阶段", "回合开始时"), ("timing", "^结束阶段", "回合结束时"),
    ("timing", "指定目标后", "时"), ("timing", "^(?=(?:准备|结束)阶段)", "一名角色的"),
    ("who", "(?<!一名|所有)其他(?!角色计算|角色的距离)(?=[^，。]{0,3}角色)", ""), ("who", "(?<=[两每]名|的)角色(?!数|的势力)", "其他角色"),
    ("who", "你(可以)?弃置其(.张)", "你${1}令其弃置${2}"),
    ("zone", "(?<=其所有|的一张|各一张|少一张|四张|的所有|任意张)手牌", "牌"), ("zone", "区域里的", ""),
    ("zone", "(?<=获得其所有|弃置所有|来源的一张|弃置至少一张|弃置至多三张|弃置X张)牌", "手牌"),
    ("amount", "至多(?=[两三])", ""),
    ("condition", "(?<=^|，)若[^，：]+，", ""), ("condition", "已受伤的", ""), ("condition", "你?攻击范围内的", ""),
    ("condition", "(?<=[时后段]，)(?=你可以)", "若你已受伤，"),
    ("quality", "红色|黑色|火焰|雷电|男性|(?<=张)(?:黑桃|红桃|梅花|方片)", ""),
    ("connective", "(?<=[色桃花片])(?=【|[基锦装])", "牌或"), ("connective", "(?<=[】牌])或(?=【|[红黑])", ""),
    ("effect", "，然后[^，。；（]+(?=[，。；])", ""), ("effect", "(?<=张牌|点体力|点伤害)(?=。)", "，然后你翻面"),
    ("effect", "(?<=。|；)[^。；0-9]+。$", ""), ("who", "你对其造成", "其对你造成"), ("who", "对目标角色(?=造成)", "对其他角色"),
    ("order", "(?<=你可以|你)((?:摸|弃置|回复|失去|获得|减|加)[^，。；并然或X]+)(，然后|并)((?:摸|弃置|回复|失去|获得|减|加)[^，。；（等此之这X]+)(?=[，。；])", "${3}${2}${1}"),
    ("order", "(?<=，)([^，。；：若]+)([，；]否则)([^，。；（]+)(?=。)", "${3}${2}${1}"),
    ("arithmetic", "(?<=X为)[^（），。且]+(?=）)", "${0}+1"), ("arithmetic", "(?<=X为)[^（），。且]+(?=）)", "${0}的两倍"),
    ("arithmetic", "且至[多少]为.(?=）)", ""),
    ("referent", "伤害来源", "受伤角色"), ("referent", "(?<=X为)你", "其"), ("referent", "(?<=X为|若)其(?!他|中)", "你"),
    ("duration", "本回合(?!的|结束)", ""), ("duration", "直到你的下回合开始", "直到回合结束"),
];

#[rustfmt::skip]
const CODE_SLIPS: &Slips = &[
    ("tag", "^(?=skill)", "锁定技 "), ("tag", "^(?=skill)", "限定技 "),
    ("optional", r"^ *(?=(?:when|after|before|at) \w+\()", "may "),
    ("limit", r"action(?= \{)", "action once per phase"), ("limit", r"^( *may (?:when|after) (?:(?! per )[^{])*)\{", "${1}once per turn {"),
    ("timing", "at turn_start", "at start_phase"), ("timing", "at start_phase", "at turn_start"),
    ("timing", "at turn_end", "at end_phase"), ("timing", "at end_phase", "at turn_end"),
    ("timing", r"(may after damaged\(self\)) \{", "${1} per amount {"),
    ("who", r"(?<=target |\d |all )other", "player"), ("who", r"(?<=target |\d |all )player", "other"),
    ("who", r"(?<=draw\(|recover\(|lose_hp\(|turn_over\(|judge\()(?!self|target|source)\w+", "self"),
    ("zone", r"(?<=[3-9] |\.\. |\.\.\d )hand\b", "cards"), ("zone", r"(?<=[3-9x)] |\.\. |\.\.\d )cards\b", "hand"),
    ("amount", r"\b1\.\.(?=\d)", ""),
    ("condition", r"(?<=\)|use|phase) if [^{]+?(?= \{| per |\s*$)", ""), ("condition", r" where [^{}(),]+?(?=\s*$| as |[,)])", ""),
    ("condition", r"^( *may (?:when|after|at) \w+\(self\)) \{", "${1} if self.wounded {"),
    ("who", r"(?<=damage\()(\w+), (\w+)", "${2}, ${1}"), ("effect", r"^ +(?:modify|forbid|has) .*\s*$", "\n"),
    ("order", r"^( +(?:draw|recover|lose_hp|discard|damage|turn_over|give|gain\w*|lose_max_hp)\(.*\)\n)( +(?:draw|recover|lose_hp|discard|damage|turn_over|give|gain\w*|lose_max_hp)\(.*\)\n)", "${2}${1}"),
    ("order", r"(if [^{}\n]+)(\{[^{}]+\}) else (\{[^{}]+\})", "${1}${3} else ${2}"),
    ("arithmetic", r"(?<=, )[\w.]*\.(?:count|hp|lost_hp|max_hp)(?=\))", "${0} + 1"),
    ("arithmetic", r"(?<=, )[\w.]*\.(?:count|hp|lost_hp|max_hp)(?=\))", "${0} * 2"),
    ("effect", r"(?<=as 杀|as 闪) to use", ""),
    ("arithmetic", r"([\w.]+) - ([\w.]+)", "${2} - ${1}"),
    ("effect", r"^ +(?:draw|recover|damage|gain|give)\(.*\)(?=\s*$)", "${0}; lose_hp(self, 1)"),
    ("effect", r"^ +(?:cost )?(?:draw|recover|lose_hp|discard|damage|turn_over|gain\w*|lose_max_hp)\(.*\)\s*$", "\n"),
];

/// Changing a part of one of these makes nonsense, and not another fact.
const LONG_WORDS: &str = "视为 成为 改为 称为 X为 因为 所有 拥有 含有 每有 为目标 不相同 摸牌 使用者 少摸 多摸 扣减1点 令其中 ，其中 \
    对其中 只有 摸至 其他 其中 其余 ，其他 令其他 对其他 为其他";

/// Changes that leave the meaning just as it was: all that comes before, what is changed and what follows, and what it becomes.
#[rustfmt::skip]
const SAME_MEANING: &[(&str, &str, &str)] = &[
    // Nobody has to take an action, or to use what they are allowed.
    ("出牌阶段(?:各?限.次)?，[你其]$", "^可以", ""), ("", "^可以多(?:使用|选择|指定)", ""),
    // Names in a row are a list, whether or not a word joins them.
    ("】$", "^或【", ""),
    // A card that is no equipment can only be in the hand.
    ("", r"^1 hand where (?:杀|闪|桃|酒|basic|trick)(?! or)", "1 card"),
    // What is drawn is a hand card.
    ("摸$", "^两张牌", "两张手牌"),
    // The clause is about its owner, so the field is the owner.
    (r"dealing\(self\b(?:(?!\b(?:when|after|before|at) )[\s\S])*$", r"^\(self", "(source"),
    (r"(?:damaged|targeted)\(self\b(?:(?!\b(?:when|after|before|at) )[\s\S])*$", r"^\(self", "(target"),
    (r"forbid (?:target|effect)\(self\b.*$", r"^self\.", "target."),
];

pub struct Change {
    pub kind: &'static str,
    /// Whether it puts one word for another.
    pub is_swap: bool,
    pub range: Range<usize>,
    pub replacement: String,
}

pub struct Kinds {
    swaps: &'static Swaps,
    slips: Vec<(&'static str, Regex, &'static str)>,
    same: Vec<(Regex, Regex, &'static str)>,
    is_code: bool,
}

impl Kinds {
    pub fn of_text() -> Self {
        Self::new(TEXT_SWAPS, TEXT_SLIPS, false)
    }

    pub fn of_code() -> Self {
        Self::new(CODE_SWAPS, CODE_SLIPS, true)
    }

    fn new(swaps: &'static Swaps, slips: &Slips, is_code: bool) -> Self {
        let slips = slips.iter().map(|&(kind, place, instead)| {
            let lines = if kind == "order" { "(?m)" } else { "" };
            (kind, Regex::new(&format!("{lines}{place}")).unwrap(), instead)
        });
        let same = SAME_MEANING
            .iter()
            .map(|&(before, onwards, instead)| (Regex::new(before).unwrap(), Regex::new(onwards).unwrap(), instead));
        Self { swaps, slips: slips.collect(), same: same.collect(), is_code }
    }

    /// One change for each place, within those parts of the source, where one can be made.
    pub fn changes(&self, source: &str, within: &[Range<usize>], random: &mut StdRng) -> Vec<Change> {
        let mut all = Vec::new();
        for (kind, groups) in self.swaps {
            groups.iter().for_each(|group| all.extend(self.swapped(kind, group, source, within, random)));
        }
        // A change of order takes several lines at once.
        let body: Vec<Range<usize>> =
            within.get(1).zip(within.last()).map(|(first, last)| first.start..last.end).into_iter().collect();
        let parts = |kind: &str| if self.is_code && kind == "order" { &body[..] } else { within };
        for ((kind, place, instead), part) in
            self.slips.iter().flat_map(|slip| parts(slip.0).iter().map(move |part| (slip, part)))
        {
            for found in place.captures_iter(&source[part.clone()]).map(Result::unwrap) {
                let (whole, mut replacement) = (found.get(0).unwrap(), String::new());
                found.expand(instead, &mut replacement);
                all.push(Change {
                    kind,
                    is_swap: false,
                    range: part.start + whole.start()..part.start + whole.end(),
                    replacement,
                });
            }
        }
        let start = within.first().map_or(0, |part| part.start);
        all.retain(|change| {
            !self.keeps_meaning(change, &source[start..change.range.start], &source[change.range.start..])
        });
        all
    }

    fn keeps_meaning(&self, change: &Change, before: &str, onwards: &str) -> bool {
        let line = onwards.lines().next().unwrap_or_default();
        self.same.iter().any(|(earlier, later, instead)| {
            change.replacement == *instead && later.is_match(line).unwrap() && earlier.is_match(before).unwrap()
        })
    }

    /// Of two words that overlap, the earlier listed wins.
    fn swapped(
        &self,
        kind: &'static str,
        group: &str,
        source: &str,
        within: &[Range<usize>],
        random: &mut StdRng,
    ) -> Vec<Change> {
        let (words, mut all): (Vec<&str>, Vec<Change>) = (group.split('|').collect(), Vec::new());
        for (word, part) in
            words.iter().filter(|word| **word != "_").flat_map(|word| within.iter().map(move |part| (word, part)))
        {
            for (offset, _) in source[part.clone()].match_indices(word) {
                let range = part.start + offset..part.start + offset + word.len();
                let overlaps = |other: &Change| other.range.start < range.end && range.start < other.range.end;
                if !self.is_part_of_longer(source, &range) && !all.iter().any(overlaps) {
                    let others: Vec<&str> = words.iter().copied().filter(|other| other != word).collect();
                    let replacement = others.choose(random).filter(|other| **other != "_").unwrap_or(&"").to_string();
                    all.push(Change { kind, is_swap: true, range, replacement });
                }
            }
        }
        all
    }

    fn is_part_of_longer(&self, source: &str, range: &Range<usize>) -> bool {
        let (word, is_name) = (&source[range.clone()], |c: char| c.is_alphanumeric() || c == '_');
        if self.is_code {
            return word.starts_with(is_name) && source[..range.start].ends_with(is_name)
                || word.ends_with(is_name) && source[range.end..].starts_with(is_name);
        }
        LONG_WORDS.split_whitespace().filter(|long| long.len() > word.len()).any(|long| {
            let start = long.find(word).and_then(|at| range.start.checked_sub(at));
            start.and_then(|start| source.get(start..)).is_some_and(|rest| rest.starts_with(long))
        })
    }
}
