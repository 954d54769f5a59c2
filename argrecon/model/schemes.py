"""argrecon's twelve argument schemes, and the names that Walton, AIFdb and the AIF ontology have for them."""

import re
from functools import lru_cache

SCHEMES: dict[str, tuple[str, ...]] = {
    "consequences": (
        *("Positive Consequences", "Negative Consequences", "Opposite Consequences", "Pragmatic", "Waste"),
        *("Sunk Costs", "Fear Appeal", "Danger Appeal", "Threat", "Slippery Slope", "Causal Slippery Slope"),
        *("Full Slippery Slope", "Precedent Slippery Slope", "Verbal Slippery Slope", "Gradualism"),
    ),
    "goal": ("Practical Reasoning", "Two Person Practical Reasoning", "Practical Inference", "Conflicting Goals"),
    "values": ("Positive Value", "Negative Value", "Value Based Practical Reasoning", "Need For Help", "Distress"),
    "rule": (
        *("Established Rule", "Exceptional Case", "Precedent", "Commitment", "Definition", "Classification"),
        *("Verbal Classification", "Definition To Verbal Classification", "Vague Verbal Classification"),
        *("Arbitrary Verbal Classification", "Vagueness Of Verbal Classification"),
        "Arbitrariness Of Verbal Classification",
    ),
    "cause": ("Cause To Effect", "Correlation To Cause", "Causal", "Other Causal Factors Involved"),
    "sign": (
        *("Evidence To Hypothesis", "Falsification Of Hypothesis", "Effect To Cause"),
        *("Best Explanation", "Abductive", "Abduction", "Sign From Other Events"),
    ),
    "example": ("Illustration", "Generalisation", "Generalization"),
    "analogy": ("Practical Reasoning From Analogy", "Differences Undermine Similarity"),
    "authority": ("Expert Opinion", "Position To Know", "Witness Testimony", "Testimony"),
    "popularity": ("Popular Opinion", "Popular Practice", "Ad Populum", "Tradition"),
    "person": (
        *("Ad Hominem", "Direct Ad Hominem", "Generic Ad Hominem", "Circumstantial Ad Hominem", "Bias", "Ethotic"),
        *("Inconsistent Commitment", "Pragmatic Inconsistency", "Tu Quoque"),
    ),
    "alternatives": ("Alternative Means", "Dilemma"),
}

_FILLERS = frozenset({"argument", "argumentation", "appeal", "inference", "scheme", "from", "by", "a", "an", "the"})


@lru_cache(maxsize=1024)
def scheme_named(name: str) -> str | None:
    """Return which of the twelve a name means, whatever its case and spacing, or None.

    >>> [scheme_named(name) for name in ("ExpertOpinion", "Argument from an Established Rule", "Modus Ponens")]
    ['authority', 'rule', None]
    """
    return _BY_KEY.get(scheme_key(name))


def scheme_key(name: str) -> str:
    """Return what all the ways to spell one name have in common."""
    words = map(str.lower, re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))
    return "".join(word for word in words if word not in _FILLERS).removeprefix("to").removesuffix("s")


_BY_KEY = {scheme_key(name): scheme for scheme, names in SCHEMES.items() for name in (scheme, *names)}
