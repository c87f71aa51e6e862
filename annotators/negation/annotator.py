from pathlib import Path
from typing import Annotated

from casflow.annotators.shared.cues import Claim, CueStage, read_cues, record_cues
from casflow.annotators.shared.flags import CONTEXT_FEATURES, NEGATION_STRENGTHS
from casflow.pipeline import Cas, Param
from casflow.typesystems import CONDITION_FLAGS, Condition, Cue, Sentence, Token
from casflow.typesystems.values import Flag


class ConditionContext(CueStage):
    """Flags conditions as negated, uncertain, historical, hypothetical or family, from cues and sections.

    "Denies [fever] but reports [cough]" negates only the fever. Flags that a condition came with are recomputed.
    """

    reads = (Token, Sentence, Condition)
    writes = (*CONTEXT_FEATURES, Cue)

    drop_negated: Annotated[bool, Param("Remove negated conditions instead of flagging them.")] = False

    def initialize(self) -> None:
        self._table = self.load_table(Path(__file__).parent, NEGATION_STRENGTHS)

    def process(self, cas: Cas) -> None:
        conditions = cas.select(Condition)
        evidence: list[Claim] = []
        for condition, reading in zip(conditions, read_cues(cas, conditions, self._table), strict=True):
            deciding = {claim.rule.role: claim for claim in reversed(reading.claims)} if reading.claims else {}
            if self.drop_negated and Flag.NEGATED in deciding:
                cas.remove(condition)
                continue
            for flag in CONDITION_FLAGS:
                setattr(condition, flag, flag in deciding)
            condition.cue = " ".join(sorted(claim.rule.id for claim in deciding.values())) if deciding else None
            condition.negationStrength = max(map(_strength, deciding.values())) if deciding else 0.0
            evidence += deciding.values()
        record_cues(cas, evidence, NEGATION_STRENGTHS)


def _strength(claim: Claim) -> float:
    return NEGATION_STRENGTHS[claim.rule.role] if claim.rule.strength is None else claim.rule.strength
