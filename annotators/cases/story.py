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
_DENIALS = frozenset(
    split_norms("no not nil never without didn't if unless should whether until avoid consider may might")
)
_DENIAL_REACH = 3
_OPENING = 100  # characters
_OF_A_STAY = re.compile(r"discharge(?:d| summary| date| diagnos| letter| medic| notif)|(?:date of|on|at|by) discharge")
_OF_A_VISIT = re.compile(r"\b(?:ed|emergency (?:department|room)) (?:provider|note|course|physician|triage)")


class Mention(NamedTuple):
    first: int
    stop: int
    name: str
    annotation: Drug | Condition


def is_suffered(condition: Mention) -> bool:
    return not any(getattr(condition.annotation, flag) for flag in (Flag.NEGATED, Flag.HYPOTHETICAL, Flag.FAMILY))


def _is_denied(words_before: list[str]) -> bool:
    return next(
        (word in _DENIALS for word in reversed(words_before) if word in _DENIALS or not word[0].isalnum()), False
    )


class Note:
    """The drugs and conditions of each sentence."""

    def __init__(self, cas: Cas, cues: DetailCues, cases: Sequence[Case]) -> None:
        self.tokens, self.sentences, self.sections = cas.tokens, cas.sentences, Sections(cas)
        self.topics, self._entries, self._cues = self.tokens.derive(Topics), Entries(cas), cues
        self._found: dict[tuple[Detail, int], list[Found]] = {}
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
        """Those of one sentence, but for what it denies or only foresees: "not intubated", "if resolved"."""
        if (detail, sentence) not in self._found:
            norms, span = self.tokens.norms, sentence_tokens(self.tokens, self.sentences, sentence)
            self._found[detail, sentence] = [
                cue
                for cue in self._cues.find(detail, norms, span)
                if detail == Detail.CERTAINTY
                or not _is_denied(norms[max(span.start, cue.first - _DENIAL_REACH) : cue.first])
            ]
        return self._found[detail, sentence]

    def topic_of(self, sentence: int) -> tuple[int, ...]:
        begin = self.sentences.begins[sentence]
        return self.topics.at(begin), id(self.sections.at(begin)), id(self._entries.at(begin))

    def opens_topic(self, sentence: int) -> bool:
        return sentence == 0 or self.topic_of(sentence - 1) != self.topic_of(sentence)

    @cached_property
    def reasons_for_stay(self) -> list[Mention]:
        """In a note of a stay in hospital: the first diagnosis, the complaint, and what opens the course."""
        text = self.tokens.text.lower()
        if "discharge" not in text or not _OF_A_STAY.search(text) or _OF_A_VISIT.search(text):
            return []
        firsts: dict[str, Mention] = {}
        for mentions in self.conditions.values():
            firsts.setdefault(self.sections.category_at(mentions[0].annotation.begin), mentions[0])
        course = firsts.get("hospital_course")
        section = course and self.sections.at(course.annotation.begin)
        if course and section and course.annotation.begin - section.begin > _OPENING:
            del firsts["hospital_course"]
        return [firsts[category] for category in ("diagnoses", "complaint", "hospital_course") if category in firsts]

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

    @cached_property
    def headed_topics(self) -> set[tuple[int, ...]]:
        """The topics that open with the harm, and so are all about it."""
        return {self.note.topic_of(each) for each in self.naming if self.note.opens_topic(each)}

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
