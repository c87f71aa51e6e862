"""Documents that must wait, without filling the memory."""

import pickle
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import TypeVar

from casflow.pipeline.formats.limits import MEGABYTE

Item = TypeVar("Item")


def spooled(items: Iterable[Item]) -> Iterator[Item]:
    """Take all the items, and only then give them. Many go to a temporary file that has no name."""
    with SpooledTemporaryFile(16 * MEGABYTE) as file:
        count = 0
        for item in items:
            pickle.dump(item, file)
            count += 1
        file.seek(0)
        for _ in range(count):
            yield pickle.load(file)
