"""Fixtures for what a user may lack. Without it a test skips with the reason; in CI it fails."""

import os
import shutil
import subprocess
import uuid
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UIMA_JARS = [Path("/usr/share/java/uimaj-core.jar"), Path("/usr/share/java/uimaj-cpe.jar")]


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
def java_uima(shared, tmp_path_factory):
    """Calls Java UIMA (desc FILE..., xmi TS FILE..., rewrite TS IN OUT...) and returns what it prints."""
    has_uima = shutil.which("javac") and all(jar.exists() for jar in UIMA_JARS)
    require(has_uima, "needs a JDK and Debian's libuima-core-java and libuima-cpe-java")
    classes = tmp_path_factory.mktemp("java")
    (classes / "casflow").symlink_to(ROOT)
    class_path = os.pathsep.join(map(str, [*UIMA_JARS, classes]))
    subprocess.run(["javac", "-cp", class_path, "-d", classes, shared / "interop/oracle/Oracle.java"], check=True)

    def call(*arguments, check=True, data_path=()):
        full_path = os.pathsep.join([class_path, *map(str, data_path)])
        command = ["java", "-Dfile.encoding=UTF-8", "-cp", full_path, "Oracle", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert not check or result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
        return result.stdout

    call.class_path = class_path
    return call


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    require(path, "needs Chromium on the PATH")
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
