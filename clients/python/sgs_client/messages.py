"""What is sent and received. `sgs schema serve-reply` describes each field."""

from typing import Literal, TypedDict


class Wish(TypedDict, total=False):
    """A seat to take: by its number from 1, by its role, or any."""

    seat: int
    role: str
    general: str


class Card(TypedDict):
    id: int
    name: str
    suit: str | None
    rank: str | None
    general: str | None
    tags: list[str]


class Post(TypedDict):
    general: str | None
    hidden: bool
    silenced: bool


class _Paired(TypedDict, total=False):
    generals: list[Post]
    hidden_skills: list[str]
    apart: bool


class Player(_Paired):
    seat: int
    place: int
    name: str
    alive: bool
    general: str | None
    kingdom: str | None
    gender: str
    role: str | None
    hp: int
    max_hp: int
    armour: int
    hidden: bool
    hidden_general: str | None
    distance: int | None
    face_down: bool
    chained: bool
    abolished_slots: list[str]
    extra_slots: list[str]
    judgement_abolished: bool
    skills: list[str]
    marks: dict[str, int]
    memories: dict[str, list[str]]
    hand_size: int
    hand: list[Card]
    equipment: list[Card]
    judgement: list[Card]
    piles: dict[str, list[Card | None]]


class CardUse(TypedDict):
    user: int
    card: str
    targets: list[int]
    now_on: int | None


class _Uses(TypedDict, total=False):
    resolving: list[CardUse]
    last_use: CardUse


class View(_Uses):
    seat: int
    current: int
    phase: str | None
    attack_range: int
    players: list[Player]
    deck_size: int
    deck_seen: list[Card]
    discard_pile: list[Card]
    processing: list[Card | None]
    use_count: int


class _Described(TypedDict):
    kind: Literal["pass", "done", "recast", "card", "unseen", "seat", "skill", "convert", "option", "value"]
    text: str


class Answer(_Described, total=False):
    """Which of these it has depends on its kind."""

    card: Card
    owner: int | None
    zone: str
    seat: int
    skill: str
    name: str
    label: str
    of: str
    value: str


class _Delegated(TypedDict, total=False):
    on_behalf_of: int


class Question(_Delegated):
    seat: int
    kind: Literal["act", "use", "play", "trigger", "target", "name", "pick", "menu"]
    prompt: str
    situation: str | None
    source: str | None
    card: str | None
    continuing: bool
    answers: list[Answer]


class Result(TypedDict):
    side: str | None
    winners: list[int]
    roles: list[str | None]
    turns: int
    error: dict[str, object] | None


class State(TypedDict):
    mode: str
    seed: str
    seats: list[int]
    question: Question | None
    view: View | None
    result: Result | None


class LogLine(TypedDict):
    depth: int
    text: str
