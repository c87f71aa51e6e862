"""The feature templates of each tagger, by feature group. F3, the previous tag, needs none."""

from casflow.annotators.maxent.templates import window


def _each(*lines: str) -> list[str]:
    return [template for line in lines for template in line.split(", ")]


_WORDS = [*window("word", -2, 2), *window("word", -2, 2, 2), *window("word", -1, 1, 3)]
_AFFIXES = _each("prefix3[0], prefix5[0], suffix2[0], suffix3[0], suffix4[0], length[0]")
_PROPERTIES = [
    *_AFFIXES,
    *window("pos", -2, 2),
    *window("pos", -1, 1, 2),
    *window("shape", -2, 2),
    *_each("suffix3[-1], suffix3[1], length[-1], length[1], section[0]"),
]
_LISTS = {
    "F4a": window("trained_names", -1, 1),
    "F4b": [*window("listed_names", -1, 1), "listed_names[0] term[0] shape[0]"],
}

NAMES = _LISTS | {
    "F1": _WORDS,
    "F2": _PROPERTIES,
    "F5": [
        *_AFFIXES,
        *window("cluster", -1, 1),
        *window("class", -2, 2, 2),
        *_each(
            "term[0], term[-1] term[0] term[1], term[0] ingredient[0], term[0] section[0], term[0] shape[0] edge[0]",
            "doubt[0], doubt[0] term[0], doubt[0] source[0], family[0], family[0] class[1], family[0] section[0]",
            "term[0] word[-1], term[0] word[1], term[0] family[-1], term[0] family[1], term[0] class[1] class[2]",
            "term[0] class[-1], term[-1] word[0], term[1] word[0], term[-1] class[0], class[1] class[2] class[3]",
            "term[-1] shape[0] gap[0], term[1] shape[0] gap[1], term[-2] word[-1] term[0], term[2] word[1] term[0]",
            "word[0] class[1], word[0] class[-1], section[0] class[-1], section[0] shape[0], shape[-1] shape[0]",
        ),
    ],
}

FIELDS = _LISTS | {
    "F1": _WORDS,
    "F2": [*_PROPERTIES, *_each("class[0], since[0], until[0]"), *window("drug", -2, 2)],
    "F5": [
        *window("role", -3, 3),
        *window("role", -2, 2, 2),
        *window("role", -2, 2, 3),
        *window("sig", -2, 2),
        *window("sig", -1, 1, 2),
        *window("cluster", -1, 1),
        *_each(
            "prefix3[0], suffix3[0], shape[0], family[0], gap[0] gap[1], edge[0], edge[1], since[0], until[0]",
            "sig[-1] sig[0] sig[1], sig[0] since[0], sig[0] until[0], sig[0] sides[0], sig[0] section[0]",
            "sig[0] symbol[-1], sig[0] symbol[1], sig[0] symbol[-2], sig[0] symbol[2], sig[0] role[0]",
            "sig[0] role[-1], sig[0] role[1], sig[0] role[-2] role[-1], sig[0] role[1] role[2]",
            "role[0] since[0], role[0] until[0], role[0] sides[0], role[0] section[0], role[0] edge[1]",
            "word[0] role[-1], word[0] role[1], word[0] sides[0], word[0] sig[-1], word[0] sig[1], word[0] shape[0]",
            "role[0] sig[-1], role[0] sig[1], role[0] gap[0] gap[1], word[0] edge[1] sig[-1]",
        ),
    ],
}

REASONS = [
    *window("symbol", -3, 2),
    *window("symbol", -2, 1, 2),
    *_each(
        "cluster[0], cluster[1], family[-1], family[0], suffix4[0], edge[0] edge[1], symbol[-1] since[0]",
        "condition[-1] condition[0] condition[1], condition[0] since[0], condition[-1] word[0], condition[1] word[0]",
        "condition[0] symbol[-1], condition[0] symbol[1], condition[0] symbol[-2], role[-3] role[-2] role[-1]",
        "word[0] word[1], word[-1] word[0] condition[0], cluster[-1], cluster[-2], family[1], suffix3[0] condition[0]",
        "family[0] symbol[-1], family[0] symbol[1], family[0] condition[-1], family[0] condition[1], family[0] edge[1]",
        "family[-1] family[0] family[1], shape[0] condition[0], since[0] until[0] condition[0]",
        "condition[0] section[0]",
    ),
]
