"""Cue phrases and their scopes, in the manner of NegEx. Conditions and drugs each bring their own tables."""

from casflow.annotators.shared.cues.note import Reading, read_cues
from casflow.annotators.shared.cues.scope import LEAD_IN, Claim
from casflow.annotators.shared.cues.stage import CueStage, record_cues

__all__ = ["LEAD_IN", "Claim", "CueStage", "Reading", "read_cues", "record_cues"]
