//! The rules that one pattern can find.
//!
//! A pattern points at its group `at` if it has one, and otherwise at all that it matches.

use std::sync::LazyLock;

use fancy_regex::Regex;
use sgs_diagnostic::Text;

use super::{Linter, Repair};
use crate::Dialect::{self, Noname, Older, Online, Rulebook};

/// Shorthands for the patterns.
pub(super) fn expand(pattern: &str) -> String {
    let shorthands = [
        ("{n}", r"(?:[0-9]+|[一二两三四五六七八九十]+|[XYxy])"),
        ("{c}", r"[^，。；：,;（）]"),
        ("{s}", r"[^。；]"),
        ("{suit}", "(?:黑桃|红桃|梅花|方片|方块)"),
        ("{tag}", "(?:锁定技|限定技|觉醒技|主公技|转换技|使命技|主将技|副将技|宗族技)"),
        ("{start}", r"(?:^|(?<=[，。；：\s①②③④⑤]))"),
    ];
    shorthands.iter().fold(pattern.to_string(), |pattern, (short, long)| pattern.replace(short, long))
}

enum Fix {
    Safe(&'static str),
    Likely(&'static str),
    Advice(&'static str, &'static str),
}
use Fix::{Advice, Likely, Safe};

const ALL: &[Dialect] = &[Online, Rulebook, Older, Noname];
const MODERN: &[Dialect] = &[Online, Rulebook, Noname];

#[rustfmt::skip]
const PATTERNS: &[(usize, &[Dialect], &str, Fix)] = &[
    (6, ALL, r"【(基本牌|(?:普通|延时|非延时类?)?锦囊牌?|装备牌|武器牌|防具牌|坐骑牌|宝物牌|手牌)】", Safe("$1")),
    (10, ALL, r"{n}(?<at>[个位张])(?=(?:其他|其它|男性|女性|已受伤的|.势力)*(?:角色|玩家)(?!的?[手装]?牌))", Safe("名")),
    (10, ALL, r"{n}(?<at>[个枚点名])(?=(?:[红黑]色|{suit})?(?:手牌|牌(?![名堆型])|基本牌|锦囊牌|装备牌|【))", Safe("张")),
    (10, ALL, r"{n}(?<at>[张个点名])(?=(?:[“「].{1,4}[”」])?标记)", Safe("枚")),
    (10, ALL, r"{n}(?<at>[个张枚滴格名])(?=(?:火焰|雷电|属性)?伤害(?![来牌类值])|体力(?![值上])|体力上限(?![大小不等最])|护甲|血)", Safe("点")),
    (11, ALL, r"(?<!使用或)(?<at>打出)(?={c}{0,4}【闪】{c}{0,4}(?:抵消|响应){c}{0,3}【杀】)", Likely("使用")),
    (11, ALL, r"(?:抵消|响应){c}{0,2}【杀】{c}{0,4}(?<!使用或)(?<at>打出)(?={c}{0,4}【闪】)", Likely("使用")),
    (11, ALL, r"(?<![或/、])(?<at>打出)(?=(?:{n}张)?【(?:桃|无懈可击|酒|决斗|无中生有|过河拆桥|顺手牵羊)】)", Likely("使用")),
    (11, ALL, r"当【(?:桃|无懈可击|酒|决斗|无中生有|过河拆桥|顺手牵羊)】(?<at>打出)", Likely("使用")),
    (11, ALL, r"(?<at>使用)(?={c}{0,4}【[杀闪]】{c}{0,3}(?:响应|抵消){c}{0,2}【(?:决斗|南蛮入侵|万箭齐发)】|{c}{0,8}牌(?:代替|替换){c}{0,3}(?:判定|之))", Likely("打出")),
    (12, ALL, r"(?<![打亮移交给选弃摸拿取抽超多指退付支送做作输掷翻挑找列展])(?<at>出)(?=[了过]?(?:{n}张)?(?:【|[杀闪桃](?![死电园])|牌[时后]))", Advice("Write 使用, 打出, or 使用或打出.", "请写“使用”“打出”或“使用或打出”。")),
    (13, ALL, r"弃掉|丢弃|丢掉|扔掉|弃去|舍弃", Safe("弃置")),
    (13, ALL, r"(?:亮出|观看|展示)牌堆[顶底]{c}*(?:，然后|，|并)(?<at>弃置(?:之|此牌|这些牌|其余|剩余))", Advice("Write 置入弃牌堆.", "请写“置入弃牌堆”。")),
    (13, ALL, r"(?<at>弃置)(?=牌堆[顶底中]|判定牌(?!区)|拼点牌)", Advice("Write 将…置入弃牌堆.", "请写“将……置入弃牌堆”。")),
    (13, MODERN, r"(?<at>弃置)(?=(?:{n}张|所有的?)“.{1,3}”(?!牌))", Likely("移去")),
    (14, ALL, r"(?<at>摸)(?=(?:其|该角色|伤害来源|目标|{n}名{c}{0,4}角色){c}{0,7}牌(?![数的名])|弃牌堆)(?!{c}{0,9}(?:数|值|张数|等量|上限)张?)", Likely("获得")),
    (14, ALL, r"(?:^|，|可以?|然后|并)你?(?:可以?)?(?<at>获得)(?={n}张牌[，。；])", Likely("摸")),
    (14, ALL, r"(?<at>抽取?|抓)(?={n}张牌)", Likely("摸")),
    (15, ALL, r"你(?:可以?)?(?<at>将(?:其|该角色|伤害来源|{n}名(?:其他)?角色)的?(?:{n}张|所有){c}{0,6}交给)", Advice("Write 令其将…交给…, or 获得 it first.", "请写“令其将……交给……”，或先“获得”再交给。")),
    (16, ALL, r"查看|察看|翻看|检视|偷看", Safe("观看")),
    (16, MODERN, r"(?<at>展示|翻开)(?=牌堆[顶底])", Likely("亮出")),
    (16, ALL, r"(?<at>亮出|公开|出示)(?=(?:其|你|该角色)?的?(?:{n}张|所有|全部)?的?手牌)", Likely("展示")),
    (17, ALL, r"(?:造成|受到)了?{c}{0,8}?{n}点(?:体力(?:流失|失去|损失)|失去体力|体力(?![上值]))", Advice("Write 造成…点伤害, or 令其失去…点体力.", "请写“造成……点伤害”或“令其失去……点体力”。")),
    (17, ALL, r"失去了?{n}点(?:(?:火焰|雷电|[火雷]属性|属性)?伤害|(?:火焰|雷电|属性|无来源的?)体力)", Advice("Write 受到…点伤害, or 失去…点体力.", "请写“受到……点伤害”或“失去……点体力”。")),
    (18, ALL, r"(?<at>恢复|回覆|回血|治疗)(?=[了至]?{c}{0,6}(?:体力|血|生命))(?!{c}{0,5}(?:栏|区))", Safe("回复")),
    (18, ALL, r"(?<at>流失|损失|扣除|扣)(?=了?{n}点(?:体力(?!上限)|血|生命))", Safe("失去")),
    (18, ALL, r"(?<=[点滴])(?:血量?|生命值?)", Safe("体力")),
    (18, ALL, r"血量|生命值", Safe("体力值")),
    (18, ALL, r"回血|掉血|扣血|满血|残血|体力流失|流失体力", Advice("Write it with 回复, 失去 and 体力.", "请改用“回复”“失去”和“体力”来写。")),
    (19, MODERN, r"(?<at>失去|扣除|扣减|降低)(?={n}点体力上限)", Safe("减")),
    (19, MODERN, r"(?<at>获得|回复|恢复|提升|提高)(?={n}点体力上限)", Likely("加")),
    (20, ALL, r"(?:回复|恢复|失去)了?{n}点(?<at>体力值)", Safe("体力")),
    (20, ALL, r"(?<![失复点的])(?<at>体力)(?=不?(?:大于|小于|等于)|为{n}|最[少多大小低高])", Safe("体力值")),
    (20, ALL, r"(?:你|其|角色)的(?<at>体力)(?=不?(?:大于|小于|等于)|为{n})", Safe("体力值")),
    (21, ALL, r"玩家", Safe("角色")),
    (21, ALL, r"其它", Safe("其他")),
    (21, ALL, r"(?<={n}[名个位]|其他|所有)人(?![数物])|别人|敌人|队友", Advice("Write 角色 or 其他角色.", "请写“角色”或“其他角色”。")),
    (22, ALL, r"(?<![自])我(?![方们])|您", Safe("你")),
    (22, ALL, r"(?<![其吉])[他她](?![们人])", Likely("其")),
    (26, ALL, r"(?<at>最多)(?={n}[张名点枚次个项]|为{n})", Safe("至多")),
    (26, ALL, r"(?<at>最少|起码)(?={n}[张名点枚次个项]|为{n})", Safe("至少")),
    (26, ALL, r"{n}[张名点枚次个]?[或及]?(?<at>以上|以下|以内|更多|更少)(?![效选操几])", Advice("Write 至少 or 至多, or 大于 or 小于.", "请写“至少”“至多”或“大于”“小于”。")),
    (26, ALL, r"大于或?等于|≥|>=", Safe("不小于")),
    (26, ALL, r"小于或?等于|≤|<=", Safe("不大于")),
    (27, ALL, r"(?<at>一半|半数)(?![^。]*取整)", Advice("Add （向上取整） or （向下取整）.", "请加上“（向上取整）”或“（向下取整）”。")),
    (28, MODERN, r"每阶段限{n}次(?=[。）]|$)|每回合限{n}次(?=。?$)(?<![（(]每回合限一次)|阶段技[。，]", Advice("Open with 出牌阶段限一次, or with 每回合限一次 if that is meant.", "请在开头写“出牌阶段限一次”；若指每回合则写“每回合限一次”。")),
    (29, ALL, r"(?:^|(?<=[，。；：（]))(?<at>限{n}次)(?=[，。；])", Advice("Write 出牌阶段, 每回合, 每轮 or 每局游戏 before it.", "请在前面写上“出牌阶段”“每回合”“每轮”或“每局游戏”。")),
    (30, MODERN, r"回合开始阶段|(?<![回合])开始阶段", Safe("准备阶段")),
    (30, MODERN, r"(?<!下个|此|本|该|每|下|上个|其|你)回合结束阶段", Safe("结束阶段")),
    (30, ALL, r"抽牌阶段|抓牌阶段", Safe("摸牌阶段")),
    (31, MODERN, r"每当(?!前)", Safe("当")),
    (32, ALL, r"(?:受到|造成)了?{c}{0,12}伤害(?<at>后)，(?:若{c}+，)?(?:你|其)?(?:可以?)?(?:{c}+[，并])?(?:防止(?:此|该|之)|令?[此该]伤害值?(?:[+-]|[加减]))", Likely("时")),
    (34, ALL, r"{start}(?:你的?|其的?|本回合你?的?)?(?<at>距离[+-]{n})", Advice("Write 你计算与其他角色的距离, or 其他角色计算与你的距离.", "请写“你计算与其他角色的距离”或“其他角色计算与你的距离”。")),
    (35, ALL, r"(?<at>把)(?={c}{0,14}(?:当|交给|置[于入]))", Safe("将")),
    (35, ALL, r"(?<at>当成|当为)(?=(?:一张)?[【任])", Safe("当")),
    (35, &[Online], r"(?<at>当[作做])(?=(?:一张)?[【任])", Safe("当")),
    (35, ALL, r"当[作做成]?【[^】]+】(?<at>来?用)(?![于])", Safe("使用")),
    (35, ALL, r"将{c}{1,12}牌(?<at>视为)(?=【[^】]+】(?:使用|打出))", Safe("当")),
    (36, &[Online, Noname], r"非延时类?锦囊牌?", Safe("普通锦囊牌")),
    (36, MODERN, r"(?<at>火属性|火)(?=伤害)", Safe("火焰")),
    (36, MODERN, r"(?<at>雷属性|雷)(?=伤害)", Safe("雷电")),
    (36, ALL, r"如果|假如|倘若|要是", Safe("若")),
    (36, ALL, r"阵亡|死掉", Safe("死亡")),
    (37, ALL, r"红心", Safe("红桃")),
    (37, ALL, r"草花", Safe("梅花")),
    (37, ALL, r"黑心", Safe("黑桃")),
    (38, ALL, r"(?<at>花色)(?=均?不?[为是][红黑]色)", Likely("颜色")),
    (38, ALL, r"(?<at>颜色)(?=均?不?[为是]{suit})", Likely("花色")),
    (38, ALL, r"[红黑]色的?花色|{suit}的?颜色|{suit}色", Advice("Write a colour, such as 红色, or a suit, such as 红桃.", "请写颜色（如红色）或花色（如红桃）。")),
    (39, ALL, r"(?<at>抵消|取消|免疫|免除|无效化?|阻止)(?=(?:此|该|此次|这次|本次){c}{0,3}伤害(?!牌))", Likely("防止")),
    (39, ALL, r"(?:此|该)伤害(?<at>无效|失效|被?抵消)", Advice("Write 防止此伤害.", "请写“防止此伤害”。")),
    (39, ALL, r"(?<at>防止)(?=(?:此|该)(?:牌|【[^】]+】)[，。；])", Likely("抵消")),
    (39, ALL, r"(?:此牌|该牌|[此该]【[^】]+】)(?:对.)?(?<at>失效)", Safe("无效")),
    (39, MODERN, r"(?:技能?|[“〖][^”〗]+[”〗])(?:本回合|本轮|于{c}{1,6}内)?(?<at>无效)", Safe("失效")),
    (39, ALL, r"(?<at>抵消|防止)(?=(?:此|该|其中一个)目标)", Likely("取消")),
    (40, ALL, r"(?:若|如果)(?:你|其)(?:拼点)?(?<at>输了?|败|失败(?<=拼点失败))(?=[，,])", Likely("没赢")),
    (41, ALL, r"(?<at>必?须)(?={c}{0,12}(?:使用|打出){c}*，否则)", Likely("需")),
    (41, ALL, r"你(?<at>需)(?=(?:弃置|失去|选择|减|交给){s}*[。；])(?!{s}*(?:否则|才))", Likely("须")),
    (43, ALL, r",", Safe("，")),
    (43, ALL, r";", Safe("；")),
    (43, ALL, r"(?<!\d):", Safe("：")),
    (43, ALL, r"\(", Safe("（")),
    (43, ALL, r"\)", Safe("）")),
    (43, ALL, r"(?<![\d.])\.(?![\d.])", Safe("。")),
    (43, ALL, r#""([^"，。]{1,8})""#, Safe("“$1”")),
    (43, ALL, r"([，。；：、])[，。；：、]+", Likely("$1")),
    (43, ALL, r"(角色|可以|手牌|使用|弃置|获得|伤害|体力|其他|阶段|回复|失去|然后|造成|受到|选择|回合|目标|一张|一名|你|的|令|将|若|摸)\1", Safe("$1")),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PATTERNS.iter().map(|(_, _, pattern, _)| Regex::new(&expand(pattern)).expect("the pattern is valid")).collect()
});

impl Linter<'_> {
    pub(super) fn patterns(&mut self) {
        let masked = self.masked.clone();
        for ((number, dialects, _, fix), regex) in PATTERNS.iter().zip(COMPILED.iter()) {
            for found in regex
                .captures_iter(&masked)
                .map_while(Result::ok)
                .filter(|_| dialects.contains(&self.dialect))
                .collect::<Vec<_>>()
            {
                let Some(at) = found.name("at").or(found.get(0)) else { continue };
                let first = found.get(1).map_or("", |group| &self.passage.text[group.range()]);
                let repair = match fix {
                    Safe(new) => Repair::Safe(new.replace("$1", first)),
                    Likely(new) => Repair::Likely(new.replace("$1", first)),
                    Advice(en, zh) => Repair::Advice(Text { en: en.to_string(), zh: zh.to_string() }),
                };
                self.report(*number, at.range(), repair);
            }
        }
    }
}
