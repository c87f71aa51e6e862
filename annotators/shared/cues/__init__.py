"""Cue phrases and their scopes, in the manner of NegEx. Conditions and drugs each bring their own tables."""

from casflow.annotators.shared.cues.evidence import record_cues
from casflow.annotators.shared.cues.note import Reading, read_cues
from casflow.annotators.shared.cues.rules import CueRule, CueTable
from casflow.annotators.shared.cues.scope import LEAD_IN, Claim

__all__ = ["LEAD_IN", "Claim", "CueRule", "CueTable", "Reading", "read_cues", "record_cues"]
