//! The syntax tree. It records what was written and where, and knows nothing of what names mean.

use sgs_diagnostic::Span;

#[derive(Debug, Clone, PartialEq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

pub type Word = Spanned<String>;

/// A name, perhaps with the pack that it is from: `standard::突袭`.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    pub pack: Option<Box<Word>>,
    /// In its [canonical](crate::canonical) spelling.
    pub name: String,
    /// As written, where that is not the same.
    pub respelt: Option<Box<str>>,
    pub span: Span,
}

impl Path {
    pub fn written(&self) -> &str {
        self.respelt.as_deref().unwrap_or(&self.name)
    }
}

#[derive(Debug, Clone)]
pub enum Definition {
    General(General),
    Skill(Box<Skill>),
    Card(Box<Card>),
    Deck(Vec<DeckRow>),
    Function(Box<Function>),
    Event(Box<Event>),
    Mode(Box<Mode>),
    Test(Box<Test>),
    Declaration(Declaration),
}

/// A key and its value, inside a general, skill, card, mode, test or seat.
#[derive(Debug, Clone)]
pub struct Setting {
    /// The keyword, in English.
    pub key: Word,
    pub value: SettingValue,
}

#[derive(Debug, Clone)]
pub enum SettingValue {
    Flag,
    Text(Word),
    Number(Spanned<i32>),
    /// So many out of so many, as in `3/4`.
    Fraction(Spanned<i32>, Spanned<i32>),
    Paths(Vec<Path>),
    Limit(Limit),
    Block(Block),
    Counts(Vec<Spanned<(i32, i32)>>),
    /// With `only` or `printed`, for a deck.
    Stock {
        qualifier: Option<Word>,
        cards: Vec<Stocked>,
    },
    Deck(Vec<DeckRow>),
    /// A mode's declaration of an option.
    Option(Word, Vec<Setting>),
    /// A test's value for one.
    Choice(Word, Vec<Word>),
    Pile(Path, Vec<Stocked>),
    Mark(Path, i32),
    Memory(Path, Expr),
}

#[derive(Debug, Clone)]
pub struct General {
    pub name: Word,
    pub settings: Vec<Setting>,
}

/// What skills, cards and modes have in common.
#[derive(Debug, Clone, Default)]
pub struct Body {
    pub settings: Vec<Setting>,
    pub declarations: Vec<Declaration>,
    pub clauses: Vec<Clause>,
    /// The phrases after `allow mismatch`.
    pub accepted: Vec<Word>,
}

#[derive(Debug, Clone)]
pub struct Skill {
    pub name: Word,
    pub tags: Vec<Word>,
    pub body: Body,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub name: Word,
    pub parent: Option<Path>,
    pub body: Body,
    pub targets: Vec<Target>,
    pub effects: Vec<Effect>,
    pub replies: Vec<Reply>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Target {
    /// Absent means one.
    pub count: Option<TargetCount>,
    pub pool: Word,
    pub within: Option<Expr>,
    pub filter: Option<Expr>,
    pub naming: Option<Expr>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum TargetCount {
    All,
    Between(i32, i32),
}

#[derive(Debug, Clone)]
pub struct Effect {
    pub condition: Option<Expr>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Reply {
    pub repeats: bool,
    pub timing: Timing,
    pub condition: Option<Expr>,
    pub target: Option<Expr>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct DeckRow {
    pub name: Path,
    pub faces: Vec<Face>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Face {
    /// An index into ♠ ♥ ♣ ♦.
    pub suit: u8,
    pub rank: Option<u8>,
}

#[derive(Debug, Clone)]
pub struct Function {
    pub attributes: Vec<Attribute>,
    pub name: Word,
    pub builtin: bool,
    /// `fn` rather than `proc`.
    pub pure: bool,
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeName>,
    pub requires: Option<Expr>,
    pub body: FunctionBody,
    pub span: Span,
}

/// `@text("{who}蓄力", up: true)`.
#[derive(Debug, Clone)]
pub struct Attribute {
    /// With its `@`.
    pub name: Word,
    pub arguments: Vec<AttributeArgument>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum AttributeArgument {
    String(Word),
    /// A name or a number, perhaps as `label: value`, or as `value * times`.
    Value {
        label: Option<Word>,
        value: Word,
        times: Option<Word>,
    },
}

#[derive(Debug, Clone)]
pub enum FunctionBody {
    Missing,
    Value(Expr),
    Block(Block),
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: Word,
    pub ty: TypeName,
    pub filter: Option<Expr>,
    pub default: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct TypeName {
    pub base: Word,
    pub list: bool,
    pub optional: bool,
}

#[derive(Debug, Clone)]
pub struct Event {
    pub name: Word,
    pub fields: Vec<Parameter>,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Mode {
    pub name: Word,
    pub body: Body,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Declaration {
    /// `kingdom`, `role`, `nature`, `slot`, `tag`, `mark` or `pile`.
    Names { kind: Word, secret: bool, names: Vec<Word> },
    /// Its audience is `secret` or `open`.
    Memory { audience: Option<Box<Word>>, name: Word, ty: Box<TypeName>, period: Option<Period> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    Phase,
    Turn,
    Round,
    Game,
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub kind: ClauseKind,
    pub riders: Riders,
    /// Up to the body, which is what errors about the clause as a whole point at.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ClauseKind {
    Trigger {
        optional: bool,
        timings: Vec<Timing>,
        body: Block,
    },
    Action {
        body: Block,
    },
    Conversion {
        materials: Option<Choice>,
        names: Expr,
        purposes: Vec<Word>,
        body: Option<Block>,
    },
    Modifier {
        heads: Vec<Head>,
        assignment: Spanned<Assignment>,
        value: Expr,
    },
    Prohibition {
        heads: Vec<Head>,
    },
    Lending {
        skills: Expr,
    },
    Borrowing {
        skills: Vec<Path>,
        price: Block,
    },
    /// `todo "…"`, with a block if only its timing is still to be written.
    Hole {
        phrase: Word,
        body: Option<Block>,
    },
}

#[derive(Debug, Clone, Default)]
pub struct Riders {
    pub conditions: Vec<Expr>,
    pub limits: Vec<Limit>,
    pub repetition: Option<Expr>,
    pub actors: Option<Expr>,
    pub quietly: Option<Span>,
}

#[derive(Debug, Clone)]
pub struct Limit {
    pub count: i32,
    /// For 限X次, in place of `count`.
    pub computed: Option<Expr>,
    pub period: Option<Period>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Timing {
    /// `before`, `when`, `after`, `at`, `last` or `instead`; empty after an `until` that leaves it out, and for a
    /// timing that is one word, such as `使用杀后`.
    pub preposition: Word,
    pub head: Head,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Head {
    pub name: Path,
    pub patterns: Vec<Argument>,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

pub type Statement = Spanned<StatementKind>;

#[derive(Debug, Clone)]
pub enum StatementKind {
    Let {
        name: Word,
        mutable: bool,
        ty: Option<TypeName>,
        value: Expr,
    },
    Assign {
        target: Expr,
        assignment: Assignment,
        value: Expr,
    },
    Expr(Expr),
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    For {
        name: Word,
        list: Expr,
        /// Whether everyone answers the question that opens the body before it runs for anyone.
        together: bool,
        body: Block,
    },
    While {
        condition: Option<Expr>,
        body: Block,
    },
    Repeat {
        times: Expr,
        body: Block,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Fail,
    /// `todo "…"`.
    Hole(Word),
    Require(Expr),
    Cost(Box<Statement>),
    Together(Block),
    Afterwards(Block),
    Grant {
        duration: Duration,
        until: Option<(Timing, Option<Expr>)>,
        clauses: Vec<Clause>,
    },
    Pick {
        chooser: Option<Expr>,
        optional: bool,
        name: Word,
        choice: Choice,
        otherwise: Option<Block>,
    },
    /// Both `may { … }` and `chooses { … } or { … }`.
    Menu {
        chooser: Option<Expr>,
        optional: bool,
        options: Vec<MenuOption>,
        otherwise: Option<Block>,
        numbering: Box<Numbering>,
    },
}

/// The parts of `let taken = choose 1..2 of where it != 3 { … } or { … }` that are about the options' numbers.
#[derive(Debug, Clone, Default)]
pub struct Numbering {
    pub name: Option<Word>,
    pub count: Option<Count>,
    pub filter: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct MenuOption {
    pub label: Option<Word>,
    pub limit: Option<Limit>,
    pub body: Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Assignment {
    Set,
    Add,
    Subtract,
}

#[derive(Debug, Clone)]
pub enum Duration {
    Period(Period),
    Event(Expr),
}

/// A value or, with a count, a selection from it.
#[derive(Debug, Clone)]
pub struct Choice {
    pub count: Option<Count>,
    /// In `2 cards` the word names a pool. In `2 of cards` it is a value like any other.
    pub after_of: bool,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Count {
    All,
    Exactly(Expr),
    Between(Expr, Option<Expr>),
}

#[derive(Debug, Clone)]
pub struct Argument {
    pub label: Option<Word>,
    /// The `c` of `c => …`.
    pub binder: Option<Word>,
    pub choice: Choice,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: Box<ExprKind>,
    pub span: Span,
    /// The height of the tree, which the parser bounds so that later passes can recurse.
    pub(crate) height: u32,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Number(i32),
    Suit(u8),
    Period(Period),
    ThisSkill,
    Name(Path),
    List(Vec<Expr>),
    /// `f(x)`, `x.f(y)`, and `x.f` with no arguments at all.
    Call {
        receiver: Option<Expr>,
        name: Box<Path>,
        arguments: Vec<Argument>,
    },
    Index(Expr, Expr),
    /// `杀[♠7]`.
    Card(Expr, Face),
    Not(Expr),
    Negate(Expr),
    Exists(Expr),
    Binary(Operator, Expr, Expr),
    /// The `c => …` after a `where`.
    NamedFilter(Word, Expr),
    Conditional {
        arms: Vec<(Expr, Expr)>,
        otherwise: Expr,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Where,
    Or,
    And,
    Is,
    In,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    OrElse,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Debug, Clone)]
pub struct Test {
    pub name: Word,
    pub settings: Vec<Setting>,
    pub seats: Vec<Seat>,
    pub starts: Vec<Start>,
    /// The packs that it plays with, if it names them.
    pub packs: Option<Vec<Word>>,
    pub seed: Option<u64>,
    /// That of a hosted game, which is written as 64 hexadecimal digits in quotes.
    pub secret_seed: Option<[u8; 32]>,
    /// Each role that is given a general, and that general.
    pub castings: Vec<(Path, Path)>,
    pub steps: Vec<Spanned<Step>>,
}

#[derive(Debug, Clone)]
pub struct Seat {
    pub name: Word,
    pub general: Option<Path>,
    /// With this, `general` is the main of two.
    pub deputy: Option<Path>,
    /// Whether each of those two is in brackets.
    pub hidden: [bool; 2],
    pub settings: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Start {
    pub seat: Option<Word>,
    pub at: Option<Word>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Stocked {
    pub count: i32,
    pub card: CardReference,
}

#[derive(Debug, Clone)]
pub struct CardReference {
    pub name: Path,
    pub face: Option<Face>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Step {
    Expect(Expr),
    /// `expect 乙 was offered 遗计 2 times`.
    Offered {
        seat: Word,
        skill: Path,
        times: i32,
    },
    /// `expect A before B`. Each is an act, or an `Expect` of events.
    Order(Vec<Spanned<Step>>),
    Do(Block),
    /// With the seat that must be asked there.
    Stop(Option<Word>),
    Act {
        seat: Word,
        cannot: bool,
        verb: Box<Verb>,
        ordinal: Option<Ordinal>,
        details: Vec<(Introducer, Detail)>,
    },
    /// These two hold only acts.
    Try(Vec<Spanned<Step>>),
    CannotRepeat(Vec<Spanned<Step>>),
    TryUntil(Path),
}

/// Which of several answers that read the same is meant, as in `(2)`.
pub type Ordinal = Spanned<i32>;

#[derive(Debug, Clone)]
pub enum Verb {
    Use(CardReference, Option<Path>),
    Play(CardReference, Option<Path>),
    Recast(CardReference, Option<Path>),
    /// With its owner, if that is given.
    Invoke(Path, Option<Word>),
    Choose,
    Accept,
    Decline(Option<Path>),
    EndPlay,
}

/// The word that a step's answer comes after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Introducer {
    /// `with`, `on` or `chooses`.
    Plain,
    Naming,
    Choosing,
}

#[derive(Debug, Clone)]
pub enum Detail {
    Label(Word),
    Number(i32),
    Suit(u8),
    Name(CardReference),
    Nth(Box<Detail>, Ordinal),
}

impl Path {
    /// A name with no pack before it.
    pub fn bare(name: &str, span: Span) -> Self {
        Self { pack: None, name: name.into(), respelt: None, span }
    }
}

impl From<&Word> for Path {
    fn from(word: &Word) -> Self {
        Self::bare(&word.value, word.span)
    }
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { height: 1 + kind.height_of_children(), kind: Box::new(kind), span }
    }

    /// With the list that its `where`s filter replaced, or the whole of it if it has none.
    pub(crate) fn with_list(&self, replace: impl FnOnce(&Expr) -> Option<Expr>) -> Option<Expr> {
        let ExprKind::Binary(Operator::Where, list, filter) = &*self.kind else { return replace(self) };
        Some(Self::new(ExprKind::Binary(Operator::Where, list.with_list(replace)?, filter.clone()), self.span))
    }

    /// A filter's name for its item, if it gives one, and its test.
    pub fn as_filter(&self) -> (Option<&Word>, &Expr) {
        if let ExprKind::NamedFilter(binder, test) = &*self.kind { (Some(binder), test) } else { (None, self) }
    }

    /// The name, if the expression is nothing else.
    pub fn as_word(&self) -> Option<&str> {
        if let ExprKind::Name(Path { pack: None, name, .. }) = &*self.kind { Some(name) } else { None }
    }
}

impl Clause {
    /// Whether it happens at a moment, rather than holding all the time. A hole may turn out to.
    pub fn is_invoked(&self) -> bool {
        use ClauseKind::*;
        matches!(self.kind, Trigger { .. } | Action { .. } | Conversion { .. } | Hole { .. })
    }
}
