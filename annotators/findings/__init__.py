"""Conditions that a note gives without naming them: as a measured value, or in a clause of everyday words."""

from casflow.annotators.findings.clauses import ClauseFinder
from casflow.annotators.findings.values import ValueFinder

__all__ = ["ClauseFinder", "ValueFinder"]
