"""Run an amrlib `parse_xfm` model with transformers alone."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import penman
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from argrecon.amr.deserialising import deserialise
from argrecon.amr.graphs import EMPTY, Node, join_passages, to_graph
from argrecon.amr.inputs import batch_by_length
from argrecon.amr.words import find_break, split_words
from argrecon.errors import ModelError

_BEAMS = 4
_BATCH_TOKENS = 320
_TASKS = ("parse_amr", "translation_amr_to_text")  # The second is the name in parse_t5 0.1.0.
_TOKENIZER_FILES = ("tokenizer.json", "vocab.json", "spiece.model")


class Seq2SeqParser:
    """Parses by generating the text of a graph. Its graphs have no alignments."""

    def __init__(self, folder: Path) -> None:
        tasks = json.loads((folder / "config.json").read_bytes()).get("task_specific_params") or {}
        settings = next((tasks[task] for task in _TASKS if task in tasks), None)
        if settings is None:
            raise ValueError("its config.json has neither a format_version nor task_specific_params.parse_amr")
        self._max_input, self._max_output = settings["max_in_len"], settings["max_out_len"]
        self._model = AutoModelForSeq2SeqLM.from_pretrained(folder).eval()
        has_tokenizer = any((folder / name).exists() for name in _TOKENIZER_FILES)
        source = folder if has_tokenizer else settings.get("tok_name_or_path") or settings["model_name_or_path"]
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(source)
        except (OSError, ValueError) as error:
            raise ModelError(f"{folder}: can't load the tokenizer {source}; put its files in this folder") from error

    def parse(self, sentences: Sequence[str]) -> list[penman.Graph]:
        """Return a graph for each sentence, in order."""
        texts = [list(self._split(sentence)) for sentence in sentences]
        passages = [passage for text in texts for passage in text]
        tops: dict[int, Node] = {}
        for batch in batch_by_length([self._length(passage) for passage in passages], _BATCH_TOKENS):
            tops.update(zip(batch, self._generate([passages[position] for position in batch]), strict=True))
        ordered = (tops[position] for position in range(len(passages)))
        return [to_graph(join_passages(list(islice(ordered, len(text))))) for text in texts]

    def _length(self, text: str) -> int:
        return len(self._tokenizer(text, verbose=False)["input_ids"])

    def _split(self, text: str) -> Iterator[str]:
        """Yield all of the text, in passages that fit the model's input."""
        text = "".join(character if character.isprintable() else " " for character in text).strip()
        if len(text) > 1 and self._length(text) > self._max_input:
            words = split_words(text)
            middle = words[find_break(words, 2 * len(words) // 3)].start if len(words) > 1 else len(text) // 2
            yield from self._split(text[:middle])
            yield from self._split(text[middle:])
        elif text:
            yield text

    @torch.inference_mode()
    def _generate(self, passages: list[str]) -> Iterator[Node]:
        """Yield the graph of each passage's best beam that has one."""
        outputs = self._model.generate(
            **self._tokenizer(passages, padding=True, return_tensors="pt", return_token_type_ids=False),
            max_length=self._max_output,
            num_beams=_BEAMS,
            num_return_sequences=_BEAMS,
            early_stopping=True,
            no_repeat_ngram_size=0,
        )
        for beams in outputs.split(_BEAMS):
            texts = self._tokenizer.batch_decode(beams, skip_special_tokens=True, clean_up_tokenization_spaces=False)
            yield next(filter(None, map(deserialise, texts)), Node(EMPTY))
