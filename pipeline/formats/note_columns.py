"""Which column of a table holds the notes, which their ids, and which travel along."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from casflow.pipeline.files.delimited import plain_key
from casflow.pipeline.formats.links import Link, link_columns
from casflow.pipeline.formats.reading import ColumnError, ReadOptions, UnclearColumnError

# Headings are compared without case, spaces and punctuation.
_SAYS_TEXT = re.compile(
    "((clinical)?notes?|document|doc|report|rpt|letter|summary|full|free|plain|raw)?(text|txt)"
    "|(note|document|doc|report|letter)(body|content|html|rtf)"
)
_MAY_BE_TEXT = re.compile("(clinical)?notes?|dischargesummary|transcription|body|content|narrative|report|summary")
ID_COLUMNS = ("id", "noteid", "documentid", "docid", "reportid", "rowid", "recordid", "filename")
EVERY_COLUMN = "*"


@dataclass(frozen=True)
class Layout:
    """Positions in a row."""

    text: int
    id: int | None
    carried: tuple[tuple[str, int], ...]
    description: str
    """The choice in words, for the person who runs it."""


def is_text_column(heading: str, options: ReadOptions) -> bool:
    key = plain_key(heading)
    if options.text_column:
        return key == plain_key(options.text_column)
    return bool(_SAYS_TEXT.fullmatch(key) or _MAY_BE_TEXT.fullmatch(key))


def no_text_column(place: str, options: ReadOptions) -> ColumnError:
    # The headings are not listed: in a file without a header they would be a note.
    wanted = f'"{options.text_column}"' if options.text_column else 'such as "text" or "note_text"'
    return ColumnError(f"{place}: no column {wanted}; name the one that holds the notes with --text-column")


def layout_of(headings: Sequence[str], options: ReadOptions, place: str, *, sparse: bool = False) -> Layout:
    """`sparse` is for JSON, where a record may leave out a column that others have."""
    texts = _text_columns(tuple(headings), options, sparse)
    if not texts:
        raise no_text_column(place, options)
    if len(texts) > 1:
        names = " and ".join(f'"{headings[index]}"' for index in texts)
        raise UnclearColumnError(f"{place}: {names} could each hold the notes; name one with --text-column")
    layout = _layout(tuple(headings), texts[0], options)
    if options.id_column and layout.id is None:
        raise ColumnError(f'{place}: no column "{options.id_column}"; check --id-column')
    if not sparse:
        check_named_columns(headings, options, place)
    return layout


def check_named_columns(headings: Sequence[str], options: ReadOptions, place: str) -> None:
    named = [("--id-column", options.id_column), *(("--carry", name) for name in options.carry or ())]
    named += [(f"--{_in_words(link).replace(' ', '-')}-column", name) for link, name in _named_links(options).items()]
    for option, name in named:
        if name and name != EVERY_COLUMN and plain_key(name) not in map(plain_key, headings):
            raise ColumnError(f'{place}: no column "{name}"; check {option}')


def _named_links(options: ReadOptions) -> dict[Link, str]:
    names = (options.patient_column, options.encounter_column, options.date_column, options.note_type_column)
    return {link: name for link, name in zip(Link, names, strict=True) if name}


def _in_words(link: Link) -> str:
    return link.name.lower().replace("_", " ")


@lru_cache(maxsize=64)
def _text_columns(headings: tuple[str, ...], options: ReadOptions, is_record: bool) -> list[int]:
    taken = {plain_key(name) for name in (options.id_column, *_named_links(options).values()) if name}
    found = [n for n, name in enumerate(headings) if is_text_column(name, options) and plain_key(name) not in taken]
    if is_record and "text" in headings and not options.text_column:  # That is our own form of record.
        return [index for index in found if _SAYS_TEXT.fullmatch(plain_key(headings[index]))]
    return found


@lru_cache(maxsize=64)
def _layout(headings: tuple[str, ...], text: int, options: ReadOptions) -> Layout:
    keys = [plain_key(heading) for heading in headings]
    id_keys = (plain_key(options.id_column),) if options.id_column else ID_COLUMNS
    id_index = next((keys.index(key) for key in id_keys if key in keys), None)
    others = {index: heading for index, heading in enumerate(headings) if heading and index not in (text, id_index)}

    named = {link: keys.index(key) for link, name in _named_links(options).items() if (key := plain_key(name)) in keys}
    unnamed = [heading for index, heading in enumerate(headings) if index != text and index not in named.values()]
    usual = {} if options.carry == () else link_columns(filter(None, unnamed))
    links = {link: headings.index(name) for link, name in usual.items() if link not in _named_links(options)} | named

    # A named link takes the heading that ranks first, by which every later reader of the output knows it.
    carried = {link.value: index for link, index in named.items()}
    asked = {name if name == EVERY_COLUMN else plain_key(name) for name in options.carry or ()}
    for index, heading in (others | {index: headings[index] for index in links.values()}).items():
        if index not in named.values() and (index in links.values() or asked & {keys[index], EVERY_COLUMN}):
            is_taken = heading in carried or keys[index] in (plain_key(link) for link in named)
            carried[f"{heading}_{index + 1}" if is_taken else heading] = index

    roles = [("text", text), ("id", id_index), *((_in_words(link), links.get(link)) for link in Link)]
    parts = [", ".join(f'{role} from "{headings[index]}"' for role, index in roles if index is not None)]
    if added := [name for name, index in carried.items() if index not in links.values()]:
        parts.append(f"also carried: {', '.join(added)}")
    if left_out := [heading for index, heading in others.items() if index not in carried.values()]:
        parts.append(f"left out: {', '.join(left_out)} (--carry keeps a column)")
    return Layout(text, id_index, tuple(carried.items()), "; ".join(parts))
