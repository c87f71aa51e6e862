"""Parses a token pattern, such as `<Drug> level (of | was)? value=<number>`, into a program of simple steps."""

import re
from typing import NamedTuple

from casflow.annotators.shared.words import split_norms

CLASSES = ("any", "word", "number")
MOST_REPEATS = 50
LONGEST_PROGRAM = 5000

_PART = re.compile(
    r"""\s*(?:(?P<name>[^\W\d_]\w*)=(?=\S) | <(?P<kind>[^<>]*)> | (?P<repeat>[?*+]|\{\d+(?:,\d+)?\}) | (?P<mark>[()|])
    | '(?P<quoted>[^']+)' | (?P<words>[^\s<>()|?*+{}'][^\s<>()|?*+{}]*))""",
    re.VERBOSE,
)
_BOUNDS: dict[str, tuple[int, int | None]] = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class Word(NamedTuple):
    norm: str


class Kind(NamedTuple):
    """A class of tokens, or an annotation type with the values that its features must have."""

    name: str
    tests: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Fork(NamedTuple):
    """Goes on at these distances in the program, the earlier by preference."""

    distances: tuple[int, ...]


class Edge(NamedTuple):
    """The start or the end of a named part."""

    name: str


Program = list[Word | Kind | Fork | Edge]


def parse_pattern(source: str) -> Program:
    """Raises ValueError with the reason."""
    parts, position = [], 0
    while position < len(source):
        if not (part := _PART.match(source, position)):
            mark = source[position:].lstrip()[0]
            raise ValueError(f"the pattern has a stray {mark}; close it, or write a mark of the text as '{mark}'")
        parts.append((str(part.lastgroup), part[str(part.lastgroup)]))
        position = part.end()
    parts.reverse()
    program = _choices(parts)
    if parts:
        raise ValueError("the pattern has a ) without its (; write a bracket of the text as ')'")
    return program


def _choices(parts: list[tuple[str, str]]) -> Program:
    """`parts` holds what is left of the pattern, last part first."""
    program: Program = []
    while parts and parts[-1] not in (("mark", "|"), ("mark", ")")):
        program += _item(parts)
    if not program:
        raise ValueError("the pattern has an empty choice; make a part optional with ? after it")
    if parts and parts[-1] == ("mark", "|"):
        parts.pop()
        others = _choices(parts)
        return [Fork((1, len(program) + 2)), *program, Fork((len(others) + 1,)), *others]
    return program


def _item(parts: list[tuple[str, str]]) -> Program:
    role, text = parts.pop()
    program: Program
    if role == "name" and parts:
        return [Edge(text), *_item(parts), Edge(text)]
    if role == "kind":
        program = [_kind(text)]
    elif role in ("words", "quoted"):
        program = list(map(Word, split_norms(text)))
    elif text == "(":
        program = _choices(parts)
        if not parts:
            raise ValueError("the pattern has a ( without its ); write a bracket of the text as '('")
        parts.pop()
    else:
        raise ValueError(f"the pattern has {text} where a word, a <type> or a ( must stand")
    return _repeated(program, parts.pop()[1]) if parts and parts[-1][0] == "repeat" else program


def _kind(text: str) -> Kind:
    name, *tests = text.split() or [""]
    if not name or not all(re.fullmatch(r"\w+=\S+", test) for test in tests) or (tests and name in CLASSES):
        raise ValueError(f"the pattern has <{text}>; write <Type>, <Type feature=value>, <any>, <word> or <number>")
    pairs = (test.partition("=") for test in tests)
    return Kind(name, tuple((feature, tuple(values.lower().split("|"))) for feature, _, values in pairs))


def _repeated(body: Program, repeat: str) -> Program:
    numbers = list(map(int, re.findall(r"\d+", repeat)))
    least, most = _BOUNDS.get(repeat) or (numbers[0], numbers[-1])
    if most is not None and not (least <= most and 0 < most <= MOST_REPEATS):
        raise ValueError(f"the pattern has {repeat}; write the smaller number first, and none over {MOST_REPEATS}")
    if len(body) * (most or 2) > LONGEST_PROGRAM:
        raise ValueError("the pattern repeats too much; split it into several rules")
    # A gap is as short as it can be, so that "level <any>* <number>" takes the nearest number.
    is_gap = body in ([Kind("any")], [Kind("word")]) and isinstance(body[0], Kind)

    def fork(skip: int) -> Fork:
        return Fork((skip, 1) if is_gap else (1, skip))

    rest: Program = [fork(len(body) + 2), *body, Fork((-len(body) - 1,))] if most is None else []
    for _ in range((most or least) - least):
        rest = [fork(len(body) + len(rest) + 1), *body, *rest]
    return body * least + rest
