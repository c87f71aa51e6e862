"""`casflow inception serve`, as a process of its own on loopback."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

import cassis
import msgspec
import pytest

from casflow.pipeline import Annotator, Pipeline
from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.cas.declarations import TypeDeclaration
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.exchange.inception.recommender import PREDICTED, Recommender, Request
from casflow.pipeline.serving.answers import Answerer, Question
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField
from tests.pipeline.exchange.inception import test_mapping
from tests.pipeline.exchange.inception.simulation import BUILT_IN, NOTE, PATIENT, delete, imported, mark, our_layers
from tests.support import casflow

LAYERS = our_layers()
# INCEpTION has some 200 types of its own, and their number decides which annotation an arrow ends on.
REAL_IN_NUMBER = [*BUILT_IN, *(TypeDeclaration(f"org.dkpro.Type{n}", "uima.cas.TOP") for n in range(190))]
# What Java's HTTP client sends with every request.
HEADERS = {"Content-Type": "application/json", "Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c"}


@contextmanager
def serving(log, *arguments):
    command = [sys.executable, "-m", "casflow.pipeline.cli", "inception", "serve", "--port", "0", *arguments]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            port = int(re.fullmatch(r"Listening on http://127\.0\.0\.1:(\d+)\n", process.stdout.readline())[1])

            def post(path, body):
                connection = HTTPConnection("127.0.0.1", port, timeout=60)
                connection.request("POST", path, json.dumps(body) if isinstance(body, dict) else body, HEADERS)
                with connection.getresponse() as response:
                    answer = response.status, response.read().decode()
                connection.close()
                return answer

            post.log = log
            yield post
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server") / "log", "--max-request-mb", "3") as post:
        yield post


def open_document(note=NOTE, layers=LAYERS, built_in=REAL_IN_NUMBER):
    return imported(note, layers, for_suggestions=True, built_in=built_in)


def request_for(cas, layer, feature):
    return {
        "typeSystem": cas.typesystem.to_bytes().decode(),
        "document": {"xmi": write_xmi(cas).decode(), "documentId": 1, "userId": "ann"},
        "metadata": {"layer": getattr(layer, "type_name", layer), "feature": feature, "range": {"begin": 0, "end": 9}},
        "tagsets": [],
    }


def predicted(request, xmi):
    """Read by cassis, strictly, with the types of the request."""
    cas = cassis.load_cas_from_xmi(xmi, cassis.load_typesystem(request["typeSystem"]))
    return sorted((a for a in cas.select(request["metadata"]["layer"]) if a.get(PREDICTED)), key=lambda a: a.begin)


def suggest(post, cas, layer, feature):
    status, reply = post("/predict", request := request_for(cas, layer, feature))
    assert status == 200, reply
    return predicted(request, json.loads(reply)["document"])


def labels(suggestions, feature):
    return [(found.get_covered_text(), found.get(feature)) for found in suggestions]


def arrows(suggestions):
    return [(found.Governor.get_covered_text(), found.Dependent.get_covered_text()) for found in suggestions]


@pytest.mark.parametrize(
    ("layer", "feature", "expected"),
    [
        (Drug, "status", [("amoxicillin", "given"), ("aspirin", "given")]),
        (MedicationField, "kind", [("81 mg", "dosage"), ("daily", "frequency")]),
        (Condition, "negated", [("rash", False), ("fever", True)]),
    ],
)
def test_spans_come_with_labels_scores_and_explanations(post, layer, feature, expected):
    suggestions = suggest(post, open_document(), layer, feature)
    assert labels(suggestions, feature) == expected
    assert all(0.5 < found.get(f"{feature}_score") <= 1 for found in suggestions)
    assert all("found by" in found.get(f"{feature}_score_explanation") for found in suggestions)


def test_only_blanks_in_the_annotators_work_are_filled(post):
    cas = open_document(f"{NOTE} Allergic to Zorblat.")
    mark(cas, Drug, "amoxicillin", status="not_given")
    mark(cas, Drug, "Zorblat")
    assert labels(suggest(post, cas, Drug, "status"), "status") == [("aspirin", "given"), ("Zorblat", "allergy")]


def test_arrows_join_the_annotators_own_spans(post, clinical):
    assert suggest(post, open_document(), AdverseEvent, "source") == []
    cas = open_document(clinical(NOTE))
    assert suggest(post, cas, AdverseEvent, "source") == suggest(post, cas, FieldLink, "source") == []
    cas.remove_all(AdverseEvent)
    cas.remove_all(FieldLink)
    delete(cas, MedicationField, "daily")
    (event,) = suggest(post, cas, AdverseEvent, "source")
    assert (arrows([event]), event.get_covered_text()) == ([("amoxicillin", "rash")], "rash")
    assert event.Governor.xmiID == cas.select(Drug)[0].xmiID
    assert event.source
    assert event.source_score > 0.5
    assert "trigger phrase" in event.source_score_explanation
    assert arrows(suggest(post, cas, FieldLink, "source")) == [("aspirin", "81 mg")]
    cas.select(Condition)[0].negated = True
    assert suggest(post, cas, AdverseEvent, "source") == []


def test_a_drug_that_only_the_annotator_knows_gets_its_fields_and_events(post):
    cas = open_document("He had a rash due to the green one. He takes the blue one 20 mg daily.")
    for kind, words in [(Drug, "green one"), (Drug, "blue one"), (Condition, "rash")]:
        mark(cas, kind, words)
    assert arrows(suggest(post, cas, AdverseEvent, "source")) == [("green one", "rash")]
    assert ("20 mg", "dosage") in labels(suggest(post, cas, MedicationField, "kind"), "kind")


@pytest.mark.filterwarnings("ignore:Trying to add feature")
def test_mapped_layers_get_suggestions_in_their_own_tags(clinical):
    recommender = Recommender(clinical, test_mapping.RULES)

    def ask(cas, layer):
        request = request_for(cas, layer, "label")
        return predicted(request, recommender.predict(msgspec.convert(request, Request))[0])

    cas = open_document(f"{NOTE} Allergic to codeine.", test_mapping.LAYERS)
    spans = labels(ask(cas, test_mapping.ENTITY), "label")
    assert [label for _, label in spans] == ["PROBLEM", "MED", "MED", "DOSE", "PROBLEM", "ALLERGEN"]
    for words, label in spans:
        mark(cas, test_mapping.ENTITY, words, label=label)
    assert labels(ask(cas, test_mapping.ARROW), "label") == [("rash", "causes"), ("81 mg", "has")]


def test_the_recorded_request_gets_its_document_back(post, real_files):
    body = (real_files / "inception/recommender/predict_sentence_sentiment.json").read_bytes()
    status, reply = post("/predict", body)
    assert (status, json.loads(reply)) == (200, {"document": json.loads(body)["document"]["xmi"]})
    assert "'webanno.custom.Sentiment': no suggestions" in post.log.read_text()


def test_java_loads_a_reply_with_inceptions_real_types(post, real_files, java_uima, tmp_path):
    real = TypeSystem.load(real_files / "inception-gemtex/TypeSystem.xml").declarations.values()
    request = request_for(open_document(built_in=real), Drug, "status")
    (tmp_path / "types.xml").write_text(request["typeSystem"], encoding="utf-8")
    (tmp_path / "reply.xmi").write_text(json.loads(post("/predict", request)[1])["document"], encoding="utf-8")
    assert "amoxicillin" in java_uima("xmi", tmp_path / "types.xml", tmp_path / "reply.xmi")


def test_training_is_refused_with_the_setting_to_change(post):
    status, reply = post("/train", {"documents": [NOTE * 20_000]})
    assert status == 400
    assert '"Training not supported"' in reply


GOOD = request_for(open_document(), Drug, "status")
IMPORTING = '<typeSystemDescription><imports><import location="types.xml"/></imports></typeSystemDescription>'


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (NOTE.encode(), 400, "not JSON"),
        (GOOD | {"document": NOTE}, 400, "$.document"),
        (GOOD | {"document": {"xmi": GOOD["document"]["xmi"][:-40]}}, 400, "not well-formed XML"),
        (
            GOOD | {"document": {"xmi": GOOD["document"]["xmi"].replace('begin="0"', f'begin="{PATIENT}"')}},
            400,
            "begin",
        ),
        (GOOD | {"typeSystem": f"<!DOCTYPE a><a>{NOTE}</a>"}, 400, "DOCTYPE"),
        (GOOD | {"typeSystem": IMPORTING}, 400, "it has imports"),
        (GOOD | {"metadata": {"layer": Drug.type_name, "feature": "colour"}}, 400, "lacks the requested feature"),
        (GOOD | {"padding": NOTE * 40_000}, 413, "over 3 MB"),
        ([NOTE.encode() * 10_000] * 4, 413, "over 3 MB"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_explained_without_the_note_and_the_server_goes_on(post, body, status, message):
    answer = post("/predict", body)
    assert answer[0] == status
    assert message in answer[1]
    assert post("/predict", GOOD)[0] == 200
    assert PATIENT not in answer[1] + post.log.read_text()


def test_a_components_own_error_is_not_repeated():
    class Careless(Annotator):
        def process(self, cas):
            raise ValueError(cas.text)

    response = Answerer(Pipeline.compose({"careless": Careless()})).answer(
        "/predict", Question(json.dumps(GOOD).encode())
    )
    assert (response.status, response.body[:14]) == (500, b"ValueError at ")
    assert PATIENT not in response.body.decode() + response.remark


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ConfigurationError, match="choose another"):
        casflow("inception", "serve", "--port", taken.getsockname()[1])
