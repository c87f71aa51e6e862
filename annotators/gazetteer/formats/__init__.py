"""Readers of users' vocabularies, one module a format. Each has `recognises(path)` and `read(path, selection)`."""
