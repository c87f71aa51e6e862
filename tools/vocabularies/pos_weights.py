"""The weights of textblob-aptagger's averaged perceptron, as JSON."""

import json

from tools.vocabularies.sources import Sources, unpickle_data


def tagger_json(sources: Sources, version: int) -> str:
    weights, fixed_tags, tags = unpickle_data(sources.file("textblob-aptagger", "trontagger-0.1.0.pickle"))
    used = {feature: by_tag for feature, by_tag in weights.items() if by_tag}
    model = {"version": version, "tags": sorted(tags), "fixed_tags": fixed_tags, "weights": used}
    return json.dumps(model, sort_keys=True, separators=(",", ":"))
