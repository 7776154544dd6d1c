//! Bytecode as text, with the source line above the instructions that it became.

use std::fmt::Write;

use sgs_diagnostic::Locator;

use super::*;
use crate::natives::NATIVES;
use crate::value::NONE;

/// Lists the functions of the selected packs.
pub fn disassemble(program: &Program) -> String {
    let (mut out, locator) = (String::new(), Locator::new(&program.files));
    for function in program.functions.iter().filter(|function| program.packs[function.pack].selected) {
        let pack = &program.packs[function.pack].name;
        let _ = writeln!(out, "{pack}::{}  ({} registers)", function.name, function.registers);
        let mut shown = None;
        for pc in function.start as usize..function.end as usize {
            let span = program.spans[pc];
            if let Some(at) = Some(span).filter(|span| span.file.0 != 0).and_then(|span| locator.locate(span)) {
                let (line, source) = (at.position.line, at.line.trim());
                if shown.replace((span.file, line)) != Some((span.file, line)) {
                    let _ = writeln!(out, "        ; {line}: {source}");
                }
            }
            let text = instruction(program, program.code[pc], function.start);
            let _ = writeln!(out, "  {:>4}  {text}", pc - function.start as usize);
        }
        out.push('\n');
    }
    out
}

fn instruction(program: &Program, op: Op, start: u32) -> String {
    let run = |first: Reg, count: usize| {
        (0..count).map(|offset| format!("r{}", usize::from(first) + offset)).collect::<Vec<_>>().join(", ")
    };
    match op {
        Op::Int { dst, value } => format!("r{dst} = {value}"),
        Op::Constant { dst, index } => match program.constants[index as usize] {
            NONE => format!("r{dst} = none"),
            word => format!("r{dst} = {word:#x}"),
        },
        Op::Move { dst, src } => format!("r{dst} = r{src}"),
        Op::Arithmetic { operator, dst, left, right } => {
            format!("r{dst} = r{left} {} r{right}", ["+", "-", "*", "/", "%"][operator as usize])
        }
        Op::Jump { to } => format!("jump {}", to - start),
        Op::JumpIf { test, truth, to } => format!("jump {} if {}r{test}", to - start, if truth { "" } else { "not " }),
        Op::JumpIfNone { test, none, to } => {
            format!("jump {} if r{test} {} none", to - start, if none { "==" } else { "!=" })
        }
        Op::JumpIfCompare { comparison, left, right, to } => {
            let sign = ["==", "!=", "<", "<=", ">", ">="][comparison as usize];
            format!("jump {} if r{left} {sign} r{right}", to - start)
        }
        Op::Field { dst, record, index } => format!("r{dst} = r{record}.{index}"),
        Op::SetField { record, index, src } => format!("r{record}.{index} = r{src}"),
        Op::Load { dst, player, variable } => format!("r{dst} = r{player}.{}", program.variables[variable].name),
        Op::Store { player, variable, src } => format!("r{player}.{} = r{src}", program.variables[variable].name),
        Op::List { dst, first, count } => format!("r{dst} = [{}]", run(first, count.into())),
        Op::Next { dst, list, done } => format!("r{dst} = next r{list}, else jump {}", done - start),
        Op::Collect { mark } => format!("r{mark} = collect"),
        Op::Append { src } => format!("append r{src}"),
        Op::Collected { mark } => format!("r{mark} = collected"),
        Op::Native { native, dst, first } => {
            let native = &NATIVES[usize::from(native)];
            format!("r{dst} = builtin {}({})", native.name, run(first, native.arity))
        }
        Op::Call { function, first } => format!("r{first} = call {}(r{first}..)", program.functions[function].name),
        Op::Perform { function, first } => {
            format!("r{first} = perform {}(r{first}..)", program.functions[function].name)
        }
        Op::Return { src } => format!("return r{src}"),
        Op::Pick { spec, first } => pick(&program.picks[spec as usize], first, start),
        Op::Choose { menu, chooser, dst } => {
            let menu = &program.menus[menu as usize];
            let verb = if menu.optional { "may choose" } else { "chooses" };
            format!("r{dst} = r{chooser} {verb} {}", menu.labels.join(" | "))
        }
        Op::Probe { dst, at } => format!("r{dst} = probe {}", at - start),
        Op::Ready { value } => format!("ready r{value}"),
        Op::Fail => "fail".into(),
        Op::Paid => "paid".into(),
        Op::Commit { clause } => if clause { "commit clause" } else { "commit" }.into(),
        Op::Grant { grant, first } => {
            let name = |&clause: &ClauseId| program.functions[program.clauses[clause].function].name.as_str();
            let clauses: Vec<&str> = program.grants[grant as usize].iter().map(name).collect();
            format!("grant {} ({})", clauses.join(", "), run(first, 3))
        }
        Op::Raise { event, dst, fields } => {
            format!("r{dst} = raise {}(r{fields})", program.events[usize::from(event)].name)
        }
        Op::Cover { branch } => format!("cover {branch}"),
    }
}

fn pick(spec: &PickSpec, first: Reg, start: u32) -> String {
    let [chooser, pool, min, max, picked] = [0, 1, 2, 3, 4].map(|offset| first + offset);
    let verb = if spec.optional { "may pick" } else { "picks" };
    let mut text = format!("r{picked} = r{chooser} {verb} r{min}..r{max} {} of r{pool}", spec.kind.names().0);
    if let Some(filter) = spec.filter {
        let _ = write!(text, " where {}", filter - start);
    }
    for (flag, word) in [(spec.opening, " opening"), (spec.spends, " spent"), (spec.ordered, " ordered")] {
        text.push_str(if flag { word } else { "" });
    }
    text
}
