//! How far a clause that no rule matches may stray from one, and still be read by it.
//!
//! Only what never changes a meaning is here. A clause that matches as it stands is not given this leeway.

use super::chart::Letter;

/// For each particle or letter that strays.
pub(super) const COST: u32 = 4;

/// Particles that a text may have where a rule has none.
const SPARE: [char; 14] = ['的', '了', '所', '则', '便', '就', '也', '还', '又', '再', '曾', '即', '于', '在'];
/// Those that a rule may have where a text has none.
const UNSAID: [char; 6] = ['的', '了', '过', '于', '在', '个'];
/// Letters that stand for one another.
const ALIKE: &str = "于在 里内中 为是 和与及跟 名位个 枚个 本此该这 至到 做作 将把 未没 无没 令使让 均都皆 回恢";

/// Each usual wording, and then the others. A longer one comes before any that it starts with.
const WORDINGS: &[&str] = &[
    " 秘密 暗中 立即 立刻 直接 始终 仍然 依然 总共 一共 自动",
    "已 已经",
    "每名角色 每个角色",
    "其他 其它",
    "各 各自 分别",
    "时 的时候",
    "角色 玩家",
    "所有角色 所有人",
    "有角色 有人",
    "牌 游戏牌 卡牌",
    "不能 不会 不可以",
    "可以 能够",
    "体力上限 体力值上限",
    "体力 血量",
    "装备区 装备区域",
    "区域里 区里",
    "数量 数目",
    "相同 一致 一样",
    "所有 全部",
    "本技能 这个技能",
    "以此法 依此法 用此法 通过此法 以此方式",
    "若 如果",
    "下回合 下一回合 下一个回合",
    "下次 下一次 接下来首次",
    "首次 第1次 头一次",
    "死亡 阵亡",
    "杀死 击杀",
    "获得 得到 拿走",
    "弃置 弃掉 丢弃",
    "交给 给予",
    "观看 查看",
    "失去 流失",
    "结算后 结算结束后 结算完毕后 结算完成后 结算完后",
    "伤害 伤害值基数 伤害基数",
    "手牌上限 手牌上限基数",
    "次数上限 限制次数上限 可用次数",
    "受到 收到",
    "距离和次数 距离次数 距离、次数 距离与次数",
    "连环状态 横置状态",
];

pub(super) fn is_spare(letter: char) -> bool {
    SPARE.contains(&letter)
}

pub(super) fn may_be_unsaid(letter: char) -> bool {
    UNSAID.contains(&letter)
}

/// The others that it can stand for.
pub(super) fn likes(letter: char) -> impl Iterator<Item = char> {
    let groups = ALIKE.split(' ').filter(move |group| group.contains(letter));
    groups.flat_map(str::chars).filter(move |&other| other != letter)
}

/// With the usual word for each other one, but not in a name. Its first letter stands for all the bytes of that.
pub(super) fn reworded(letters: &[Letter]) -> Vec<Letter> {
    let (mut reworded, mut at, mut is_in_name) = (Vec::new(), 0, false);
    while let Some(letter) = letters.get(at) {
        is_in_name = ['“', '【'].contains(&letter.0) || is_in_name && !['”', '】'].contains(&letter.0);
        let is_here = |word: &&str| word.chars().eq(letters[at..].iter().take(word.chars().count()).map(|next| next.0));
        let found = WORDINGS.iter().filter(|_| !is_in_name).find_map(|row| {
            let mut words = row.split(' ');
            Some((words.next()?, words.find(is_here)?.chars().count()))
        });
        let Some((usual, length)) = found else {
            reworded.push(letter.clone());
            at += 1;
            continue;
        };
        at += length;
        reworded.extend(standing_for(usual.chars(), letter.1.start..letters[at - 1].1.end));
    }
    reworded
}

/// Letters that are not in the text, in place of some bytes of it.
pub(super) fn standing_for(word: impl Iterator<Item = char>, bytes: std::ops::Range<usize>) -> Vec<Letter> {
    word.enumerate().map(|(index, c)| (c, if index == 0 { bytes.clone() } else { bytes.end..bytes.end })).collect()
}
