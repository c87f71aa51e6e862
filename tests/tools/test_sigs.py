from tools.sigs.check import COLUMNS, NUMBERS, Sig, check, compare, figures

BLANK = dict.fromkeys(COLUMNS, "")


def row(**values):
    ends = {f"{column}_{end}": None for column in NUMBERS for end in ("low", "high")}
    return {"begin": 0, "end": 5, "route": None, "as_needed": False, "days": None} | ends | values


def test_the_table_has_no_wrong_number_and_is_filled(shared):
    results = check(shared / "corpora")
    wrong = [(*sig[:3], value) for sig, values in results for value in values if value.wrong]
    assert [each for each in wrong if each[-1].column in NUMBERS] == []
    counts = figures(results)
    assert counts["sigs"] >= 200
    assert counts["values filled"] >= 0.95 * counts["values expected"]


def test_another_number_an_unwanted_one_and_a_surplus_entry_are_wrong():
    sig = Sig("n", 0, 5, [BLANK | {"strength": "1..2 mg", "per_day": "2", "route": "oral", "quantity": "(1)"}])
    first = row(strength_low=1, strength_high=2, strength_unit="mg", per_day_low=3, per_day_high=3, days=7)
    values = list(compare(sig, [first, row(strength_high=4, strength_unit="g"), row(begin=6, end=9, days=1)]))
    assert [value.found for value in values if value.wrong] == ["3", "7", "..4 g"]
    assert [value.column for value in values if value.missing] == ["route"]
    assert figures([(sig, values)])["values filled"] == 1
