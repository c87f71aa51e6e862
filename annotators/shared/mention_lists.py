"""Groups drugs and conditions into lists, since "A and B caused C, D and E" says one thing of them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter

from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.word_classes import sig_words
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Cas
from casflow.typesystems import CandidatePair, Condition, Drug
from casflow.typesystems.values import Status

_JOINERS = frozenset(split_norms(", and or / + & plus well followed"))
_DRUG_JOINERS = _JOINERS | {"(", "with", "w"}
# These open the reaction of one allergy alone: "sulfa, codeine (nausea)".
_REACTION_MARKS = frozenset("(-:|")
# Each of these starts a new statement, so the mentions on its two sides are no list.
_BREAKS = frozenset(
    split_norms(
        """; : > | i he she we it they this which who that but so then after since because due secondary from for on
        is was were are has had have been developed started stopped changed switched caused given treated continue
        continued no not nil without denies while when now later sec likely held takes got received
        presents presented presenting comes came admitted attends brought"""
    )
)
BLAMING_ONE = frozenset({"induced", "related", "associated", "mediated"})
_TIES = (["with"], ["on"], ["from"])
_REGIMEN = sig_words("regimen")
_SECONDARY_TO = ["2", "/", "2"]
_LONGEST_GAP = 8
_ITEM = re.compile(r"#|\(?\d{1,2}[.)](?!\d)")


@dataclass(slots=True, eq=False)
class MentionList:
    """One or more coordinated mentions of one kind. It covers the tokens first..stop of one sentence."""

    is_drug: bool
    first: int
    stop: int
    sentence: int
    index: int
    """Its place among the document's lists."""
    members: list[Drug | Condition]


class MentionLists:
    """Groups the drugs and conditions of a document's candidate pairs into lists, in text order."""

    def __init__(self, cas: Cas, pairs: Sequence[CandidatePair], regimen: frozenset[str] = _REGIMEN) -> None:
        self.tokens, self.sentences = tokens, sentences = cas.tokens, cas.sentences
        self._regimen = regimen
        self.lists: list[MentionList] = []
        self.list_of: dict[int, MentionList] = {}
        """By the `id` of a mention."""
        self.tokens_of: dict[int, range] = {}
        drug_of = {id(pair.drug): pair.drug for pair in pairs}
        mentions: dict[int, Drug | Condition] = {**drug_of, **{id(pair.condition): pair.condition for pair in pairs}}
        last = None
        for mention in sorted(mentions.values(), key=attrgetter("begin")):
            span, sentence = tokens.touching(mention.begin, mention.end), sentences.index_at(mention.begin)
            is_drug = id(mention) in drug_of
            if last and last.is_drug is is_drug and last.sentence == sentence and self._continues(last, span):
                last.stop = max(last.stop, span.stop)
                last.members.append(mention)
            else:
                last = MentionList(is_drug, span.start, span.stop, sentence, len(self.lists), [mention])
                self.lists.append(last)
            self.list_of[id(mention)], self.tokens_of[id(mention)] = last, span
        for each, following in zip_longest(self.lists, self.lists[1:]):
            if each.is_drug:
                limit = sentence_tokens(tokens, sentences, each.sentence).stop
                each.stop = self._after_regimen(each.stop, min(limit, following.first) if following else limit)

    def new_topic(self, left: MentionList, right: MentionList) -> bool:
        """Whether a numbered or "#" item, such as the next problem, opens between the two."""
        for sentence in range(left.sentence + 1, right.sentence + 1):
            if _ITEM.match(self.tokens.text, self.sentences.begins[sentence]):
                return True
        return False

    def is_claimed(self, drugs: MentionList, events: MentionList) -> bool:
        """Whether earlier drugs have had their events, and these have a drug of their own: "myalgia with statins"."""
        if not drugs.index + 1 < events.index < len(self.lists) - 1:
            return False
        before, after = self.lists[events.index - 1], self.lists[events.index + 1]
        return after.is_drug and not before.is_drug and self.tokens.norms[events.stop : after.first] in _TIES

    def _after_regimen(self, position: int, limit: int) -> int:
        norms = self.tokens.norms
        while position < limit and (norms[position] in self._regimen or norms[position][0].isdigit()):
            if norms[position : position + 3] == _SECONDARY_TO:
                break
            is_rate = position + 2 < limit and norms[position + 1] == "/"
            position += 2 if is_rate else 1
        return position

    def _continues(self, last: MentionList, following: range) -> bool:
        first = self._after_regimen(last.stop, following.start) if last.is_drug else last.stop
        if following.start - first > _LONGEST_GAP:
            return False
        norms = self.tokens.norms
        gap = norms[first : following.start]
        if not gap or not _BREAKS.isdisjoint(gap):
            return not gap
        if not last.is_drug:
            # "Steroid-induced diabetes, gout" blames the drug for one, as does "aspirin (rash), nuts (wheeze)".
            if ("," in gap and norms[last.first - 1] in BLAMING_ONE and last.first) or (
                ")" in gap and "(" in gap[gap.index(")") :]
            ):
                return False
            return gap[0] in ("with", "w") or not _JOINERS.isdisjoint(gap)
        if gap == [","] and getattr(last.members[-1], "status", None) == Status.ALLERGY:
            return _REACTION_MARKS.isdisjoint(norms[following.stop : following.stop + 1])
        return not _DRUG_JOINERS.isdisjoint(gap)
