"""Converts what cTAKES found to casflow's types. Its own annotations stay as they are."""

from casflow.annotators.ctakes.context import CtakesContext
from casflow.annotators.ctakes.mentions import CtakesMentions
from casflow.annotators.ctakes.segmentation import CtakesSegmentation

__all__ = ["CtakesContext", "CtakesMentions", "CtakesSegmentation"]
