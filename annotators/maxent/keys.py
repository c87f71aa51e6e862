"""Looks up many features at once among those that a model knows. A feature is a 32-bit key."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]


class KeyIndex:
    """Sorted keys, with a table of where each run of leading bits starts, which saves most binary searches."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self._closed = np.append(keys, np.uint32(0xFFFFFFFF))
        bits = len(keys).bit_length() + 2
        self._shift = np.uint32(32 - bits)
        self._starts = np.zeros(2**bits + 1, np.int32)
        np.cumsum(np.bincount(keys >> self._shift, minlength=2**bits), out=self._starts[1:])

    def rows(self, wanted: Keys) -> NDArray[np.intp]:
        """The position of each key, or the number of keys for one that is unknown."""
        flat = wanted.ravel()
        rows = self._starts.take(flat >> self._shift).astype(np.intp)
        rows += self._closed.take(rows) < flat  # Few runs have more than one key.
        behind = (self._closed.take(rows) < flat).nonzero()[0]
        rows[behind] = self.keys.searchsorted(flat.take(behind))
        np.putmask(rows, self._closed.take(rows) != flat, len(self.keys))
        return rows.reshape(wanted.shape)
