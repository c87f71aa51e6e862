"""Push and pull, against a mock of INCEpTION's remote API that each test starts on loopback."""

import base64
import json
import os
import pty
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from casflow.pipeline import Cas
from casflow.pipeline.cas.xmi import read_xmi
from casflow.pipeline.collection.export import export
from casflow.pipeline.errors import CasflowError, ConfigurationError
from casflow.pipeline.exchange.inception.remote import RemoteProject, check_address, document_name
from casflow.pipeline.formats.inputs import read_cases
from casflow.typesystems import Column, Drug, Token
from tests.pipeline.collection.support import write_records
from tests.pipeline.exchange.inception.simulation import (
    NOTE,
    PATIENT,
    export_files,
    imported,
    our_layers,
    words_of,
    zipped,
)
from tests.support import casflow

PASSWORD = "pä€ss:word"
PROJECT = "/api/aero/v1/projects/7"


class Api(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.canned:
            self.reply(*self.server.canned)
        elif self.headers["Authorization"] != "Basic " + base64.b64encode(f"ann:{PASSWORD}".encode()).decode():
            self.reply(401, self.headers["Authorization"].encode())
        else:
            self.route(self.server, self.server.documents, body)

    def route(self, server, documents, body):
        match self.command, self.path.removeprefix(PROJECT):
            case "GET", "/api/aero/v1/projects":
                self.reply(200, [{"id": 7, "name": "ade-study", "title": "ADE study"}])
            case "GET", "/documents":
                self.reply(200, [{"id": 1, "name": name, "state": "NEW"} for name in documents])
            case "POST", "/documents":
                self.create(body)
            case "GET", "/documents/1?format=jsoncas":
                self.reply(200, imported(list(documents.values())[-1], server.layers).to_json().encode())
            case "DELETE", "/documents/1":
                self.reply(200, documents.popitem()[0])
            case "GET", "/export.zip?format=xmi":
                notes = {name: {"ann": imported(cas, server.layers)} for name, cas in documents.items()}
                self.reply(200, zipped(export_files(server.layers, notes))[: server.export_bytes])
            case _:
                self.reply(404, None)

    do_GET = do_POST = do_DELETE = answer  # noqa: N815

    def create(self, body):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        parts = message_from_bytes(head + body, policy=policy.HTTP).iter_parts()
        form = {part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts}
        name, cas = form["name"].decode(), read_xmi(form["content"])
        if form["format"] != b"xmi" or name.startswith("refused") or "/" in name:
            return self.reply(500, f"[{cas.text}] starts outside any sentence")
        self.server.documents[name] = cas
        return self.reply(201, {"id": 1, "name": name, "state": "NEW"})

    def reply(self, status, content):
        content = content if isinstance(content, bytes) else json.dumps({"messages": [], "body": content}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Location", "/login.html")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("INCEPTION_PASSWORD", PASSWORD)
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.documents, server.layers, server.canned, server.export_bytes = {}, our_layers(), None, None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def remote(server, *arguments, project="ade-study"):
    return casflow("inception", *arguments, "--url", server.url, "--user", "ann", "--project", project)


@pytest.fixture(scope="module")
def out(clinical, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "out"
    cas = clinical(NOTE)
    cas.document_id = "übergabe"
    cas.create(Column, name="patient", value="4711")
    export([cas], folder, ["xmi"])
    return folder


def test_what_is_pushed_comes_back_with_a_pull(server, out, tmp_path):
    assert remote(server, "push", out).stderr == "Uploaded: 1.\n"
    assert server.documents["übergabe.xmi"].columns == {}
    assert remote(server, "push", out, project="7").stderr == "Already there: 1.\n"
    assert remote(server, "pull", "-o", tmp_path / "export.zip", project="ADE study").exit_code == 0
    (cas,) = read_cases([tmp_path / "export.zip"])
    assert (cas.document_id, cas.text, words_of(cas, Drug)) == ("übergabe", NOTE, ["amoxicillin", "aspirin"])
    assert os.listdir(tmp_path) == ["export.zip"]  # noqa: PTH208


def test_a_note_that_fails_stops_no_other_and_is_not_quoted(server, tmp_path):
    notes = [("refused", NOTE), ("blank", " "), ("ward/1", NOTE), ("ward:1", NOTE), ("ward/1", "Another.")]
    write_records(tmp_path / "notes.jsonl", ({"id": name, "text": text} for name, text in notes))
    result = remote(server, "push", tmp_path / "notes.jsonl")
    assert result.exit_code == 1
    for line in (
        "jsonl:1: INCEpTION refused it (HTTP 500)",
        "the text is empty",
        "jsonl:5: an earlier note has the same",
    ):
        assert line in result.stderr
    assert PATIENT not in result.output
    assert [cas.has(Token) for cas in server.documents.values()] == [True, True]


def test_a_project_without_our_layers_is_left_as_it_was(server, out):
    server.layers = []
    with pytest.raises(CasflowError, match="lacks casflow's layers"):
        remote(server, "push", out)
    assert server.documents == {}
    server.layers = our_layers("AdverseEvent")
    assert "lacks these layers, and drops them: Field, Field link." in remote(server, "push", out).stderr


def test_a_missing_layer_is_noticed_whichever_note_first_has_it(server, clinical, tmp_path):
    notes = [Cas.from_text(text, str(number)) for number, text in enumerate(["No fever.", "She takes aspirin.", NOTE])]
    export(map(clinical, notes), tmp_path / "out", ["xmi"])
    server.layers = []
    with pytest.raises(CasflowError, match="lacks casflow's layers"):
        remote(server, "push", tmp_path / "out")
    assert server.documents == {}
    server.layers = our_layers("Drug")
    lines = remote(server, "push", tmp_path / "out").stderr.splitlines()
    assert lines[0] == "Uploaded: 3."
    assert lines[1].endswith("drops them: Field, Field link, Condition, Adverse event.")


def test_another_zip_is_no_export(server):
    project = RemoteProject(server.url, "ann", PASSWORD, "7", 5)
    server.canned = 200, zipped({"login.html": ""})
    with pytest.raises(CasflowError, match="no project export"):
        project.export()


def test_a_cut_off_export_does_not_replace_the_last(server, tmp_path):
    (tmp_path / "export.zip").write_text("earlier")
    server.export_bytes = 100
    with pytest.raises(CasflowError, match="cut off"):
        remote(server, "pull", "-o", tmp_path / "export.zip")
    assert (tmp_path / "export.zip").read_text() == "earlier"


@pytest.mark.parametrize(
    ("canned", "message"),
    [
        ((403, PASSWORD), "needs the role ROLE_REMOTE"),
        ((404, PASSWORD), "remote-api.enabled=true"),
        ((302, PASSWORD), "it redirects"),
        ((200, f"<html>{PASSWORD}".encode()), "not that of INCEpTION's remote API"),
        ((200, [{"id": 7, "name": "ade-studie", "title": ""}]), 'did you mean "ade-studie"'),
    ],
)
def test_a_wrong_answer_is_explained_and_not_repeated(server, out, canned, message):
    server.canned = canned
    with pytest.raises(CasflowError, match=message) as error:
        remote(server, "push", out)
    assert PASSWORD not in str(error.value)


def test_a_wrong_or_missing_password(server, out, monkeypatch):
    monkeypatch.setenv("INCEPTION_PASSWORD", "guess")
    with pytest.raises(CasflowError, match=r"HTTP 401: the user name or the password is wrong$"):
        remote(server, "push", out)
    monkeypatch.delenv("INCEPTION_PASSWORD")
    with pytest.raises(ConfigurationError, match="set INCEPTION_PASSWORD"):
        remote(server, "push", out)


def test_a_terminal_is_asked_for_the_password_and_does_not_show_it(server, tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "casflow.pipeline.cli", "inception", "pull", "-o", tmp_path / "export.zip"]
    settings = {"INCEPTION_PASSWORD": "", "INCEPTION_HOST": server.url, "INCEPTION_USERNAME": "ann", "PYTHONUTF8": "1"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*command, "--project", "7"], env=os.environ | settings, start_new_session=True, **streams):
        os.close(theirs)
        shown = b""
        # Reading fails once the process has ended.
        with suppress(OSError):
            while chunk := os.read(ours, 1000):
                if b"Password" in chunk:
                    os.write(ours, PASSWORD.encode() + b"\n")
                shown += chunk
    os.close(ours)
    assert b"Wrote" in shown
    assert PASSWORD.encode() not in shown


@pytest.mark.parametrize(("listens", "message"), [(False, "is INCEpTION running"), (True, "no answer in time")])
def test_a_server_that_is_down_or_silent(server, out, listens, message):
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        if listens:
            mute.listen()
        server.url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        with pytest.raises(CasflowError, match=message):
            remote(server, "push", out, "--timeout", 0.1)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("localhost:8080", "such as http://localhost:8080"),
        ("https://ann:secret@localhost", "no user or password"),
        ("https://ann:secret/@localhost", "such as"),
        ("http://inception.invalid", "unencrypted"),
    ],
)
def test_addresses_are_judged_before_any_connection(url, message):
    with pytest.raises(ConfigurationError, match=message) as error:
        check_address(url, allow_http=False)
    assert "secret" not in str(error.value)


def test_names_suit_inception_and_stay_apart():
    assert document_name("note 1.2 (ö)") == "note 1.2 (ö).xmi"
    names = {document_name(name) for name in ("a/b", "a:b", "a_b", ".a", "-a", "", "x" * 300, "x" * 301)}
    assert len(names) == 8
    assert all(len(name) <= 200 and name[0] not in ".-" and not set(name) & set("/:") for name in names)
