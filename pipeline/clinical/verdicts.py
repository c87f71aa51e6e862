"""What people decided about a note's candidate pairs."""

from casflow.pipeline.cas import Cas
from casflow.typesystems import CandidatePair
from casflow.typesystems.values import Verdict

REVIEW_SOURCE = "review"


def verdict_of(pair: CandidatePair) -> str | None:
    """XMI from before the feature `verdict` holds a decision as this source, with a confidence of 1 or 0."""
    if not pair.verdict and pair.source == REVIEW_SOURCE:
        return Verdict.ACCEPTED if pair.confidence else Verdict.REJECTED
    return pair.verdict or None


def decided_pairs(cas: Cas) -> list[CandidatePair]:
    return [pair for pair in cas.select(CandidatePair) if verdict_of(pair)]
