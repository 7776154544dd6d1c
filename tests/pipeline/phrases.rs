//! What a newcomer types: card text that is read as code, and slips whose help leads to code that works.

use sgs_diagnostic::{FileId, Lang, Locator};
use sgs_dsl::OwnNames;
use sgs_runtime::scenario;

use crate::{clean, lone_file};

/// A statement, or after `@` a clause, as typed and in plain code.
const ACCEPTED: [(&str, &str); 40] = [
    ("重铸(自己, 任意张牌)", "recast(self, 1.. cards)"),
    ("重铸(自己, 任意数量的手牌)", "recast(self, 1.. hand)"),
    ("重铸(自己, 任意一张牌)", "recast(self, 1 card)"),
    ("重铸(自己, 至多两张手牌)", "recast(self, 1..2 hand)"),
    ("重铸(自己, 十二张牌)", "recast(self, 12 cards)"),
    ("重铸(自己, 一至三张牌)", "recast(self, 1..3 cards)"),
    ("重铸(自己, 两张黑色手牌)", "recast(self, 2 hand where black)"),
    ("重铸(自己, 至少兩張紅色牌)", "recast(self, 2.. cards where red)"),
    ("重铸(自己, 1..2张红桃牌)", "recast(self, 1..2 cards where ♥)"),
    ("重铸(自己, 1张红色非基本牌)", "recast(self, 1 card where red and not basic)"),
    ("重铸(自己, 1张杀或武器牌)", "recast(self, 1 card where 杀 or 武器)"),
    ("重铸(自己, 1张非延时锦囊牌)", "recast(self, 1 card where ordinary_trick)"),
    ("重铸(自己, 1张装备牌)", "recast(self, 1 card where equipment)"),
    ("重铸(自己, 1张装备区里的牌)", "recast(self, 1 of equipped)"),
    ("重铸(自己, 1张红色牌 限于 点数 > 9)", "recast(self, 1 card where red where rank > 9)"),
    ("设 X = 2; 弃置(自己, X张牌)", "let X = 2; discard(self, X cards)"),
    ("设 Ｘ = 2; 代价 弃置(自己, 至多Ｘ张红色手牌)", "let X = 2; cost discard(self, 1..X hand where red)"),
    ("设 名额 = 2; 选择 _众: 名额名角色", "let n = 2; pick _a: n players"),
    ("选择 _众: 至多2名角色", "pick _a: 1..2 players"),
    ("选择 _众: 任意名其他角色", "pick _a: 1.. others"),
    ("选择 _众: 2名已受伤的其他角色", "pick _a: 2 others where wounded"),
    ("摸牌(一名其他魏势力男性角色, 1)", "draw(1 other where 魏 and male, 1)"),
    ("横置(1名角色)", "set_chained(1 player, true)"),
    ("重置(自己)", "set_chained(self, false)"),
    ("选择 某: 其他角色; 获得(自己, 某.1张牌)", "pick a: other; gain(self, 1 of a.cards)"),
    ("选择 某: 其他角色; 获得(自己, 某.至少1张手牌)", "pick a: other; gain(self, 1.. of a.hand)"),
    ("选择 某: 其他角色; 获得(自己, 某.1张装备牌)", "pick a: other; gain(self, 1 of a.cards where equipment)"),
    ("选择 某: 其他角色; 获得(自己, 某的一张手牌)", "pick a: other; gain(self, 1 of a.hand)"),
    ("弃置(自己, 自己.手牌 限于 c => c.点数 > 1)", "discard(self, self.hand where rank > 1)"),
    ("弃置(自己, 1张手牌 限于 c => c.点数 > 1)", "discard(self, 1 hand where rank > 1)"),
    ("弃置(自己, 1张牌)  设 n = 2  摸牌(自己, n)", "discard(self, 1 card); let n = 2; draw(self, n)"),
    ("@将 1张红色牌 当 桃 用于 使用", "@convert 1 card where red as 桃 to use"),
    ("@造成伤害时(自己) { 伤害 += 1 }", "@when dealing(self) { amount += 1 }"),
    ("@受到伤害时(自己) 若 伤害.来源 存在 { 防止(伤害) }", "@when damaged(self) if source exists { prevent(event) }"),
    ("@摸牌阶段摸牌时(自己) { 摸牌数 += 1 }", "@when drawing(self) { amount += 1 }"),
    ("@使用杀后(自己) 可以 { 摸牌(自己, 1) }", "@may after using(self, 杀) { draw(self, 1) }"),
    (
        "@使用锦囊牌时(自己) 或 打出闪时(自己) { 摸牌(自己, 1) }",
        "@when using(self, trick) or when playing(self, 闪) { draw(self, 1) }",
    ),
    ("@成为黑色杀的目标之后(自己) { 摸牌(自己, 1) }", "@after targeted(self, black and 杀) { draw(self, 1) }"),
    ("@受到火焰伤害时(自己) { 防止() }", "@when damaged(self, nature: 火焰) { prevent() }"),
    ("本回合 直到 使用杀后(自己) { 视为拥有 马术 }", "this turn until after using(self, 杀) { has 马术 }"),
];

/// As typed, what its help quotes, and the code that following it gives.
const SLIPS: [(&str, &str, &str); 42] = [
    ("移动场上一张牌(自己)", "`移动场上的牌(自己)`", "移动场上的牌(自己)"),
    ("摸牌(自己, 2张牌)", "只需写数字", "摸牌(自己, 2)"),
    ("摸牌(自己, 两张)", "`2`", "摸牌(自己, 2)"),
    ("失去体力(自己, 1点体力)", "只需写数字", "失去体力(自己, 1)"),
    ("造成伤害(自己, 自己, 1, 火属性)", "`火焰`", "造成伤害(自己, 自己, 1, 火焰)"),
    ("回复(自己, 1)", "`回复体力`", "回复体力(自己, 1)"),
    ("弃牌(自己, 1张手牌)", "`弃置`", "弃置(自己, 1张手牌)"),
    ("弃置(自己, 所有手牌)", "`自己.手牌`", "弃置(自己, 自己.手牌)"),
    ("弃置(自己, 1张♥牌)", "`1张红桃牌`", "弃置(自己, 1张红桃牌)"),
    ("弃置(自己, 至多 2张牌)", "连写", "弃置(自己, 至多2张牌)"),
    ("弃置(自己, 2张点数大于9的手牌)", "`2张手牌 限于 点数 > 9`", "弃置(自己, 2张手牌 限于 点数 > 9)"),
    ("自己 摸牌(1)", "`摸牌(自己, …)`", "摸牌(自己, 1)"),
    ("令 自己 摸牌(1)", "`摸牌(自己, …)`", "摸牌(自己, 1)"),
    ("自己.体力上限 -= 1", "`减体力上限(自己, 1)`", "减体力上限(自己, 1)"),
    ("自己.手牌上限 += 1", "`本回合 { 修正 手牌上限(自己) += 1 }`", "本回合 { 修正 手牌上限(自己) += 1 }"),
    ("已横置(自己)", "`设为横置(自己, 真)`", "设为横置(自己, 真)"),
    ("受伤(自己, 1)", "`造成伤害(无, 自己, 1)`", "造成伤害(无, 自己, 1)"),
    ("摸牌(自己, 1) 然后 翻面(自己)", "删掉", "摸牌(自己, 1) 翻面(自己)"),
    ("若 自己.体力 < 2 则 { 翻面(自己) }", "删掉", "若 自己.体力 < 2 { 翻面(自己) }"),
    ("若 自己.体力 < 2 翻面(自己)", "花括号", "若 自己.体力 < 2 { 翻面(自己) }"),
    ("若 自己.没有手牌 { 翻面(自己) }", "`手牌.为空`", "若 自己.手牌.为空 { 翻面(自己) }"),
    ("若 自己 已受伤 { 翻面(自己) }", "`自己.已受伤`", "若 自己.已受伤 { 翻面(自己) }"),
    ("若 自己.未受伤 { 翻面(自己) }", "`非 ….已受伤`", "若 非 自己.已受伤 { 翻面(自己) }"),
    ("若 1 < 自己.体力 < 3 { 翻面(自己) }", "`且`", "若 1 < 自己.体力 且 自己.体力 < 3 { 翻面(自己) }"),
    ("设 X 为 2; 摸牌(自己, X)", "`=`", "设 X = 2; 摸牌(自己, X)"),
    ("选择 _某: 任意角色", "`选择 某人: 角色`", "选择 _某: 角色"),
    (
        "选择 _某: 攻击范围内的角色",
        "`所有其他角色 限于 自己.能攻击到(它)`",
        "选择 _某: 所有其他角色 限于 自己.能攻击到(它)",
    ),
    ("使用(自己, 【杀】)", "不用加括号", "使用(自己, 杀)"),
    ("跳过(弃牌)", "`弃牌阶段`", "跳过(弃牌阶段)"),
    ("跳过 弃牌阶段", "`跳过(弃牌阶段)`", "跳过(弃牌阶段)"),
    ("本回合内 { 视为拥有 马术 }", "`本回合`", "本回合 { 视为拥有 马术 }"),
    ("摸牌(自己, 2 × 2)", "`*`", "摸牌(自己, 2 * 2)"),
    ("@将 1张红色牌 当 杀 使用", "`用于 使用`", "@将 1张红色牌 当 杀 用于 使用"),
    ("@回合开始(自己) { 翻面(自己) }", "`回合开始时(自己)`", "@回合开始时(自己) { 翻面(自己) }"),
    ("@结束阶段时(自己) { 翻面(自己) }", "`结束阶段开始时(自己)`", "@结束阶段开始时(自己) { 翻面(自己) }"),
    ("@受伤后(自己) { 翻面(自己) }", "`受到伤害后(自己)`", "@受到伤害后(自己) { 翻面(自己) }"),
    ("@受到1点伤害后(自己) { 翻面(自己) }", "`受到伤害后(自己) 每 数值`", "@受到伤害后(自己) 每 数值 { 翻面(自己) }"),
    (
        "@使用或打出闪时(自己) { 翻面(自己) }",
        "`使用牌时(自己, 闪) 或 打出牌时(自己, 闪)`",
        "@使用牌时(自己, 闪) 或 打出牌时(自己, 闪) { 翻面(自己) }",
    ),
    (
        "@失去装备后(自己) { 翻面(自己) }",
        "`失去牌后(自己) 若 非 来自装备区.为空`",
        "@失去牌后(自己) 若 非 来自装备区.为空 { 翻面(自己) }",
    ),
    (
        "@杀死角色后(自己) { 翻面(自己) }",
        "`死亡后(任意角色) 若 击杀者 是 自己`",
        "@死亡后(任意角色) 若 击杀者 是 自己 { 翻面(自己) }",
    ),
    ("@受到伤害后(自己) 每回合一次 { 翻面(自己) }", "`每回合限一次`", "@受到伤害后(自己) 每回合限一次 { 翻面(自己) }"),
    ("@修正 距离(自己) - 1", "`-=`", "@修正 距离(自己) -= 1"),
];

/// One skill on each line.
fn skills<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let clause =
        |part: &str| part.strip_prefix('@').map_or_else(|| format!("出牌阶段限一次 {{ {part} }}"), str::to_string);
    parts.into_iter().enumerate().map(|(index, part)| format!("技能 技{index} {{ {} }}\n", clause(part))).collect()
}

/// The instructions of each function of the file.
fn code_of(source: &str) -> Vec<String> {
    let project = lone_file("a.sgs", source);
    let program = clean(&project);
    let own = program.functions.iter().filter(|function| program.packs[function.pack].selected);
    own.map(|function| format!("{} {:?}", function.name, &program.code[function.start as usize..function.end as usize]))
        .collect()
}

#[test]
fn a_phrase_compiles_as_its_plain_code_does_however_it_is_formatted() {
    let (typed, plain) = (skills(ACCEPTED.map(|row| row.0)), code_of(&skills(ACCEPTED.map(|row| row.1))));
    let convert = |source: &str, to| sgs_dsl::convert(FileId(0), source, to, &OwnNames::of([source])).unwrap();
    let english = convert(&typed, Lang::En);
    for source in [&typed, &english, &convert(&english, Lang::Zh)] {
        let code = code_of(source);
        assert_eq!(code.len(), plain.len());
        code.iter().zip(&plain).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    }
}

#[test]
fn an_authors_own_name_is_never_a_phrase() {
    let source = "
        mark 伤害
        fn 任意张牌() = 2
        proc 横置(who: player) { lose_hp(who, 1) }
        event 使用杀后(who: player, 一张红色牌: int) { }
        skill 自名 {
            when dealing(self) {
                let 至多2名角色 = 1
                伤害 += 任意张牌
                draw(self, 至多2名角色)
                横置(self)
                this turn until 使用杀后(self) { has 马术 }
                draw(self, 使用杀后(self, 3).一张红色牌)
            }
        }
        test \"own names\" {
            seat 甲 { skills 自名 }
            seat 乙
            do { damage(甲, 乙, 1) }
            expect 甲.伤害 == 2 and 乙.hp == 3 and 甲.hp == 3 and not 甲.chained
            expect 甲.hand.count == 4 and not 甲.has_skill(马术)
        }";
    let project = lone_file("a.sgs", source);
    let program = clean(&project);
    assert_eq!(scenario::run(program, &program.scenarios[0], false).failure, None);
}

#[test]
fn the_help_for_a_slip_leads_to_code_that_compiles() {
    let project = lone_file("a.sgs", &skills(SLIPS.map(|row| row.0)));
    let (files, mut misleading) = (&project.compilation.files, Vec::new());
    let locator = Locator::new(files);
    for ((typed, quoted, _), line) in SLIPS.into_iter().zip(1..) {
        let errors = project.compilation.diagnostics.iter().filter(|error| error.is_error());
        let errors = errors.filter(|error| locator.locate(error.span.unwrap()).unwrap().position.line == line);
        let helps: Vec<String> = errors.map(|error| sgs_dsl::in_authors_spelling(error, files).help.zh).collect();
        if !matches!(&helps[..], [only] if only.contains(quoted)) {
            misleading.push((typed, helps));
        }
    }
    assert!(misleading.is_empty(), "{misleading:#?}");
    clean(&lone_file("a.sgs", &skills(SLIPS.map(|row| row.2))));
}

#[test]
fn a_result_type_is_inferred_through_a_chain_of_any_length() {
    let link = |n: usize| format!("fn 前{n}() = 前{}() + 1\nfn 后{}() = 后{n}() + 1\n", n + 1, n + 1);
    let chains: String = (0..1_000).map(link).collect();
    // The first function needs the far end of each, whichever way they are gone through.
    clean(&lone_file("a.sgs", &format!("fn 首() = 前0() + 后1000()\n{chains}fn 前1000() = 1\nfn 后0() = 1\n")));
}
