"""Tunes the generator to write rules, and to make statements stand alone."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from peft import LoraConfig

from argrecon.language.posing import is_faithful, may_need_context, set_aside
from argrecon.language.words import content_words
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import ask_for_rule, ask_to_stand_alone
from argrecon.research.corpora.maps import Edge, Text, read_rules, read_texts
from argrecon.research.corpora.rows import DATA
from argrecon.research.generator.teaching import Lesson, teach

LORA = LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM")
REWRITES = 1500


def train_generator(start: Checkpoint, output: Path) -> None:
    """Rebuild the shipped adapter, from a base model or on top of an adapter."""
    rng = random.Random(0)
    texts = read_texts("maps-train.jsonl")
    edges = [text.posed(edge, resolved=rng.random() < 0.8) for text in texts for edge in text.edges]
    edges += read_rules(DATA / "rules-train.jsonl")
    rewrites = rng.sample([lesson for text in texts for lesson in _rewrites(text, rng)], REWRITES)
    teach([_rule_lesson(edge, rng) for edge in edges] + rewrites, start, LORA, 6e-4, output)


def tune_generator(edges: Iterable[Edge], start: Checkpoint, output: Path) -> None:
    """Train an adapter further, on a user's own rules."""
    rng = random.Random(0)
    teach([_rule_lesson(edge, rng) for edge in edges], start, LORA, 2e-4, output)


def _rule_lesson(edge: Edge, rng: random.Random) -> Lesson:
    """One lesson in eight names words that the rule must use, as a second attempt does."""
    answer = " ".join(edge.rules)
    used = content_words(answer)
    shared = [word for stem, word in content_words(f"{edge.premise} {edge.claim}").items() if stem in used]
    mention = rng.sample(shared, min(3, len(shared))) if rng.random() < 1 / 8 else []
    return ask_for_rule(edge.premise, edge.relation, edge.claim, mention=mention, chain=len(edge.rules) > 1), answer


def _rewrites(text: Text, rng: random.Random) -> Iterator[Lesson]:
    for at, unit in enumerate(text.units):
        # Maps often name their topic by a few bare words.
        topic = re.sub(r"^\w+ (?:we |you )?|\?", "", text.topic).lower() if rng.random() < 0.5 else text.topic
        neighbour = text.wording([at - 1], resolved=False) if at else ""
        statement, alone = set_aside(unit["text"]), text.wording([at], resolved=True)
        wanted = "alone" in unit or rng.random() < 0.5
        if wanted and may_need_context(unit["text"]) and is_faithful(alone, statement, f"{topic} {neighbour}"):
            yield ask_to_stand_alone(statement, neighbour, topic), alone
