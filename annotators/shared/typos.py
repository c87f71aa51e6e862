"""Slips of the keyboard in the words of a schedule: two letters swapped, or one left out or doubled."""

from casflow.annotators.shared.words import split_norms

_WORDS = split_norms("daily twice times morning evening nightly bedtime weekly hourly tablet tablets capsule capsules")
_OTHER_WORDS = split_norms("time ties table tables tablet capsule")


def _slips(word: str) -> set[str]:
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)}
    dropped = {word[:at] + word[at + 1 :] for at in range(1, len(word))}
    doubled = {word[: at + 1] + word[at:] for at in range(len(word))}
    return (swapped | dropped | doubled).difference(_WORDS, _OTHER_WORDS)


TYPOS = {slip: word for word in _WORDS for slip in _slips(word)} | {"twise": "twice", "dya": "day", "evry": "every"}
