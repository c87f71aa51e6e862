"""The labels that enough annotators gave, as one CAS."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.exported import features_of
from casflow.pipeline.clinical.records import ENTITY_TYPES, Record, from_record, to_record
from casflow.pipeline.evaluation.agreement import Copies, groups
from casflow.pipeline.evaluation.labels import MENTION_KINDS, Labels
from casflow.pipeline.evaluation.matching import Item
from casflow.typesystems import AdverseEvent, Column, Condition, Drug, FieldLink, Reviewed, Status, status_of

SOURCE = "consensus"


def consensus(copies: Copies, at_least: int) -> Cas:
    """A mention takes the span that most chose, or else the shortest. A feature on which votes tie stays blank."""
    first = next(iter(copies.values()))
    entities = list(_own_entities(copies, at_least))
    cas = from_record({"id": first.id, "text": first.text, "entities": entities})
    cas.create(Reviewed, reviewer=SOURCE)
    # Training counts a patient's notes as one document, which keeps their name out of a model.
    for name, value in {name: value for labels in copies.values() for name, value in labels.columns.items()}.items():
        cas.create(Column, name=name, value=value)
    mentions: dict[tuple[str, Item], Any] = {}
    for kind in MENTION_KINDS:
        for group in groups({annotator: labels.layers[kind] for annotator, labels in copies.items()}):
            if len(group) >= at_least:
                mention = _mention(cas, kind, [copies[name].layers[kind][item] for name, item in group.items()])
                mentions |= dict.fromkeys(group.items(), mention)

    votes: dict[tuple[int, int], dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for annotator, labels in copies.items():
        for relation, ends in _relations(labels):
            drug, other = (mentions.get((annotator, end)) for end in ends)
            if drug and other:
                votes[drug.xmiID, other.xmiID][annotator].append(relation)
    by_id = {mention.xmiID: mention for mention in mentions.values()}
    for (drug_id, other_id), voters in sorted(votes.items()):
        if len(voters) >= at_least:
            _relate(cas, by_id[drug_id], by_id[other_id], voters.values())
    return cas


def gold_record(cas: Cas) -> Record:
    """A run's record spells a blank status out as "given". In gold that would be a label that nobody gave."""
    record = to_record(cas)
    blank = {("drug", drug.begin, drug.end) for drug in cas.select(Drug) if not drug.status}
    for entity in record["entities"]:
        if (entity["label"], entity["begin"], entity["end"]) in blank:
            del entity["status"]
    return record


def _relations(labels: Labels) -> Iterator[tuple[Any, tuple[Item, Item]]]:
    for link in labels.links:
        yield link, (labels.item("drug", link.Governor), labels.item(link.Dependent.kind or "", link.Dependent))
    for event in labels.events:
        yield event, (labels.item("drug", event.Governor), labels.item("condition", event.Dependent))


def _own_entities(copies: Copies, at_least: int) -> Iterator[Record]:
    for layer, own in {layer: own for labels in copies.values() for layer, own in labels.own.items()}.items():
        for group in groups({annotator: labels.layers[layer] for annotator, labels in copies.items()}):
            if len(group) >= at_least:
                voters = [(copies[name].own[layer], copies[name].layers[layer][item]) for name, item in group.items()]
                begin, end = _most_chosen_span([annotation for _, annotation in voters])
                votes = [kind.values(annotation) for kind, annotation in voters]
                values = {each.key: _most_voted(vote.get(each.key) for vote in votes) for each in own.judged}
                yield {"type": own.name, "begin": begin, "end": end, **values}


def _most_chosen_span(annotations: list[Any]) -> tuple[int, int]:
    spans = Counter((annotation.begin, annotation.end) for annotation in annotations)
    return min(spans, key=lambda span: (-spans[span], span[1] - span[0], span))


def _mention(cas: Cas, kind: str, annotations: list[Any]) -> Any:
    begin, end = _most_chosen_span(annotations)
    handle = ENTITY_TYPES.get(kind, Condition)
    features = [feature.name for feature in features_of(handle, "consensus")]
    # A value describes its own span: "500 mg" and "500 mg 2 tablets" do not share one.
    voters = [a for a in annotations if handle in (Drug, Condition) or (a.begin, a.end) == (begin, end)]
    values = {feature: _most_voted(getattr(voter, feature) or None for voter in voters) for feature in features}
    if handle is Condition:
        values["negated"] = bool(values["negated"])
    # Where people differ only on why a drug was not given, a blank would say that it was.
    if handle is Drug and not values["status"] and _most_voted(status_of(drug) != Status.GIVEN for drug in voters):
        values["status"] = Status.NOT_GIVEN
    return cas.create(handle.type_name, begin=begin, end=end, source=SOURCE, **values)


def _relate(cas: Cas, drug: Drug, other: Any, voters: Iterable[list[Any]]) -> None:
    ends = {"begin": other.begin, "end": other.end, "Governor": drug, "Dependent": other, "source": SOURCE}
    if isinstance(other, Condition):
        names = [feature.name for feature in features_of(AdverseEvent, "consensus")]
        events = [own[0] for own in voters]
        cas.create(
            AdverseEvent.type_name, **ends, **{n: _most_voted(getattr(e, n) or None for e in events) for n in names}
        )
        return
    numberings = (tuple(sorted({(link.entry or 0, link.piece or 0) for link in links})) for links in voters)
    for entry, piece in _most_voted(numberings) or [(0, 0)]:
        cas.create(FieldLink.type_name, entry=entry or None, piece=piece or None, **ends)


def _most_voted(values: Iterable[Any]) -> Any:
    (value, votes), *others = Counter(values).most_common(2)
    return None if others and others[0][1] == votes else value
