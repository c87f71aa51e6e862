"""Our units as FHIR quantities: words for people, and UCUM for programs."""

import re
from typing import Any

UCUM = "http://unitsofmeasure.org"
# A unit that a person typed may be anything, so only these are claimed as UCUM.
_PLAIN = re.compile(r"[munk]?g|[dm]?L|[mu]?mol|mCi|m2|min|h|%|\{[a-z_]+\}")
_WORDS = {
    "U": "unit",
    "mU": "milliunit",
    "[iU]": "IU",
    "[IU]": "IU",
    "meq": "mEq",
    "ug": "mcg",
    "[drp]": "drop",
    "[tsp_us]": "teaspoon",
    "[tbs_us]": "tablespoon",
    "[foz_us]": "fl oz",
    "[in_i]": "inch",
    "(24.h)": "24 h",
    "d": "day",
    "wk": "week",
}
# UCUM's U measures enzyme activity, and its US spoons are a little under a pharmacy's 5 and 15 mL.
_CODES = {"U": "[arb'U]", "mU": "10*-3.[arb'U]", "[tsp_us]": "[tsp_m]", "[tbs_us]": "[tbs_m]"}


def quantity(value: float, unit: str | None) -> dict[str, Any]:
    parts = (unit or "").split("/")
    shown = {"value": value, "unit": "/".join(_WORDS.get(part) or part.strip("{}") for part in parts)}
    if not all(part in _WORDS or _PLAIN.fullmatch(part) for part in parts):
        return shown
    return shown | {"system": UCUM, "code": "/".join(_CODES.get(part, part) for part in parts)}
