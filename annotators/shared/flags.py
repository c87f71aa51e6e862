"""What the stages that put a condition in its context agree on."""

from casflow.typesystems import Condition
from casflow.typesystems.values import Flag

NEGATION_STRENGTHS = {"negated": 1.0, "hypothetical": 0.6, "uncertain": 0.3, "historical": 0.0, "family": 0.0}
"""The flags, with how strongly each denies a condition where no rule says otherwise."""

CONTEXT_FEATURES = (*(getattr(Condition, flag) for flag in Flag), Condition.negationStrength, Condition.cue)
