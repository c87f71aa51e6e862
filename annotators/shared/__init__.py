"""Algorithms that several annotators use. None is an annotator."""
