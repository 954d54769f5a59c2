"""Beam search for many prompts at once. A prompt that is finished gives its place in the batch to the next one."""

from collections import deque
from collections.abc import Container, Sequence

import torch
from torch import Tensor

from argrecon.neural.llama import Llama, Reading

BATCH_TOKENS = 256
MEMORY_BYTES = 300 * 2**20  # for the keys and values of the prompts in progress
_USUAL_ANSWER = 24  # tokens


class _Search:
    """The beams of one prompt share a memory, in which each sees only its own ancestors."""

    def __init__(self, prompt: list[int], width: int, ends: Container[int], limit: int) -> None:
        self._start, self._width, self._ends, self._limit = len(prompt), width, ends, limit
        causal = torch.ones(len(prompt), len(prompt), dtype=torch.bool).tril()
        self.reading = Reading(prompt, list(range(len(prompt))), causal, 1)
        self._beams: list[tuple[float, list[int]]] = [(0.0, [])]
        self._finished: list[tuple[float, list[int]]] = []

    @property
    def answers(self) -> list[list[int]]:
        return [tokens for _, tokens in sorted(self._finished, reverse=True)[: self._width]]

    def advance(self, scores: Tensor) -> bool:
        """Extend the beams by a token, and tell whether the search goes on."""
        best = scores.topk(min(2 * self._width, scores.size(1)))
        candidates = [
            (self._beams[parent][0] + score, parent, token)
            for parent, row in enumerate(zip(best.values.tolist(), best.indices.tolist(), strict=True))
            for score, token in zip(*row, strict=True)
        ]
        beams, parents = [], []
        for rank, (score, parent, token) in enumerate(sorted(candidates, reverse=True)):
            tokens = [*self._beams[parent][1], token]
            if token not in self._ends:
                beams.append((score, tokens))
                parents.append(parent)
            elif rank < self._width:
                self._finished.append((score / len(tokens), tokens))
            if len(beams) == self._width:
                break
        if not beams or len(self._finished) >= self._width or len(beams[0][1]) == self._limit:
            self.reading.memory.clear()
            return False
        inherited = self.reading.visible[-len(self._beams) :][parents]
        visible = torch.cat([inherited, torch.eye(len(beams), dtype=torch.bool)], 1)
        positions = [self._start + len(tokens) - 1 for _, tokens in beams]
        self.reading = Reading([tokens[-1] for _, tokens in beams], positions, visible, len(beams), self.reading.memory)
        self._beams = beams
        return True


def search(
    model: Llama, prompts: Sequence[list[int]], width: int, ends: Container[int], limit: int
) -> list[list[list[int]]]:
    """Return up to ``width`` answers to each prompt, the likeliest first, that reach an end within ``limit`` tokens."""
    waiting = deque(prompts)
    searches: list[_Search] = []
    active: dict[_Search, int] = {}  # with the memory that each is likely to need
    while waiting or active:
        tokens = sum(len(search.reading.tokens) for search in active)
        while waiting and tokens < BATCH_TOKENS and sum(active.values()) < MEMORY_BYTES:
            prompt = waiting.popleft()
            searches.append(_Search(prompt, width, ends, limit))
            active[searches[-1]] = (len(prompt) + width * _USUAL_ANSWER) * model.bytes_a_token
            tokens += len(prompt)
        scores = model([search.reading for search in active])
        active = {search: active[search] for search, own in zip(active, scores, strict=True) if search.advance(own)}
    return [search.answers for search in searches]
