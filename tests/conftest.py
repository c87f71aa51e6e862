"""Fixtures for what a user may lack. Without it a test skips with the reason; in CI it fails."""

import os
import shutil
import subprocess
import uuid
from functools import partial
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
JAVA = ["java", "-Xmx1g", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8"]


def require(is_there, reason):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and third-party files, which cannot ship with the project."""
    folder = ROOT.parent / "shared"
    require((folder / "corpora").is_dir(), "needs the corpora and third-party files in ../shared")
    return folder


@pytest.fixture(scope="session")
def java(shared, tmp_path_factory):
    """Runs a program of tests/java, or Oracle, with Java UIMA 3, and returns what it prints."""
    reason = "needs a JDK, Maven, and the libraries that `mvn -f tests/java` downloads"
    require(shutil.which("javac") and shutil.which("mvn"), reason)
    classes = tmp_path_factory.mktemp("java")
    maven = ["mvn", "--offline", "-f", ROOT / "tests/java", f"-Dmdep.outputFile={classes / 'jars'}"]
    require(subprocess.run(maven, capture_output=True, check=False).returncode == 0, reason)
    (classes / "casflow").symlink_to(ROOT)
    class_path = os.pathsep.join([(classes / "jars").read_text(), str(classes)])
    sources = [shared / "interop/oracle/Oracle.java", *ROOT.glob("tests/java/*.java")]
    subprocess.run(["javac", "-cp", class_path, "-d", classes, *sources], check=True)

    def call(program, *arguments, check=True, data_path=()):
        full_path = os.pathsep.join([class_path, *map(str, data_path)])
        command = [*JAVA, "-cp", full_path, program, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert not check or result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
        return result.stdout

    return call


@pytest.fixture(scope="session")
def java_uima(java):
    """Takes desc FILE..., xmi TS FILE... or rewrite TS IN OUT..."""
    return partial(java, "Oracle")


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    require(path, "needs Chromium on the PATH")
    return path


@pytest.fixture(scope="session")
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    require(path, "needs Firefox on the PATH")
    return path


@pytest.fixture
def postgresql():
    """The URL of a new database, on the throwaway server that pg_virtualenv names in the environment."""
    require(os.environ.get("CASFLOW_TEST_POSTGRESQL"), "needs PostgreSQL, which .ci/run starts with pg_virtualenv")
    import psycopg

    name = f"casflow_{uuid.uuid4().hex}"
    with psycopg.connect(host="127.0.0.1", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        yield "postgresql://{PGUSER}:{PGPASSWORD}@127.0.0.1:{PGPORT}/".format(**os.environ) + name
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
