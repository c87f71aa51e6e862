import json
import unicodedata
import zipfile

import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.engine.reruns import reviewed_in
from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.evaluation import evaluate
from casflow.pipeline.formats.inputs import Inputs, read_cases
from casflow.pipeline.formats.reading import ReadOptions
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField, Reviewed, Token
from tests.pipeline.collection.support import casflow_run
from tests.pipeline.exchange.inception.simulation import (
    NOTE,
    PATIENT,
    arrows_of,
    delete,
    draw,
    export_files,
    imported,
    mark,
    our_layers,
    words_of,
    write_export,
    zipped,
)
from tests.support import casflow

LAYERS = our_layers()
CURATOR = "CURATION_USER"


def signed(user):
    """A copy whose one drug tells whose it is."""
    cas = imported("ann bob cy.r CURATION_USER INITIAL_CAS", LAYERS, user)
    mark(cas, Drug, user)
    return cas


USERS = {
    "curated": ["ann", "bob", CURATOR],
    "curating": ["ann", CURATOR],
    "disputed": ["ann", "bob"],
    "half": ["ann", "bob"],
    "locked": ["bob", "cy.r"],
    "new": [],
    "öpen": ["ann"],
}
NOTES = {f"{name}.txt": {user: signed(user) for user in ["INITIAL_CAS", *users]} for name, users in USERS.items()}
STATES = {
    ("curating.txt", CURATOR): "CURATION_IN_PROGRESS",
    ("half.txt", "ann"): "IN_PROGRESS",
    ("locked.txt", "bob"): "IGNORE",
    ("öpen.txt", "ann"): "IN_PROGRESS",
}
BEST = (
    f"curated:{CURATOR} curating:{CURATOR} disputed@ann:ann disputed@bob:bob "
    "half:bob locked:cy.r new:INITIAL_CAS öpen:ann"
)


def whose(path, **options):
    cases = read_cases([path], ReadOptions(**options))
    return " ".join(f"{cas.document_id}:{''.join(words_of(cas, Drug))}" for cas in cases)


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return write_export(tmp_path_factory.mktemp("export") / "project.zip", LAYERS, NOTES, STATES)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, BEST),
        ({"copies": "gold"}, f"curated:{CURATOR} curating:ann half:bob locked:cy.r"),
        ({"copies": "gold", "unfinished": True}, f"curated:{CURATOR} curating:{CURATOR} half:bob locked:cy.r öpen:ann"),
        ({"copies": "gold", "annotators": ("ann",)}, "curated:ann curating:ann disputed:ann"),
        (
            {"copies": "annotators"},
            "curated:ann curated:bob curating:ann disputed:ann disputed:bob half:bob locked:cy.r",
        ),
        ({"copies": "text"}, "curated: curating: disputed: half: locked: new: öpen:"),
    ],
)
def test_which_copies_count(export, options, expected):
    assert whose(export, **options) == expected


def test_what_is_left_out_of_the_gold_is_reported(export):
    result = casflow("evaluate", export, export)
    assert "left out as unfinished: 2" in result.stderr
    assert "left out with several annotators: 1" in result.stderr
    assert "people corrected 7 of its notes" in result.stderr


def test_only_peoples_copies_are_reviewed(export):
    reviewers = {cas.document_id: [r.reviewer for r in cas.select(Reviewed)] for cas in read_cases([export])}
    assert [reviewers[name] for name in ("curated", "öpen", "new")] == [[CURATOR], ["ann"], []]


@pytest.mark.parametrize("style", ["old", "json"])
def test_other_layouts_give_the_same(tmp_path, style):
    assert whose(write_export(tmp_path / "project.zip", LAYERS, NOTES, STATES, style)) == BEST


def test_unpacked_or_packed_again_it_gives_the_same(export, tmp_path):
    zipfile.ZipFile(export).extractall(tmp_path / "unpacked/project")
    assert whose(tmp_path / "unpacked/project") == whose(tmp_path / "unpacked") == BEST
    files = export_files(LAYERS, NOTES, STATES)
    from_a_mac = {f"project/{unicodedata.normalize('NFD', name)}": content for name, content in files.items()}
    from_a_mac |= {f"__MACOSX/project/._{name}": "" for name in files} | {"project/source/.DS_Store": ""}
    (tmp_path / "mac.zip").write_bytes(zipped(from_a_mac))
    (tmp_path / "wrapped.zip").write_bytes(zipped({"project.zip": export.read_bytes()}))
    assert whose(tmp_path / "mac.zip") == whose(tmp_path / "wrapped.zip") == BEST


def test_curated_documents_without_a_project_file(tmp_path):
    files = {name: content for name, content in export_files(LAYERS, NOTES).items() if name.startswith("curation/")}
    (tmp_path / "curated.zip").write_bytes(zipped(files))
    assert whose(tmp_path / "curated.zip", copies="gold", layers=("Drug",)) == f"curated:{CURATOR} curating:{CURATOR}"
    with pytest.raises(InputError, match="--layers"):
        whose(tmp_path / "curated.zip", copies="gold")


def test_a_folder_of_notes_that_only_looks_like_an_export(tmp_path):
    for name in ("annotation/a.txt", "source/b.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(NOTE)
    assert whose(tmp_path) == "annotation/a: source/b:"


@pytest.mark.parametrize(
    ("style", "change", "message"),
    [
        ("ser", {}, r"only in \.ser files.*UIMA CAS XMI as the secondary format"),
        ("tsv", {}, r"CURATION_USER\.tsv: neither XMI nor JSON CAS; export the project again"),
        ("xmi", {"exportedproject.json": '{"layers": 3}'}, "exportedproject.json: not INCEpTION's project file"),
    ],
)
def test_an_export_that_cannot_be_used_says_why(tmp_path, style, change, message):
    (tmp_path / "project.zip").write_bytes(zipped(export_files(LAYERS, NOTES, style=style) | change))
    with pytest.raises(InputError, match=message):
        whose(tmp_path / "project.zip")


@pytest.mark.parametrize(("style", "name"), [("xmi", "bob.zip"), ("old", "webanno217export.zip")])
def test_a_damaged_copy_fails_alone(tmp_path, style, name):
    files = export_files(LAYERS, NOTES, STATES, style) | {f"annotation/half.txt/{name}": "PK"}
    (tmp_path / "project.zip").write_bytes(zipped(files))
    read, failed = set(), []
    for document in Inputs([tmp_path / "project.zip"]):
        try:
            read.add(document.to_cas(clinical_typesystem()).document_id)
        except InputError:
            failed.append(document.id)
    assert (len(read), set(failed)) == (7, {"half"})


def test_an_unknown_annotator(export):
    with pytest.raises(ConfigurationError, match='no annotator "anne"; did you mean "ann"'):
        whose(export, annotators=("anne",))


def one_note(folder, layers, copy):
    (cas,) = read_cases([write_export(folder / "project.zip", layers, {"note.xmi": {"ann": copy}})])
    return cas


def test_a_rerun_keeps_the_corrections_and_reads_values_from_them(clinical, tmp_path):
    copy = imported(clinical(f"{NOTE} Also Panadol 1 g."), LAYERS)
    for kind, words in [(Condition, "rash"), (Drug, "aspirin"), (Drug, "Panadol"), (MedicationField, "1 g")]:
        delete(copy, kind, words)
    panadol = mark(copy, Drug, "Panadol", status="allergy")
    draw(copy, FieldLink, panadol, mark(copy, MedicationField, "1 g", kind="dosage"))
    write_export(tmp_path / "project.zip", LAYERS, {"note.xmi": {"ann": copy}})

    for source, target in [("project.zip", "first"), ("first", "second")]:
        assert casflow_run(tmp_path / source, "-o", tmp_path / target, "--workers", 1).returncode == 0
        (cas,) = read_cases([tmp_path / target])
        assert cas.document_id == "note"
        assert (words_of(cas, Drug), words_of(cas, Condition)) == (["amoxicillin", "Panadol"], ["fever"])
        (link,) = cas.select(FieldLink)
        assert (link.Governor.status, link.Dependent.low, link.Dependent.unit) == ("allergy", "1", "g")
        assert link.Governor.ingredient in ("paracetamol", "acetaminophen")
        assert len(cas.select(Reviewed)) == 1


@pytest.mark.parametrize(
    "layers", [our_layers("Drug"), [layer | {"enabled": layer["uiName"] == "Drug"} for layer in LAYERS]]
)
def test_layers_that_nobody_saw_are_no_gold_and_are_left_to_the_pipeline(clinical, tmp_path, layers):
    copy = imported(clinical(NOTE), layers)
    delete(copy, Drug, "amoxicillin")
    cas = one_note(tmp_path, layers, copy)
    assert not any(map(cas.has, (MedicationField, FieldLink, Condition, AdverseEvent)))
    cas = clinical(cas)
    assert words_of(cas, Drug) == ["aspirin"]
    assert arrows_of(cas, FieldLink) == [("aspirin", "81 mg"), ("aspirin", "daily")]


@pytest.mark.parametrize("with_types", [True, False])
def test_a_single_exported_document_is_reviewed_too(clinical, tmp_path, with_types):
    copy = imported(Pipeline.load("drugs")(NOTE), our_layers("Drug"))
    delete(copy, Drug, "amoxicillin")
    (tmp_path / "note.xmi").write_bytes(write_xmi(copy))
    if with_types:
        (tmp_path / "TypeSystem.xml").write_bytes(copy.typesystem.to_bytes())
    (cas,) = clinical.stream(read_cases([tmp_path]))
    assert (words_of(cas, Drug), words_of(cas, Condition)) == (["aspirin"], ["rash", "fever"])
    assert cas.select(Reviewed)[0].covers.split()[:2] == ["casflow.type.Drug", "casflow.type.Drug:action"]


@pytest.fixture
def single_export(clinical, tmp_path):
    """Whether its conditions were switched off, it does not say."""
    (tmp_path / "note.xmi").write_bytes(write_xmi(imported(clinical(NOTE), our_layers("Drug", "Condition"))))
    return tmp_path / "note.xmi"


@pytest.mark.parametrize("copies", ["gold", "annotators"])
def test_a_single_document_with_several_layers_is_no_gold_by_itself(single_export, copies):
    with pytest.raises(InputError, match="with --layers, out of Drug,Condition"):
        list(read_cases([single_export], ReadOptions(copies=copies)))


def test_only_the_layers_that_people_worked_on_are_gold(single_export):
    (cas,) = read_cases([single_export], ReadOptions(copies="gold", layers=("drug",)))
    assert (words_of(cas, Drug), words_of(cas, Condition)) == (["amoxicillin", "aspirin"], [])
    assert "Condition" not in cas.select(Reviewed)[0].covers
    assert casflow("evaluate", single_export, single_export, "--layers", "Drug,Condition").exit_code == 0
    with pytest.raises(ConfigurationError, match='did you mean "Drug"'):
        casflow("evaluate", single_export, single_export, "--layers", "Drugs")


def test_text_only_strips_any_cas_file(clinical, tmp_path):
    (tmp_path / "ours.xmi").write_bytes(write_xmi(clinical(NOTE)))
    (tmp_path / "theirs.json").write_text(imported(clinical(NOTE), LAYERS).to_json(), encoding="utf-8")
    cases = read_cases([tmp_path], ReadOptions(copies="text"))
    found = [(cas.document_id, cas.text, cas.has(Drug), cas.reviewed) for cas in cases]
    assert found == [("ours", NOTE, False, False), ("theirs", NOTE, False, False)]


def test_arrows_drawn_backwards_or_to_a_twin_are_put_right(tmp_path):
    copy = imported(NOTE, LAYERS)
    drug, rash, token = mark(copy, Drug, "amoxicillin"), mark(copy, Condition, "rash"), mark(copy, Token, "81")
    mark(copy, MedicationField, "81", kind="dosage")
    draw(copy, AdverseEvent, rash, drug)
    draw(copy, FieldLink, drug, token)
    cas = one_note(tmp_path, LAYERS, copy)
    assert (arrows_of(cas, AdverseEvent), words_of(cas, AdverseEvent)) == ([("amoxicillin", "rash")], ["rash"])
    assert cas.select(FieldLink)[0].Dependent.kind == "dosage"


def test_an_arrow_on_the_wrong_layer_is_named(tmp_path):
    copy = imported(NOTE, LAYERS)
    draw(copy, FieldLink, mark(copy, Drug, "amoxicillin"), mark(copy, Condition, PATIENT))
    with pytest.raises(InputError, match=r"ann\.xmi: the Field link at 4-9 does not join a Drug and a Field; correct"):
        one_note(tmp_path, LAYERS, copy)


@pytest.mark.parametrize(
    ("archive", "count", "opening", "their_type"),
    [
        ("inception-gemtex/project-2025-jsoncas.zip", 15, "Wir berichten", "custom.PHI"),
        ("inception-website/frame-project.zip", 1, "Fred", "de.tudarmstadt.ukp.dkpro.core.api.semantics.type.SemPred"),
        ("inception/projects/webanno-3.6.1-curated.zip", 1, "This is an example sentence.", Token.type_name),
    ],
)
def test_real_exports_run(real_files, tmp_path, archive, count, opening, their_type):
    result = casflow_run(real_files / archive, "-o", tmp_path, "-p", "segmentation", "--workers", 1)
    assert result.returncode == 0, result.stderr
    cases = list(read_cases([tmp_path]))
    assert len(cases) == count
    assert cases[0].text.startswith(opening)
    assert cases[0].has(their_type)
    assert not any("casflow." in name for cas in cases for name in reviewed_in(cas))


def test_a_real_export_gives_its_curation_as_gold_once_it_is_mapped(real_files):
    path = real_files / "inception-gemtex/project-2025-jsoncas.zip"
    unmapped = list(read_cases([path], ReadOptions(copies="gold")))
    with pytest.raises(InputError, match=r"none of casflow's layers, but PHI, .* --map"):
        evaluate(unmapped, [Cas.from_text(cas.text) for cas in unmapped])
    cases = {cas.document_id: cas for cas in read_cases([path], ReadOptions(copies="gold", layer_map=("PHI=Drug",)))}
    with zipfile.ZipFile(path) as archive:
        curated = [json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("curation/")]
    expected = sum(fs["%TYPE"] == "custom.PHI" for document in curated for fs in document["%FEATURE_STRUCTURES"])
    assert sum(len(cas.select(Drug)) for cas in cases.values()) == expected
    assert words_of(cases["busfahrerin"], Drug)[:2] == ["Tina Schmidt", "18.02.2025"]
    assert "minister_angehörige" in cases


def test_an_old_real_export_names_its_annotator(real_files):
    options = ReadOptions(copies="annotators", unfinished=True, layer_map=("SemPred=Condition",))
    (document,) = Inputs([real_files / "inception-website/frame-project.zip"], options)
    assert (document.id, document.annotator) == ("document", "admin")
    assert words_of(document.to_cas(clinical_typesystem()), Condition) == ["asked"]


def test_exports_of_one_user_name_are_two_annotators(tmp_path):
    exports = [write_export(tmp_path / name, LAYERS, {"a.txt": {"ann": signed("ann")}}) for name in ("x.zip", "y.zip")]
    assert json.loads(casflow("agreement", *exports, "--json").stdout)["all"]["drug"]["matches"] == 2
    with pytest.raises(InputError, match=r"--unfinished.*\n  a: the copy of ann is the only one"):
        casflow("agreement", exports[0])


def test_a_copy_that_is_named_after_its_user_goes_by_its_title(tmp_path):
    (tmp_path / "ann.xmi").write_bytes(write_xmi(signed("ann")))
    (tmp_path / "renamed.xmi").write_bytes(write_xmi(signed("ann")))
    assert [cas.document_id for cas in read_cases([tmp_path])] == ["the title", "renamed"]


def test_a_tag_that_is_not_ours_fails_its_document_and_is_not_quoted(tmp_path):
    copy = imported(NOTE, LAYERS)
    mark(copy, Drug, "aspirin", status=PATIENT)
    with pytest.raises(InputError, match=r"the status of the Drug at 59-66 is none of given, not_given, allergy; corr"):
        list(read_cases([write_export(tmp_path / "export.zip", LAYERS, {"a.txt": {"ann": copy}})]))


def test_a_project_of_drugs_alone_is_scored_on_drugs_alone(clinical, tmp_path):
    layers, found = our_layers("Drug"), clinical(NOTE)
    export = write_export(tmp_path / "drugs.zip", layers, {"a.txt": {"ann": imported(found, layers)}})
    totals = evaluate(read_cases([export]), [found]).totals
    assert {measure: counts.f for measure, counts in totals.items()} == dict.fromkeys(
        ("drug exact", "drug overlap", "context"), 100
    )
