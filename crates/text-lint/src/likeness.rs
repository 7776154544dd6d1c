//! Telling card text from the prose around it.
//!
//! Card text is a small language: it opens in one of a few ways, and a few hundred characters write nearly all of it.

use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// A title, a list of stats, a quotation or a biography.
    Unrelated,
    /// It speaks of the game, in an author's own voice.
    Prose,
    /// It is in the words of card text, but does not open as one does.
    Possible,
    /// It opens with its subject or its verb.
    Plain,
    /// It opens with a tag, a limit or a timing, as little else does.
    Timed,
}

/// Those of card text outside its names, and of the usual slips in it.
const CHARACTERS: &str = "你其他它您角色名牌张点枚个次项种类别型数值量一二两三四五六七八九十零半倍的之了过着于与和或及且并而则若如果否即均各每另任意\
    所有无不未没非可以能须需必得为是当作做成将把令使让被对向从由因此该这那些本上下中内外里前后时间直到至止再仍又也都只仅才已正随机依同相等大小多少最\
    超低高额总共计算距离范围攻击手装备判定区域栏场堆顶底弃置摸抽获失去打出用交给展示亮观看查翻面横重铸复原移除动放入加减增改变换替代转化视称记录标志\
    选择指目响应抵消取防免效结束始开准阶段回合轮局游戏发技锁限觉醒主公副命势力魏蜀吴群神男女性体伤害造受来源火焰雷电属濒死亡杀存活脱状态护甲恢血生流损\
    扣掉丢舍基锦囊普通延武器具坐骑宝物花颜红黑桃梅方片块心草拼赢输跳执行进处理完毕首第余剩部全分配顺序整调补足满够背水阴阳明暗废拥自己者家玩人敌友身份\
    然在实虚拟连续立唯法制求含包括位座闪酒继终现持保留还收返按照根据条件况功败累轻双单字声猜铁索环叠列先奇偶差较比阵毁销蓄隐匿描述";

pub(crate) fn likeness(text: &str) -> Likeness {
    if !has_terms(text) || !is_sentence(text) {
        return Likeness::Unrelated;
    }
    let words = without_names(text);
    let first = words.split(['。', '（', '(']).find(|sentence| sentence.chars().count() > 4).unwrap_or(&words);
    // A cell or a string may have the skill's name before its text.
    let name = pattern!(r"^[【〖]?[^，。：:]{1,6}(?:[】〗][：:]?|[：:])\s*").ranges(text).pop().unwrap_or_default();
    let opens = |how: fn(&str) -> bool| how(text) || how(&text[name.end..]);
    let (strange, all) = strangeness(&words);
    match () {
        _ if text.starts_with('#') || is_chatty(first) && !opens(opens_with_tag) => Likeness::Prose,
        _ if opens(opens_with_tag) || opens(opens_with_timing) && !is_strange(first) => Likeness::Timed,
        _ if is_strange(&words) && !opens(opens_with_timing) => Likeness::Prose,
        _ if opens(opens_plainly) && strange * 12 <= all.max(12) => Likeness::Plain,
        _ => Likeness::Possible,
    }
}

pub(crate) fn has_terms(text: &str) -> bool {
    pattern!(
        "牌|体力|伤害|角色|阶段|回合|距离|范围|翻面|横置|重铸|标记|技能|势力|判定|拼点|护甲|濒死|摸|弃置|获得|失去|拥有|回复|视为|目标|点血|生命|[死阵]亡|打出|[一两三\\d]张|[^国]杀|[闪桃酒]|【|{tag}|限{n}次|[XY]为|至[多少]"
    )
    .is_in(text)
}

pub(crate) fn is_sentence(text: &str) -> bool {
    pattern!("[，。；,你]|可以|不能|(?:摸|弃置?|回复|失去|造成){n}|(?:上限|范围|距离|伤害)[-+加减]").is_in(text)
}

/// Whether it is something that an author says about a text, and no part of the rules.
pub(crate) fn is_remark(text: &str) -> bool {
    let words = without_names(text);
    !opens_with_tag(text) && (is_chatty(&words) || is_strange(&words) && !opens_with_timing(text))
}

fn opens_with_tag(text: &str) -> bool {
    pattern!(r"^[□①\s，。]*(?:{tag}(?![是的指])|[一-龥]{2}技[，。,、：:（(]|(?:基本|装备|(?:延时类?)?锦囊)牌[\s·•/（])")
        .is_in(text)
}

pub(crate) fn opens_with_timing(text: &str) -> bool {
    pattern!(
        r"^[□①\s，。]*(?:[^，。：:]{0,12}限{n}次|每?当(?![然初今年时])|[^，。：:]{0,14}(?:阶段|(?:回合|阶段|游戏|轮)(?:开始|结束)[时后前]?)[，,内你]|[^，。：:]{1,24}[时后前][，,]\s*[你若其可])"
    )
    .is_in(text)
}

pub(crate) fn opens_plainly(text: &str) -> bool {
    pattern!(
        r"^[□①\s，。]*(?:[你若此该摸弃将令【“]|其[他它]|(?:{n}|每)[名个位]|所有|与你|手牌|攻击范围|使用|视为|获得|失去|[回恢]复|防止|回合[内外]|选择)"
    )
    .is_in(text)
}

fn is_chatty(words: &str) -> bool {
    pattern!(
        "[吧呢吗啊呀哦啦嘛很挺！？!?]|我们|觉得|感觉|认为|建议|希望|其实|太[强弱多少]|非常|有点[强弱]|[扩拓]展|作者|版本|更新|修复|bug|BUG|设计|(?:这个|本)(?:武将(?!牌)|包|模式)|这个技能(?:是|的)|欢迎|感谢|请"
    )
    .is_in(words)
}

fn is_strange(words: &str) -> bool {
    let (strange, all) = strangeness(words);
    strange >= 3 && strange * 5 > all
}

/// How many of its Chinese characters card text seldom has, and how many there are in all.
fn strangeness(words: &str) -> (usize, usize) {
    let chinese = || words.chars().filter(|c| ('一'..='龥').contains(c));
    (chinese().filter(|c| !CHARACTERS.contains(*c)).count(), chinese().count())
}

fn without_names(text: &str) -> String {
    let (mut words, mut copied) = (String::new(), 0);
    for name in pattern!(r#"[【“〖「《『‘"][^，。【“〖「《『‘"]{1,12}?[】”〗」》』’"]"#).ranges(text)
    {
        words.push_str(&text[copied..name.start]);
        copied = name.end;
    }
    words + &text[copied..]
}
