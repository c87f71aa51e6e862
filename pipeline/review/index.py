"""Which notes hold which pairs, over a whole collection. It keeps numbers and names, and no note."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import count
from typing import NamedTuple

from casflow.pipeline.clinical.evidence import event_name
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.patients import patient_of
from casflow.pipeline.review.disproportionality import Counts
from casflow.pipeline.review.notes import Candidate, Position

FEWEST_NOTES_OF_A_COMBINATION = 2
MOST_COMBINATIONS = 2000
# A longer list is a formulary rather than one patient's drugs, and its combinations would be too many to count.
MOST_INGREDIENTS_TO_COMBINE = 100

Pair = tuple[int, int]
"""The numbers of an ingredient and an event."""


class Combination(NamedTuple):
    both_blamed: int
    notes: list[int]
    ingredients: tuple[int, int]
    event: int


class Dot:
    """The candidates at one place in the plot."""

    def __init__(self) -> None:
        self.candidates = self.found = 0
        self._ingredients, self._events, self._notes = array("I"), array("I"), array("I")

    def add(self, pair: Pair, note: int, found: bool) -> None:
        self.candidates += 1
        self.found += found
        self._ingredients.append(pair[0])
        self._events.append(pair[1])
        self._notes.append(note)

    def count_notes(self) -> int:
        return len(set(self._notes))

    def pairs(self) -> list[tuple[int, int, list[int]]]:
        notes: dict[Pair, list[int]] = defaultdict(list)
        for ingredient, event, note in zip(self._ingredients, self._events, self._notes, strict=True):
            if notes[ingredient, event][-1:] != [note]:
                notes[ingredient, event].append(note)
        return [(*pair, own) for pair, own in notes.items()]


class CollectionIndex:
    def __init__(self) -> None:
        self.ingredients: dict[str, int] = defaultdict(count().__next__)
        self.events: dict[str, int] = defaultdict(count().__next__)
        self.dots: dict[Position, Dot] = defaultdict(Dot)
        self.found: dict[Pair, list[int]] = defaultdict(list)
        self._reports: dict[int, tuple[set[Pair], set[int]]] = {}
        """For each note with an adverse drug event: its pairs, and the ingredients given."""
        self._patients: dict[str, int] = {}
        self._report_of: dict[int, int] = {}
        """For each such note, the first one of its patient."""
        self._exposed: dict[int, array[int]] = defaultdict(lambda: array("I"))

    def add(self, note: int, findings: Findings, candidates: list[Candidate]) -> list[Pair]:
        """Returns each candidate's pair."""
        blamed = {(id(p.drug), id(p.condition)): (findings.suspect_of(p).name, p.harm or "") for p in findings.pairs}
        names = (
            blamed.get((id(drug), id(condition))) or (findings.ingredient_of(drug).name, event_name(condition))
            for drug, condition, *_ in candidates
        )
        pairs = [(self.ingredients[ingredient], self.events[event]) for ingredient, event in names]
        for pair, candidate in zip(pairs, candidates, strict=True):
            self.dots[candidate.position].add(pair, note, candidate.found)
        found = {pair for pair, candidate in zip(pairs, candidates, strict=True) if candidate.found}
        for pair in sorted(found):
            self.found[pair].append(note)
        taken = {self.ingredients[name] for name, drug in findings.ingredients.items() if drug.was_given}
        for ingredient in taken:
            self._exposed[ingredient].append(note)
        if found:
            self._reports[note] = (found, taken)
            patient = patient_of(findings.cas)
            self._report_of[note] = self._patients.setdefault(patient, note) if patient else note
        return pairs

    def tables(self) -> Iterator[tuple[Pair, Counts]]:
        """A patient with an adverse drug event is one report, so a case counts once however often it is retold."""
        reports = {pair: set(map(self._report_of.__getitem__, notes)) for pair, notes in self.found.items()}
        total = len(set(self._report_of.values()))
        blaming: dict[int, set[int]] = defaultdict(set)
        reporting: dict[int, set[int]] = defaultdict(set)
        for (ingredient, event), own in reports.items():
            blaming[ingredient].update(own)
            reporting[event].update(own)
        for (ingredient, event), own in reports.items():
            with_drug = len(blaming[ingredient])
            event_only = len(reporting[event]) - len(reporting[event] & blaming[ingredient])
            neither = total - with_drug - event_only
            yield (ingredient, event), Counts(len(own), with_drug - len(own), event_only, neither)

    def combinations(self) -> list[tuple[Combination, int]]:
        """The commonest two ingredients given together with an event blamed on either; and the notes with both."""
        commonest = nlargest(MOST_COMBINATIONS, self._combinations(), lambda each: (each.both_blamed, len(each.notes)))
        exposed = {number: set(self._exposed[number]) for number in {n for each in commonest for n in each.ingredients}}
        return [(each, len(exposed[each.ingredients[0]] & exposed[each.ingredients[1]])) for each in commonest]

    def _combinations(self) -> Iterator[Combination]:
        suspects: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for note, (found, taken) in self._reports.items():
            for ingredient, event in found:
                if ingredient in taken and len(taken) <= MOST_INGREDIENTS_TO_COMBINE:
                    suspects[event][note].add(ingredient)
        for event, by_note in sorted(suspects.items()):
            notes: dict[tuple[int, int], list[int]] = defaultdict(list)
            both_blamed: Counter[tuple[int, int]] = Counter()
            for note, blamed in by_note.items():
                for two in {(min(a, b), max(a, b)) for a in blamed for b in self._reports[note][1] if a != b}:
                    notes[two].append(note)
                    both_blamed[two] += blamed.issuperset(two)
            for two, own in sorted(notes.items()):
                if len(own) >= FEWEST_NOTES_OF_A_COMBINATION:
                    yield Combination(both_blamed[two], own, two, event)
