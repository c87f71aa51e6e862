"""What a note's lists and orders mean beyond the note: whether a list is whole, and a drug only of this stay."""

import re
from collections.abc import Sequence

from casflow.annotators.ingredients.claims import Claim, Claims, Says
from casflow.annotators.ingredients.decision import Decision
from casflow.pipeline import Cas
from casflow.pipeline.formats.links import Link, linked
from casflow.typesystems.values import Basis, State

# A "progress note" is no sign, as clinics write those too.
_WARD_TYPE = re.compile(r"(?i)\b(?:inpatient|ward|[ms]?icu|nursing)\b")
_ADMISSION_TYPE = re.compile(r"(?i)\badmi(?:ssion|t)\b")


class Setting:
    """A note is written on the ward, on admission, or as the patient goes home."""

    def __init__(self, cas: Cas, reading: Claims, claims: Sequence[Claim]) -> None:
        self._reading = reading
        kind, said = linked(cas.columns, Link.NOTE_TYPE), {claim.says for claim in claims}
        is_ward = Says.INPATIENT_LIST in said or bool(_WARD_TYPE.search(kind)) or reading.states("ON_THE_WARD")
        is_admission = bool(_ADMISSION_TYPE.search(kind)) or reading.states("ADMITTING")
        self._stays = (is_ward or is_admission) and not (
            Says.FINAL_LIST in said or "discharge" in kind.lower() or reading.states("LEAVING")
        )
        self._is_ward = self._stays and not is_admission
        self._names_all = not reading.continues_the_rest()

    def lists_all(self, claim: Claim) -> bool:
        """Whether a mention is in a list of all that the patient takes."""
        if claim.says is Says.FINAL_LIST:
            return claim.place == "discharge_medications" and self._names_all
        is_present_list = claim.place == "medications" and not self._is_ward
        return claim.says is Says.LISTED and (is_present_list or claim.place == "home_medications")

    def is_of_visit(self, claims: Sequence[Claim], decision: Decision) -> bool:
        if decision.basis is Basis.NOT_GIVEN or any(map(self._is_of_home, claims)):
            return False
        if decision.state is State.CURRENT:
            return self._stays or decision.claim.says is Says.INPATIENT_LIST
        return any(map(self._reading.was_administered, claims))

    def _is_of_home(self, claim: Claim) -> bool:
        if self._is_ward:
            return claim.place == "home_medications"
        return claim.says in (Says.FINAL_LIST, Says.LISTED, Says.CONTINUED, Says.TAKES)
