"""Tells `casflow explain` which of the words that were asked about are in no term, and what comes near."""

from casflow.annotators.gazetteer.concepts import CONDITION, DRUG
from casflow.annotators.gazetteer.lexicon import Lexicon
from casflow.annotators.shared.taken import Taken
from casflow.pipeline.engine.tracing import Trace, runs
from casflow.typesystems import Term

MOST_SHOWN = 3


def tell_unmatched(trace: Trace, lexicon: Lexicon) -> None:
    tokens, taken = trace.cas.tokens, Taken.by(trace.cas, Term)
    for run in runs(at for at in trace.asked_tokens() if taken.is_free(tokens.begins[at], tokens.ends[at])):
        trace.tell_of_tokens(run.start, run.stop, "no term of any vocabulary")
        for second in run[1:]:
            longer = lexicon.longer_terms(tokens.norms[second - 1 : second + 1])
            named = [f'"{term}" ({each.name})' for term, each in longer if each.category in (DRUG, CONDITION)]
            if 0 < len(named) <= MOST_SHOWN:
                trace.tell_of_tokens(second - 1, second + 1, f"only the start of {' and '.join(sorted(named))}")
