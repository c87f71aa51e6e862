"""Marked-up notes for the stages that pair mentions: "[Rash] due to <aspirin>"."""

import re

from casflow.pipeline import Cas
from casflow.typesystems import Condition, Drug
from tests.support import load

_MENTION = re.compile(r"<([^<>]+)>|\[([^\[\]]+)\]")


def with_drugs_and_conditions(marked):
    """The note, segmented, with a Drug for each <...> and a Condition for each [...]."""
    cas = load("segmentation")(Cas.from_text(_MENTION.sub(lambda match: match[0][1:-1], marked)))
    for number, match in enumerate(_MENTION.finditer(marked)):
        begin = match.start() - 2 * number
        cas.create(Drug if match[1] else Condition, begin=begin, end=begin + len(match[0]) - 2)
    return cas


def run(cas, *annotators):
    for annotator in annotators:
        annotator.initialize()
        annotator.process(cas)
    return cas
