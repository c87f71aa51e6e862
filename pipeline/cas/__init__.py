"""The one layer over dkpro-cassis: ordered selection, token columns, type systems and the XMI codec."""

from casflow.pipeline.cas.adoption import adopt
from casflow.pipeline.cas.cas import Cas
from casflow.pipeline.cas.columns import Spans, Tokens, fold
from casflow.pipeline.cas.typesystem import TypeSystem, clinical_typesystem

__all__ = ["Cas", "Spans", "Tokens", "TypeSystem", "adopt", "clinical_typesystem", "fold"]
