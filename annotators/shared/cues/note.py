"""Applies a cue table to a note, looking only at the sentences that hold mentions and at what governs them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from casflow.annotators.shared.cues.rules import CueTable
from casflow.annotators.shared.cues.scope import NEAREST, SECTION, Claim, Scopes
from casflow.annotators.shared.cues.sentence import MENTION, CueSentence
from casflow.annotators.shared.layout import BULLET, line_breaks_before, sentence_tokens
from casflow.annotators.shared.masking import MaskedNote
from casflow.annotators.shared.sections import Sections
from casflow.pipeline.cas import Cas, Spans, Tokens
from casflow.typesystems import Annotation, Heading, Section

_LEAD_IN_END = re.compile(r":[ \t\xa0]*[\r\n]")
_LONGEST_PLAIN_ITEM = 12
_SENTENCES_TO_IT = 2
_PRONOUNS = frozenset(["it", "this", "drug", "medication", "medicine"])


class Reading(NamedTuple):
    """What the cues say of one mention, whose tokens and sentence are given as token positions."""

    span: range
    sentence: range
    claims: list[Claim]


def read_cues(cas: Cas, mentions: Sequence[Annotation], table: CueTable) -> list[Reading]:
    """Finds the cues that reach each mention. The mentions must be in text order."""
    if not mentions:
        return []
    note = _Note(cas, table)
    spans = [note.tokens.touching(mention.begin, mention.end) for mention in mentions]
    note.mask(spans, MENTION)
    readings, sentence_end = [], -1
    section: Section | None = None
    for mention, span in zip(mentions, spans, strict=True):
        # A heading in mid-line can leave one sentence in two sections.
        last_section, section = section, note.sections.at(mention.begin)
        if mention.begin >= sentence_end or section is not last_section:
            index = note.sentences.index_at(mention.begin)
            if index == len(note.sentences):
                readings.append(Reading(span, span, []))
                continue
            sentence_end = note.sentences.ends[index]
            sentence, own, inherited = note.claims_in(index, section)
        claims = own.get(span.start, [])
        if inherited:
            claims = claims + [claim for claim, until in inherited if span.start < until]
        readings.append(Reading(span, sentence, claims))
    return readings


class _Note(MaskedNote):
    def __init__(self, cas: Cas, table: CueTable) -> None:
        super().__init__(cas)
        self._cas, self._table, self.sections = cas, table, Sections(cas)
        self._lead_ins = dict(_list_items(self.tokens, self.sentences, table))
        self._open_claims: dict[int, list[Claim]] = {}

    def claims_in(
        self, index: int, section: Section | None
    ) -> tuple[range, dict[int, list[Claim]], list[tuple[Claim, int]]]:
        """A sentence's tokens, its claims by token, and the claims it inherits, each with the token where it lapses."""
        sentence, category = self._sentence(index), (section and section.category) or ""
        if section:
            inside = self.tokens.touching(section.begin, section.end)
            sentence.first, sentence.stop = max(sentence.first, inside.start), min(sentence.stop, inside.stop)
        cues = sentence.cues()
        afterthoughts = self._afterthoughts(index + 1) if self._table.looks_ahead else []
        claims: dict[int, list[Claim]] = {}
        if cues or afterthoughts:
            scopes = Scopes(sentence, cues)
            claims = scopes.claims()
            for claim in afterthoughts:
                for position, rank in scopes.backward(claim.rule, sentence.stop):
                    claims.setdefault(position, []).append(claim._replace(rank=rank))
        inherited = [(claim, sentence.reset(claim.rule.role)) for claim in self._inherited(index, category)]
        return range(sentence.first, sentence.stop), claims, inherited

    def _sentence(self, index: int) -> CueSentence:
        return CueSentence(self._table, self, sentence_tokens(self.tokens, self.sentences, index))

    def _inherited(self, index: int, category: str) -> list[Claim]:
        claims = []
        if (lead_in := self._lead_ins.get(index)) is not None:
            if lead_in not in self._open_claims:
                sentence = self._sentence(lead_in)
                scopes = Scopes(sentence, sentence.cues())
                self._open_claims[lead_in] = scopes.claims().get(sentence.stop, [])
            claims += self._open_claims[lead_in]
        if rules := self._table.sections.get(category):
            claims += [Claim(rule, 0, 0, SECTION) for rule in rules]
        return claims

    def _afterthoughts(self, index: int, further: int = _SENTENCES_TO_IT) -> list[Claim]:
        """Finds the claims of a sentence such as "It was stopped." on the one before it."""
        if index == len(self.sentences):
            return []
        sentence = self._sentence(index)
        first = sentence.first + (sentence.first < sentence.stop and self.words[sentence.first] in "-*•")
        stop, rules = sentence.cue_at(first) or (first, [])
        rules = [rule for rule in rules if rule.scope == "previous"]
        if line_breaks_before(self.tokens, sentence.first) > 1:
            return []
        if not rules:
            return self._about_it(sentence, index, further)
        is_heading = self.sentences.begins[index] in self._heading_begins
        return [] if is_heading else [Claim(rule, first, stop, NEAREST) for rule in rules]

    def _about_it(self, sentence: CueSentence, index: int, further: int) -> list[Claim]:
        """Finds "I have therefore stopped it", here or a little later, with no other mention on the way."""
        words = self.words[sentence.first : sentence.stop]
        if MENTION in words or (
            line_breaks_before(self.tokens, sentence.first) and self.words[sentence.first - 1] != "."
        ):
            return []
        has_pronoun = not _PRONOUNS.isdisjoint(words)
        for first, (stop, rules) in sentence.cues().items() if has_pronoun else ():
            if not _PRONOUNS.isdisjoint(self.words[first:stop]):
                return [Claim(rule, first, stop, NEAREST) for rule in rules if rule.scope == "previous"]
        return self._afterthoughts(index + 1, further - 1) if further > 1 and not has_pronoun else []

    @cached_property
    def _heading_begins(self) -> set[int]:
        return {heading.begin for heading in self._cas.select(Heading)}


def _list_items(tokens: Tokens, sentences: Spans, table: CueTable) -> Iterator[tuple[int, int]]:
    """Each sentence that is an item of a list, with the sentence that leads into it with a cue and a colon."""
    text = tokens.text
    for colon in _LEAD_IN_END.finditer(text):
        lead_in = sentences.index_at(colon.start())
        if lead_in + 1 >= len(sentences) or sentences.ends[lead_in] != colon.start() + 1:
            continue
        words = tokens.touching(sentences.begins[lead_in], colon.end())
        if not table.cues.possible_starts(tokens.norms, words.start, words.stop):
            continue
        has_bullets = bool(BULLET.match(text, sentences.begins[lead_in + 1]))
        for index in range(lead_in + 1, len(sentences)):
            item = sentence_tokens(tokens, sentences, index)
            if not item or text[sentences.ends[index] - 1] == ":":
                break
            if index > lead_in + 1:
                breaks = line_breaks_before(tokens, item.start)
                if not breaks:
                    continue
                is_short_line = breaks == 1 and len(item) <= _LONGEST_PLAIN_ITEM
                is_prose = "." in (tokens.norms[item.start - 1], tokens.norms[item[-1]])
                is_plain = is_short_line and not is_prose and ":" not in tokens.norms[item.start : item.stop]
                if not (BULLET.match(text, sentences.begins[index]) if has_bullets else is_plain):
                    break
            yield index, lead_in
