"""The content words and negations of a sentence."""

import re
from collections.abc import Sequence
from functools import cache

from snowballstemmer import stemmer

_STEMMER = stemmer("english")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_NEGATION = re.compile(r"\b(?:not|no|never|nobody|nothing|none|neither|nor|cannot|without)\b|n['’]t\b", re.I)
_AUXILIARY = re.compile(
    r"\b(is|are|was|were|will|would|should|must|can|could|does|did|do(?= not))( ?not| no)?\b(?!['’])"
)
_FUNCTION_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being but by can cannot could did do does
    doing for from had has have having he her here him his how i if in into is it its just may me might more most much
    must my no nor not of on one or our own really shall she should so some such than that the their them then there
    these they this those to too us very was we were what when where which while who whom will with would yes you your
    aren couldn didn doesn don hasn haven isn shouldn wasn weren won wouldn""".split()  # noqa: SIM905
)


@cache
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def content_words(text: str) -> dict[str, str]:
    """Map the stem of each content word to its spelling, in the order of the text."""
    words = (re.split("['’]", word)[0] for word in _WORD.findall(text.lower()))
    return {stem(word): word for word in words if word not in _FUNCTION_WORDS}


def negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def share_covered(text: str, by: str) -> float:
    """Return the share of a text's content words that another text has too."""
    words = content_words(text).keys()
    return len(words & content_words(by).keys()) / len(words) if words else 1.0


def missing_words(text: str, others: Sequence[str]) -> list[str]:
    """Return the content words of a text that some others leave out."""
    covered = content_words(" ".join(others))
    return [word for key, word in content_words(text).items() if key not in covered]


def negate(clause: str) -> str:
    """Return a clause's denial, by its first auxiliary verb where it has one.

    >>> negate("it is safe"), negate("they cannot fly"), negate("it works")
    ('it is not safe', 'they can fly', 'it is false that it works')
    """
    match = _AUXILIARY.search(clause)
    if not match:
        return f"it is false that {clause}"
    verb = {None: f"{match[1]} not", " no": f"{match[1]} a"}.get(match[2], match[1])
    return clause[: match.start()] + verb + clause[match.end() :]
