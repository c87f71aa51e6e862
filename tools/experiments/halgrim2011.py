"""Repeat the experiments of Halgrim et al. 2011 on our corpora: python -m tools.experiments.halgrim2011 CORPORA

It prints the tables as Markdown, and draws the two plots into docs/images.
"""

import sys
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from matplotlib import rc_context
from matplotlib.figure import Figure

from casflow.annotators.sections import Sectioniser
from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.evaluation import Counts, Scores, bonferroni, randomisation_test, score
from casflow.pipeline.training.flow import Training
from casflow.typesystems import FIELD_KINDS, Drug, MedicationField
from tools.experiments.find_all import FindAll
from tools.experiments.tables import print_table, scored, total
from tools.training.corpora import read_corpus
from tools.training.medications import core_records, labelled

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GROUPS = ("F1", "F2", "F3", "F4a", "F4b")
PERCENTAGES = (10, 25, 50, 75, 100)
HORIZONTAL = "entries exact"

Results = list[Scores]


def cascade(last_group: str) -> Pipeline:
    groups = GROUPS[: GROUPS.index(last_group) + 1]
    return Pipeline.load(
        "halgrim2011", {"find_name.features": groups, "find_others.features": groups}, initialize=False
    )


def single_tagger() -> Pipeline:
    sections = Sectioniser(built_in_headings=False, guess_headings=False)
    return Pipeline.compose(
        {
            "tokenizer": "tokenizer",
            "sentences": "sentence_splitter",
            "sections": sections,
            "pos": "pos_tagger",
            "find_all": FindAll(),
            "linker": "nearest_name_linker",
        },
        initialize=False,
    )


def as_in_i2b2(record: Record) -> Record:
    """Without the drugs that were not given, which that task does not ask for."""
    entities = [entity for entity in record["entities"] if entity.get("status", "given") == "given"]
    return record | {"entities": entities, "relations": [r for r in record["relations"] if r["label"] == "attribute"]}


def trained_and_scored(pipeline: Pipeline, train: Sequence[Record], dev: Sequence[Record]) -> Results:
    with TemporaryDirectory() as folder:
        Training(from_scratch=True).run(pipeline, labelled(train), Path(folder))
        return scored(pipeline, dev)


def linked_from_gold(linker: str, dev: Sequence[Record]) -> Scores:
    pipeline = Pipeline.compose({"segmentation": "segmentation", "linker": linker}, inputs=[Drug, MedicationField])
    return total(score(from_record(record), pipeline(from_record(record | {"relations": []}))) for record in dev)


def p_value(one: Results, other: Results, comparisons: int) -> str:
    p = randomisation_test([scores[HORIZONTAL] for scores in one], [scores[HORIZONTAL] for scores in other])
    return f"{bonferroni(p, comparisons):.4f}"


def figures(counts: Counts) -> list[str]:
    return [f"{share:.1f}" for share in (counts.precision, counts.recall, counts.f)]


def plot(curves: Mapping[str, Sequence[Results]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    for (name, points), marker in zip(curves.items(), "Po", strict=True):
        axes.plot(PERCENTAGES, [total(results)[HORIZONTAL].f for results in points], marker=marker, label=name)
    axes.set(xlabel="Share of the training notes (%)", ylabel="Entries F", xticks=PERCENTAGES)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": path.name}):
        figure.savefig(path, metadata={"Date": None})


def main(corpora: Path) -> None:
    train = core_records(corpora)
    Random(0).shuffle(train)
    dev = [as_in_i2b2(record) for name in ("notes.dev", "styles.dev") for record in read_corpus(corpora, name)]

    by_groups = {group: trained_and_scored(cascade(group), train, dev) for group in GROUPS}
    p_values = ["", *(p_value(one, other, len(GROUPS) - 1) for one, other in pairwise(by_groups.values()))]
    rows = zip(by_groups.items(), p_values, strict=True)
    print_table(
        ["Features up to", "P", "R", "F", "p against the row above"],
        ([group, *figures(total(results)[HORIZONTAL]), p] for (group, results), p in rows),
    )

    full = total(by_groups["F4b"])
    print_table(["Field", "P", "R", "F"], ([k, *figures(full[f"{k} exact"])] for k in ("drug", *FIELD_KINDS, "fields")))
    contexts = [entity["context"] for record in dev for entity in record["entities"] if "context" in entity]
    print(f"context_type: {full['context'].f:.1f}; always list: {100 * contexts.count('list') / len(contexts):.1f}\n")

    linkers = {
        "Rule, gold fields": linked_from_gold("nearest_name_linker", dev),
        "Rule, system fields": full,
        "Classifier, gold fields": linked_from_gold("linker", dev),
    }
    print_table(["Linker", "P", "R", "F"], ([name, *figures(found["links exact"])] for name, found in linkers.items()))

    shares = [train[: len(train) * percentage // 100] for percentage in PERCENTAGES]
    without, with_ndc = (
        [*(trained_and_scored(cascade(group), share, dev) for share in shares[:-1]), by_groups[group]]
        for group in ("F4a", "F4b")
    )
    single = [trained_and_scored(single_tagger(), share, dev) for share in shares]
    print_table(
        ["Training notes", "Cascade", "Without the NDC list", "p", "find_all", "p"],
        (
            [len(share), f"{total(ours)[HORIZONTAL].f:.1f}"]
            + [cell for o in others for cell in (f"{total(o)[HORIZONTAL].f:.1f}", p_value(ours, o, len(shares)))]
            for share, ours, *others in zip(shares, with_ndc, without, single, strict=True)
        ),
    )
    plot({"With the NDC list (F1 to F4b)": with_ndc, "Without it (F1 to F4a)": without}, IMAGES / "learning-curves.svg")
    plot({"Cascade": with_ndc, "find_all": single}, IMAGES / "cascade-against-find-all.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
