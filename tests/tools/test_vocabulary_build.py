import pickle
from pathlib import Path

import pytest

from casflow.annotators.gazetteer.concepts import CONDITION, Concept
from tools.vocabularies.mesh import natural_order
from tools.vocabularies.pruning import table
from tools.vocabularies.sources import Sources, unpickle_data


def test_a_pickle_may_hold_only_plain_data():
    assert unpickle_data(pickle.dumps({"tags": {"NN"}}, protocol=2)) == {"tags": {"NN"}}
    with pytest.raises(pickle.UnpicklingError, match="refused"):
        unpickle_data(pickle.dumps(Path("x")))


def test_a_package_with_another_hash_is_refused(tmp_path):
    (tmp_path / "pharmpy-0.0.2-py3-none-any.whl").write_bytes(b"other")
    with pytest.raises(SystemExit, match="not the pinned one"):
        Sources(tmp_path).file("pharmpy", "product.txt")


def test_headings_are_put_in_natural_order():
    assert natural_order("Anemia, Hemolytic, Autoimmune") == "autoimmune hemolytic anemia"
    assert natural_order("Diabetes Mellitus, Type 2") == "diabetes mellitus type 2"


def test_a_table_holds_each_new_wording_once_and_lends_our_concepts_its_codes():
    theirs, other = Concept(CONDITION, "X:1", "exanthema", "", "x"), Concept(CONDITION, "X:2", "blorp", "", "x")
    entries = table(CONDITION, [(theirs, ["exanthema", "Rash", "Skin Blorp", "skin blorps"]), (other, ["skin-blorp"])])
    assert [(concept.code, concept.name, terms) for concept, terms in entries] == [
        ("X:1", "rash", []),
        ("X:1", "exanthema", ["skin blorp"]),
    ]
