"""The notes of a page: their ids, keys and patients, what was decided on them before, and the sample among them."""

from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.patients import date_of, patient_of
from casflow.pipeline.clinical.verdicts import as_found
from casflow.pipeline.evaluation.sampling import draw, stratum_of
from casflow.pipeline.exchange.decisions import Review, review_in
from casflow.pipeline.review.kept import Kept, note_key


class Roster:
    def __init__(self, kept: Kept) -> None:
        self.documents: list[str] = []
        self._kept = kept
        self._strata: dict[str, int] = {}
        """By each note's key, in the order of the notes."""
        self._reviews: dict[str, Review] = {}
        self._patients: list[str] = []
        self._dates: list[str] = []

    def add(self, cas: Cas) -> Findings | None:
        """Gives what the pipeline found in the note, or None for a second copy of one, which is not listed."""
        key = note_key(cas.document_id, cas.text)
        if key in self._strata:
            return None
        if review := self._kept.of(cas) or review_in(cas):
            self._reviews[key] = review
        findings = Findings(as_found(cas))
        self.documents.append(cas.document_id or f"note {len(self.documents) + 1}")
        self._strata[key] = stratum_of(findings)
        self._patients.append(patient_of(cas))
        self._dates.append(date_of(cas) or "")
        return findings

    def sample(self, size: int, seed: int) -> dict[str, Any]:
        design, keys = draw(self._strata, size, seed)
        numbers = {key: number for number, key in enumerate(self._strata)}
        return {"design": design, "notes": [(numbers[key], self._strata[key]) for key in keys]}

    def for_page(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "keys": list(self._strata),
            "patients": self._patients if any(self._patients) else [],
            "dates": self._dates if any(self._dates) else [],
            "kept": self._reviews,
        }
