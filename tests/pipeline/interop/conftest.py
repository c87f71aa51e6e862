import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def files(shared):
    return shared / "interop/files"


@pytest.fixture(scope="session")
def java_reading(java_uima, tmp_path_factory):
    """What Java UIMA reads from each (type system files, XMI file): {(xmi:id or view, feature): value}."""
    classes = tmp_path_factory.mktemp("structures")
    source = Path(__file__).with_name("Structures.java")
    subprocess.run(["javac", "-cp", java_uima.class_path, "-d", classes, source], check=True)
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", f"{java_uima.class_path}{os.pathsep}{classes}", "Structures"]

    def read(pairs):
        arguments = [part for types, file in pairs for part in (os.pathsep.join(map(str, types)), str(file))]
        readings = [{} for _ in arguments[::2]]
        for line in (
            subprocess.run([*java, *arguments], capture_output=True, check=True).stdout.decode().split("\n")[:-1]
        ):
            pair, owner, feature, value = line.split("\t", 3)
            readings[int(pair)][owner, feature] = value
        return readings

    return read
