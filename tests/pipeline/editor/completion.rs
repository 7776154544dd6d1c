use sgs_diagnostic::Lang;
use sgs_dsl::{TokenKind, canonical, definition_ranges, tokens};

use super::{CURSOR, Desk, PATH, in_chinese, shipped};

impl Desk {
    fn offers(&mut self, source: &str) -> Vec<String> {
        self.edit(source);
        self.workspace.complete(PATH, self.cursor, Lang::En).items.into_iter().map(|item| item.text).collect()
    }
}

/// Each case is a source, what must be offered, and what must not.
fn check(cases: &[(&str, &str, &str)]) {
    let mut desk = Desk::with("");
    for (source, wanted, unwanted) in cases {
        let offers = desk.offers(source);
        let is_offered = |word: &&str| offers.iter().any(|offer| offer == word);
        let missing: Vec<&str> = wanted.split_terminator(',').filter(|word| !is_offered(word)).collect();
        let stray: Vec<&str> = unwanted.split_terminator(',').filter(is_offered).collect();
        assert_eq!((missing, stray), (vec![], vec![]), "{source}\n{offers:?}");
    }
}

#[test]
fn offers_what_the_current_event_has() {
    check(&[
        ("skill 甲 { after damaged(self) { let x = ‸ } }", "source,amount,nature,self,event", "user,killer"),
        ("skill 甲 { when using(self) { let x = ‸ } }", "user,card,targets,bonus", "source,amount"),
        ("skill 甲 { at death(self) { event.‸ } }", "killer,cause", "amount,hand"),
        ("skill 甲 { after damaged(self, ‸", "source: ,杀", "killer: "),
        ("skill 甲 { action { let x = ‸ } }", "self", "source,amount"),
        ("技能 甲 { 受到伤害后(自己) { 设 x = ‸ } }", "来源,数值,属性,自己", "source,使用者"),
        ("技能 甲 { 使用牌时（自己） 若 ‸", "使用者,牌,所有目标", "来源"),
    ]);
}

#[test]
fn offers_what_suits_the_type_and_the_place() {
    check(&[
        ("skill 甲 { action { self.‸", "hp,hand,draw", "suit,if"),
        ("skill 甲 { action { self.hand.‸ } }", "count,any,empty", "hp"),
        ("skill 甲 { action { pick c: hand\n if c.‸", "suit,rank", "hp"),
        ("skill 甲 { action { pick 友: other\n draw(‸", "友,self", "while"),
        ("skill 甲 { after damaged(self) if ‸ {} }", "wounded", "draw"),
        ("skill 甲 { after ‸", "damaged,using,end_phase", "needing"),
        ("skill 甲 { modify ‸", "distance,hand_limit", "target"),
        ("skill 甲 {\n ‸\n}", "text,action,convert,after damaged", "seat,draw"),
        ("general 某 { kingdom ‸", "魏,蜀", "杀,武圣"),
        ("general 某 { skills 武圣, ‸ }", "咆哮", "杀,关羽"),
        ("general 某 { hp 3 ‸ }", "male,skills", "action"),
        ("test \"t\" {\n seat 甲\n 甲 ‸\n}", "uses,invokes,ends play", "draw"),
        ("test \"t\" {\n seat 甲\n seat 乙\n 甲 uses 杀 on ‸\n}", "乙", "draw"),
        ("fn f(x: ‸", "int,player,damage", "self"),
        ("‸", "skill,general,test", "draw"),
        ("skill 甲 { text \"你‸\" }", "", "self,text"),
        ("// 注‸", "", "skill"),
    ]);
}

#[test]
fn offers_chinese_keywords_in_a_chinese_file() {
    check(&[
        ("锁定技 甲 {\n 描述 “”\n ‸\n}", "描述,受到伤害后,出牌阶段限一次,将,视为,修正", "text,座位"),
        ("技能 甲 {\n 受到‸\n}", "受到伤害后,受到伤害时", "使用牌时"),
        ("技能 甲 {\n 受到伤害后(自己) ‸\n}", "可以,若,每回合限一次,每点", "may"),
        ("技能 甲 {\n 将 ‸", "1张牌,1张手牌", ""),
        ("技能 甲 {\n 将 1张牌 限于 红色 ‸", "当", ""),
        ("技能 甲 { 出牌阶段限一次 { 自己。‸", "体力,手牌", "花色"),
        ("武将 某 { ‸ }", "势力,体力,技能", "所有技能"),
        ("测试 \"t\" {\n 座位 甲\n 甲 ‸\n}", "使用,发动,结束出牌", "使用记录"),
    ]);
}

#[test]
fn finds_a_name_by_pinyin_by_its_other_spelling_or_in_traditional_characters() {
    let mut desk = Desk::with("");
    for (source, first) in [
        ("general 某 { skills wush‸ }", "无双"),
        ("general 某 { skills px‸ }", "咆哮"),
        ("general 某 { skills 武聖‸ }", "武圣"),
        ("技能 甲 { 出牌阶段内 { mopai‸ } }", "摸牌"),
        ("技能 甲 { 出牌阶段内 { lose_h‸ } }", "失去体力"),
        ("skill 甲 { action { 失去体‸ } }", "失去体力"),
        ("技能 甲 { 出牌阶段内 { 设 card = 1\n 摸牌(自己, car‸) } }", "card"),
    ] {
        let offers = desk.offers(source);
        assert_eq!(offers.first().map(String::as_str), Some(first), "{source}: {offers:?}");
    }
}

#[test]
fn a_mistake_elsewhere_costs_only_its_own_statement() {
    check(&[
        ("skill 甲 { action {\n pick 友: other\n draw(self,, 1\n give(self, 1 hand, ‸)\n} }", "友", ""),
        ("skill 甲 { action {\n pick 友: other\n choose 摸 { draw(‸ }\n draw(self, 1)\n} }", "友", ""),
        ("skill 甲 { action {\n pick 友: other\n choose { draw(self, 1) }\n draw(‸)\n} }", "友", ""),
        ("fn f(who: ‸\n    who.hp + 1\n", "player", ""),
        ("skill 乙技 { action { draw( }\ngeneral 某 { skills ‸", "乙技", ""),
        ("skill 甲 {\n text \"未完\n after damaged(self) { draw(self, ‸\nskill 乙 {}", "amount", ""),
    ]);
}

/// Types real source again, a word at a time with the rest of the line missing. Only new names cannot be foreseen.
#[test]
fn foresees_the_words_of_the_standard_pack_in_both_spellings() {
    let mut desk = Desk::with("");
    let (mut tried, mut missed) = (0, Vec::new());
    let files = shipped("standard").files;
    for source in files.iter().flat_map(|file| [file.text.clone(), in_chinese(&file.text)]) {
        let definitions = definition_ranges(&source).into_iter().map(|range| &source[range]);
        for definition in definitions.step_by(13) {
            let colours = desk.edit(definition).workspace.colours(PATH);
            for token in tokens(definition).filter(|token| token.kind == TokenKind::Word) {
                let is_known = colours.iter().any(|colour| colour.range == token.range && !colour.is_definition);
                if !is_known || token.text.starts_with(|c: char| c.is_ascii_digit()) {
                    continue;
                }
                let (before, rest) = definition.split_at(token.range.start);
                let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                let blocks = "{".repeat(line.matches('{').count().saturating_sub(line.matches('}').count()));
                let blocks = blocks + &"}".repeat(line.matches('}').count().saturating_sub(line.matches('{').count()));
                let offers = desk.offers(&format!("{before}{}{CURSOR} {blocks}{after}", token.text));
                let is_it = |offer: &String| offer.split([' ', ':']).any(|word| canonical(word) == token.reading());
                tried += 1;
                if !offers.iter().any(is_it) {
                    missed.push(format!("{}{CURSOR}{}", before.rsplit('\n').next().unwrap().trim_start(), token.text));
                }
            }
        }
    }
    assert!(tried > 500 && missed.is_empty(), "{} of {tried}:\n{}", missed.len(), missed.join("\n"));
}
