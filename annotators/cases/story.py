"""Finds the sentences that tell of a case, and what each of their phrases is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from casflow.annotators.cases.cues import Detail, DetailCues, Found
from casflow.annotators.cases.grouping import Case
from casflow.annotators.shared.items import Entries
from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.sections import Sections
from casflow.annotators.shared.suspects import classes_of
from casflow.annotators.shared.topics import Topics
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Cas
from casflow.pipeline.clinical.evidence import event_name, ingredient_name
from casflow.pipeline.clinical.harms import is_same_harm
from casflow.typesystems import Condition, Drug, IngredientState, Status
from casflow.typesystems.values import Flag

_FOLLOWING_SENTENCES = 6
_FOLLOWING_CHARACTERS = 300
_JOINERS = frozenset(split_norms("and , / + & ( ) with both the his her plus"))
_LONGEST_JOIN = 3
_OF_A_STAY = re.compile(r"discharge(?:d| summary| date| diagnos| letter| medic| notif)|(?:date of|on|at|by) discharge")
_OF_A_VISIT = re.compile(r"\b(?:ed|emergency (?:department|room)) (?:provider|note|course|physician|triage)")


class Mention(NamedTuple):
    first: int
    stop: int
    name: str
    annotation: Drug | Condition


def is_suffered(condition: Mention) -> bool:
    return not any(getattr(condition.annotation, flag) for flag in (Flag.NEGATED, Flag.HYPOTHETICAL, Flag.FAMILY))


class Note:
    """The drugs and conditions of each sentence."""

    def __init__(self, cas: Cas, cues: DetailCues, cases: Sequence[Case]) -> None:
        self.tokens, self.sentences, self.sections = cas.tokens, cas.sentences, Sections(cas)
        self.topics, self._entries, self._cues = self.tokens.derive(Topics), Entries(cas), cues
        self.changes = {state.name: state.change for state in cas.select(IngredientState)}
        self.drugs = self._by_sentence((drug, ingredient_name(drug)) for drug in cas.select(Drug))
        self.conditions = self._by_sentence((each, event_name(each)) for each in cas.select(Condition))
        self.sentences_with: dict[str, set[int]] = defaultdict(set)
        """By the name of a condition."""
        for sentence, mentions in self.conditions.items():
            for mention in mentions:
                self.sentences_with[mention.name].add(sentence)
        self.linked = {id(end) for case in cases for link in case.links for end in (link.Governor, link.Dependent)}

    def cues(self, detail: Detail, sentence: int) -> list[Found]:
        return self._cues.find(detail, self.tokens.norms, sentence_tokens(self.tokens, self.sentences, sentence))

    def topic_of(self, sentence: int) -> tuple[int, ...]:
        begin = self.sentences.begins[sentence]
        return self.topics.at(begin), id(self.sections.at(begin)), id(self._entries.at(begin))

    @cached_property
    def is_of_a_stay(self) -> bool:
        """Whether it tells of a stay in hospital, and not of a visit."""
        text = self.tokens.text.lower()
        return "discharge" in text and bool(_OF_A_STAY.search(text)) and not _OF_A_VISIT.search(text)

    def is_long(self, sentence: int) -> bool:
        return self.sentences.ends[sentence] - self.sentences.begins[sentence] > _FOLLOWING_CHARACTERS / 2

    def category_of(self, sentence: int) -> str:
        return self.sections.category_at(self.sentences.begins[sentence])

    def listed_with(self, mention: Mention, mentions: Sequence[Mention]) -> list[Mention]:
        """A mention, and those of its sentence that are joined to it: "the rash and itching"."""
        runs: list[list[Mention]] = []
        for each in mentions:
            gap = self.tokens.norms[runs[-1][-1].stop : each.first] if runs else None
            if gap is not None and len(gap) <= _LONGEST_JOIN and _JOINERS.issuperset(gap) and gap != [","]:
                runs[-1].append(each)
            else:
                runs.append([each])
        return next(run for run in runs if mention in run)

    def _by_sentence(self, named: Iterable[tuple[Drug | Condition, str]]) -> dict[int, list[Mention]]:
        found = defaultdict(list)
        for each, name in named:
            span, sentence = self.tokens.touching(each.begin, each.end), self.sentences.index_at(each.begin)
            if span and sentence < len(self.sentences):
                found[sentence].append(Mention(span.start, span.stop, name, each))
        return dict(found)


class Story:
    """All that a note tells of one case.

    Its passage is the sentences that link the two or name the harm, and those that go on from them.
    """

    def __init__(self, note: Note, case: Case) -> None:
        self.note, self.case = note, case
        self.is_allergy = all(link.Governor.status == Status.ALLERGY for link in case.links)
        harms = {case.harm, *(event_name(link.Dependent) for link in case.links)}
        self._suspects = {case.suspect, *classes_of(case.suspect)}
        ends = [[note.sentences.index_at(e.begin) for e in (link.Governor, link.Dependent)] for link in case.links]
        self.linking = {each for pair in ends for each in pair if each < len(note.sentences)}
        self._names = {name for name in note.sentences_with if any(is_same_harm(name, harm) for harm in harms)}
        self.with_harm = {each for name in self._names for each in note.sentences_with[name]}
        self.naming = {
            each
            for each in self.with_harm
            if any(self.is_harm(one) and is_suffered(one) for one in note.conditions[each])
        }
        if self.is_allergy:
            self.naming &= self.linking
        self.with_suspect = {each for each in note.drugs if any(map(self.is_suspect, note.drugs[each]))}
        starts = self.linking | self.naming
        self.passage = starts if self.is_allergy else {each for start in starts for each in self._going_on(start)}

    def is_harm(self, mention: Mention) -> bool:
        return mention.name in self._names

    def is_suspect(self, mention: Mention) -> bool:
        return mention.name in self._suspects

    def _going_on(self, start: int) -> Iterator[int]:
        """The sentences from `start` to the next topic, or to one about another case alone."""
        note = self.note
        yield start
        for sentence in range(start + 1, min(start + 1 + _FOLLOWING_SENTENCES, len(note.sentences))):
            linked = [each for each in note.conditions.get(sentence, ()) if id(each.annotation) in note.linked]
            is_far = note.sentences.begins[sentence] - note.sentences.ends[start] > _FOLLOWING_CHARACTERS
            if (
                is_far
                or note.topic_of(sentence) != note.topic_of(start)
                or (linked and not any(map(self.is_harm, linked)))
            ):
                return
            yield sentence
