"""medspaCy's side of tools/benchmark_rules.py, which runs it in medspaCy's own environment.

It gets its quickest set-up: spaCy's plain sentence splitter, matches in a span group, and no sections.
"""

import gc
import json
import sys
import time

import medspacy
from medspacy.ner import TargetRule

if __name__ == "__main__":
    job = json.load(sys.stdin)
    began = time.process_time()
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer"])
    nlp.add_pipe("sentencizer")
    matcher = nlp.add_pipe("medspacy_target_matcher", config={"result_type": "group"})
    nlp.add_pipe("medspacy_context", config={"input_span_type": "group"})
    matcher.add([TargetRule(phrase, label) for phrase, label in job["phrases"]])
    matcher.add([TargetRule(label, label, pattern=pattern) for label, pattern in job["others"]])
    loading, times = time.process_time() - began, []
    gc.collect()
    gc.freeze()
    for _ in range(job["passes"]):
        began = time.process_time()
        flags = [span._.is_negated for doc in nlp.pipe(job["texts"]) for span in doc.spans["medspacy_spans"]]
        times.append(time.process_time() - began)
    print(json.dumps({"loading": loading, "seconds": min(times), "found": len(flags), "negated": sum(flags)}))
