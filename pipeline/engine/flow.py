"""Turns a recipe into checked steps: resolves its descriptor, then applies the user's changes and settings."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.own_types import declarations_of
from casflow.pipeline.engine.components import Annotator, Upstream
from casflow.pipeline.engine.composition import compose_descriptor, delegate_of
from casflow.pipeline.engine.conclusions import default_steps, defaults_writing, left_out, with_conclusions
from casflow.pipeline.engine.descriptor import Descriptor, Node, Setting
from casflow.pipeline.engine.ordering import check_capabilities, check_order
from casflow.pipeline.engine.recipe import Recipe, Source
from casflow.pipeline.engine.resolution import Resolution, walk
from casflow.pipeline.engine.settings import apply_user_settings, missing_settings, settle
from casflow.pipeline.engine.step import Step
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.typesystems import Sentence, Token

RULES = "rules"
"""The built-in descriptor that --rules adds, and the key of its rule annotator."""
_INDISPENSABLE = frozenset([Token.type_name, Sentence.type_name])
"""Without these, no later step could find anything."""


class Flow:
    """Raises one ConfigurationError with every fault."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        if isinstance(recipe.source, str | Path):
            self.root = delegate_of(recipe.source, "", recipe.data_path)
        else:
            self.root = compose_descriptor(recipe.source, recipe.inputs, recipe.data_path)
        self.descriptors = list(walk(self.root))
        self.inputs = list(self.root.inputs)
        """The types that no step has to write: those that documents bring, and those of disabled steps."""
        self.omitted = left_out(self.root)
        """The default concluding components that must not run."""
        self.choices: dict[str, tuple[str, ...]] = {}
        """The values that steps give to a feature, by "TYPE:FEATURE", where they can list them."""
        self._problems: list[str] = []
        self.steps = self._resolved(self.root)
        is_resolved = not self._problems
        if recipe.changes:
            self._change()
        classes = [step.component_class for step in self.steps if step.component_class]
        in_python = declarations_of(name for each in classes for name in (*each.reads, *each.writes))
        described = [declaration for descriptor in self.descriptors for declaration in descriptor.types]
        self.typesystem = clinical_typesystem().merged([*described, *in_python])
        is_declared = self._declare()
        named = self.steps
        self.steps = with_conclusions(named, self.omitted)

        problems = [*self._problems, *apply_user_settings(self.steps, recipe.settings, recipe.folder)]
        problems += [problem for step in self.steps for problem in settle(step, recipe.data_path)]
        problems += check_capabilities(self.steps, self.typesystem)
        if self.root.kind == "aggregate" and is_resolved and is_declared:
            problems += check_order(named, self.inputs, self.typesystem)
        # A primitive may leave a mandatory parameter to the aggregates that use it.
        self.missing = [problem for step in self.steps for problem in missing_settings(step)]
        if problems or (self.missing and self.root.kind == "aggregate"):
            raise ConfigurationError(*dict.fromkeys(problems + self.missing))

    @property
    def parallel(self) -> bool:
        """Whether its components may run in several processes at once."""
        forbids = any(each.kind == "aggregate" and each.parallel is False for each in self.descriptors)
        return not forbids and all(step.parallel for step in self.steps if step.descriptor.kind != "reader")

    def _resolved(self, descriptor: Descriptor) -> list[Step]:
        resolution = Resolution(descriptor, self._recipe.data_path)
        self._problems += resolution.problems
        return resolution.steps

    def _change(self) -> None:
        changes = self._recipe.changes
        if changes.rules:
            self._add_rules()
        # The default concluding steps have keys too, even where no descriptor names them.
        written = {name for step in self.steps for name in step.writes}
        unnamed = [s for s in default_steps() if written.isdisjoint(s.writes) and s.descriptor not in self.omitted]
        self.steps = [*self.steps, *unnamed]
        for key, source in changes.replace.items():
            if found := self._under(key, "--replace"):
                self._exchange(found[1], self._replacement(source, *found))
        # They are added again where they are needed, unless one was replaced and the others must keep their order.
        is_untouched = all(step in self.steps for step in unnamed)
        # All are looked up first, so that a step can be named beside its aggregate.
        for found in filter(None, [self._under(key, "--disable") for key in changes.disable]):
            self.inputs += [name for step in found[1] for name in step.writes if name not in _INDISPENSABLE]
            self._exchange(found[1], [])
        self.steps = [step for step in self.steps if not (is_untouched and step in unnamed)]
        if not self.steps:
            self._problems.append("--disable: no step is left")

    def _under(self, key: str, option: str) -> tuple[tuple[str, ...], list[Step]] | None:
        """The full key of a step or an aggregate, with its steps. A key can leave out its leading parts."""
        paths = {
            ".".join(step.keys[:length]): step.keys[:length]
            for step in self.steps
            for length in range(1, len(step.keys) + 1)
        }
        wanted = key.replace("/", ".")
        matches = [wanted] if wanted in paths else [path for path in paths if path.endswith(f".{wanted}")]
        if len(matches) == 1:
            keys = paths[matches[0]]
            return keys, [step for step in self.steps if step.keys[: len(keys)] == keys]
        known = suggest(key, {keys[-1] for keys in paths.values()})
        problem = f"is ambiguous; write {' or '.join(sorted(matches))}" if matches else f"is no step's key; {known}"
        self._problems.append(f'{option} {key}: "{key}" {problem}')
        return None

    def _replacement(self, source: Source, keys: tuple[str, ...], old: list[Step]) -> list[Step]:
        place = f"--replace {keys[-1]}"
        delegate = delegate_of(source, place, self._recipe.data_path)
        self.descriptors += walk(delegate)
        holder = Descriptor("aggregate", place, delegates={keys[-1]: delegate}, flow=[Node(keys[-1], place)])
        holder.view_names[keys[-1]] = old[0].view_names
        return [replace(step, keys=(*keys[:-1], *step.keys)) for step in self._resolved(holder)]

    def _exchange(self, old: list[Step], new: list[Step]) -> None:
        self.omitted += defaults_writing({name for step in old for name in step.writes}, self.omitted)
        self.steps = [each for step in self.steps for each in (new if step is old[0] else [step]) if each not in old]

    def _add_rules(self) -> None:
        """The rules run last but for consumers, so that their patterns can name what any step has found."""
        built_in = delegate_of(RULES, "--rules", ())
        added = [replace(step, place="--rules") for step in self._resolved(built_in)]
        annotator = next(step for step in added if step.key == RULES)
        own = [s for s in self.steps if s.keys[-1] == RULES and s.component_class is annotator.component_class]
        if not own:
            written = {name for step in self.steps for name in step.writes}
            lacking = [step for step in added[: added.index(annotator)] if written.isdisjoint(step.writes)]
            added = [*lacking, *added[added.index(annotator) :]]
            for key in sorted({step.key for step in added} & {step.key for step in self.steps}):
                self._problems.append(f'--rules: the pipeline has another step "{key}"; give that one another key')
            at = len(self.steps)
            while at and _is_consumer(self.steps[at - 1]):
                at -= 1
            views = self.steps[at - 1].view_names if at else {}
            for step in added:
                step.view_names = views
            self.steps[at:at] = added
        step = own[-1] if own else annotator
        earlier = step.given.get((None, "files"))
        files = [earlier.folder / file for file in _listed(earlier.value)] if earlier else []
        given = Setting([*files, *self._recipe.changes.rules], "--rules", self._recipe.folder)
        step.given = step.given | {(None, "files"): given}

    def _declare(self) -> bool:
        """Ask the steps whose types depend on their settings, in order. Says whether all could answer."""
        recipe, is_whole = self._recipe, True
        # Faults in settings are reported once the flow is final.
        list(apply_user_settings(self.steps, recipe.settings, recipe.folder))
        written: dict[str, list[str]] = {}
        for step in self.steps:
            if step.declares and (list(settle(step, recipe.data_path)) or list(missing_settings(step))):
                is_whole = False
            elif step.declares:
                try:
                    declared = step.declare(Upstream(self.typesystem, written, self.choices))
                    self.typesystem = self.typesystem.merged([*declared.types, *declarations_of(declared.writes)])
                    self.choices |= declared.choices
                except ConfigurationError as error:
                    self._problems += error.args
                    is_whole = False
            written[step.key] = step.writes
        return is_whole


def _is_consumer(step: Step) -> bool:
    is_annotator = step.component_class is not None and issubclass(step.component_class, Annotator)
    return is_annotator and not step.writes and not step.declares


def _listed(value: object) -> Iterator[str]:
    return map(str, value if isinstance(value, list | tuple) else filter(None, [value]))
