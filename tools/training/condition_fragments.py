"""Made-up fragments that teach the condition tagger what the rules know, and to trust a term in any company."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from casflow.annotators import negation
from casflow.annotators.mentions.rules import RULES, Rule
from casflow.annotators.shared.words import split_norms
from casflow.pipeline.clinical.records import Record
from casflow.pipeline.files.delimited import read_rules

CUES = Path(negation.__file__).with_name("clinical.tsv")
EXAMPLES_OF_A_QUALIFIER = 25
EXAMPLES_OF_A_CUE = 7
LEADS = ("", "", "?", "- ", "to ", "with ", "by ", "the ", "in ", "for ", "of ", "and ", "no ", "denying ")
TAILS = ("", ".", ",", "\n", ":no", ": none", ":mild", " x2/", " (", " - nil", "?")


def fragments(records: Sequence[Record]) -> Iterator[Record]:
    """The records' conditions beside any word or cue, and made no conditions by a qualifier: "anxiety clinic"."""
    mentions = [
        (record["id"], record["text"][each["begin"] : each["end"]])
        for record in records
        for each in record["entities"]
        if each["label"] == "problem"
    ]
    qualifiers = list(_qualifiers())
    meaningful = set(split_norms(" ".join(wording for _, wording in [*mentions, *qualifiers])))
    counts = Counter(word for record in records for word in split_norms(record["text"]))
    neutral = sorted(word for word, count in counts.items() if count > 2 and word.isalpha() and word not in meaningful)
    cues = sorted(set(filter(str.isalpha, split_norms(CUES.read_text(encoding="utf-8")))) - meaningful)
    choose = Random(0).choice
    for cue in cues * EXAMPLES_OF_A_CUE:
        yield _with_condition(*choose(mentions), f"{cue} ", choose(TAILS))
    for side, qualifier in qualifiers * EXAMPLES_OF_A_QUALIFIER:
        name, wording = choose(mentions)
        lead, tail = choose([choose(LEADS), f"{choose(neutral)} "]), choose([choose(TAILS), f" {choose(neutral)}"])
        yield _with_condition(name, wording, lead, tail)
        qualified = f"{wording} {qualifier}" if side == "after" else f"{qualifier} {wording}"
        yield {"id": name, "text": lead + qualified + tail}


def _qualifiers() -> Iterator[tuple[str, str]]:
    for rule in read_rules(RULES, Rule):
        if (rule.action, rule.category, rule.terms) == ("drop", "condition", ""):
            yield from ((rule.side, phrase.strip()) for phrase in rule.phrases.split(","))


def _with_condition(name: str, wording: str, lead: str, tail: str) -> Record:
    condition = {"label": "problem", "begin": len(lead), "end": len(lead + wording)}
    return {"id": name, "text": lead + wording + tail, "entities": [condition]}
