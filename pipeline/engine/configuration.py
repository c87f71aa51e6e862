"""Parameter declarations and settings in descriptors, and UIMA's rules for groups."""

from typing import Any

import msgspec

from casflow.pipeline.engine.descriptor import VALUE_TYPES, Descriptor, Group, ParameterDeclaration, Setting, Settings
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.xml import Element, find_all, folder_of, place_of, tag_of, text_of


def parse_parameters(metadata: Element, descriptor: Descriptor) -> None:
    for section in find_all(metadata, "configurationParameters"):
        descriptor.default_group = section.get("defaultGroup")
        descriptor.search_strategy = section.get("searchStrategy", descriptor.search_strategy)
        holders: list[tuple[Group, Element]] = [(None, section)]
        for element in find_all(section, "configurationGroup"):
            for group in element.get("names", "").split():
                holders += [(group, holder) for holder in [*find_all(section, "commonParameters"), element]]
        descriptor.groups = list(dict.fromkeys(group for group, _ in holders if group))
        for name, holder in holders:
            for element in find_all(holder, "configurationParameter"):
                declaration = _declaration(element)
                descriptor.parameters[name, declaration.name] = declaration
                if text_of(element, "externalOverrideName"):
                    descriptor.unsupported.append(
                        f'{declaration.place}: external overrides ("{declaration.name}") are not supported; '
                        "remove <externalOverrideName> and use --set"
                    )


def _declaration(element: Element) -> ParameterDeclaration:
    return ParameterDeclaration(
        text_of(element, "name"),
        " ".join(text_of(element, "description").split()),
        text_of(element, "type"),
        text_of(element, "multiValued").lower() == "true",
        text_of(element, "mandatory").lower() == "true",
        tuple((target.text or "").strip() for target in find_all(element, "overrides/*")),
        place_of(element),
    )


def parse_settings(holder: Element) -> Settings:
    sections: list[tuple[Group, Element]] = [(None, s) for s in find_all(holder, "configurationParameterSettings")]
    sections += [(s.get("name"), s) for s in find_all(holder, "configurationParameterSettings/settingsForGroup")]
    settings = {}
    for group, section in sections:
        for pair in find_all(section, "nameValuePair"):
            values = find_all(pair, "value/*")
            if not values and text_of(pair, "value"):
                raise ConfigurationError(f"{place_of(pair)}: a value needs its type, as in <string>...</string>")
            for value in values:
                settings[group, text_of(pair, "name")] = Setting(_value(value), place_of(pair), folder_of(pair))
    return settings


def _value(element: Element) -> Any:
    tag, text = tag_of(element), (element.text or "").strip()
    if tag == "array":
        return list(map(_value, element))
    if tag not in VALUE_TYPES:
        raise ConfigurationError(f"{place_of(element)}: <{tag}> is no type of value; {suggest(tag, VALUE_TYPES)}")
    try:
        return msgspec.convert(text, bool, strict=False) if tag == "boolean" else VALUE_TYPES[tag](text)
    except (ValueError, msgspec.ValidationError):
        raise ConfigurationError(f'{place_of(element)}: "{text}" is no {tag}') from None


def group_settings(descriptor: Descriptor, settings: Settings, group: Group) -> dict[str, Setting]:
    """The settings that a component sees in a group. Outside any group it sees the default group."""
    chain: list[Group] = [group]
    if group and descriptor.search_strategy == "language_fallback":
        parts = group.replace("_", "-").split("-")
        chain += [group[: len("-".join(parts[:count]))] for count in range(len(parts) - 1, 0, -1)]
    if group is None or descriptor.search_strategy != "none":
        chain += [descriptor.default_group, None]
    return {name: setting for link in reversed(chain) for (at, name), setting in settings.items() if at == link}
