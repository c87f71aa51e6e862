"""The condition table: MeSH diseases, signs and mental disorders, then MONDO."""

import io
import json
import re
from collections.abc import Iterator

import zstandard

from casflow.annotators.gazetteer.concepts import CONDITION, DRUG, Concept, Entry
from casflow.annotators.gazetteer.defaults import TERMS
from tools.vocabularies import mesh
from tools.vocabularies.pruning import key, listed_keys, own_concepts, table
from tools.vocabularies.sources import Sources

HUMAN_DISEASE, HEREDITARY_DISEASE = "MONDO:0700096", "MONDO:0003847"
MOST_WORDS = 4
_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+)*")
_ACRONYM = re.compile(r"[A-Z]\w*[A-Z]")
_CATALOGUE_WORDING = re.compile(
    r"\b(?:susceptibility|NOS|unspecified|obsolete|other|or|and|with|without|due|caused|induced|related|associated"
    r"|autosomal|linked|experimental|animals?|human|disease of|disorder of|neoplasm of|tumou?r of|of the|type)\b",
    re.IGNORECASE,
)
_DRUG_EFFECT = re.compile(r"(.+) (?:allergy|toxicity|poisoning|overdose|intoxication|hypersensitivity|sensitivity)")


def condition_table(sources: Sources, common: set[str]) -> list[Entry]:
    drugs = own_concepts(DRUG)

    def is_written(term: str, name: str) -> bool:
        if not _PLAIN_WORDS.fullmatch(term) or len(term.split()) > MOST_WORDS or _CATALOGUE_WORDING.search(term):
            return False
        # "digoxin toxicity" must stay a drug and its effect.
        if (effect := _DRUG_EFFECT.fullmatch(term.lower())) and key(effect[1]) in drugs:
            return False
        if " " in term:
            return not _ACRONYM.search(term) or term == name
        everyday = term.lower() in common and key(term) != key(name)
        return not everyday and not _ACRONYM.search(term) and (len(term) > 5 or key(term) == key(name))

    candidates = [*_mesh(sources), *_mondo(sources)]
    return table(CONDITION, ((c, [t for t in terms if is_written(t, c.name)]) for c, terms in candidates))


def _mesh(sources: Sources) -> Iterator[tuple[Concept, list[str]]]:
    for descriptor in mesh.descriptors(sources):
        human = [tree for tree in descriptor.trees if not tree.startswith(("C22", "C23.550.291"))]
        if any(tree.startswith(("C", "F03")) for tree in human):
            name = mesh.natural_order(descriptor.name)
            yield Concept(CONDITION, descriptor.code, name, "", "mesh"), [name, *descriptor.synonyms]


def _mondo(sources: Sources) -> Iterator[tuple[Concept, list[str]]]:
    sites = listed_keys(TERMS / "composition.txt", "site")
    packed = sources.file("cellxgene-ontology-guide", "MONDO-ontology-v2026-05-05.json.zst")
    for code, disease in sorted(json.load(zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed))).items()):
        if HUMAN_DISEASE in disease["ancestors"] and not disease["deprecated"]:
            label = disease["label"]
            synonyms = [] if HEREDITARY_DISEASE in disease["ancestors"] else disease.get("synonyms", [])
            terms = [label, *(synonym for synonym in synonyms if len(synonym.split()) < 3)]
            # Some synonyms are only the site: "pituitary gland" for its neoplasm.
            terms = [term for term in terms if term == label or key(term).rpartition(" ")[2] not in sites]
            yield Concept(CONDITION, code, label, "", "mondo"), [term for term in terms if len(term.split()) < 4]
