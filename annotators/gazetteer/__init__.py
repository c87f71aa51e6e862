"""Finds drug and condition terms by their vocabularies."""

from casflow.annotators.gazetteer.annotator import Gazetteer

__all__ = ["Gazetteer"]
