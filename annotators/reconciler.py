from typing import Annotated

from casflow.annotators.shared.candidates import Reasons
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
        withdrawn = {
            id(link): link
            for pair in pairs
            for link in reasons.against(pair)
            if link.source in self.sources and (pair.confidence or 0.0) > (link.confidence or 1.0)
        }
        if withdrawn:
            links = [link for link in cas.select(FieldLink) if id(link) not in withdrawn]
            unused = {id(link.Dependent) for link in withdrawn.values()} - {id(link.Dependent) for link in links}
            fields = [field for field in cas.select(MedicationField) if id(field) not in unused]
            cas.remove_all(FieldLink)
            cas.remove_all(MedicationField)
            cas.add_all([*fields, *links])
