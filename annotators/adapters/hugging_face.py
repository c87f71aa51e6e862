import re
from collections.abc import Iterable, Iterator
from statistics import mean
from typing import Annotated

from casflow.annotators.adapters.adapter import Adapter, Entity, encodable
from casflow.pipeline import Cas, ConfigurationError, Param

WINDOWS_AT_A_TIME = 8
_TAG = re.compile(r"(?:([BIESLU])[-_])?(.*)", re.DOTALL)
_OUTSIDE = "O"


class HuggingFaceTagger(Adapter):
    """Marks the entities that a Hugging Face token classifier finds, as the types that `labels` maps them to.

    A long note goes to it in overlapping windows. Each word takes its tag from the window where it is most central.
    """

    window: Annotated[int, Param("The most word pieces that it gets at a time, if it can take them.", minimum=16)] = 512
    threshold: Annotated[float, Param("The least mean probability of an entity's words.", minimum=0, maximum=1)] = 0.0
    device: Annotated[str, Param('Where PyTorch runs it, such as "cuda".')] = "cpu"

    def initialize(self) -> None:
        self._torch = self.library("torch", "transformers")
        transformers = self.library("transformers", "transformers")
        # A model's own code is never run.
        options = {"trust_remote_code": False, "local_files_only": self.folder is not None}
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(self.source, **options)
            classifier = transformers.AutoModelForTokenClassification
            model, loading = classifier.from_pretrained(self.source, output_loading_info=True, **options)
        except (OSError, ValueError) as error:
            advice = "without internet, copy the model here and name it with folder"
            raise ConfigurationError(f'cannot load "{self.source}" ({str(error).splitlines()[0]}); {advice}') from None
        if loading["missing_keys"] or not self._tokenizer.is_fast:
            raise ConfigurationError(f'"{self.source}" must be a trained token classifier, with a fast tokenizer')
        self._model = model.to(self.device).eval()
        self.check_labels({_parts(tag)[1] for tag in model.config.id2label.values()} - {_OUTSIDE})
        # RoBERTa counts two positions that no token can have.
        positions = getattr(model.config, "max_position_embeddings", self.window + 2) - 2
        self._length = min(self.window, self._tokenizer.model_max_length, positions)

    def entities(self, cas: Cas) -> Iterator[Entity]:
        return (entity for entity in joined(self._tagged_words(cas.text)) if (entity.confidence or 0) >= self.threshold)

    def _tagged_words(self, text: str) -> list[Entity]:
        """A word has the tag of its first piece."""
        encoded = self._tokenizer(
            encodable(text),
            max_length=self._length,
            stride=self._length // 4,
            truncation=True,
            padding=True,
            return_overflowing_tokens=True,
            return_tensors="pt",
        )
        best: dict[tuple[int, int], tuple[int, int, str, float]] = {}
        for first in range(0, len(encoded.encodings), WINDOWS_AT_A_TIME):
            part = slice(first, first + WINDOWS_AT_A_TIME)
            inputs = {key: encoded[key][part].to(self.device) for key in self._tokenizer.model_input_names}
            with self._torch.inference_mode():
                chances, tags = self._model(**inputs).logits.softmax(-1).max(-1)
            for window, of_chances, of_tags in zip(
                encoded.encodings[part], chances.tolist(), tags.tolist(), strict=True
            ):
                pieces = [(at, word) for at, word in enumerate(window.word_ids) if word is not None]
                for at, word in pieces:
                    room = min(at - pieces[0][0], pieces[-1][0] - at)
                    if room > best.get(span := window.offsets[at], (-1,))[0]:
                        best[span] = room, word, self._model.config.id2label[of_tags[at]], of_chances[at]
        words: dict[int, Entity] = {}
        for (begin, end), (_, word, tag, chance) in sorted(best.items()):
            words[word] = words.get(word, Entity(begin, end, tag, chance))._replace(end=end)
        return list(words.values())


def joined(words: Iterable[Entity]) -> Iterator[Entity]:
    """Joins tagged words into entities. It reads IO, BIO, BIOES and BILOU tags."""
    runs: list[list[Entity]] = []
    open_label = None
    for word in words:
        place, label = _parts(word.label)
        if label != _OUTSIDE:
            if label != open_label or place in ("B", "S", "U"):
                runs.append([])
            runs[-1].append(word._replace(label=label))
        open_label = None if place in ("E", "L", "S", "U") else label
    for run in runs:
        yield Entity(run[0].begin, run[-1].end, run[0].label, round(mean(word.confidence or 0 for word in run), 3))


def _parts(tag: str) -> tuple[str | None, str]:
    match = _TAG.fullmatch(tag)
    assert match
    return match[1], match[2]
