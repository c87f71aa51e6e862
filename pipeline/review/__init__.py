"""Findings for people to read: the review page of a run, and a CAS in a notebook."""
