"""The context flags of a condition, for the stages that set them."""

from casflow.typesystems import Condition
from casflow.typesystems.values import Flag

_DENYING = {Flag.NEGATED: 1.0, Flag.HYPOTHETICAL: 0.6, Flag.UNCERTAIN: 0.3}
NEGATION_STRENGTHS: dict[str, float] = {flag: _DENYING.get(flag, 0.0) for flag in Flag}
"""The flags, with how strongly each denies a condition where no rule says otherwise."""

CONTEXT_FEATURES = (*(getattr(Condition, flag) for flag in Flag), Condition.negationStrength, Condition.cue)
