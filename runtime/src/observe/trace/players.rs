//! What is shown beside a player at the table.

use super::Names;
use super::names::say;
use crate::game::PlayerView;
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::vocabulary::Zone;

impl Names<'_> {
    /// Their skills, less those that are only their equipment at work.
    pub fn own_skills(&self, player: &PlayerView) -> impl Iterator<Item = SkillId> {
        let is_worn = |name| player.equipment.iter().any(|card| card.name == name);
        let origin = |skill: SkillId| self.game.program.skills[skill].origin;
        player
            .skills
            .iter()
            .copied()
            .filter(move |&skill| !matches!(origin(skill), SkillOrigin::Card(name) if is_worn(name)))
    }

    /// The attack range of `seat`, and its distance to each living other.
    pub fn reach(&self, seat: Seat) -> (i32, Vec<Option<i32>>) {
        if seat == crate::ONLOOKER {
            return (0, self.game.seats().map(|_| None).collect());
        }
        let (mut onlooker, board) = (self.game.clone(), &self.game.board);
        onlooker.stop_relying();
        let is_measured = |other| other != seat && board.is_alive(seat) && board.is_alive(other);
        let distances =
            self.game.seats().map(|other| is_measured(other).then(|| onlooker.distance(seat, other).ok())?).collect();
        (onlooker.attack_range(seat).unwrap_or(0), distances)
    }

    /// The skill that stands in for this one in this game, or else itself.
    pub fn version_of(&self, skill: SkillId) -> SkillId {
        let replaces = |&other: &SkillId| self.game.program.skills[other].replaces == Some(skill);
        self.game.heap.iter(self.game.replacements).rfind(replaces).unwrap_or(skill)
    }

    /// A few words for each state, mark and memory that the view shows.
    pub fn conditions(&self, player: &PlayerView) -> Vec<String> {
        let (variables, armour) = (&self.game.program.variables, player.armour);
        let mut all = Vec::new();
        all.extend((!player.generals.is_empty()).then(|| self.pair(&player.generals)));
        let secret = player.hidden_general.map(|general| self.aside(&self.game.program.generals[general].key));
        all.extend(player.hidden.then(|| say!(self, "hidden", "隐匿") + &secret.unwrap_or_default()));
        all.extend(player.face_down.then(|| say!(self, "face down", "翻面")));
        all.extend(player.chained.then(|| say!(self, "chained", "连环")));
        all.extend((armour > 0).then(|| say!(self, "armour {armour}", "护甲{armour}")));
        let slots = player.abolished_slots.iter().map(|&slot| self.symbol(slot).to_string());
        let places = slots.chain(player.judgement_abolished.then(|| Zone::Judgement.shown(self.lang)));
        all.extend(places.map(|place| say!(self, "{place} abolished", "{place}已废除")));
        let extra_slots = player.extra_slots.iter().map(|&slot| self.symbol(slot));
        all.extend(extra_slots.map(|slot| say!(self, "extra {slot} slot", "额外{slot}栏")));
        all.extend(player.marks.iter().map(|&(mark, count)| format!("{}×{count}", variables[mark].name)));
        for (memory, items) in player.memories.iter().filter(|(_, items)| !items.is_empty()) {
            let (name, kind) = (&variables[*memory].name, variables[*memory].ty.base);
            let items = self.lang.join(items.iter().map(|&item| self.value(kind.one(), item)));
            all.push(say!(self, "{name}: {items}", "{name}：{items}"));
        }
        all
    }
}
