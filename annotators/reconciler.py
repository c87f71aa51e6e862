from typing import Annotated

from casflow.annotators.shared.candidates import Reasons
from casflow.annotators.shared.removal import remove_many, remove_unlinked
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import CandidatePair, FieldLink, MedicationField, Token

UNLIKELY = 0.3


class ReasonReconciler(Annotator):
    """Withdraws a reason that is likelier to be what the drug caused: "stopped simvastatin for myalgia".

    A reason that stands keeps its condition from becoming an adverse event of that ingredient.
    """

    reads = (Token, FieldLink, CandidatePair.confidence)
    writes = (MedicationField, FieldLink)

    sources: Annotated[tuple[str, ...], Param("Only reasons from these sources can be withdrawn.")] = ("find_reason",)

    def process(self, cas: Cas) -> None:
        pairs = [pair for pair in cas.select(CandidatePair) if (pair.confidence or 0.0) > UNLIKELY]
        if not pairs:
            return
        reasons = Reasons(cas)
        withdrawn = [
            link
            for pair in pairs
            for link in reasons.against(pair)
            if link.source in self.sources and (pair.confidence or 0.0) > (link.confidence or 1.0)
        ]
        remove_many(cas, FieldLink, withdrawn)
        remove_unlinked(cas, [link.Dependent for link in withdrawn])
