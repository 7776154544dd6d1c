//! Who is in a room, and where they sit.

use sgs_diagnostic::{Text, text};

use crate::records::{Person, RoomRecord};
use crate::{limits, typed};

impl RoomRecord {
    pub(crate) fn person(&self, id: u32) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// It takes as long to refuse a token that is nearly right.
    pub(crate) fn holder_of(&self, token: &str) -> Option<u32> {
        let differences = |known: &str| known.bytes().zip(token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        let is_theirs = |person: &&Person| person.token.len() == token.len() && differences(&person.token) == 0;
        self.people.iter().find(is_theirs).map(|person| person.id)
    }

    /// A full room forgets the first who is not `needed`.
    pub(crate) fn admit(&mut self, name: &str, token: String, needed: impl Fn(u32) -> bool) -> Result<u32, Text> {
        let id = self.people.last().map_or(1, |person| person.id + 1);
        let name = self.free_name(name, id)?;
        if self.people.len() >= limits::PEOPLE {
            let most = limits::PEOPLE;
            let gone =
                self.people.iter().position(|person| !needed(person.id) && !self.seats.contains(&Some(person.id)));
            self.people
                .remove(gone.ok_or_else(|| text!("The room is full: {most} people.", "房间已满（{most} 人）。"))?);
        }
        self.people.push(Person { id, name, token });
        Ok(id)
    }

    pub(crate) fn rename(&mut self, id: u32, name: &str) -> Result<(), Text> {
        let name = self.free_name(name, id)?;
        self.people.iter_mut().filter(|person| person.id == id).for_each(|person| person.name.clone_from(&name));
        Ok(())
    }

    /// With a number after it, if someone else has it.
    fn free_name(&self, typed: &str, id: u32) -> Result<String, Text> {
        let name = typed::name(typed)?;
        let is_free = |name: &String| self.people.iter().all(|other| other.id == id || other.name != *name);
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        Ok(names.find(is_free).unwrap_or_default())
    }

    pub(crate) fn sit(&mut self, id: u32, number: u32) -> Result<(), Text> {
        if self.seat(number)?.is_some_and(|sitter| sitter != id) {
            return Err(text!("Someone has that seat.", "这个座位已经有人了。"));
        }
        self.seats.iter_mut().for_each(|seat| *seat = seat.filter(|&sitter| sitter != id));
        *self.seat(number)? = Some(id);
        Ok(())
    }

    pub(crate) fn seat(&mut self, number: u32) -> Result<&mut Option<u32>, Text> {
        let seat = (number as usize).checked_sub(1).and_then(|index| self.seats.get_mut(index));
        seat.ok_or_else(|| text!("There is no seat {number}.", "没有 {number} 号位。"))
    }

    pub(crate) fn take_free_seat(&mut self, id: u32) {
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.is_none()) {
            *seat = Some(id);
        }
    }

    /// To the number in the settings. Those whose seats go take any that are free.
    pub(crate) fn fit_seats(&mut self) {
        let count = usize::from(self.settings.players);
        let moved: Vec<u32> = self.seats.iter().skip(count).flatten().copied().collect();
        self.seats.resize(count, None);
        moved.into_iter().for_each(|id| self.take_free_seat(id));
    }
}
