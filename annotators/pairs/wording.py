"""Features of the words around and between a list of drugs and a list of conditions."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from pathlib import Path

from casflow.annotators.shared.layout import LINE_BREAK, sentence_tokens
from casflow.annotators.shared.masking import MaskedNote
from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.tables import Table, Tables
from casflow.annotators.shared.word_classes import sig_words, word_classes
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Cas
from casflow.typesystems import Drug

# Capitals cannot collide with a word, as words are folded.
DRUGS, CONDITIONS = "D", "C"
_GRAMMAR = frozenset(split_norms("for on with from to of by in and , ; : - ( ) # time refers"))
WORD_CLASSES = Table("pair_word_classes", Path(__file__).with_name("word_classes.tsv"))
_TOKENS_BESIDE = 25
_TOKENS_BETWEEN = 60
_LONGEST_PHRASE = 4
_TOKENS_NEAR = 6
_CAUSAL = frozenset({"due", "from", "related", "cause", "blame", "after"})


class Words:
    """The classes of words and the words of a regimen, as a model's tables give them."""

    def __init__(self, tables: Tables) -> None:
        self._classes = word_classes(tables[WORD_CLASSES.name]) | {mark: mark for mark in (DRUGS, CONDITIONS, ".")}
        self.regimen = sig_words("regimen", tables)

    def outline(self, words: Iterable[str]) -> list[str]:
        """The classes of the words that have one, without repeats: "was felt due to" is complain, due, to."""
        return [kind for kind, _ in groupby(filter(None, map(self._classes.get, words)))]


class Wording(MaskedNote):
    """Describes the wording of one document, with each list of mentions read as one word."""

    def __init__(self, cas: Cas, mentions: MentionLists, words: Words) -> None:
        super().__init__(cas)
        self._mentions, self._outline = mentions, words.outline
        self._beside: dict[MentionList, list[str]] = {}
        self._names_back = not {"former", "latter"}.isdisjoint(self.words)
        self.collapse((each.first, each.stop, DRUGS if each.is_drug else CONDITIONS) for each in mentions.lists)

    def arrangement(self, drugs: MentionList, conditions: MentionList) -> str:
        """Says which list comes first, and whether a sentence (.) or a problem list's item (#) ends between them."""
        order, left, right = ("DC", drugs, conditions) if drugs.index < conditions.index else ("CD", conditions, drugs)
        if left.sentence == right.sentence:
            return order
        return order + ("#" if self._mentions.new_topic(left, right) else ".")

    def around(self, mentions: MentionList) -> list[str]:
        sentence = sentence_tokens(self.tokens, self.sentences, mentions.sentence)
        own = DRUGS if mentions.is_drug else CONDITIONS
        before = self.read(max(sentence.start, mentions.first - _TOKENS_BESIDE), mentions.first)[::-1]
        after = self.read(mentions.stop, min(sentence.stop, mentions.stop + _TOKENS_BESIDE))
        kinds_before, kinds_after = self._outline(before), self._outline(after)
        features = [f"{own} between {kinds_before[:1]} {kinds_after[:1]}"]
        for side, words, kinds in ((f"{own} after", before, kinds_before), (f"{own} before", after, kinds_after)):
            features += (
                f"{side} word {''.join(words[:1])}",
                f"{side} words {' '.join(words[:2])}",
                f"{side} kind {''.join(kinds[:1])}",
                f"{side} kinds {' '.join(kinds[:2])}",
            )
            features += [f"{side} any {kind}" for kind in dict.fromkeys(kinds) if kind not in _GRAMMAR]
        return features

    def between(self, drugs: MentionList, conditions: MentionList) -> list[str]:
        left, right = (drugs, conditions) if drugs.index < conditions.index else (conditions, drugs)
        order, gap = self.arrangement(drugs, conditions), max(right.first - left.stop, 0)
        if gap <= _TOKENS_BETWEEN:
            words = self.read(left.stop, right.first)
            lines = self._line_breaks(left.stop, right.first) if left.sentence != right.sentence else "none"
        else:
            half = _TOKENS_BETWEEN // 2
            words, lines = self.read(left.stop, left.stop + half) + self.read(right.first - half, right.first), "far"
        kinds = self._outline(words)
        content = [kind for kind in kinds if kind not in _GRAMMAR]
        other_drugs, other_conditions = min(words.count(DRUGS), 3), min(words.count(CONDITIONS), 3)
        features = [
            f"boundary {order[2:]}",
            f"{order} sentences {right.sentence - left.sentence}",
            f"{order} tokens {gap if gap < 4 else min(gap.bit_length() + 1, 8)}",
            f"{order} lines {lines}",
            f"{order} drugs {other_drugs}",
            f"{order} conditions {other_conditions}",
            f"{order} mentions {other_drugs} {other_conditions}",
        ]
        for name, phrase in (("words", words), ("kinds", kinds), ("content", content)):
            if len(phrase) <= _LONGEST_PHRASE:
                features.append(f"{order} {name} {' '.join(phrase)}")
        crowded = "past a drug" if other_drugs else "kind"
        features += [f"{order} {crowded} {kind}" for kind in dict.fromkeys(kinds)]
        features += [f"{order} then {a} {b}" for a, b in dict.fromkeys(pairwise(["^", *content, "$"]))]
        if left.sentence == right.sentence:
            features += [f"{order} word {word}" for word in dict.fromkeys(words)]
        return features

    def kinds_beside(self, mentions: MentionList) -> list[str]:
        """The classes of the few words on either side of a list, without those of grammar."""
        if mentions not in self._beside:
            sentence = sentence_tokens(self.tokens, self.sentences, mentions.sentence)
            first, stop = (
                max(sentence.start, mentions.first - _TOKENS_NEAR),
                min(sentence.stop, mentions.stop + _TOKENS_NEAR),
            )
            kinds = self._outline(self.read(first, mentions.first) + self.read(mentions.stop, stop))
            self._beside[mentions] = [kind for kind in dict.fromkeys(kinds) if kind not in _GRAMMAR]
        return self._beside[mentions]

    def crowding(self, drugs: MentionList, conditions: MentionList) -> str:
        """Whether other drugs, and other conditions, stand between two lists."""
        low, high = sorted((drugs.index, conditions.index))
        between = {each.is_drug for each in self._mentions.lists[low + 1 : min(high, low + 5)]}
        return f"{True in between} {False in between}"

    def blamed_on(self, conditions: MentionList, drugs: MentionList) -> str:
        """What the words after a condition put it down to: these drugs, others, a condition, or something else."""
        stop = sentence_tokens(self.tokens, self.sentences, conditions.sentence).stop
        kinds = self._outline(self.read(conditions.stop, min(stop, conditions.stop + 2 * _TOKENS_NEAR)))
        if _CAUSAL.isdisjoint(kinds[:3]) and kinds[:2] not in (["with", DRUGS], ["on", DRUGS]):
            return "nothing"
        cause = next((kind for kind in kinds if kind in (DRUGS, CONDITIONS, "agent")), "else")
        return "these" if cause == DRUGS and drugs.index == conditions.index + 1 else cause

    def is_named_back(self, drug: Drug, conditions: MentionList) -> bool | None:
        """Whether "the former" or "the latter" in a condition's sentence means this drug; None without either."""
        for at in sentence_tokens(self.tokens, self.sentences, conditions.sentence) if self._names_back else ():
            if self.words[at] in ("former", "latter"):
                lists = self._mentions.lists[max(conditions.index - 4, 0) : conditions.index + 2]
                earlier = [each for some in lists if some.is_drug and some.first < at for each in some.members]
                return len(earlier) > 1 and drug is earlier[-2 if self.words[at] == "former" else -1]
        return None

    def _line_breaks(self, first: int, stop: int) -> str:
        tokens = self.tokens
        lines = LINE_BREAK.split(tokens.text[tokens.ends[first - 1] : tokens.begins[min(stop, len(tokens) - 1)]])
        return "none" if len(lines) == 1 else "some" if all(map(str.strip, lines[1:-1])) else "paragraph"
