import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.collection.export import export
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.tables import tables
from casflow.typesystems import Condition, Drug

RXNORM = [
    *(("1364430", "IN", "apixaban"), ("6918", "IN", "metoprolol"), ("221124", "PIN", "metoprolol succinate")),
    *(("202421", "BN", "Coumadin"), ("11289", "IN", "warfarin"), ("58927", "BN", "Norvasc")),
    ("214183", "MIN", "acetaminophen / oxycodone"),
]


def rxnorm(folder):
    path = folder / "RXNCONSO.RRF"
    path.write_text("".join(f"{code}|ENG||||||||||RXNORM|{kind}|{code}|{name}||N||\n" for code, kind, name in RXNORM))
    return path


def table(folder, text, name="own.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def load(folder, name="adverse-events", **settings):
    return Pipeline.load(
        name, {f"gazetteer.{key}": value for key, value in (settings | {"cache_folder": folder}).items()}
    )


def codes(cas, kind=Drug):
    return {mention.get_covered_text(): mention.code for mention in cas.select(kind)}


def test_an_ingredients_code_reaches_its_brands_salts_misspellings_and_combinations(tmp_path):
    pipeline = load(tmp_path, drug_vocabularies=rxnorm(tmp_path))
    assert codes(pipeline("Takes Eliquis, apixiban, metoprolol tartrate, Lopressor, Percocet and oxycodone/APAP.")) == {
        **dict.fromkeys(["Eliquis", "apixiban"], "RXNORM:1364430"),
        **dict.fromkeys(["metoprolol tartrate", "Lopressor"], "RXNORM:6918"),
        **dict.fromkeys(["Percocet", "oxycodone/APAP"], "RXNORM:214183"),
    }


def test_the_code_of_a_brand_or_salt_stays_its_own(tmp_path):
    cas = load(tmp_path, drug_vocabularies=rxnorm(tmp_path))("Coumadin, Jantoven, metoprolol succinate, amlodipine.")
    assert [(drug.code, drug.otherCodes) for drug in cas.select(Drug)] == [
        ("RXNORM:202421", "RXNORM:11289; DRUGBANK:DB00682"),
        ("RXNORM:11289", "DRUGBANK:DB00682"),
        ("RXNORM:221124", "RXNORM:6918; DRUGBANK:DB00264"),
        ("DRUGBANK:DB00381", None),
    ]


def test_a_conditions_code_reaches_its_shorthand_but_a_close_wording_gives_none(tmp_path):
    own = "term,code\nAcute kidney injury,X:1\nGastrointestinal haemorrhage,X:2\n"
    own += "Oedema peripheral,X:3\nHyperthermia,X:4\n"
    pipeline = load(tmp_path, condition_vocabularies=table(tmp_path, own))
    found = codes(pipeline("Had AKI, a GI bleed, peripheral edema, hyperthermia and fever."), Condition)
    assert list(found.values()) == ["X:1", "X:2", "X:3", "X:4", "MESH:D005334"]
    rows = tables(pipeline("GI bleed due to warfarin. Melena due to warfarin.")).adverse_events
    assert {(row["event_name"], row["event_groups"]) for row in rows} == {
        ("gastrointestinal haemorrhage", "hemorrhage; gastrointestinal disorder")
    }


def test_two_names_for_an_ingredient_count_together(tmp_path):
    own = table(tmp_path, "term,code,ingredient\nParacetamol,P1,paracetamol\n")
    [row] = tables(load(tmp_path, drug_vocabularies=own)("Takes paracetamol. Continue Tylenol.")).ingredients
    assert (row["ingredient"], row["code"], row["mentions"]) == ("acetaminophen", "P1", 2)


@pytest.mark.parametrize("name", ["adverse-events", "clinical"])
def test_the_other_columns_of_a_table_reach_the_output_beside_another_system(tmp_path, name):
    drugs = table(tmp_path, "Drug,ATC,Class,Cost tier,Status,2nd line\napixaban,B01AF02,High Alert,3,on list,no\n")
    events = table(tmp_path, "term,group,status\nrash,Watched,new\n", "events.csv")
    pipeline = load(tmp_path, name, drug_vocabularies=[rxnorm(tmp_path), drugs], condition_vocabularies=events)
    export([pipeline("Rash due to Eliquis.")], tmp_path / "out")
    found = tables(read_cases([tmp_path / "out"]))
    for row in (found.medications[0], found.ingredients[0]):
        assert (row["code"], row["other_codes"]) == ("RXNORM:1364430", "ATC:B01AF02; DRUGBANK:DB06605")
        assert [row[key] for key in ("atc", "class", "cost_tier", "vocabulary_status", "vocabulary_2nd_line")] == [
            *("B01AF02", "High Alert", "3", "on list", "no")
        ]
    [event] = found.adverse_events
    assert event["drug_classes"].endswith("anticoagulant; antithrombotic; high alert")
    assert (event["event_groups"], event["event_code"]) == ("skin reaction; watched", "MESH:D005076")


def test_a_cached_vocabulary_keeps_its_columns(tmp_path):
    filler = "".join(f"madeupdrug{'x' * 40}{number},A{number}\n" for number in range(5000))
    own = table(tmp_path, f"term,atc\napixaban,B01AF02\napixaban,B01AX99\n{filler}")
    for _ in range(2):
        [drug] = load(tmp_path, drug_vocabularies=own)("Takes Eliquis.").select(Drug)
        assert (drug.code, drug.atc) == ("ATC:B01AF02", "B01AF02; B01AX99")
        assert len(list(tmp_path.glob("*.gz"))) == 1
