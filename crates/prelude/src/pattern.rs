//! How card text says a word: `{who}失去{amount}点体力`. The parameter that a slot names gives it its type.

/// What a pattern needs to know of a parameter, or of an event's field.
#[derive(Debug, Clone, Copy)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub kind: Kind,
    /// As it is written.
    pub default: Option<&'a str>,
}

/// A type, whether of one item, a list or an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Player,
    Card,
    Number,
    Period,
    Truth,
    Event,
    Skill,
    /// Whatever else is said by its name: a card name, a pile, a phase.
    Name,
}

/// As the value of a condition: the argument makes no difference to the words.
pub const ANY: &str = "any";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub zh: Vec<Piece>,
    /// Text is written from the patterns that have English. The others are paraphrases, which are only read.
    pub en: Option<Vec<Piece>>,
    /// The pattern is for the calls in which each of these parameters is that word. They include the default of
    /// each parameter that has no slot.
    pub conditions: Vec<(usize, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Piece {
    Words(String),
    Slot(Slot),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub parameter: usize,
    pub form: Form,
}

/// What fills a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// 你, 一名其他角色.
    Person,
    /// 两张红色手牌.
    Cards,
    /// The 2 of 2点.
    Digits,
    /// The 两 of 两张.
    Numeral,
    /// 本回合.
    Period,
    /// 火焰伤害.
    Event,
    /// “英姿”.
    Skill,
    /// 【杀】, “田”, 摸牌阶段. `{card.name}` asks for it of a card.
    Name,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mistake {
    /// A brace with no partner.
    Unmatched,
    /// Slots and nothing else.
    NoWords,
    /// A slot or a condition that names no parameter.
    Unknown(String),
    Repeated(String),
    /// A slot for a truth value, which has no words of its own.
    Unsayable(String),
    /// A slot that the Chinese has and the English lacks.
    Untranslated(String),
    /// A parameter with no slot, no condition and no default, which a written text would drop.
    Omitted(String),
}

impl Pattern {
    pub fn new(zh: &str, en: Option<&str>, when: &[(&str, &str)], parameters: &[Parameter]) -> Result<Self, Mistake> {
        let (zh, en) = (pieces(zh, parameters)?, en.map(|en| pieces(en, parameters)).transpose()?);
        let mut conditions = Vec::new();
        for &(name, value) in when {
            conditions.push((position(name, parameters)?, value.to_string()));
        }
        for (index, parameter) in parameters.iter().enumerate() {
            let has_it = |pieces: &[Piece]| slots(pieces).any(|slot| slot.parameter == index);
            match (has_it(&zh), en.as_deref().map(has_it), parameter.default) {
                (true, Some(false), _) => return Err(Mistake::Untranslated(parameter.name.into())),
                (true, ..) => {}
                _ if parameter.kind == Kind::Event || conditions.iter().any(|(other, _)| *other == index) => {}
                (_, _, Some(default)) => conditions.push((index, default.into())),
                (_, Some(_), None) => return Err(Mistake::Omitted(parameter.name.into())),
                (_, None, None) => {}
            }
        }
        conditions.retain(|(_, value)| value != ANY);
        Ok(Self { zh, en, conditions })
    }

    /// The character that the pattern opens with, who does it.
    pub fn doer(&self) -> Option<usize> {
        match self.zh.first() {
            Some(Piece::Slot(Slot { parameter, form: Form::Person })) => Some(*parameter),
            _ => None,
        }
    }
}

pub fn slots(pieces: &[Piece]) -> impl Iterator<Item = Slot> {
    pieces.iter().filter_map(|piece| if let Piece::Slot(slot) = piece { Some(*slot) } else { None })
}

fn position(name: &str, parameters: &[Parameter]) -> Result<usize, Mistake> {
    parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| Mistake::Unknown(name.into()))
}

fn pieces(mut rest: &str, parameters: &[Parameter]) -> Result<Vec<Piece>, Mistake> {
    let mut pieces = Vec::new();
    loop {
        let (words, slot) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
        if words.contains('}') {
            return Err(Mistake::Unmatched);
        }
        pieces.extend((!words.is_empty()).then(|| Piece::Words(words.into())));
        let Some(slot) = slot.strip_prefix('{') else { break };
        let (inside, after) =
            slot.split_once('}').filter(|(inside, _)| !inside.contains('{')).ok_or(Mistake::Unmatched)?;
        let slot = slot_of(inside, after, parameters)?;
        if slots(&pieces).any(|earlier| earlier.parameter == slot.parameter) {
            return Err(Mistake::Repeated(parameters[slot.parameter].name.into()));
        }
        pieces.push(Piece::Slot(slot));
        rest = after;
    }
    let has_words = pieces.iter().any(|piece| matches!(piece, Piece::Words(words) if !words.trim().is_empty()));
    if has_words { Ok(pieces) } else { Err(Mistake::NoWords) }
}

fn slot_of(inside: &str, after: &str, parameters: &[Parameter]) -> Result<Slot, Mistake> {
    let name = inside.strip_suffix(".name").unwrap_or(inside);
    let parameter = position(name, parameters)?;
    let form = match parameters[parameter].kind {
        Kind::Card if name != inside => Form::Name,
        _ if name != inside => return Err(Mistake::Unknown(inside.into())),
        Kind::Player => Form::Person,
        Kind::Card => Form::Cards,
        Kind::Number if after.starts_with(['张', '名', '个', '次', '项', '种']) => Form::Numeral,
        Kind::Number => Form::Digits,
        Kind::Period => Form::Period,
        Kind::Event => Form::Event,
        Kind::Skill => Form::Skill,
        Kind::Name => Form::Name,
        Kind::Truth => return Err(Mistake::Unsayable(name.into())),
    };
    Ok(Slot { parameter, form })
}
