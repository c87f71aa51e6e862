"""English words from SCOWL, whose levels run from 10 (the commonest) to 95."""

from casflow.pipeline.cas import fold

_SPELLINGS = ("english", "american", "british")


def scowl_words(files: dict[str, bytes], level: int, kinds: tuple[str, ...] = ("words",)) -> set[str]:
    lists = {f"{spelling}-{kind}" for spelling in _SPELLINGS for kind in kinds}
    words: set[str] = set()
    for name, data in files.items():
        stem, _, number = name.partition(".")
        if stem in lists and int(number) <= level:
            words.update(fold(word) for word in data.decode().split() if word.isalpha())
    return words
