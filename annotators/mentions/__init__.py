"""Decides by rule which vocabulary terms are mentions."""

from casflow.annotators.mentions.annotator import MentionFinder
from casflow.annotators.mentions.screen import TermScreen

__all__ = ["MentionFinder", "TermScreen"]
