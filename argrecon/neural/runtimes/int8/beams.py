"""Beam search for many prompts at once. A prompt that is finished gives its place in the batch to the next one."""

from collections import deque
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

from argrecon.neural.runtimes.int8.llama import Llama, Memory

ROWS = 64  # beams in a pass: enough for the arithmetic, and not the reading of the weights, to take the time
PROMPT_TOKENS = 256  # in a pass: with more, the states leave the CPU's cache
MEMORY_BYTES = 1500 * 2**20  # for the keys and values of the beams in progress, should all run to their limit

Choices = list[tuple[float, int]]  # the likeliest next tokens, each after its log-probability


@dataclass
class _Beam:
    tokens: list[int]  # the prompt, and the answer so far
    score: float
    row: int  # of the memory. It holds all the tokens that have been read
    choices: Choices = field(default_factory=list)


@dataclass
class _Search:
    start: int  # of the answer
    beams: list[_Beam]
    finished: list[tuple[float, list[int]]]

    def advance(self, width: int, ends: Container[int], limit: int) -> None:
        """Extend the beams by a token. None is left once the search is over."""
        longer = [
            _Beam([*beam.tokens, token], beam.score + score, beam.row)
            for beam in self.beams
            for score, token in beam.choices
        ]
        self.beams = []
        for rank, beam in enumerate(sorted(longer, key=lambda beam: -beam.score)):
            answer = beam.tokens[self.start :]
            if answer[-1] in ends:
                if rank < width:
                    self.finished.append((beam.score / len(answer), answer))
            elif len(self.beams) < width and len(answer) < limit:
                self.beams.append(beam)
        if len(self.finished) >= width:
            self.beams = []


def search(
    model: Llama, prompts: Sequence[list[int]], width: int, ends: Container[int], limit: int
) -> list[list[list[int]]]:
    """Return up to ``width`` answers to each prompt, the likeliest first, that reach an end within ``limit`` tokens."""
    length = max(map(len, prompts)) + limit
    places = max(1, min(ROWS, MEMORY_BYTES // model.new_memory(1, length).nbytes) // width)
    rows = _Rows(model, model.new_memory(places * width, length), 2 * width)
    searches = [_Search(len(prompt), [_Beam(prompt, 0.0, 0)], []) for prompt in prompts]
    waiting, active = deque(searches), list[_Search]()
    while waiting or active:
        joining = [waiting.popleft() for _ in range(min(len(waiting), places - len(active)))]
        rows.begin([search.beams[0] for search in joining])
        for search in (active := active + joining):
            search.advance(width, ends, limit)
        active = [search for search in active if search.beams]
        rows.extend([beam for search in active for beam in search.beams])
    return [[answer for _, answer in sorted(search.finished, reverse=True)[:width]] for search in searches]


class _Rows:
    """Keeps the beams in the first rows of the memory, one each, since a pass reads those."""

    def __init__(self, model: Llama, memory: Memory, count: int) -> None:
        self._model, self._memory, self._count = model, memory, count
        self._held: dict[int, list[int]] = {}  # the tokens in each row
        self._used = 0

    def begin(self, beams: list[_Beam]) -> None:
        """Read some prompts into the next free rows."""
        size = max(1, PROMPT_TOKENS // max((len(beam.tokens) for beam in beams), default=1))
        for at in range(0, len(beams), size):
            some = beams[at : at + size]
            self._read(some, [0] * len(some))

    def extend(self, beams: list[_Beam]) -> None:
        """Read each beam's last token. A beam stays in its parent's row if it can, and otherwise gets a copy."""
        staying = {beam.row: beam for beam in beams if beam.row < len(beams)}
        free = [row for row in range(len(beams)) if row not in staying]
        for row, beam in zip(free, [beam for beam in beams if staying.get(beam.row) is not beam], strict=True):
            differing = slice(len(commonprefix([self._held[beam.row], self._held.get(row, [])])), len(beam.tokens) - 1)
            self._memory[:, :, row, :, differing] = self._memory[:, :, beam.row, :, differing]
            staying[row] = beam
        self._used = 0
        if ordered := [staying[row] for row in range(len(beams))]:
            self._read(ordered, [len(beam.tokens) - 1 for beam in ordered])

    def _read(self, beams: list[_Beam], known: list[int]) -> None:
        texts = [beam.tokens[count:] for beam, count in zip(beams, known, strict=True)]
        memory = self._memory[:, :, self._used : self._used + len(beams)]
        for beam, choices in zip(beams, self._model.read(texts, known, memory, self._count), strict=True):
            beam.row, beam.choices = self._used, choices
            self._held[beam.row] = beam.tokens
            self._used += 1
