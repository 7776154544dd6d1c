//! Finer coverage than an author is shown, to lead the search: each way out of each test, and how near a count has come
//! to its threshold.

use std::ops::Range;

use sgs_runtime::Program;
use sgs_runtime::ids::FunctionId;
use sgs_runtime::program::{Comparison, Image, Op, Reg};

use super::subject::{Subject, is_number};

/// A count is followed step by step up to here.
const HIGHEST_RUNG: i32 = 14;

/// The program with probes in the subject's code, and the branches that they count as. It plays as the original does.
pub fn probed(program: &Program, subject: &Subject) -> Option<(Program, Range<u32>)> {
    let mut image = (**program).clone();
    subject.functions.iter().for_each(|&function| rewrite(&mut image, program, function));
    subject.clauses.iter().for_each(|&clause| image.clauses[clause].constant = None);
    let probes = program.branches.len() as u32..image.branches.len() as u32;
    Some((image.verify().ok()?, probes))
}

/// The new code goes at the end, where there is room for it.
fn rewrite(image: &mut Image, original: &Program, id: FunctionId) {
    let function = &original.functions[id];
    let (start, spare) = (image.code.len() as u32, function.registers);
    let (mut moved, mut copies) = (Vec::new(), Vec::new());
    count(image);
    for pc in function.start as usize..function.end as usize {
        moved.push(image.code.len() as u32);
        match original.code[pc] {
            Op::JumpIf { test, .. } => [true, false].into_iter().for_each(|truth| {
                count_unless(image, |to| Op::JumpIf { test, truth, to });
            }),
            Op::JumpIfNone { test, .. } => [true, false].into_iter().for_each(|none| {
                count_unless(image, |to| Op::JumpIfNone { test, none, to });
            }),
            Op::JumpIfCompare { left, right, .. } => {
                for comparison in [Comparison::NotEqual, Comparison::LessOrEqual, Comparison::GreaterOrEqual] {
                    count_unless(image, |to| Op::JumpIfCompare { comparison, left, right, to });
                }
                for value in threshold(original, pc, right).into_iter().flat_map(|threshold| 0..=threshold + 1) {
                    image.code.push(Op::Int { dst: spare, value });
                    let comparison = Comparison::NotEqual;
                    count_unless(image, |to| Op::JumpIfCompare { comparison, left, right: spare, to });
                }
            }
            _ => {}
        }
        copies.push(image.code.len());
        image.code.push(original.code[pc]);
        image.spans.resize(image.code.len(), original.spans[pc]);
    }
    let new_place = |old: u32| moved[(old - function.start) as usize];
    for pc in copies {
        if let Some(target) = image.code[pc].target_mut() {
            *target = new_place(*target);
        }
        if let Op::Pick { spec, .. } = image.code[pc] {
            image.picks[spec as usize].filter = original.picks[spec as usize].filter.map(new_place);
        }
    }
    let (end, function) = (image.code.len() as u32, &mut image.functions[id]);
    (function.start, function.end, function.registers) = (start, end, spare + 1);
    (function.guard, function.constant) = (None, None);
}

/// The number that is written on the right of the comparison at `pc`.
fn threshold(program: &Program, pc: usize, right: Reg) -> Option<i32> {
    let before = pc.checked_sub(1)?;
    let Op::Int { dst, value } = program.code[before] else { return None };
    let span = program.spans[before];
    let is_written = program.files.get(span.file.0 as usize).is_some_and(|file| is_number(file.slice(span)));
    (dst == right && is_written).then_some(value.min(HIGHEST_RUNG))
}

fn count_unless(image: &mut Image, jump: impl FnOnce(u32) -> Op) {
    image.code.push(jump(image.code.len() as u32 + 2));
    count(image);
}

fn count(image: &mut Image) {
    image.code.push(Op::Cover { branch: image.branches.len() as u32 });
    image.branches.push(Default::default());
}
