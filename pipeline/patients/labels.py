"""A user's table of the reactions that each drug's label lists."""

from functools import lru_cache
from pathlib import Path

from casflow.pipeline.clinical.codes import split
from casflow.pipeline.clinical.harms import plain_name
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.delimited import checked_rows, split_table
from casflow.pipeline.files.text import read_lines
from casflow.pipeline.patients.rows import parts_of
from casflow.typesystems import Term
from casflow.typesystems.values import Category

DRUG_HEADINGS = ("ingredient", "drug", "drug_name", "substance", "product", "medication")
REACTION_HEADINGS = ("reaction", "reactions", "event", "event_name", "adverse_reaction", "side_effect", "pt_name", "pt")


class Labels:
    """Names are compared as written and through our vocabularies, so "Eliquis, Pyrexia" lists fever on apixaban."""

    def __init__(self, path: Path) -> None:
        self._pipeline = Pipeline.load("adverse-events")
        self._names = lru_cache(maxsize=2**16)(self._look_up)
        self._reactions: dict[str, dict[str, str]] = {}
        for drug, reaction in _pairs(path):
            for name in self._names(drug, Category.DRUG):
                listed = self._reactions.setdefault(name, {})
                listed |= dict.fromkeys(self._names(reaction, Category.CONDITION), reaction)

    def listing(self, ingredient: str, classes: str, harm: str, groups: str) -> tuple[bool | None, str]:
        """Whether the harm is listed, and under which name. None if the table lacks the drug or one of its parts."""
        parts = {plain_name(part) for part in parts_of(ingredient)}
        whole = [*self._names(ingredient, Category.DRUG), *map(plain_name, split(classes))]
        labels = [self._reactions[name] for name in (*whole, *sorted(parts)) if name in self._reactions]
        for name in (*self._names(harm, Category.CONDITION), *map(plain_name, split(groups))):
            for label in labels:
                if name in label:
                    return True, label[name]
        is_known = any(name in self._reactions for name in whole) or parts <= self._reactions.keys()
        return False if is_known else None, ""

    def _look_up(self, text: str, category: Category) -> tuple[str, ...]:
        terms = self._pipeline(text).select(Term)
        whole = (each for each in terms if each.category == category and each.end - each.begin == len(text))
        return tuple(plain_name(name) for name in (text, *(each.ingredient or each.name for each in whole)) if name)


def _pairs(path: Path) -> list[tuple[str, str]]:
    def is_header(keys: list[str]) -> bool:
        return all(set(keys).intersection(headings) for headings in (DRUG_HEADINGS, REACTION_HEADINGS))

    if (table := split_table(read_lines(path), is_header, path)) is None:
        raise ConfigurationError(f"{path}: no header row; it needs the columns ingredient and reaction")
    places = [
        next(table.keys.index(h) for h in known if h in table.keys) for known in (DRUG_HEADINGS, REACTION_HEADINGS)
    ]
    pairs = []
    for line, cells in checked_rows(table, path):
        drug, reactions = (" ".join(cells[at].split()) if at < len(cells) else "" for at in places)
        if not (drug and reactions):
            raise ConfigurationError(f"{path}:{line}: a row needs a drug and a reaction; fill it in, or remove it")
        pairs += [(drug, reaction.strip()) for reaction in reactions.split(";") if reaction.strip()]
    return pairs
