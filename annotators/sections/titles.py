"""Finds a note's headings: at the start of a line, with any date, count or subheading, and in mid-line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from casflow.annotators.sections.headings import MEDICATIONS, OTHER, HeadingRule, Headings, words_key
from casflow.annotators.shared.layout import BULLET, has_one_case, line_breaks_before, lines
from casflow.annotators.shared.sections import is_medication_list
from casflow.annotators.shared.words import split_norms
from casflow.pipeline.cas import Tokens

_LONGEST_NAME, _LONGEST_REMARK, _LONGEST_SUBHEADING = 12, 20, 4
_LONGEST_GUESS, _LONGEST_BY_WORD, _FEWEST_CHARACTERS = 5, 6, 5
_MOST_UNKNOWN = 2
_JOINERS = frozenset(["/", "&", "-", ",", "'s", "+"])
_DECORATION = frozenset("#*=_-[]<>~")
_SENTENCE_WORDS = frozenset(split_norms("was were is are has had do he she we no not denies starting"))
_TAKING = frozenset(["take", "taking", "repeat", "stop", "stopped", "discontinue", "hold"])
# With a date, these are part of an order.
_DATED = ("start", "started", "stop", "stopped", "held", "hold", "discontinued", "ceased", "changed")
_SMALL_WORDS = frozenset(split_norms("and of on at to the in for"))
_BEFORE_A_NOUN = frozenset(split_norms("the no any his her of for with and or to other known following these"))
_OPENS_REMARK = re.compile(r"[(\[\d]|(?i:(?:as\s(?:of|at|on)|on|dated|updated|reviewed)\s+(?:\d|[a-z]{3,9}\.?\s\d))")
_CELL_BORDER = re.compile(r"[\t|]|[ \xa0]{2,}")
_OUTLINE_NUMBER = re.compile(r"(?:\d{1,2}|[A-J]|[IVX]{1,4})[.)][ \t]+(?=[A-Z])")
_CLOSING_REMARK = re.compile(r"(?:\([^()]*\)|\d{1,4}[/.-]\w{1,3}[/.-]\d{2,4}) ?$")
_DATE = re.compile(r"\d{1,4}[/. -]?(?:\d\d?|[A-Za-z]{3})[/. -]?\d\d")
_CLOSES_HEADING = re.compile(r":|\[[A-Z][A-Za-z]+\]|\b[A-Z]{3,}(?: [A-Z]{2,}){0,4}(?= [A-Z][a-z])")
_LEADER = re.compile(r"\.{2,}:?")
_DOSE = re.compile(r"\d\s?(?i:mg|mcg|g|ml|units?)\b")
# A line of a table's header opens with one of these, and so does a list whose label is its first cell.
_COLUMN_NAMES = ("medication", "medications", "medicine", "medicines", "drugs", "rx", "prescriptions")
_NAMED_LISTS = ("discharge_medications", "home_medications", "inpatient_medications")


class Title(NamedTuple):
    """A heading, in tokens."""

    first: int
    stop: int
    category: str


class TitleFinder:
    def __init__(self, tokens: Tokens, headings: Headings, *, guess: bool) -> None:
        self._tokens, self._headings, self._guess = tokens, headings, guess
        self._category = OTHER
        self._list = MEDICATIONS
        """The list that a subheading such as "Regular" goes back to."""
        self._reached = -1

    def __iter__(self) -> Iterator[Title]:
        """In order, and never overlapping."""
        tokens = self._tokens
        for line in tokens.derive(lines):
            if title := self._opening(line):
                yield self._accept(title)
            for mark in _CLOSES_HEADING.finditer(tokens.text, tokens.begins[line.start], tokens.ends[line[-1]]):
                last = tokens.index_at(mark.end() - 1)
                if title := self._before_colon(line, last) if mark[0] == ":" else self._set_off(mark.start(), last):
                    yield self._accept(title)

    def _set_off(self, begin: int, last: int) -> Title | None:
        """A heading without a colon in running text: "ALLERGIES", or "[Allergies]" but not "[Discontinued]"."""
        first, headings = self._tokens.index_at(begin), self._headings
        key = words_key(self._tokens.norms[first : last + 1])
        is_bracketed = self._tokens.norms[first] == "["
        if first < self._reached or len(key) <= len("meds") or not (by_word := headings.by_word(key)):
            return None
        rule = headings.exactly(key) or (by_word if is_bracketed else None)
        return Title(first, last + 1, rule.category) if rule and rule.opens_section(self._category) else None

    def _accept(self, title: Title) -> Title:
        if title.category == MEDICATIONS and is_medication_list(self._category):
            title = title._replace(category=self._list)
        elif title.category in _NAMED_LISTS or not is_medication_list(title.category):
            self._list = title.category if title.category in _NAMED_LISTS else MEDICATIONS
        self._category, self._reached = title.category, title.stop
        return title

    def _opening(self, line: range) -> Title | None:
        """The heading that a line opens with: a name, then perhaps a remark or a subheading, then perhaps a colon."""
        norms = self._tokens.norms
        first = line.start
        while first < line[-1] and norms[first] in _DECORATION:
            first += 1
        number = _OUTLINE_NUMBER.match(self._tokens.text, self._tokens.begins[first])
        first = self._tokens.index_at(number.end()) if number else first
        name_stop = self._name_stop(first, line)
        if name_stop == first or (stop := self._label_stop(name_stop, line)) is None:
            return None
        has_colon, closes_line = norms[stop - 1] == ":", stop == line.stop
        is_bulleted = first > line.start and norms[line[-1]] not in _DECORATION and self._has_bullet(line)
        if is_bulleted or number:
            # An item is a heading only if it has a paragraph's place and a line of its own, or is in capitals.
            is_apart = closes_line and line_breaks_before(self._tokens, line.start) > 1 and name_stop - first > 1
            is_bulleted = not (is_apart or (number and closes_line and self._tokens.words[first].isupper()))
        if (is_bulleted and (number or not has_colon)) or self._is_measurement(first, stop, line):
            return None
        whole, name = words_key(norms[first:stop]), words_key(norms[first:name_stop])
        names_column = not set(_COLUMN_NAMES).isdisjoint([name, *norms[stop : min(stop + 2, line.stop)]])
        if not (has_colon or closes_line) and names_column and self._is_header(stop, line):
            return None
        rule = self._headings.exactly(whole) or self._headings.exactly(name)
        if rule and rule.match == "colon" and not has_colon:
            rule = None
        if rule is None and self._guess and not is_bulleted and (has_colon or closes_line):
            rule = self._guessed(range(first, name_stop), has_colon, closes_line, line.start == self._reached)
            if rule and not self._is_likely(rule, range(name_stop, stop), line):
                return None
        if rule is None or not rule.opens_section(self._category):
            return None
        if name_stop == first + 1 and name in _DATED and stop > name_stop and norms[name_stop][0].isdigit():
            return None
        if not (has_colon or closes_line or self._headings.exactly(name)):
            return None
        is_refined = is_medication_list(rule.category) and not self._headings.exactly(whole)
        category = self._headings.list_named_by(whole, rule.category) if is_refined else rule.category
        if self._category == "allergies" and line.start == self._reached and name in ("medicine", "medication", "drug"):
            return None  # the first field of an allergy's record
        if category == MEDICATIONS and is_medication_list(self._category):
            if line.start == self._reached:
                return None  # Straight under a list's heading, it is the header of its table.
            if name == whole and name in _COLUMN_NAMES:
                self._list = MEDICATIONS
        return Title(line.start, stop, category)

    def _is_measurement(self, first: int, stop: int, line: range) -> bool:
        """Whether a letter with a colon is the "P: 72" of vital signs, and no plan."""
        norms = self._tokens.norms
        is_number_next = (
            stop < line.stop and norms[stop][0].isdigit() and norms[stop + 1 : stop + 2] not in (["."], [")"])
        )
        return len(norms[first]) == 1 and is_number_next

    def _is_likely(self, guess: HeadingRule, remark: range, line: range) -> bool:
        """An order can look like a heading: "WARFARIN: 5 mg daily", "DICLOFENAC 1% GEL  Sig:", "TAKE 2 DAILY"."""
        is_indented = self._gap(line.start).endswith((" ", "\t"))
        is_subheading = guess.category == OTHER and self._category == "allergies" and is_indented
        if is_subheading or (is_indented and remark.stop < line.stop and is_medication_list(self._category)):
            return False
        if guess.category != OTHER:
            opening = self._tokens.begins[remark.start] if remark else None
            return (
                opening is None
                or not self._tokens.text[opening].isdigit()
                or bool(_DATE.match(self._tokens.text, opening))
            )
        has_dose = _DOSE.search(self._tokens.text, self._tokens.begins[line.start], self._tokens.ends[line[-1]])
        return len(remark) == 1 and not (has_dose and is_medication_list(self._category))

    def _has_bullet(self, line: range) -> bool:
        return bool(BULLET.match(self._tokens.text, self._tokens.begins[line.start]))

    def _is_header(self, stop: int, line: range) -> bool:
        is_dash = self._tokens.norms[stop - 1] == "-"
        return not is_dash and not _DOSE.search(
            self._tokens.text, self._tokens.begins[stop], self._tokens.ends[line[-1]]
        )

    def _name_stop(self, first: int, line: range) -> int:
        """Where the words end that can name a section. A dash with a space beside it ends them too."""
        tokens, stop = self._tokens, first
        while stop < min(line.stop, first + _LONGEST_NAME):
            word = tokens.norms[stop]
            is_dash = word == "-" and self._gap(stop) != ""
            if is_dash or not (word.isalpha() or word in _JOINERS):
                break
            if stop > first and (
                _CELL_BORDER.search(self._gap(stop)) or _OPENS_REMARK.match(tokens.text, tokens.begins[stop])
            ):
                break
            stop += 1
        return stop

    def _label_stop(self, name_stop: int, line: range) -> int | None:
        """Where the heading ends whose name ends here; None if running text follows the name."""
        tokens, norms = self._tokens, self._tokens.norms
        if all(word in _DECORATION for word in norms[name_stop : min(line.stop, name_stop + _LONGEST_REMARK)]):
            return line.stop
        if norms[name_stop] == ":":
            return name_stop + 1
        if leader := _LEADER.match(tokens.text, tokens.begins[name_stop]):
            return tokens.index_at(leader.end())
        if _CELL_BORDER.search(self._gap(name_stop)):
            return name_stop
        stop = self._remark_stop(name_stop, line)
        if norms[name_stop] == "-":
            has_colon = stop is not None and norms[stop - 1] == ":"
            words = norms[name_stop + 1 : stop]
            is_subheading = (
                has_colon and sum(map(str.isalpha, words)) <= _LONGEST_SUBHEADING and not self._ends_in_heading(words)
            )
            is_remark = stop == line.stop and self._is_remark(name_stop + 1, line)
            return stop if is_subheading or is_remark else name_stop + 1
        return stop if _OPENS_REMARK.match(tokens.text, tokens.begins[name_stop]) else None

    def _remark_stop(self, first: int, line: range) -> int | None:
        """After the first colon outside brackets and times, or else at the end of the cell or line."""
        norms, depth = self._tokens.norms, 0
        for at in range(first, min(line.stop, first + _LONGEST_REMARK)):
            depth += (norms[at] in "([") - (norms[at] in ")]")
            is_time = (
                norms[at - 1].isdigit() and at + 1 < line.stop and norms[at + 1].isdigit() and not self._gap(at + 1)
            )
            if norms[at] == ":" and depth <= 0 and not is_time:
                return self._without_dose(first, at + 1)
            if at > first and _CELL_BORDER.search(self._gap(at)):
                return self._without_dose(first, at)
        is_short = line.stop - first <= _LONGEST_REMARK and norms[line[-1]] not in ".,"
        return self._without_dose(first, line.stop) if is_short else None

    def _without_dose(self, first: int, stop: int) -> int | None:
        return (
            None if _DOSE.search(self._tokens.text, self._tokens.begins[first], self._tokens.ends[stop - 1]) else stop
        )

    def _is_remark(self, first: int, line: range) -> bool:
        """Whether what follows a dash is a date, or says which list this is."""
        is_date = first < line.stop and _OPENS_REMARK.match(self._tokens.text, self._tokens.begins[first])
        return bool(is_date) or self._headings.unknown_words(words_key(self._tokens.norms[first : line.stop])) == 0

    def _ends_in_heading(self, words: list[str]) -> bool:
        """Whether a list's heading follows other words, as in "NKDA Medications:"."""
        rules = (self._headings.exactly(words_key(words[start:])) for start in range(1, len(words) - 1))
        return any(rule and is_medication_list(rule.category) for rule in rules) and bool(
            self._headings.unknown_words(words_key(words))
        )

    def _guessed(self, name: range, has_colon: bool, closes_line: bool, follows_title: bool) -> HeadingRule | None:
        """Recognises a heading that no table lists by one of its words, its capitals or its line of its own."""
        tokens, headings = self._tokens, self._headings
        norms, key = tokens.norms[name.start : name.stop], words_key(tokens.norms[name.start : name.stop])
        by_word, written = headings.by_word(key), tokens.text[tokens.begins[name.start] : tokens.ends[name[-1]]]
        names_a_list = bool(by_word and by_word.category == MEDICATIONS)
        stands_apart = closes_line or (has_colon and line_breaks_before(tokens, name.start) > 1)
        is_about_taking = len(norms) > 1 and not _TAKING.isdisjoint(norms)
        if names_a_list or ((is_about_taking or is_medication_list(self._category)) and stands_apart and key):
            unknown = headings.unknown_words(key)
            follows_allergen = self._category == "allergies" and written[0].islower() and not written.islower()
            is_strict = not names_a_list or follows_allergen or (headings.is_ending(key) and not has_colon)
            may_be_unknown = 0 if is_strict else _MOST_UNKNOWN
            if unknown <= may_be_unknown and (has_colon or not written.islower() or tokens.derive(has_one_case)):
                return HeadingRule(MEDICATIONS, "")
        ends_in_capitals = tokens.words[name[-1]].isupper() and not tokens.words[name.start].isupper()
        if key.startswith("allerg") and closes_line and {"reaction", "severity"} <= set(norms):
            return by_word  # a table's header that has lost its gaps
        if not _SENTENCE_WORDS.isdisjoint(norms) or (ends_in_capitals and headings.exactly(norms[-1])):
            return None
        in_capitals = written.isupper() and not tokens.derive(has_one_case)
        if not has_colon:
            words = [
                word for word in tokens.words[name.start : name.stop] if word.isalpha() and word not in _SMALL_WORDS
            ]
            is_title = in_capitals or all(word[0].isupper() for word in words)
            return by_word if is_title and len(words) <= _LONGEST_GUESS and not names_a_list else None
        if (
            by_word
            and not (names_a_list and self._category == "allergies")
            and (len(norms) < _LONGEST_BY_WORD or in_capitals or closes_line)
        ):
            return by_word
        if follows_title or len(written) < _FEWEST_CHARACTERS - 1:
            return None
        return HeadingRule(OTHER, "") if in_capitals or (closes_line and len(norms) < _LONGEST_GUESS) else None

    def _before_colon(self, line: range, colon: int) -> Title | None:
        """A listed heading in mid-line: after a mark, in capitals, or naming a list in title case."""
        tokens, norms = self._tokens, self._tokens.norms
        remark = _CLOSING_REMARK.search(
            tokens.text, tokens.begins[max(colon - _LONGEST_NAME, line.start)], tokens.begins[colon]
        )
        run = stop = tokens.index_at(remark.start()) if remark else colon
        floor = max(line.start, self._reached, stop - _LONGEST_NAME)
        while run > floor and (norms[run - 1].isalpha() or norms[run - 1] in _JOINERS):
            run -= 1
        for first in range(max(run, line.start + 1), stop):
            rule = (
                self._listed(words_key(norms[first:stop]), stands_out=first == run or tokens.words[first].istitle())
                if norms[first].isalpha()
                else None
            )
            if (
                rule
                and rule.opens_section(self._category)
                and self._stands_out(first, stop, rule, is_whole=first == run)
            ):
                return Title(first, colon + 1, rule.category)
        return None

    def _listed(self, key: str, *, stands_out: bool) -> HeadingRule | None:
        """The rule for a heading, or for one that is made only of the words of medication lists."""
        headings = self._headings
        if (rule := headings.exactly(key)) or " " not in key or not self._guess:
            return rule
        by_word = headings.by_word(key)
        is_list = by_word and by_word.category == MEDICATIONS and not headings.unknown_words(key)
        named = headings.list_named_by(key)
        return HeadingRule(named, "") if is_list and (stands_out or named != MEDICATIONS) else None

    def _stands_out(self, first: int, stop: int, rule: HeadingRule, *, is_whole: bool) -> bool:
        tokens, word = self._tokens, self._tokens.words[first]
        is_list = rule.category == "allergies" or is_medication_list(rule.category)
        if len(word) == 1 and stop == first + 1:
            return False
        if first == self._reached and self._category == "allergies":
            return False  # "Allergies: Medications: penicillin" sorts the allergies.
        is_dated = tokens.text[tokens.ends[stop] : tokens.ends[stop] + 4].strip()[:1].isdigit()
        if (
            stop == first + 1
            and tokens.norms[first] in _DATED
            and (is_dated or not (word.isupper() or (word.istitle() and word.endswith("ed"))))
            and self._is_in_list()
        ):
            return False  # "Start: 3/16" in an order gives its date.
        if is_whole or len(self._gap(first)) > 1:
            return True
        if tokens.norms[first - 1] in _BEFORE_A_NOUN or len(word) < 3:
            return False
        if tokens.derive(has_one_case):
            return is_list and self._category == "allergies"
        return (word.isupper() and (is_list or not tokens.words[first - 1].isupper())) or (
            word[0].isupper() and (is_list or self._is_in_list())
        )

    def _is_in_list(self) -> bool:
        return self._category == "allergies" or is_medication_list(self._category)

    def _gap(self, position: int) -> str:
        return self._tokens.text[self._tokens.ends[position - 1] if position else 0 : self._tokens.begins[position]]
