import os

import pytest


@pytest.fixture(scope="session")
def files(shared):
    return shared / "interop/files"


@pytest.fixture(scope="session")
def java_reading(java):
    """What Java UIMA reads from each (type system files, XMI file): {(xmi:id or view, feature): value}."""

    def read(pairs):
        arguments = [part for types, file in pairs for part in (os.pathsep.join(map(str, types)), str(file))]
        readings = [{} for _ in arguments[::2]]
        for line in java("Structures", *arguments).split("\n")[:-1]:
            pair, owner, feature, value = line.split("\t", 3)
            readings[int(pair)][owner, feature] = value
        return readings

    return read
