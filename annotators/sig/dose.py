"""Parses doses. The whole text must fit the grammar; otherwise there is no value."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from casflow.annotators.shared.word_classes import any_of
from casflow.annotators.sig.numbers import EXACT_DIGITS, NUMBER, Rewrites, plain, with_decimals, written
from casflow.typesystems.values import Measure

# "5-325 mg" is the strengths of two ingredients. Of a single drug, a range can be this wide.
WIDEST_RANGE = 10
WIDEST_RANGE_OF_UNKNOWN_DRUG = 2
_DIGITS_OF_A_CONCENTRATION = 4
_THOUSANDS_OR_DECIMAL = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d00(?!\d)")
_LEADING_ZERO = re.compile(r"(?<![\d.])0\d")
_SHORTHAND = Rewrites(
    (r"^a pair of$", "2"),
    (r"(?<=\d) \([\d.]+ [a-z]+\)(?= m)", ""),  # 325 (65 Fe) mg
    (r"^\(([\d.]+)\) ?ea(?:ch)?$|^x ?(\d)\b", r"\1\2"),
    (r" ?\[([a-z]+)\]$", r" \1"),
    (r"^0,(\d+)", r"0.\1"),
    (r"^(?:an?|i) (?!u)", "1 "),
    (r"^ii\b", "2"),
    (r"^iii\b", "3"),
    (r"^([1-9]\d{0,2}) ?k(?= (?:i?u|units)$)", r"\g<1>000"),
    (r"(?<=g) in ([15]) ?ml$", r"/\1 ml"),
    (r"(?<=g) ?/ ?12 ?h(?:rs?|ours)?$", ""),
    (r" mega ?units$", " million units"),
    (r"(?<=[\d mc]g) (?:tab|tablet|cap|capsule)$", ""),
)
_COUNT_WORD = re.compile(
    r"\b(?:one|two|three|four|pair|half|quarters?)\b|[½¼¾]|^(?:\d )?(?:1/2|[13]/4)$", re.IGNORECASE
)


class UnitRule(msgspec.Struct):
    spelling: str
    ucum: str
    measure: Literal["strength", "quantity", "per"]
    """A "per" unit stands only below the line, as in mg/kg."""


class Dose(NamedTuple):
    low: str | None = None
    high: str | None = None
    unit: str | None = None
    measure: str | None = None


class DoseParser:
    def __init__(self, rules: Iterable[UnitRule]) -> None:
        self._units = {plain(rule.spelling): rule for rule in rules}
        unit = any_of(self._units)
        self._per = re.compile(rf"\.? ?(?:/|per |an? |each ) ?({NUMBER})? ?({unit})(?![a-z])")
        self._dose = re.compile(
            rf"(?:between |(?P<at_most>up to |max(?:imum|\.)? (?:of )?|no more than |not to exceed ))?(?P<low>{NUMBER})"
            rf"(?:(?: ?(?P<low_unit>{unit}))? ?(?P<joint>-|to|or|and) ?(?P<high>{NUMBER}))?"
            rf"(?P<million> million)?(?: more)?(?:[ -]?(?P<unit>{unit})(?:\(e?s\))?)?(?P<per>(?:{self._per.pattern})*)"
        )

    def parse(self, text: str, ingredients: int = 0) -> Dose:
        """Reads a dose. `ingredients` is how many the drug has; 0 if that is not known."""
        spelt = _SHORTHAND.apply(plain(text))
        match = self._dose.fullmatch(with_decimals(spelt))
        if not match or _is_ambiguous(match, spelt):
            return Dose()
        rule = self._units.get(match["unit"])
        measure = rule.measure if rule else Measure.QUANTITY if _COUNT_WORD.search(text) else None
        amounts, divisor = self._amounts(match, rule.ucum if rule else ""), self._divisor(match["per"])
        if not amounts or not divisor or measure == "per" or (match["per"] and not rule):
            return Dose()
        (low, high, unit), (below, volume) = amounts, divisor
        has_fraction, has_dash = match[0] != spelt, match["joint"] == "-"
        if measure != Measure.QUANTITY and (has_fraction or (has_dash and _is_no_range(low, high, ingredients))):
            return Dose()  # two strengths
        scale = (1e6 if match["million"] else 1) / volume
        digits = EXACT_DIGITS if scale >= 1 else _DIGITS_OF_A_CONCENTRATION
        lowest = None if match["at_most"] else written(low * scale, digits)
        return Dose(lowest, written(high * scale, digits), unit + below or None, measure)

    def _amounts(self, match: re.Match[str], unit: str) -> tuple[float, float, str] | None:
        """Reads the two ends of a dose in one unit; None if they make no range."""
        low, high = float(match["low"]), float(match["high"] or match["low"])
        low_unit = self._units[match["low_unit"]].ucum if match["low_unit"] else unit
        if (low_unit, unit) in (("mg", "g"), ("ug", "mg")) and high * 1000 <= low * WIDEST_RANGE:  # 500 mg-1 g
            high, unit = high * 1000, low_unit
        return None if low_unit != unit or (match["high"] and high <= low) else (low, high, unit)

    def _divisor(self, text: str) -> tuple[str, float] | None:
        """Reads "/kg/day" or "per 5 mL" as units and the number to divide by; None if it is no rate."""
        units, volume = "", 1.0
        for amount, spelling in self._per.findall(text):
            below = self._units[spelling]
            if (amount, below.ucum) == ("24", "h"):  # A patch's "21 mg/24 h" is no 0.875 mg/h that anyone would know.
                units += "/(24.h)"
            elif below.measure == "strength" or (amount and below.ucum != "mL") or not float(amount or 1):
                return None  # "5 mg/325 mg" is two ingredients.
            else:
                units, volume = f"{units}/{below.ucum}", volume * float(amount or 1)
        return units, volume


def _is_ambiguous(match: re.Match[str], spelt: str) -> bool:
    is_two_doses = (match["joint"] == "and") != spelt.startswith("between")
    return is_two_doses or bool(_THOUSANDS_OR_DECIMAL.search(spelt) or _LEADING_ZERO.search(spelt))


def _is_no_range(low: float, high: float, ingredients: int) -> bool:
    return ingredients > 1 or high > low * (WIDEST_RANGE if ingredients else WIDEST_RANGE_OF_UNKNOWN_DRUG)
