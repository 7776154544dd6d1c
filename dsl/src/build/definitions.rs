//! Top-level definitions and their settings.

use super::*;

impl Builder<'_> {
    pub(super) fn definition(&self, pair: Pair) -> Definition {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::general => {
                let mut parts = Parts::after_keyword(pair);
                Definition::General(General { name: self.name(parts.required()), settings: self.body(parts).settings })
            }
            Rule::skill => {
                let mut parts = Parts::of(pair);
                let tags = parts.all_of(Rule::identifier).into_iter().map(|tag| self.word(tag)).collect();
                parts.next();
                Definition::Skill(Box::new(Skill {
                    tags,
                    name: self.name(parts.required()),
                    body: self.body(parts),
                    span,
                }))
            }
            Rule::card => Definition::Card(Box::new(self.card(pair))),
            Rule::deck => Definition::Deck(Parts::after_keyword(pair).map(|row| self.deck_row(row)).collect()),
            Rule::function => Definition::Function(Box::new(self.function(pair))),
            Rule::event => {
                let mut parts = Parts::after_keyword(pair);
                let (name, fields) = (self.name(parts.required()), self.parameters(parts.required()));
                Definition::Event(Box::new(Event { name, fields, body: self.block(parts.required()) }))
            }
            Rule::mode => {
                let mut parts = Parts::after_keyword(pair);
                Definition::Mode(Box::new(Mode { name: self.name(parts.required()), body: self.body(parts), span }))
            }
            Rule::test => Definition::Test(Box::new(self.test(pair))),
            _ => Definition::Declaration(self.declaration(pair)),
        }
    }

    pub(super) fn body(&self, mut parts: Parts) -> Body {
        let mut body = Body::default();
        while let Some(part) = parts.next() {
            self.add_to_body(&mut body, part, &mut parts);
        }
        body
    }

    fn add_to_body(&self, body: &mut Body, part: Pair, rest: &mut Parts) {
        use Rule::*;
        match part.as_rule() {
            declaration | memory => body.declarations.push(self.declaration(part)),
            trigger | action | conversion | modifier | prohibition | lending | borrowing | hole_clause => {
                body.clauses.push(self.clause(part));
            }
            kw_allow => self.allowances(body, self.word(part), Parts::of(rest.required())),
            _ => body.settings.push(self.setting(part, rest)),
        }
    }

    /// A name with phrases after it switches nothing off, so it is no part of the setting.
    fn allowances(&self, body: &mut Body, key: Word, mut parts: Parts) {
        let mut switched_off = Vec::new();
        while let Some(path) = parts.next().map(|path| self.path(path)) {
            let phrases: Vec<Word> = parts.all_of(Rule::string).into_iter().map(|phrase| self.word(phrase)).collect();
            match phrases.first() {
                None => switched_off.push(path),
                Some(_) if path.written() == "mismatch" && path.pack.is_none() => body.accepted.extend(phrases),
                Some(phrase) => self.fail(Diagnostic::error(
                    "syntax::unexpected",
                    phrase.span,
                    text!("only `mismatch` takes a phrase", "只有 `mismatch` 后面可以写词句"),
                    text!(
                        "Remove the phrase. A wording rule is switched off for the whole text.",
                        "请删掉这个词句。措辞规则只能对整段描述关闭。"
                    ),
                )),
            }
        }
        if !switched_off.is_empty() {
            body.settings.push(Setting { key, value: SettingValue::Paths(switched_off) });
        }
    }

    /// A keyword, and whatever value the grammar has put after it.
    pub(super) fn setting(&self, key: Pair, rest: &mut Parts) -> Setting {
        if matches!(key.as_rule(), Rule::deck | Rule::mode_option | Rule::choice_of_option | Rule::given_memory) {
            return self.compound_setting(key);
        }
        let qualifier =
            rest.take_rule(Rule::kw_only).or_else(|| rest.take_rule(Rule::kw_printed)).map(|word| self.word(word));
        let value = match (key.as_rule(), rest.0.peek().map(Pair::as_rule)) {
            (Rule::kw_pile, _) => SettingValue::Pile(self.path(rest.required()), self.stock(rest.required())),
            (Rule::kw_mark, _) => SettingValue::Mark(self.path(rest.required()), self.number(rest.required())),
            (_, Some(Rule::string | Rule::label)) => SettingValue::Text(self.name(rest.required())),
            (_, Some(Rule::number | Rule::signed_number)) => {
                let spanned = |number| Spanned { span: self.span(&number), value: self.number(number) };
                let first = spanned(rest.required());
                match rest.after(Rule::p_slash) {
                    Some(whole) => SettingValue::Fraction(first, spanned(whole)),
                    None => SettingValue::Number(first),
                }
            }
            (_, Some(Rule::path)) => {
                let paths = std::iter::successors(Some(rest.required()), |_| rest.after(Rule::p_slash));
                SettingValue::Paths(paths.map(|path| self.path(path)).collect())
            }
            (_, Some(Rule::paths)) => SettingValue::Paths(self.paths(rest.required())),
            (_, Some(Rule::limit)) => SettingValue::Limit(self.limit(rest.required())),
            (_, Some(Rule::block)) => SettingValue::Block(self.block(rest.required())),
            (_, Some(Rule::counts)) => {
                let range = |range| Spanned { span: self.span(&range), value: self.number_range(range) };
                SettingValue::Counts(Parts::of(rest.required()).map(range).collect())
            }
            (_, Some(Rule::stock)) => SettingValue::Stock { qualifier, cards: self.stock(rest.required()) },
            (Rule::kw_deck, _) => SettingValue::Stock { qualifier, cards: Vec::new() },
            _ => SettingValue::Flag,
        };
        let plural = matches!(key.as_rule(), Rule::kw_skills | Rule::kw_tags) && !key.as_str().ends_with('s');
        let mut key = self.word(key);
        key.value.extend(plural.then_some('s'));
        Setting { key, value }
    }

    fn compound_setting(&self, pair: Pair) -> Setting {
        let (rule, mut parts) = (pair.as_rule(), Parts::of(pair));
        let key = self.word(parts.required());
        let value = match rule {
            Rule::deck => SettingValue::Deck(parts.map(|row| self.deck_row(row)).collect()),
            Rule::mode_option => SettingValue::Option(self.name(parts.required()), self.body(parts).settings),
            Rule::given_memory => {
                let name = self.path(parts.required());
                parts.next();
                SettingValue::Memory(name, self.expression(parts.required()))
            }
            _ => {
                SettingValue::Choice(self.word(parts.required()), parts.skip(1).map(|value| self.word(value)).collect())
            }
        };
        Setting { key, value }
    }

    fn card(&self, pair: Pair) -> Card {
        let span = self.span(&pair);
        let mut parts = Parts::after_keyword(pair);
        let name = self.name(parts.required());
        let parent = parts.take_rule(Rule::path).map(|parent| self.path(parent));
        let (body, targets, effects, replies) = Default::default();
        let mut card = Card { name, parent, body, targets, effects, replies, span };
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::target => card.targets.push(self.target(part)),
                Rule::effect => {
                    let span = self.header_span(&part);
                    let mut parts = Parts::after_keyword(part);
                    let condition = self.expression_after(&mut parts, Rule::kw_if);
                    card.effects.push(Effect { condition, body: self.block(parts.required()), span });
                }
                Rule::reply => card.replies.push(self.reply(part)),
                _ => self.add_to_body(&mut card.body, part, &mut parts),
            }
        }
        card
    }

    fn target(&self, pair: Pair) -> Target {
        let span = self.span(&pair);
        let mut parts = Parts::after_keyword(pair);
        let count = parts.take_rule(Rule::target_count).map(|count| {
            if count.as_str().starts_with("all") {
                return TargetCount::All;
            }
            let (min, max) = self.number_range(count);
            TargetCount::Between(min, max)
        });
        Target {
            count,
            pool: self.word(parts.required()),
            within: self.expression_after(&mut parts, Rule::kw_within),
            filter: self.expression_after(&mut parts, Rule::kw_where),
            naming: self.expression_after(&mut parts, Rule::kw_naming),
            span,
        }
    }

    fn reply(&self, pair: Pair) -> Reply {
        let span = self.header_span(&pair);
        let mut parts = Parts::after_keyword(pair);
        Reply {
            repeats: parts.has(Rule::kw_repeatedly),
            timing: self.timing(parts.required()),
            condition: self.expression_after(&mut parts, Rule::kw_if),
            target: self.expression_after(&mut parts, Rule::kw_on),
            body: self.block(parts.required()),
            span,
        }
    }

    fn deck_row(&self, pair: Pair) -> DeckRow {
        let mut parts = Parts::of(pair);
        let name = self.path(parts.required());
        DeckRow {
            name,
            faces: std::iter::from_fn(|| parts.0.peek().is_some().then(|| self.face(&mut parts))).collect(),
        }
    }

    fn function(&self, pair: Pair) -> Function {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        Function {
            attributes: parts.all_of(Rule::attribute).into_iter().map(|pair| self.attribute(pair)).collect(),
            builtin: parts.has(Rule::kw_builtin),
            pure: parts.required().as_rule() == Rule::kw_fn,
            name: self.word(parts.required()),
            parameters: self.parameters(parts.required()),
            result: parts.after(Rule::p_arrow).map(|ty| self.type_name(ty)),
            requires: self.expression_after(&mut parts, Rule::kw_requires),
            body: match self.expression_after(&mut parts, Rule::p_equals) {
                Some(value) => FunctionBody::Value(value),
                None => parts.next().map_or(FunctionBody::Missing, |block| FunctionBody::Block(self.block(block))),
            },
            span,
        }
    }

    fn attribute(&self, pair: Pair) -> Attribute {
        let argument = |pair| {
            let mut parts = Parts::of(pair);
            if let Some(string) = parts.take_rule(Rule::string) {
                return AttributeArgument::String(self.word(string));
            }
            let label = parts.take_rule(Rule::argument_label).map(|label| self.word(Parts::of(label).required()));
            let value = self.word(parts.required());
            AttributeArgument::Value { label, value, times: parts.next().map(|times| self.word(times)) }
        };
        let (span, mut parts) = (self.span(&pair), Parts::of(pair));
        Attribute {
            name: self.word(parts.required()),
            arguments: parts.flat_map(Parts::of).map(argument).collect(),
            span,
        }
    }

    fn parameters(&self, pair: Pair) -> Vec<Parameter> {
        let parameter = |pair| {
            let mut parts = Parts::of(pair);
            Parameter {
                name: self.word(parts.required()),
                ty: self.type_name(parts.required()),
                filter: self.expression_after(&mut parts, Rule::kw_where),
                default: self.expression_after(&mut parts, Rule::p_equals),
            }
        };
        Parts::of(pair).map(parameter).collect()
    }

    fn declaration(&self, pair: Pair) -> Declaration {
        if pair.as_rule() == Rule::memory {
            let mut parts = Parts::of(pair);
            let audience =
                parts.take_rule(Rule::kw_secret).or_else(|| parts.take_rule(Rule::kw_open)).map(|word| self.word(word));
            parts.next();
            let (name, ty) = (self.name(parts.required()), self.type_name(parts.required()));
            return Declaration::Memory {
                audience: audience.map(Box::new),
                name,
                ty: Box::new(ty),
                period: parts.after(Rule::kw_per).map(period),
            };
        }
        let mut parts = Parts::of(pair);
        let (secret, kind) = (parts.has(Rule::kw_secret), self.word(parts.required()));
        Declaration::Names { kind, secret, names: parts.map(|name| self.name(name)).collect() }
    }
}
