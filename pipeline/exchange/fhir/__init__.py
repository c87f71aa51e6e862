"""FHIR R4 resources as NDJSON, one file for each type."""

import msgspec

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.patients import date_of
from casflow.pipeline.exchange.fhir.resources import NoteResources
from casflow.pipeline.formats.links import Link, linked
from casflow.pipeline.formats.writing import Writer

RESOURCE_TYPES = ("MedicationStatement", "AdverseEvent", "AllergyIntolerance")


class FhirWriter(Writer):
    appended = tuple(f"fhir/{resource_type}.ndjson" for resource_type in RESOURCE_TYPES)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        note = NoteResources(self.shared(Findings, cas), name, self.typesystem)
        resources = (note.medication_statements(), note.adverse_events(), note.allergies())
        return dict(zip(self.appended, map(msgspec.json.Encoder().encode_lines, resources), strict=True))

    def counts(self, cas: Cas) -> dict[str, int]:
        """A CAS file can bring a date that no table's reader has seen."""
        return {"dates_not_in_fhir": int(bool(linked(cas.columns, Link.DATE)) and date_of(cas) is None)}
