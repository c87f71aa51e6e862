"""Algorithms, tables and base classes that several annotators use."""
