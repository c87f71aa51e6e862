from pathlib import Path
from typing import Annotated, Literal

from casflow.annotators.drug_status.decision import ROLES, decide
from casflow.annotators.shared.cues import Claim, CueTable, read_cues, record_cues
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Cue, Drug, Sentence, Token


class DrugStatus(Annotator):
    """Says whether each drug was given, not given or an allergy, and whether it was started, changed, held or stopped.

    A stopped drug was given: "[Lisinopril] was stopped" has the status given and the action stopped.
    """

    reads = (Token, Sentence, Drug)
    writes = (Drug.status, Drug.action, Drug.cue, Cue)

    rules: Annotated[
        Literal["clinical", "ang2016", "none"], Param("The built-in cue table: ours, the 2016 paper's, or none.")
    ] = "clinical"
    extra_rules: Annotated[tuple[Path, ...], Param("More cue tables. A phrase in one of them replaces ours.")] = ()
    disabled_rules: Annotated[tuple[str, ...], Param("The ids of rules to leave out.")] = ()
    drop_not_given: Annotated[bool, Param("Remove drugs that were not given instead of marking them.")] = False

    def initialize(self) -> None:
        built_in = [] if self.rules == "none" else [Path(__file__).with_name(f"{self.rules}.tsv")]
        self._table = CueTable([*built_in, *self.extra_rules], ROLES, self.disabled_rules, list_reach=1)

    def process(self, cas: Cas) -> None:
        drugs = cas.select(Drug)
        decisions = decide(read_cues(cas, drugs, self._table), cas.tokens)
        evidence: list[Claim] = []
        for drug, (status, action, claims) in zip(drugs, decisions, strict=True):
            if self.drop_not_given and status == "not_given":
                cas.remove(drug)
                continue
            drug.status, drug.action = status, action
            drug.cue = " ".join([claim.rule.id for claim in claims]) or None
            evidence += claims
        record_cues(cas, evidence, ROLES)
