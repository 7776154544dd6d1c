//! Changing a compiled program as no compiler would, and sealing it with a correct checksum.

use std::sync::OnceLock;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sgs_runtime::ids::{ClauseId, FunctionId, Id, NameId};
use sgs_runtime::natives::NATIVES;
use sgs_runtime::program::{Function, Hook, Image, Op, Operator, bundle};
use sgs_runtime::{Program, value};

/// Numbers at which something is apt to go wrong.
const EDGES: [i64; 16] =
    [0, 1, -1, 2, 31, 32, 33, 255, 1000, 0x1FFF, 0xFFFF, 0x1_FFFF, 0x7FFF_FFFF, -0x8000_0000, i64::MAX, value::NONE];

/// Changes an entry of one of these tables.
macro_rules! one_of {
    ($forger:ident; $($table:ident)*) => {{
        let changes: &[fn(&mut Forger)] = &[$(|forger| forger.change_entry(|image| &mut image.$table)),*];
        changes[$forger.below(changes.len())]($forger)
    }};
}

pub struct Forger {
    image: Image,
    dice: Pcg32,
}

impl Forger {
    /// Makes many changes of the kinds that the verifier has to allow, and sometimes one of any kind.
    pub fn forge(program: &Program, seed: u64) -> Vec<u8> {
        let mut forger = Self { image: Image::clone(program), dice: Pcg32::seed_from_u64(seed) };
        for _ in 0..1 << forger.below(9) {
            forger.confuse_an_instruction();
        }
        for _ in 0..forger.below(3) * 40 {
            forger.rewrite_a_function();
        }
        for _ in 0..1 << forger.below(8) {
            forger.change_a_definition();
        }
        if forger.below(3) == 0 {
            forger.change_anything();
        }
        seal(program, &forger.image)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.dice.next_u32() as usize % bound.max(1)
    }

    fn number(&mut self, old: i64) -> i64 {
        match self.below(4) {
            0 => old.wrapping_add(self.below(5) as i64 - 2),
            1 => self.below(300) as i64,
            _ => EDGES[self.below(EDGES.len())],
        }
    }

    /// Stays within the function's registers and code, but takes any value for any type.
    fn confuse_an_instruction(&mut self) {
        // Most functions belong to tests, and can change nothing.
        let clause = ClauseId::from_index(self.below(self.image.clauses.len()));
        let function = FunctionId::from_index(self.below(self.image.functions.len()));
        let victim = if self.below(4) == 0 { function } else { self.image.clauses[clause].function };
        let Function { start, end, registers, .. } = self.image.functions[victim];
        let (start, length) = (start as usize, (end - start) as usize);
        let (at, to) = (start + self.below(length - 1), (start + self.below(length)) as u32);
        if at + 1 == end as usize {
            return;
        }
        let [dst, src] = [(); 2].map(|()| self.below(registers.into()) as u16);
        let (native, index) = (self.below(NATIVES.len()), self.below(24) as u16);
        self.image.code[at] = match (self.below(12), self.image.code[at]) {
            (..6, Op::Int { dst, .. } | Op::Move { dst, .. } | Op::Field { dst, .. }) => self.any_constant(dst),
            (..8, _) if let Some(room) = usize::from(registers).checked_sub(NATIVES[native].arity) => {
                Op::Native { native: native as u16, dst, first: self.below(room + 1) as u16 }
            }
            (8, _) => Op::SetField { record: 3, index, src },
            // A jump back is mostly an endless loop, which is slow to find out.
            (9, _) if to as usize > at || self.below(16) == 0 => Op::Jump { to },
            (9, _) => Op::Probe { dst, at: to },
            (10, _) => [Op::Call { function, first: dst }, Op::Perform { function, first: dst }][self.below(2)],
            _ => Op::Move { dst, src },
        };
    }

    /// Makes a clause, or a card's effect, call built-ins with any values and write over any field of any event.
    fn rewrite_a_function(&mut self) {
        const REGISTERS: u16 = 20;
        let (clause, card) = (self.below(self.image.clauses.len()), self.below(self.image.names.len()));
        let clause = &self.image.clauses[ClauseId::from_index(clause)];
        let own = (clause.hook == Hook::Action || matches!(clause.hook, Hook::Timing(_))).then_some(clause.function);
        let effect = self.image.names[NameId::from_index(card)].effect.filter(|_| card % 4 == clause.skill.index() % 4);
        let Some(victim) = own.or(effect) else { return };
        let mut body = vec![Op::Int { dst: 6, value: 1 }, Op::Ready { value: 6 }, Op::Commit { clause: true }];
        for _ in 0..=self.below(6) {
            let native = self.below(NATIVES.len());
            for dst in 10..12 + NATIVES[native].arity as u16 {
                body.push(self.any_value(dst));
            }
            let (dst, index) = (6 + self.below(4) as u16, self.below(22) as u16);
            let op = match self.below(6) {
                0 => Op::SetField { record: 3, index, src: 10 },
                // Events that are still open lie a little before this one.
                1 => {
                    let back = Op::Int { dst: 11, value: self.below(120) as i32 };
                    body.extend([back, Op::Arithmetic { operator: Operator::Subtract, dst: 11, left: 3, right: 11 }]);
                    Op::SetField { record: 11, index, src: 10 }
                }
                _ => Op::Native { native: native as u16, dst, first: 10 },
            };
            body.push(op);
        }
        let start = self.image.code.len() as u32;
        self.image.code.extend(body.into_iter().chain([Op::Fail]));
        self.image.spans.resize(self.image.code.len(), Default::default());
        let end = self.image.code.len() as u32;
        self.image.functions[victim] = Function { start, end, registers: REGISTERS, ..Function::default() };
    }

    fn any_value(&mut self, dst: u16) -> Op {
        match self.below(4) {
            0 => Op::Move { dst, src: self.below(10) as u16 },
            1 => Op::Field { dst, record: 3, index: self.below(6) as u16 },
            _ => self.any_constant(dst),
        }
    }

    fn any_constant(&mut self, dst: u16) -> Op {
        let word = self.number(1);
        self.image.constants.push(word);
        Op::Constant { dst, index: self.image.constants.len() as u32 - 1 }
    }

    /// In the tables of which the verifier asks little.
    fn change_a_definition(&mut self) {
        one_of!(self; packs symbols variables names generals skills grants checks events spans constants);
        match self.below(16) {
            0 => one_of!(self; modes files menus),
            1..6 => one_of!(self; clauses),
            6..9 => one_of!(self; scenarios),
            _ => {}
        }
    }

    fn change_anything(&mut self) {
        if self.below(4) > 0 {
            return one_of!(self; code functions witnesses picks modes scenarios);
        }
        macro_rules! cut_one_of {
            ($($table:ident)*) => {{
                let cuts: &[fn(&mut Image, usize)] = &[$(|image, kept| {
                    image.$table = image.$table.iter().take(kept % image.$table.len().max(1)).cloned().collect();
                }),*];
                cuts[self.below(cuts.len())]
            }};
        }
        let cut = cut_one_of!(
            files packs symbols variables names skills generals modes events clauses functions code spans constants
            picks menus grants witnesses checks
        );
        let kept = self.dice.next_u32() as usize;
        cut(&mut self.image, kept);
    }

    fn change_entry<T: Serialize + DeserializeOwned>(&mut self, table: fn(&mut Image) -> &mut [T]) {
        let length = table(&mut self.image).len();
        let at = self.below(length);
        let Some(mut value) = table(&mut self.image).get(at).map(|entry| serde_json::to_value(entry).unwrap()) else {
            return;
        };
        let donor = self.below(length);
        let donor = serde_json::to_value(&table(&mut self.image)[donor]).unwrap();
        self.change_value(&mut value, &donor);
        if let Ok(changed) = serde_json::from_value(value) {
            table(&mut self.image)[at] = changed;
        }
    }

    /// Changes one part, or takes it from the same place in another entry, which is how variants and options change.
    fn change_value(&mut self, value: &mut Value, donor: &Value) {
        match value {
            _ if !donor.is_null() && self.below(6) == 0 => *value = donor.clone(),
            Value::Object(fields) => {
                let at = self.below(fields.len());
                fields.iter_mut().nth(at).into_iter().for_each(|(key, field)| self.change_value(field, &donor[key]));
            }
            Value::Array(items) if !items.is_empty() => match (self.below(8), self.below(items.len())) {
                (0, at) => items.truncate(at),
                (1, at) => items.push(items[at].clone()),
                (_, at) => self.change_value(&mut items[at], &donor[0]),
            },
            Value::Number(number) => *value = self.number(number.as_i64().unwrap_or(0)).into(),
            Value::Bool(truth) => *truth = !*truth,
            Value::String(_) if self.below(2) == 0 => *value = "".into(),
            Value::Null if self.below(2) == 0 => *value = self.number(0).into(),
            _ => *value = donor.clone(),
        }
    }
}

/// The bundle of `program`, with no sources, and with this image in place of its own.
pub fn seal(program: &Program, image: &Image) -> Vec<u8> {
    static HEAD: OnceLock<Vec<u8>> = OnceLock::new();
    // The header, and the one byte that counts the sources.
    let head = HEAD.get_or_init(|| bundle::encode(&[], program).unwrap()[..25].to_vec());
    let mut bytes = [&head[..], &postcard::to_stdvec(image).unwrap()].concat();
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}
