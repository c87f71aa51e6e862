"""Builds a CAS from marked-up text, so that these tests depend on no annotator.

`{words|kind name=value ...}` marks a drug, section, condition, event or field; a line is a sentence. Fields and events
belong to the drug before them. A section runs to the next. Values have shorthands: `{40 mg|strength 40 mg}`,
`{1-2 tabs|quantity 1-2 tablet}`, `{BID|frequency 2}`, `{PO|mode oral}`, `{x5/7|duration 5}`.
"""

import ast
import re

from casflow.pipeline.cas import Cas
from casflow.typesystems import (
    AdverseEvent,
    CandidatePair,
    Column,
    Condition,
    Drug,
    FieldLink,
    MedicationField,
    Section,
    Sentence,
)

MARK = re.compile(r"\{([^{}|]*)\|(\w+)([^{}]*)\}")
LINK_FEATURES = ("entry", "piece", "distance", "triggerStrength", "negationStrength", "confidence")


def marked(markup, document="n1", **columns):
    text = MARK.sub(r"\1", markup)
    cas = Cas.from_text(text, document)
    for name, value in columns.items():
        cas.create(Column, name=name, value=value)
    for line in re.finditer(r"\S.*", text):
        cas.create(Sentence, begin=line.start(), end=line.end())
    drug = section = None
    removed = 0
    for mark in MARK.finditer(markup):
        words, kind, rest = mark.groups()
        span = {"begin": mark.start() - removed, "end": mark.start() - removed + len(words)}
        removed += len(mark[0]) - len(words)
        values = [word for word in rest.split() if "=" not in word]
        features = {name: _value(value) for name, value in re.findall(r"(\w+)=(\S+)", rest)}
        if kind == "drug":
            drug = cas.create(Drug, **span, **features)
        elif kind == "section":
            if section:
                section.end = span["begin"]
            section = cas.create(Section, begin=span["begin"], end=len(text), category=values[0])
        else:
            link = {name: features.pop(name) for name in LINK_FEATURES if name in features}
            _attach(cas, drug, kind, span, features | _shorthand(kind, values), link)
    return cas


def _attach(cas, drug, kind, span, features, link):
    if kind not in ("condition", "event", "candidate"):
        field = cas.create(MedicationField, **span, **{"kind": kind} | features)
        cas.create(FieldLink, **span, Governor=drug, Dependent=field, **link)
        return
    condition = cas.create(Condition, **span, **features)
    if kind != "condition":
        cas.create(CandidatePair, **span, drug=drug, condition=condition, **link)
    if kind == "event":
        cas.create(AdverseEvent, **span, Governor=drug, Dependent=condition, **link)


def _shorthand(kind, values):
    if not values:
        return {}
    low, high = values[0].split("-")[0], values[0].split("-")[-1]
    if kind in ("strength", "quantity"):
        unit = values[1] if values[1:] else None
        unit = f"{{{unit}}}" if kind == "quantity" and unit not in (None, "mL") else unit
        return {"kind": "dosage", "measure": kind, "low": low, "high": high, "unit": unit}
    return {"frequency": {"perDayLow": low, "perDayHigh": high}, "mode": {"route": low}, "duration": {"days": low}}[
        kind
    ]


def _value(text):
    try:
        return ast.literal_eval(text)
    except (SyntaxError, ValueError):
        return text


def discharge_summary(document="12", **columns):
    """Has something of everything that the outputs show."""
    return marked(
        "Allergies: {penicillin|drug status=allergy code=MESH:D010406}"
        " ({hives|event name=Urticaria code=MESH:D014581}), {sulfa|drug status=allergy}\n"
        "😀 Was on {Zestril|drug ingredient=lisinopril context=list confidence=0.93}"
        " {10 mg|strength 10 mg} {OM|frequency 1}\n"
        "{Lisinopril|drug action=stopped code=DRUGBANK:DB00722} stopped for"
        " {cough|event code=MONDO:0000001 triggerStrength=0.7 confidence=0.87}\n"
        "No {fever|condition negated=True}; {warfarin|drug status=not_given} declined\n"
        "{Metformin|drug action=held} held for {nausea|event uncertain=True}\n"
        "{Prednisolone|drug action=started} {40 mg|strength 40 mg entry=1} {daily|frequency 1 entry=1}"
        " {for 5 days|duration 5 entry=1}, then {20 mg|strength 20 mg entry=2} {daily|frequency 1 entry=2}\n"
        "{Thyroxine|drug context=list} {50 µg|strength 50 ug} {1-2 tabs|quantity 1-2 tablet} {PO|mode oral}"
        " {BD|frequency 2} for {hypothyroidism|reason}\n",
        document,
        **columns,
    )
