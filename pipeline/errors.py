"""Errors for users. A message gives place, problem and fix, and never quotes a note."""

from collections.abc import Iterable
from difflib import get_close_matches


class CasflowError(Exception):
    """Its message is safe to print and to log."""


class ConfigurationError(CasflowError):
    """A descriptor, setting, rule table, vocabulary or model is wrong, so nothing can run."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class InputError(CasflowError):
    """One document or input file cannot be read or written."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The fix for a misspelt name, to follow a semicolon."""
    by_lower_case = {choice.lower(): choice for choice in known}
    if closest := get_close_matches(name.lower(), by_lower_case, n=1):
        return f'did you mean "{by_lower_case[closest[0]]}"?'
    return f"choose from {', '.join(sorted(by_lower_case.values()))}" if by_lower_case else "there are none"
