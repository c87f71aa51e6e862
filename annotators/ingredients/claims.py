"""What each mention of a drug says about whether the patient is on it."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from casflow.annotators.shared.grammar import Grammar
from casflow.annotators.shared.orders import orders_in
from casflow.annotators.shared.sections import Sections
from casflow.pipeline import Cas
from casflow.typesystems import Drug, ItemList, ListItem, Regimen, status_of
from casflow.typesystems.values import ENDING_ACTIONS, Action, Context, Doubt, ItemKind, ItemStatus, Status

FINAL_LISTS = ("discharge_medications", "new_medications", "changed_medications")
PLANS = ("plan", "assessment", "instructions")
_HISTORIES = ("present_illness", "past_history", "social_history")
_OF_A_VISIT = ("present_illness", "hospital_course", "past_history", "allergies")
_ENDED_LISTS = ("stopped_medications", "held_medications")
_IN_HOSPITAL = ("intravenous", "epidural", "intrathecal")
_WORDS_AROUND = 30


class Says(StrEnum):
    """From the plainest evidence to the faintest."""

    FINAL_LIST = auto()
    """It is in the list with which the patient leaves."""
    LISTED = auto()
    LISTED_AS_ENDED = auto()
    """It is in a list of stopped or held drugs, or has such a tag."""
    INPATIENT_LIST = auto()
    PAST_LIST = auto()
    ENDED = auto()
    STARTED = auto()
    """It is started, changed or prescribed."""
    CONTINUED = auto()
    TAKES = auto()
    OVER = auto()
    """It was given once, for a course or a procedure, or in the past."""
    DENIED = auto()
    NO_ALLERGY = auto()
    """An allergy to it was disproved."""
    NOTHING = auto()


ON_A_LIST = (Says.LISTED, Says.INPATIENT_LIST)


class Claim(NamedTuple):
    drug: Drug
    says: Says
    place: str
    """The category of its list or section."""
    regimens: list[Regimen]
    tag: str | None = None
    is_alias: bool = False
    """It is a second name in an order, whose first has the regimens."""


@cache
def statement_grammar() -> Grammar:
    return Grammar(Path(__file__).with_name("statements.txt"))


class Claims:
    """The claims of one note."""

    def __init__(self, cas: Cas) -> None:
        self._cas, self._sections = cas, Sections(cas)
        self._drugs = cas.select(Drug)
        categories = {section.category for section in self._sections.all}
        self._is_of_procedure = "procedure" in categories and categories.isdisjoint(_OF_A_VISIT)
        orders = orders_in(cas)
        self._tokens = orders.tokens
        self._orders = {id(drug): order for order in orders.listed for drug in (order.drug, *order.aliases)}
        self._list_begins = [
            item.begin for item in cas.select(ListItem) if item.kind == ItemKind.ORDER and _category(item.list)
        ]
        self._sentences: dict[int, str] = {}
        self._regimens: dict[int, list[Regimen]] = {}
        for regimen in sorted(cas.select(Regimen), key=lambda regimen: regimen.entry or 1):
            self._regimens.setdefault(id(regimen.drug), []).append(regimen)
        self._symbols = list(map(statement_grammar().symbol, self._tokens.norms))
        mask = statement_grammar().symbol("DRUG")
        for drug in self._drugs:
            span = self._tokens.touching(drug.begin, drug.end)
            self._symbols[span.start : span.stop] = mask * len(span)

    def __iter__(self) -> Iterator[Claim]:
        for drug in self._drugs:
            order = self._orders.get(id(drug))
            item, main = (order.item, order.drug) if order else (None, drug)
            regimens = self._regimens.get(id(main), [])
            place = (item and _category(item.list)) or self._sections.category_at(drug.begin) or ""
            is_vaguer = drug.isClass or _is_part_of(drug, main)
            says = Says.NOTHING if is_vaguer and main is not drug else self._says(main, item, place, regimens)
            yield Claim(
                drug, says, place, regimens if main is drug else [], order.status if order else None, main is not drug
            )

    def continues_the_rest(self) -> bool:
        """Whether the note says that the drugs which it does not name go on: "continue other home medications"."""
        return self.states("THE_REST")

    def states(self, statement: str) -> bool:
        """Whether a statement of the grammar stands anywhere in the note."""
        return bool(statement_grammar().pattern(statement).search("".join(self._symbols)))

    def was_administered(self, claim: Claim) -> bool:
        """Whether a mention tells of doses that were given in this stay or visit."""
        drug, place = claim.drug, claim.place
        if status_of(drug) != Status.GIVEN or place in ("past_history", "social_history", "past_medications"):
            return False
        if claim.says is Says.INPATIENT_LIST or self._is(drug, "in_stay"):
            return True
        is_given = place == "procedure" or any(regimen.route in _IN_HOSPITAL for regimen in claim.regimens)
        return (is_given or self._is(drug, "ADMINISTERED")) and not self._is(drug, "FORMERLY")

    def reports_death(self) -> bool:
        """Whether the note says that its patient has died, as against a relative."""
        tokens, sentences = self._tokens, self._cas.sentences
        for match in statement_grammar().pattern("DEATH").finditer("".join(self._symbols)):
            begin = tokens.begins[match.start()]
            at = sentences.index_at(begin)
            first = tokens.index_at(sentences.begins[max(at - 1, 0)]) if at < len(sentences) else 0
            is_of_relative = statement_grammar().pattern("relative").search("".join(self._symbols[first : match.end()]))
            if self._sections.category_at(begin) not in ("family_history", "social_history") and not is_of_relative:
                return True
        return False

    def _says(self, drug: Drug, item: ListItem | None, place: str, regimens: list[Regimen]) -> Says:
        if self._is(drug, "DELABELLED"):
            return Says.NO_ALLERGY
        if status_of(drug) != Status.GIVEN:
            return Says.DENIED if drug.status == Status.NOT_GIVEN and item else Says.NOTHING
        is_listed = place.endswith("medications") and (item is not None or self._is_run_in(drug, regimens))
        is_listed = is_listed or (drug.context == Context.LIST and not place and bool(regimens))
        is_listed = is_listed and (item is not None or bool(regimens) or not drug.isClass)
        is_under_ending = is_listed and not item and place in _ENDED_LISTS and drug.action != Action.STARTED
        if drug.action in ENDING_ACTIONS or is_under_ending:
            return Says.LISTED_AS_ENDED if is_listed or item else Says.ENDED
        if place == "past_medications" and self._is(drug, "NOW"):
            return Says.CONTINUED
        if place == "medications" and self._is_of_procedure and not any(map(_is_scheduled, regimens)):
            return Says.NOTHING  # These may be the drugs of the procedure.
        if is_listed or (item and place not in _HISTORIES):
            return _of_list(place, item, regimens, self._is(drug, "ONCE"))
        return self._of_prose(drug, place, regimens)

    def _is_run_in(self, drug: Drug, regimens: list[Regimen]) -> bool:
        """Whether a drug under a medication heading is in a list that was written as running text."""
        section = self._sections.at(drug.begin)
        if section is None or drug.context == Context.NARRATIVE:
            return False
        if any(regimen.doseHigh and regimen.perDayHigh for regimen in regimens) and not drug.action:
            return not self._is(drug, "FORMERLY")
        return bisect_left(self._list_begins, section.begin) == bisect_left(self._list_begins, section.end)

    def _of_prose(self, drug: Drug, place: str, regimens: list[Regimen]) -> Says:
        if self._is(drug, "LATER"):
            return Says.ENDED
        if self._is(drug, "CONTINUES") or self._is(drug, "NOW"):
            return Says.CONTINUED
        if regimens and regimens[0].superseded and not regimens[-1].superseded:
            return Says.STARTED
        if self._is(drug, "SOMEDAY") and not self._is(drug, "TAKES"):
            return Says.NOTHING
        is_scheduled = any(map(_is_scheduled, regimens))
        is_in_hospital = any(regimen.route in _IN_HOSPITAL for regimen in regimens) and not is_scheduled
        if (
            place == "procedure"
            or is_in_hospital
            or self._is(drug, "FORMERLY")
            or (self._is(drug, "ONCE") and not is_scheduled)
        ):
            return Says.OVER
        if drug.action in (Action.STARTED, Action.CHANGED):
            return Says.STARTED
        if self._is(drug, "GIVEN") and not (is_scheduled and place in PLANS):
            return Says.OVER
        if is_scheduled and place in PLANS:
            return Says.STARTED
        return Says.TAKES if is_scheduled or self._is(drug, "TAKES") else Says.NOTHING

    def _is(self, drug: Drug, statement: str) -> bool:
        if id(drug) not in self._sentences:
            self._sentences[id(drug)] = self._sentence_of(drug)
        return bool(statement_grammar().pattern(statement).search(self._sentences[id(drug)]))

    def _sentence_of(self, drug: Drug) -> str:
        span, symbols = self._tokens.touching(drug.begin, drug.end), self._symbols
        first, stop = max(span.start - _WORDS_AROUND, 0), span.stop + _WORDS_AROUND
        sentences = self._cas.sentences
        if touched := sentences.touching(drug.begin, drug.end):
            bounds = self._tokens.touching(sentences.begins[touched[0]], sentences.ends[touched[-1]])
            first, stop = max(first, bounds.start), min(stop, bounds.stop)
        return "".join([*symbols[first : span.start], statement_grammar().symbol("IT"), *symbols[span.stop : stop]])


def _of_list(place: str, item: ListItem | None, regimens: list[Regimen], is_once: bool) -> Says:
    is_scheduled = any(map(_is_scheduled, regimens))
    if place in FINAL_LISTS:
        return Says.FINAL_LIST
    if place == "past_medications":
        return Says.PAST_LIST
    is_in_hospital = any(regimen.route in _IN_HOSPITAL for regimen in regimens)
    is_over = is_once or place == "procedure" or (is_in_hospital and place != "inpatient_medications")
    if is_over and not is_scheduled:
        return Says.OVER
    if place == "inpatient_medications":
        return Says.INPATIENT_LIST
    if place in PLANS or (
        item and item.status in (ItemStatus.NEW, ItemStatus.CHANGED) and not place.endswith("medications")
    ):
        return Says.STARTED
    is_bare = item and not (item.status or is_scheduled or place.endswith("medications"))
    return Says.NOTHING if is_bare else Says.LISTED


def _category(listed: ItemList | None) -> str:
    return (listed and listed.category) or ""


def _is_scheduled(regimen: Regimen) -> bool:
    return bool(regimen.perDayHigh or regimen.asNeeded or regimen.doubt == Doubt.IRREGULAR_SCHEDULE)


def _is_part_of(alias: Drug, drug: Drug) -> bool:
    """The "insulin" of "Tresiba insulin", or one ingredient of a combination."""
    return alias.ingredient != drug.ingredient and (alias.ingredient or "?") in (drug.ingredient or "")
