"""Builds the default vocabularies, word lists and tagger weights: python -m tools.vocabularies.build DOWNLOADS"""

import argparse
from pathlib import Path

from casflow.annotators.gazetteer import defaults
from casflow.annotators.gazetteer.concepts import CONDITION, DRUG, write_compressed, write_table
from casflow.annotators.pos_tagger import perceptron
from casflow.annotators.shared.vocabulary_files import NDC_NAMES, ORDINARY_WORDS, VOCABULARY_DATA
from tools.vocabularies.conditions import condition_table
from tools.vocabularies.drugs import drug_table, ndc_names, ndc_products
from tools.vocabularies.pos_weights import tagger_json
from tools.vocabularies.sources import Sources
from tools.vocabularies.words import scowl_words

_WITH_NAMES = ("words", "upper", "proper-names")


def build(sources: Sources) -> None:
    scowl = sources.scowl()
    ordinary = scowl_words(scowl, 70, _WITH_NAMES)
    write_compressed(ORDINARY_WORDS, "\n".join(sorted(word for word in ordinary if len(word) > 1)))
    write_compressed(defaults.EVERYDAY_WORDS, "\n".join(sorted(scowl_words(scowl, 20))))
    (VOCABULARY_DATA / "SCOWL-COPYRIGHT").write_bytes(scowl["copyright"])
    write_compressed(perceptron.WEIGHTS, tagger_json(sources, perceptron.VERSION))

    products = ndc_products(sources)
    write_compressed(NDC_NAMES, "\n".join(ndc_names(products)))
    tables = {
        DRUG: drug_table(sources, products, ordinary),
        CONDITION: condition_table(sources, scowl_words(scowl, 40)),
    }
    for category, entries in tables.items():
        write_table(defaults.TABLES[category], entries)
        print(f"{category}: {sum(len(terms) for _, terms in entries):,} terms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("downloads", type=Path, help="the folder that keeps the source packages")
    build(Sources(parser.parse_args().downloads))
