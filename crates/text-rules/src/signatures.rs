//! The types of the built-ins, by which a text's tree is built and source is written from it.

use std::sync::LazyLock;

use sgs_prelude::Builtin;
use sgs_runtime::vocabulary::{Base, Type};

#[derive(Debug)]
pub(crate) struct Signature {
    pub builtin: Builtin,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    /// As it is written.
    pub default: Option<&'static str>,
}

static ALL: LazyLock<Vec<Option<Signature>>> = LazyLock::new(|| Builtin::ALL.into_iter().map(read).collect());

impl Signature {
    /// Absent unless packs can call it.
    pub fn of(builtin: Builtin) -> Option<&'static Self> {
        ALL.iter().flatten().find(|signature| signature.builtin == builtin)
    }

    /// Of overloads, the one for a first argument of this type, or else the first.
    pub fn named(name: &str, first: Option<Base>) -> Option<&'static Self> {
        let overloads = || ALL.iter().flatten().filter(|signature| signature.name() == name);
        let suits = |signature: &&Self| signature.parameters.first().map(|parameter| parameter.ty.base) == first;
        overloads().find(suits).or_else(|| overloads().next())
    }

    pub fn name(&self) -> &'static str {
        self.builtin.entry().name
    }
}

fn read(builtin: Builtin) -> Option<Signature> {
    let written = builtin.signature()?;
    let type_after = |marker: &str| {
        let rest = written.split_once(marker)?.1;
        Some(Type::spelled(&rest[..rest.find([' ', ',', ')']).unwrap_or(rest.len())]))
    };
    let parameter = |parameter: &sgs_prelude::pattern::Parameter<'static>| {
        let ty = ["(", " "].iter().find_map(|before| type_after(&format!("{before}{}: ", parameter.name)))?;
        Some(Parameter { name: parameter.name, ty, default: parameter.default })
    };
    let parameters = builtin.entry().parameters.iter().map(parameter).collect::<Option<_>>()?;
    Some(Signature { builtin, parameters, result: type_after(") -> ").unwrap_or(Base::Void.one()) })
}
