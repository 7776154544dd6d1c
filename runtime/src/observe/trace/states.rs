//! The line for a change in one player's state.

use super::names::say;
use super::{Fact, Names};
use crate::ids::*;
use crate::value::{List, NONE, Value, Word};
use crate::vocabulary::Zone;

impl Names<'_> {
    pub(super) fn state(&self, fact: Fact) -> Option<String> {
        let (program, players) = (self.game.program, &self.game.board.players);
        Some(match fact {
            Fact::MaxHp { seat, before: (old_hp, old_max) } => {
                let (who, hp, max) = (self.seat(seat), players[seat].hp, players[seat].max_hp);
                say!(
                    self,
                    "{who}'s maximum HP changes ({old_hp}/{old_max} -> {hp}/{max})",
                    "{who}的体力上限变化（{old_hp}/{old_max} -> {hp}/{max}）"
                )
            }
            Fact::TurnedOver(seat) => match (self.seat(seat), players[seat].face_down) {
                (who, true) => say!(self, "{who} turns face down", "{who}翻至背面朝上"),
                (who, false) => say!(self, "{who} turns face up", "{who}翻至正面朝上"),
            },
            Fact::Chained(seat) => match (self.seat(seat), players[seat].chained) {
                (who, true) => say!(self, "{who} is chained", "{who}进入连环状态"),
                (who, false) => say!(self, "{who} is unchained", "{who}解除连环状态"),
            },
            Fact::Mark { seat, variable, before, after } => {
                let (who, mark) = (self.seat(seat), &program.variables[variable].name);
                say!(
                    self,
                    "{who}'s {mark} marks change ({before} -> {after})",
                    "{who}的“{mark}”标记变化（{before} -> {after}）"
                )
            }
            Fact::Memory { seat, variable, before, after } => return self.memory(seat, variable, before, after),
            Fact::Skill { seat, skill, gained } => match (self.seat(seat), self.skill(skill), gained) {
                (who, skill, true) => say!(self, "{who} gains the skill {skill}", "{who}获得技能“{skill}”"),
                (who, skill, false) => say!(self, "{who} loses the skill {skill}", "{who}失去技能“{skill}”"),
            },
            Fact::Kingdom(seat) => {
                let (who, kingdom) = (self.seat(seat), self.symbol(players[seat].kingdom));
                say!(self, "{who}'s kingdom becomes {kingdom}", "{who}的势力变为{kingdom}")
            }
            Fact::Gender(seat) => {
                let (who, gender) = (self.seat(seat), players[seat].gender.shown(self.lang));
                say!(self, "{who} becomes {gender}", "{who}的性别变为{gender}")
            }
            Fact::General(seat) if players[seat].hidden.is_some() => {
                let who = self.seat(seat);
                say!(self, "{who} is hidden, with 1 HP", "{who}处于隐匿状态，体力为1")
            }
            Fact::General(seat) => {
                let (who, general) = (self.seat(seat), &program.generals[players[seat].general?]);
                let hp =
                    if general.starting_hp < general.hp { self.health(seat) } else { players[seat].hp.to_string() };
                let general = &general.key;
                say!(self, "{who} is {general}, with {hp} HP", "{who}的武将是{general}，体力为{hp}")
            }
            Fact::Emerged(seat) => match (self.seat(seat), self.health(seat), players[seat].general) {
                (who, hp, None) => say!(self, "{who} enters play, with {hp} HP", "{who}登场，体力为{hp}"),
                (who, hp, Some(general)) => {
                    let general = &program.generals[general].key;
                    say!(self, "{who} enters play as {general}, with {hp} HP", "{who}登场，武将是{general}，体力为{hp}")
                }
            },
            Fact::Role(seat) => {
                let (who, role) = (self.seat(seat), self.symbol(players[seat].role?));
                say!(self, "{who}'s role is {role}", "{who}的身份是{role}")
            }
            Fact::Hp { seat, before } => {
                let (who, hp) = (self.seat(seat), players[seat].hp);
                say!(self, "{who}'s HP is set ({before} -> {hp})", "{who}的体力值调整（{before} -> {hp}）")
            }
            Fact::Armour { seat, before } => {
                let (who, armour) = (self.seat(seat), players[seat].armour);
                say!(self, "{who}'s armour changes ({before} -> {armour})", "{who}的护甲变化（{before} -> {armour}）")
            }
            Fact::Alternated { seat, skill } => {
                let (who, side, skill) =
                    (self.seat(seat), if self.game.is_yin(seat, skill) { "阴" } else { "阳" }, self.skill(skill));
                say!(self, "{who}'s {skill} turns to {side}", "{who}的“{skill}”转为{side}")
            }
            Fact::Mission { seat, skill, succeeded } => match (self.seat(seat), self.skill(skill), succeeded) {
                (who, skill, true) => say!(self, "{who}'s mission {skill} succeeds", "{who}的使命“{skill}”成功"),
                (who, skill, false) => say!(self, "{who}'s mission {skill} fails", "{who}的使命“{skill}”失败"),
            },
            Fact::ExtraSlot { seat, slot, gained } => match (self.seat(seat), self.symbol(slot), gained) {
                (who, slot, true) => say!(self, "{who} gains an extra {slot} slot", "{who}获得一个额外的{slot}栏"),
                (who, slot, false) => say!(self, "{who} loses an extra {slot} slot", "{who}失去一个额外的{slot}栏"),
            },
            Fact::Abolished { seat, slot, abolished } => {
                let place = slot
                    .map(|slot| self.symbol(slot))
                    .map_or(Zone::Judgement.shown(self.lang), |slot| say!(self, "{slot} slot", "{slot}栏"));
                match (self.seat(seat), abolished) {
                    (who, true) => say!(self, "{who}'s {place} is abolished", "{who}的{place}被废除"),
                    (who, false) => say!(self, "{who}'s {place} is restored", "{who}的{place}恢复"),
                }
            }
            Fact::PlacesSwapped(one, other) => {
                let (one, other) = (self.seat(one), self.seat(other));
                say!(self, "{one} and {other} change places", "{one}与{other}交换座次")
            }
            Fact::Revived(seat) => {
                let (who, hp) = (self.seat(seat), players[seat].hp);
                say!(self, "{who} is back in play, with {hp} HP", "{who}回到游戏，体力为{hp}")
            }
            _ => return None,
        })
    }

    fn health(&self, seat: Seat) -> String {
        let player = &self.game.board.players[seat];
        format!("{}/{}", player.hp, player.max_hp)
    }

    /// A list that only grew or only shrank is told by the difference.
    fn memory(&self, seat: Seat, variable: VariableId, before: Word, after: Word) -> Option<String> {
        let variable = &self.game.program.variables[variable];
        let (who, memory) = (self.seat(seat), &variable.name);
        let items = |word: Word| match word {
            NONE => Vec::new(),
            list if variable.ty.list => self.game.heap.iter(List::from_word(list)).collect(),
            value => vec![value],
        };
        let worded =
            |items: &[Word]| self.lang.join(items.iter().map(|&item| self.value(variable.ty.base.one(), item)));
        let (before, after) = (items(before), items(after));
        let (gained, lost) = (worded(&without(&after, &before)), worded(&without(&before, &after)));
        Some(match (variable.ty.list, gained.is_empty(), lost.is_empty()) {
            _ if before == after && (variable.ty.list || after.is_empty()) => return None,
            (true, false, true) => say!(self, "{who}'s {memory} gains {gained}", "{who}的“{memory}”加入{gained}"),
            (true, true, false) => say!(self, "{who}'s {memory} loses {lost}", "{who}的“{memory}”移去{lost}"),
            _ if after.is_empty() => say!(self, "{who}'s {memory} is cleared", "{who}的“{memory}”被清除"),
            _ => {
                let value = worded(&after);
                say!(self, "{who}'s {memory} is now {value}", "{who}的“{memory}”现为{value}")
            }
        })
    }
}

fn without(items: &[Word], others: &[Word]) -> Vec<Word> {
    let mut rest = items.to_vec();
    for other in others {
        rest.iter().position(|item| item == other).map(|index| rest.remove(index));
    }
    rest
}
