"""Score the pair classifier by cross-validation: python -m tools.training.cross_validate_events CORPORA

It counts each suspect and harm once. The earlier stages are those that ship, so the figures are optimistic.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from casflow.annotators.pairs.claims import probability_of
from casflow.pipeline.evaluation import Counts
from tools.training.corpora import fold_of
from tools.training.pair_examples import PairNote, pair_notes, training_records
from tools.training.pairs import FOLDS, LabelledClaim, fit_claims, link_facts, unseen_claims

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.7, 0.9)


def counts(notes: Sequence[PairNote], accepted: Sequence[LabelledClaim]) -> Counts:
    def name(note: PairNote, fact: int) -> tuple[int, str, str]:
        return id(note), note.facts[fact]["drug"][0].lower(), note.facts[fact]["event"][0].lower()

    gold = {name(note, n) for note in notes for n, fact in enumerate(note.facts) if fact["sure"] != "borderline"}
    right = {name(each.note, fact) for each in accepted for fact in each.facts}
    return Counts(len(right), len(gold), len(right) + sum(not each.facts for each in accepted))


def main(corpora: Path) -> None:
    records = training_records(corpora)
    notes = pair_notes(records)
    link_facts(notes)
    claims = list(unseen_claims(notes))
    weights = [fit_claims([each for each in claims if fold_of(each.note.document, FOLDS) != n]) for n in range(FOLDS)]
    judged = [(each, probability_of(each.features, weights[fold_of(each.note.document, FOLDS)])) for each in claims]
    for corpus in records:
        own = [note for note in notes if note.corpus == corpus]
        for threshold in THRESHOLDS:
            found = counts(own, [each for each, chance in judged if each.note.corpus == corpus and chance >= threshold])
            figures = f"{found.precision:.1f} / {found.recall:.1f} / {found.f:.1f}"
            print(f"{corpus}, {found.gold} facts, from {threshold}: {figures}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
