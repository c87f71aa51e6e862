"""Decides by rule which vocabulary terms are mentions."""

from casflow.annotators.mentions.annotator import MentionFinder, TermScreen

__all__ = ["MentionFinder", "TermScreen"]
