"""XMI in cTAKES's types alone, as its readers demand."""

from collections.abc import Mapping

from casflow.pipeline.cas import Cas
from casflow.pipeline.cas.xmi import illegal_characters, write_xmi
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.exchange.ctakes.findings import add_findings
from casflow.pipeline.exchange.ctakes.originals import originals_of
from casflow.pipeline.exchange.ctakes.text import add_text_layers
from casflow.pipeline.formats.writing import Writer


class CtakesWriter(Writer):
    """It writes no type system, as cTAKES would take any file in the folder for a document."""

    folder = "ctakes"

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        return {f"ctakes/{name}.xmi": write_xmi(to_ctakes(cas, self.shared(Findings, cas)))}

    def counts(self, cas: Cas) -> Mapping[str, int]:
        return {"replaced_characters": illegal_characters(cas)}


def to_ctakes(cas: Cas, findings: Findings | None = None) -> Cas:
    """A new CAS: what the document had from cTAKES, and what casflow can add to that."""
    target = originals_of(cas)
    add_text_layers(cas, target)
    add_findings(findings or Findings(cas), target)
    return target
