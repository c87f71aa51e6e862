"""Finds the sentences that tell of a case, and what each of their phrases is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casflow.annotators.cases.cues import Detail, DetailCues, Found
from casflow.annotators.cases.grouping import Case
from casflow.annotators.shared.harms import is_same_harm
from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.sections import Sections
from casflow.annotators.shared.suspects import classes_of
from casflow.annotators.shared.topics import Topics
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Cas
from casflow.pipeline.clinical.evidence import event_name, ingredient_name
from casflow.typesystems import Condition, Drug, Status

_FOLLOWING_SENTENCES = 6
_JOINERS = frozenset(split_norms("and , / + & ( ) with both the his her plus"))
_LONGEST_JOIN = 3


class Mention(NamedTuple):
    first: int
    stop: int
    name: str
    annotation: Drug | Condition


class Note:
    """The drugs and conditions of each sentence."""

    def __init__(self, cas: Cas, cues: DetailCues, cases: Sequence[Case]) -> None:
        self.tokens, self.sentences, self.sections = cas.tokens, cas.sentences, Sections(cas)
        self.topics, self._cues = self.tokens.derive(Topics), cues
        self.drugs = self._by_sentence((drug, ingredient_name(drug)) for drug in cas.select(Drug))
        self.conditions = self._by_sentence((each, event_name(each)) for each in cas.select(Condition))
        self.linked = {id(end) for case in cases for link in case.links for end in (link.Governor, link.Dependent)}

    def cues(self, detail: Detail, sentence: int) -> list[Found]:
        return self._cues.find(detail, self.tokens.norms, sentence_tokens(self.tokens, self.sentences, sentence))

    def topic_of(self, sentence: int) -> tuple[int, int]:
        begin = self.sentences.begins[sentence]
        return self.topics.at(begin), id(self.sections.at(begin))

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
        self._harms = {case.harm, *(event_name(link.Dependent) for link in case.links)}
        self._suspects = {case.suspect, *classes_of(case.suspect)}
        ends = [[note.sentences.index_at(e.begin) for e in (link.Governor, link.Dependent)] for link in case.links]
        self.linking = {each for pair in ends for each in pair if each < len(note.sentences)}
        self.naming = {each for each in note.conditions if any(map(self._is_suffered, note.conditions[each]))}
        if self.is_allergy:
            self.naming &= self.linking
        self.with_suspect = {each for each in note.drugs if any(map(self.is_suspect, note.drugs[each]))}
        starts = self.linking | self.naming
        self.passage = starts if self.is_allergy else {each for start in starts for each in self._going_on(start)}

    def is_harm(self, mention: Mention) -> bool:
        return any(is_same_harm(mention.name, harm) for harm in self._harms)

    def is_suspect(self, mention: Mention) -> bool:
        return mention.name in self._suspects

    def _is_suffered(self, mention: Mention) -> bool:
        condition = mention.annotation
        assert not isinstance(condition, Drug)
        return self.is_harm(mention) and not (condition.hypothetical or condition.family or condition.negated)

    def _going_on(self, start: int) -> Iterator[int]:
        """The sentences from `start` to the next topic, or to one about another case alone."""
        note = self.note
        yield start
        for sentence in range(start + 1, min(start + 1 + _FOLLOWING_SENTENCES, len(note.sentences))):
            linked = [each for each in note.conditions.get(sentence, ()) if id(each.annotation) in note.linked]
            if note.topic_of(sentence) != note.topic_of(start) or (linked and not any(map(self.is_harm, linked))):
                return
            yield sentence
