from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal

from casflow.annotators.shared.cues import Claim, CueTable, read_cues, record_cues
from casflow.annotators.shared.flags import CONTEXT_FEATURES, NEGATION_STRENGTHS
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Condition, Cue, Sentence, Token

_RULE_ID = attrgetter("rule.id")


class ConditionContext(Annotator):
    """Flags conditions as negated, uncertain, historical, hypothetical or family, from cues and sections.

    "Denies [fever] but reports [cough]" negates only the fever. Flags that a condition came with are recomputed.
    """

    reads = (Token, Sentence, Condition)
    writes = (*CONTEXT_FEATURES, Cue)

    rules: Annotated[
        Literal["clinical", "ang2016", "none"], Param("The built-in cue table: ours, the 2016 paper's, or none.")
    ] = "clinical"
    extra_rules: Annotated[tuple[Path, ...], Param("More cue tables. A phrase in one of them replaces ours.")] = ()
    disabled_rules: Annotated[tuple[str, ...], Param("The ids of rules to leave out.")] = ()
    drop_negated: Annotated[bool, Param("Remove negated conditions instead of flagging them.")] = False

    def initialize(self) -> None:
        built_in = [] if self.rules == "none" else [Path(__file__).with_name(f"{self.rules}.tsv")]
        self._table = CueTable([*built_in, *self.extra_rules], NEGATION_STRENGTHS, self.disabled_rules)

    def process(self, cas: Cas) -> None:
        conditions = cas.select(Condition)
        evidence: list[Claim] = []
        for condition, reading in zip(conditions, read_cues(cas, conditions, self._table), strict=True):
            deciding = {claim.rule.role: claim for claim in reversed(reading.claims)} if reading.claims else {}
            if self.drop_negated and "negated" in deciding:
                cas.remove(condition)
                continue
            condition.negated = "negated" in deciding
            condition.uncertain = "uncertain" in deciding
            condition.historical = "historical" in deciding
            condition.hypothetical = "hypothetical" in deciding
            condition.family = "family" in deciding
            condition.cue = " ".join(sorted(map(_RULE_ID, deciding.values()))) if deciding else None
            condition.negationStrength = max(map(_strength, deciding.values())) if deciding else 0.0
            evidence += deciding.values()
        record_cues(cas, evidence, NEGATION_STRENGTHS)


def _strength(claim: Claim) -> float:
    return NEGATION_STRENGTHS[claim.rule.role] if claim.rule.strength is None else claim.rule.strength
