//! The 43 rules: what each is called, and what it tells an author.

use sgs_diagnostic::{Severity, Text};

#[derive(Debug)]
pub struct Rule {
    /// `E` for broken or ambiguous, `W` for off convention, or `S` for a matter of dialect; and its number.
    pub id: &'static str,
    pub code: &'static str,
    en: &'static str,
    zh: &'static str,
}

impl Rule {
    pub fn statement(&self) -> Text {
        Text { en: self.en.into(), zh: self.zh.into() }
    }

    /// A text that breaks this rule alone, and the text put right.
    pub fn example(&self) -> Option<(&'static str, &'static str)> {
        include_str!("examples.txt").lines().find_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            [id, wrong, _, right] if id == self.id => Some((wrong, right)),
            _ => None,
        })
    }

    pub fn severity(&self) -> Severity {
        if self.id.starts_with('E') { Severity::Error } else { Severity::Warning }
    }
}

/// By its id, its code, or its code without `text::`.
pub fn rule_named(name: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| {
        rule.id.eq_ignore_ascii_case(name) || rule.code == name || rule.code.strip_prefix("text::") == Some(name)
    })
}

macro_rules! rules {
    ($($id:ident $code:ident $en:literal $zh:literal;)*) => {
        /// In order: rule `n` is at `n - 1`.
        pub static RULES: [Rule; 43] = [$(Rule { id: stringify!($id), code: concat!("text::", stringify!($code)), en: $en, zh: $zh }),*];
    };
}

rules! {
    W1 tag_position "tags open the skill, each followed by a comma" "标签要写在技能的开头，后面各跟一个逗号";
    W2 tag_order "whose skill it is comes first, then 转换技, then 锁定技, 限定技 or 觉醒技" "先写主公技等归属标签，再写转换技，最后写锁定技、限定技或觉醒技";
    W3 awakening "a 觉醒技 needs no other tag for that, and states a timing and a condition" "觉醒技已含有锁定技和限定技的意思，且要写明时机和条件";
    W4 optional_compulsory "a 锁定技 cannot be declined" "锁定技不能选择是否发动";
    W5 neither_optional_nor_compulsory "a trigger has either 可以 or a tag that makes it compulsory" "触发的技能要么写“可以”，要么带锁定技等标签";
    W6 card_brackets "card names take 【】, and classes of card do not" "牌名要加【】，牌的类别不加";
    E7 unknown_card "a name in 【】 is a card's name in full" "【】里要写完整且正确的牌名";
    S8 name_quotes "skills, marks and piles take this dialect's quotation marks" "技能、标记和武将牌上的牌要用本风格的引号";
    E9 never_created "a pile or mark is spent that nothing creates" "这里消耗的牌或标记没有来源";
    W10 measure_word "cards count in 张, marks in 枚, characters in 名, and HP and damage in 点" "牌论“张”，标记论“枚”，角色论“名”，体力和伤害论“点”";
    W11 use_or_play "使用 resolves a card, and 打出 only supplies it" "“使用”会结算牌的效果，“打出”只是提供这张牌";
    E12 bare_chu "出 does not say whether the card is used or played" "“出”没有说明是使用还是打出";
    W13 discarding "cards in a character's zones take 弃置, those on a general 移去, and others 置入弃牌堆" "角色区域里的牌用“弃置”，武将牌上的牌用“移去”，其他的牌用“置入弃牌堆”";
    W14 draw_or_gain "摸 is from the top of the deck, and 获得 says which card or from where" "“摸”是从牌堆顶拿牌，“获得”要写明哪张牌或从哪里";
    W15 giving "交给 hands over the subject's own card" "“交给”的只能是自己的牌";
    W16 looking "观看 is private, 展示 is public, and 亮出 turns up cards of the deck" "“观看”是私下的，“展示”是公开的，“亮出”用于牌堆里的牌";
    E17 damage_or_loss "damage is dealt and taken, and losing HP has no source or nature" "伤害用“造成”和“受到”；失去体力没有来源和属性";
    W18 hp_words "HP is 体力, and it is 回复 or 失去" "要写“回复体力”和“失去体力”";
    W19 max_hp_verb "maximum HP takes 加 and 减" "体力上限用“加”和“减”";
    W20 hp_value "体力 is lost or recovered, and 体力值 is compared" "失去或回复的是“体力”，比较的是“体力值”";
    W21 characters "people are 角色, and others are 其他" "要写“角色”和“其他”";
    W22 pronouns "the owner is 你, and anyone else is 其 once they have been introduced" "技能的拥有者是“你”，别人要先提到，之后才能称“其”";
    W23 chinese_numerals "cards, characters and uses take Chinese numerals, with 两 for two" "牌、角色和次数用汉字数字，“二”写作“两”";
    W24 arabic_numerals "points, marks, distances and modifiers take Arabic numerals" "点数、标记、距离和加减用阿拉伯数字";
    E25 variable "each X or Y is defined once, and used" "每个X或Y都要定义一次，且要用到";
    W26 bounds "bounds are 至多 and 至少, and comparisons 不大于 and 不小于" "范围用“至多”“至少”，比较用“不大于”“不小于”";
    W27 fractions "一半 says how to round, and 等量 follows an amount that varies" "“一半”要写明如何取整，“等量”之前要有可变的数量";
    S28 phase_limit "the usual limit is 出牌阶段限一次" "通常的写法是“出牌阶段限一次”";
    E29 limit_period "a limit names its period" "次数限制要写明时段";
    S30 phase_names "the phases are 准备, 判定, 摸牌, 出牌, 弃牌 and 结束" "六个阶段依次叫准备、判定、摸牌、出牌、弃牌和结束阶段";
    S31 trigger_opening "a trigger opens with 当" "触发以“当”开头";
    E32 trigger_moment "a trigger says 时, 后 or 前, and damage is changed or prevented at 时" "触发要写明“时”“后”或“前”；改变或防止伤害只能在“时”";
    W33 duration "an effect that a trigger or an action grants says how long it lasts" "由触发或行动赋予的效果要写明持续多久";
    W34 distance_direction "distance has a direction" "距离要写明方向";
    S35 conversion "a conversion is 将…当…使用" "转化写作“将……当……使用”";
    S36 terms "this dialect has another term for that" "本风格对此有别的术语";
    S37 suit_names "the suits are 黑桃, 红桃, 梅花, and one of 方片 and 方块 throughout" "花色是黑桃、红桃、梅花，以及统一的“方片”或“方块”";
    E38 suit_or_colour "红色 and 黑色 are colours, and the four suits are 花色" "红色和黑色是“颜色”，黑桃等四种是“花色”";
    W39 stopping "damage is 防止, a card is 无效 or 抵消, a target is 取消, and a skill is 失效" "伤害用“防止”，牌用“无效”或“抵消”，目标用“取消”，技能用“失效”";
    W40 contest_tie "a 拼点 can tie, so the other branch is 没赢" "拼点可能点数相同，所以另一种情况是“没赢”";
    W41 must_or_asked "须 compels, and 需 asks for a response that may be declined" "“须”是必须，“需”是可以不响应的要求";
    W42 options "options are at least two, numbered in order, and split by ；" "选项至少两个，按顺序编号，用分号隔开";
    W43 punctuation "punctuation is full-width and paired, a text ends with 。, and no word is doubled" "标点要用全角且成对，末尾用句号，不要重复词语";
}
