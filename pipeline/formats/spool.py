"""Documents that must wait, without filling the memory."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import TypeVar

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.formats.limits import MEGABYTE

Item = TypeVar("Item")


def spooled(items: Iterable[Item]) -> Iterator[Item]:
    """Take all the items, and only then give them. Many go to a temporary file that has no name."""
    with SpooledTemporaryFile(16 * MEGABYTE) as file:
        count = 0
        for item in items:
            try:
                pickle.dump(item, file)
                file.flush()
            except OSError as error:
                with suppress(OSError):
                    file.close()
                raise ConfigurationError(
                    f"the temporary folder: {error.strerror}; set TMPDIR to one with room"
                ) from None
            count += 1
        file.seek(0)
        for _ in range(count):
            yield pickle.load(file)
