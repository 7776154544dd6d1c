//! Checked tree to bytecode.
//!
//! Each local has a register for the whole function, so an opening can be run again and again from any pick in it.
//! Temporaries are stacked above the locals.

mod expressions;
mod guards;
mod shortcuts;
mod statements;
mod together;
mod witness;

use std::collections::BTreeMap;

use sgs_diagnostic::Span;
use sgs_runtime::ids::{FunctionId, Table};
use sgs_runtime::program::{CLAUSE_ARGUMENTS, Clause, Function, Image, Op, Reg};

use crate::Options;
use crate::tree::{Block, Body, Local};

/// Where a clause is given the address of its captured values.
const CAPTURED: Reg = 2;
const MAX_REGISTERS: usize = 30_000;

pub(crate) fn lower_all(
    image: &mut Image,
    bodies: &Table<FunctionId, Option<Body>>,
    options: Options,
) -> Result<(), String> {
    let mut branches = BTreeMap::new();
    let body_of = |id: FunctionId| bodies[id].as_ref().expect("a program without errors has every body");
    for id in bodies.ids() {
        let covered = options.coverage && image.packs[image.functions[id].pack].selected;
        lower_one(image, bodies, id, covered.then_some(&mut branches))?;
    }
    for clause in image.clauses.ids() {
        let Clause { function, span, .. } = image.clauses[clause];
        let lowering = Lowering::new(image, bodies, None);
        let body = body_of(function);
        let witness = lowering.function(function, body, |this, block| match body.hole {
            Some(hole) => this.witness_hole(hole),
            None => this.witness(block, span),
        })?;
        image.witnesses.push(witness);
    }
    if options.coverage {
        // A clause that is answered without running would never count its branch.
        image.clauses.iter_mut().for_each(|clause| clause.constant = None);
    }
    Ok(())
}

/// Its code goes after all that there is. `branches` numbers those that are counted, if its own are.
pub(crate) fn lower_one(
    image: &mut Image,
    bodies: &Table<FunctionId, Option<Body>>,
    id: FunctionId,
    branches: Option<&mut BTreeMap<Span, u32>>,
) -> Result<(), String> {
    let (body, covered) = (bodies[id].as_ref().expect("a program without errors has every body"), branches.is_some());
    // A probe that fails at once keeps the clause from ever being offered, triggered or applied.
    let function = Lowering::new(image, bodies, branches).function(id, body, |this, block| match body.hole {
        Some(_) => this.emit(Op::Fail),
        None => this.block(block),
    })?;
    let (guard, constant) = if covered { (None, None) } else { guards::of_opening(image, &function) };
    image.functions[id] = Function { guard, constant, impersonal: shortcuts::has_impersonal_opening(body), ..function };
    Ok(())
}

struct Lowering<'a> {
    image: &'a mut Image,
    bodies: &'a Table<FunctionId, Option<Body>>,
    /// The number of each branch so far, if this function's are counted.
    branches: Option<&'a mut BTreeMap<Span, u32>>,
    frame: Frame,
    /// Code from the prelude is blamed on the place that calls it.
    inlining: bool,
    span: Span,
    /// The first free register, and the most that were ever in use.
    next: usize,
    high: usize,
    labels: Vec<u32>,
    /// Where `continue` and `break` go.
    loops: Vec<(Label, Label)>,
    first_pick: usize,
    /// Where each option of a menu starts.
    options: BTreeMap<u32, Vec<Label>>,
}

/// The registers of a body's locals.
#[derive(Default)]
struct Frame {
    first: u32,
    own: Vec<Reg>,
    captured: Vec<(Local, Reg)>,
}

/// Jumps hold a label's number until the function is finished.
type Label = u32;

impl<'a> Lowering<'a> {
    fn new(
        image: &'a mut Image,
        bodies: &'a Table<FunctionId, Option<Body>>,
        branches: Option<&'a mut BTreeMap<Span, u32>>,
    ) -> Self {
        Self {
            first_pick: image.picks.len(),
            image,
            bodies,
            branches,
            frame: Frame::default(),
            inlining: false,
            span: Span::default(),
            next: 0,
            high: 0,
            labels: Vec::new(),
            loops: Vec::new(),
            options: BTreeMap::new(),
        }
    }

    /// Fails with the name of a function that needs too many registers.
    fn function(
        mut self,
        id: FunctionId,
        body: &Body,
        lower: impl FnOnce(&mut Self, &Block),
    ) -> Result<Function, String> {
        let start = self.image.code.len() as u32;
        self.span = body.block.branch.unwrap_or_default();
        let own = body.locals.clone().map(|_| self.temporary()).collect();
        self.temporaries(CLAUSE_ARGUMENTS.saturating_sub(self.next));
        self.frame = Frame { first: body.locals.start, own, captured: Vec::new() };
        for (index, &local) in body.captures.iter().enumerate() {
            let dst = self.temporary();
            self.emit(Op::Field { dst, record: CAPTURED, index: index as u16 });
            self.frame.captured.push((local, dst));
        }
        lower(&mut self, &body.block);
        self.emit(Op::Return { src: 0 });
        self.resolve_labels(start);
        shortcuts::open_unrivalled_picks(&mut self.image.picks[self.first_pick..]);
        let (function, end) = (self.image.functions[id].clone(), self.image.code.len() as u32);
        if self.high > MAX_REGISTERS {
            return Err(function.name);
        }
        Ok(Function { start, end, registers: self.high as u16, ..function })
    }

    fn resolve_labels(&mut self, start: u32) {
        for op in &mut self.image.code[start as usize..] {
            if let Some(target) = op.target_mut() {
                *target = self.labels[*target as usize];
            }
        }
        shortcuts::thread_jumps(&mut self.image.code, start as usize);
        for filter in self.image.picks[self.first_pick..].iter_mut().filter_map(|spec| spec.filter.as_mut()) {
            *filter = self.labels[*filter as usize];
        }
    }

    fn register(&self, local: Local) -> Reg {
        match self.frame.captured.iter().find(|(captured, _)| *captured == local) {
            Some(&(_, register)) => register,
            None => self.frame.own[(local.0 - self.frame.first) as usize],
        }
    }

    fn temporary(&mut self) -> Reg {
        self.temporaries(1)
    }

    fn temporaries(&mut self, count: usize) -> Reg {
        let first = self.next.min(MAX_REGISTERS);
        self.next += count;
        self.high = self.high.max(self.next);
        first as Reg
    }

    /// Frees the temporaries that `work` takes.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let next = self.next;
        let result = work(self);
        self.next = next;
        result
    }

    fn emit(&mut self, op: Op) {
        self.image.code.push(op);
        self.image.spans.push(self.span);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.image.code.len() as u32;
    }

    fn cover(&mut self, span: Span) {
        if let Some(branches) = &mut self.branches {
            let branch = *branches.entry(span).or_insert_with(|| {
                self.image.branches.push(span);
                self.image.branches.len() as u32 - 1
            });
            self.emit(Op::Cover { branch });
        }
    }
}
