"""Splits a drug's fields into entries: a taper or a change of dose gives several."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from casflow.annotators.medications.note import Mention, Note
from casflow.annotators.shared.word_classes import sig_words
from casflow.typesystems import FieldLink
from casflow.typesystems.values import FieldKind, Measure

# Between two fields of one kind, these words start another regimen, change this one, or say it again.
_NEXT_STEP = frozenset({"then", "followed", "thereafter", "subsequently", "later", "now", ">", "→"})
_CHANGE = frozenset({"to", "from", "and", "or", "alternating", "plus", "+", "&"})
_RESTATING = frozenset({"(", "=", "total", "i.e.", "sig"})
# Just before a dose, these words make it an earlier one.
_EARLIER = frozenset({"from", "( was", ", was", "previously", "prev", "formerly", "instead", "usually", "replaces"})
_FILLERS = frozenset({"of", "on", "dose", "daily", ".", ":"})
_LEAD_UP_TOKENS, _LEADING_FIELD_GAP = 5, 3
VOLUMES = sig_words("volume")


class Link(NamedTuple):
    drug: Mention
    field: Mention
    confidence: float = 0.0


def add_links(note: Note, links: Iterable[Link], source: str) -> None:
    in_order = sorted(links, key=lambda link: (link.drug.first, link.field.first))
    for _, of_drug in groupby(in_order, lambda link: link.drug.first):
        for number, entry in enumerate(split_entries(note, list(of_drug)), 1):
            for link in entry:
                add_link(note, link, number, source)


def add_link(note: Note, link: Link, entry: int, source: str) -> None:
    field = link.field.annotation
    note.cas.create(
        FieldLink,
        begin=field.begin,
        end=field.end,
        Governor=link.drug.annotation,
        Dependent=field,
        entry=entry,
        source=source,
        confidence=round(link.confidence, 3) or None,
    )


def split_entries(note: Note, links: list[Link]) -> list[list[Link]]:
    """Takes the links of one drug in text order, and gives its entries with the earliest first."""
    entries: list[list[Link]] = [[]]
    for link in links:
        if link.field.kind != FieldKind.REASON and _starts_entry(note, entries[-1], link.field):
            entries.append(_take_leading_fields(note, entries[-1], link.field))
        entries[-1].append(link)
    if len(entries) > 1:
        if follows(note, entries[-1][0].field, _EARLIER) and len(entries) == 2:
            entries.reverse()
        _share(note, entries)
    return entries


def follows(note: Note, field: Mention, words: frozenset[str]) -> bool:
    """Whether one of these words, or pairs of words, leads up to the field."""
    before = [
        word for word in note.tokens.norms[max(field.first - _LEAD_UP_TOKENS, 0) : field.first] if word not in _FILLERS
    ]
    return " ".join(before[-1:]) in words or " ".join(before[-2:]) in words


def _share(note: Note, entries: list[list[Link]]) -> None:
    """Copies to every entry what is said only once: a route, a reason or a strength."""
    slots = [{_slot(note, link.field) for link in entry} for entry in entries]
    for slot in (FieldKind.MODE, FieldKind.REASON, Measure.STRENGTH):
        owners = [index for index, filled in enumerate(slots) if slot in filled]
        if len(owners) != 1:
            continue
        shared = [link for link in entries[owners[0]] if _slot(note, link.field) == slot]
        is_counted = Measure.QUANTITY in slots[owners[0]]
        for entry, filled in zip(entries, slots, strict=True):
            keeps_strength = FieldKind.MODE not in filled and (Measure.QUANTITY in filled) == is_counted
            if slot not in filled and (slot != Measure.STRENGTH or keeps_strength):
                entry += shared


def _starts_entry(note: Note, entry: list[Link], field: Mention) -> bool:
    slot = _slot(note, field)
    rivals = [link.field for link in entry if _slot(note, link.field) == slot]
    if not rivals:
        return False
    words = note.tokens.norms
    between = set(words[rivals[-1].stop : field.first])
    if (
        between & _NEXT_STEP
        or {"f", "/", "b"} <= between
        or (field.kind == FieldKind.DOSAGE and follows(note, field, _EARLIER))
    ):
        return True
    if words[rivals[-1].first : rivals[-1].stop] == words[field.first : field.stop] and not between & _CHANGE:
        return False
    if field.kind == FieldKind.DOSAGE:
        # A second amount straight after the first restates it, or is the volume of a concentration.
        is_scheduled = any(
            k.field.kind in (FieldKind.FREQUENCY, FieldKind.DURATION) and k.field.first > rivals[-1].first
            for k in entry
        )
        return not between & _RESTATING and (is_scheduled or bool(between & _CHANGE))
    return "to" in between and field.kind != FieldKind.DURATION


def _take_leading_fields(note: Note, entry: list[Link], field: Mention) -> list[Link]:
    """Move to the next entry what already belongs to it: "IV 40 mg, then PO 20 mg"."""
    for index in range(len(entry) - 1, 0, -1):
        if entry[index].field.stop < field.first - _LEADING_FIELD_GAP:
            break
        between = note.tokens.norms[entry[index - 1].field.stop : entry[index].field.first]
        if not _NEXT_STEP.isdisjoint(between) and _NEXT_STEP.isdisjoint(
            note.tokens.norms[entry[index].field.stop : field.first]
        ):
            moved = entry[index:]
            del entry[index:]
            return moved
    return []


def _slot(note: Note, field: Mention) -> str:
    """Names the place that a field fills in an entry. Strength, quantity and "as needed" each have their own."""
    classes = note.classes[field.first : field.stop]
    if field.kind == FieldKind.DOSAGE:
        is_counted = note.grammar.codes["unit"] not in classes and any(
            note.grammar.codes[name] in classes for name in ("form", "route_form", "count", "fraction")
        )
        words = note.tokens.norms[field.first : field.stop]
        is_volume = words[-1] in VOLUMES and "/" not in words and "per" not in words
        return Measure.QUANTITY if is_counted or is_volume else Measure.STRENGTH
    is_only_prn = field.kind == FieldKind.FREQUENCY and classes[0] in (
        note.grammar.codes["prn"],
        note.grammar.codes["as"],
    )
    return "as needed" if is_only_prn else field.kind
