import cassis
import pytest

from casflow.pipeline.cas import Cas, Spans, TypeSystem, adopt, clinical_typesystem, fold
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.errors import ConfigurationError
from casflow.typesystems import Annotation, Condition, Drug, FieldLink, Sentence, Token


def spans(annotations):
    return [(annotation.type.short_name, annotation.begin, annotation.end) for annotation in annotations]


@pytest.fixture
def cas():
    cas = Cas(sofa_string="Rash 😀 after Ampicillin")
    cas.add_spans(Token, Spans([0, 5, 7, 13], [4, 6, 12, 23]))
    return cas


def test_selection_is_by_begin_then_longest_first_across_subtypes(cas):
    cas.remove_all(Token)
    cas.create(Drug, begin=13, end=23)
    cas.create(Condition, begin=0, end=4)
    cas.create(Sentence, begin=0, end=23)
    assert spans(cas.select(Annotation)) == [("Sentence", 0, 23), ("Condition", 0, 4), ("Drug", 13, 23)]
    assert cas.select("Drug") == cas.select(Drug.type_name) == cas.select(cas.typesystem.get_type("Drug"))


def test_range_queries_follow_additions_and_removals(cas):
    sentence = cas.create(Sentence, begin=0, end=12)
    assert cas.select_covered(Drug, sentence) == []
    empty = cas.create(Drug, begin=12, end=12)
    assert cas.select_covered(Drug, sentence) == [empty]
    assert cas.select_covering(Sentence, empty) == [sentence]
    cas.remove(empty)
    assert cas.select_covered(Drug, sentence) == []


def test_removal_is_by_identity_also_after_an_edit(cas):
    kept, removed = cas.create(Drug, begin=0, end=4), cas.create(Drug, begin=0, end=4)
    removed.begin = 1
    cas.remove(removed)
    assert [drug.xmiID for drug in cas.select(Drug)] == [kept.xmiID]


def test_columns_follow_edits_to_selected_tokens(cas):
    assert cas.tokens.norms == ["rash", "😀", "after", "ampicillin"]
    assert cas.tokens is cas.tokens
    cas.select(Token)[0].end = 3
    cas.remove(cas.select(Token)[1])
    assert cas.tokens.words == ["Ras", "after", "Ampicillin"]


def test_cassis_own_operations_see_the_columns(cas):
    cas.create(Drug, begin=13, end=23)
    expected = sorted(spans(cas.deep_copy().select_all_annotations()))
    assert len(expected) == 5
    for copy in (cassis.load_cas_from_xmi(cas.to_xmi(), cas.typesystem), cassis.load_cas_from_json(cas.to_json())):
        assert sorted(spans(copy.select_all_annotations())) == expected
    assert len(cas.views[0].type_index[Token.type_name]) == 4


def test_handles_work_with_isinstance(cas):
    drug = cas.create(Drug, begin=13, end=23)
    assert (isinstance(drug, Drug), isinstance(drug, Annotation), isinstance(drug, Token)) == (True, True, False)


def test_a_plain_cas_is_adopted_with_its_types_views_and_references():
    typesystem = cassis.TypeSystem()
    mark = typesystem.create_type("my.Mark")
    typesystem.create_feature(mark, "next", mark)
    plain = cassis.Cas(typesystem, sofa_string="one")
    other = plain.create_view("other")
    other.sofa_string = "two"
    other.add(second := mark(begin=0, end=3))
    plain.add(mark(begin=0, end=1, next=second))

    cas = adopt(plain, clinical_typesystem())
    assert cas.select("my.Mark")[0].next is cas.get_view("other").select("my.Mark")[0]
    assert cas.select("my.Mark")[0].next.get_covered_text() == "two"
    assert cas.create(FieldLink, begin=0, end=1).xmiID > second.xmiID
    assert adopt(cas, clinical_typesystem()) is cas


def test_folding_removes_case_accents_and_typography():
    assert [fold(word) for word in ("Me\u0301nie\u0300re", "MÉNIÈRE", "’s", "–")] == ["meniere", "meniere", "'s", "-"]


def declared(name, supertype="uima.tcas.Annotation", **ranges):
    features = tuple(FeatureDeclaration(feature, range_name, place="a.xml:2") for feature, range_name in ranges.items())
    return TypeDeclaration(name, supertype, features, place="a.xml:1")


def test_merging_joins_features_and_takes_the_specific_supertype():
    merged = TypeSystem([declared("t.B", x="uima.cas.String"), declared("t.B", "t.A", y="t.A"), declared("t.A")])
    reloaded = TypeSystem.from_xml(merged.to_bytes(), "again")
    assert [feature.name for feature in reloaded.get_type("t.B").features] == ["x", "y"]
    assert reloaded.subtypes("t.A") == ("t.A", "t.B")


@pytest.mark.parametrize(
    ("declarations", "message"),
    [
        ([declared("t.A", x="uima.cas.String"), declared("t.A", x="uima.cas.Integer")], "a.xml:2: t.A:x is a"),
        ([declared("t.A"), declared("t.B"), declared("t.C", "t.A"), declared("t.C", "t.B")], "t.C extends t.B here"),
        ([declared("t.A", x="uima.cas.Strng")], 'did you mean "uima.cas.String"'),
        ([declared("t.A", "t.B"), declared("t.B", "t.A")], "its own supertype"),
    ],
)
def test_a_faulty_type_system_is_named(declarations, message):
    with pytest.raises(ConfigurationError, match=message):
        TypeSystem(declarations)


def test_imports_may_form_a_cycle(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.xml").write_text(
            f'<typeSystemDescription><imports><import location="{other}.xml"/></imports><types><typeDescription>'
            f"<name>t.{name}</name><supertypeName>uima.cas.TOP</supertypeName></typeDescription></types>"
            "</typeSystemDescription>"
        )
    assert sorted(TypeSystem.load(tmp_path / "a.xml").declarations) == ["t.a", "t.b"]
