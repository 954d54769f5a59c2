# ruff: noqa: E501
"""Picks the pairs of leaf phrases that may mean the same, or exclude each other, for a model to rule on.

Different names, numbers, orders of words, tenses, modals and hedges never match, whatever a model would say.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language import lexicon as lx
from argrecon.language.laws import of_one_subject
from argrecon.language.words import stem
from argrecon.logic.formula import Atom, Formula, atoms
from argrecon.logic.wording import say

_WORD = re.compile(r"[\w$€£%.:-]*[\w%]")
_MOODS = lx.words("did was will would now can may might must should not no never without only if unless because or")
_MOODS |= lx.HEDGES | lx.words(
    "all every each that most many few some according novel story film dream theory fake former alleged like almost less than before after"
)
_GRAMMAR = lx.CLOSED - lx.PREPOSITIONS - lx.SUBJECT_PRONOUNS | {"now"}


class LeafPair(NamedTuple):
    source: Atom
    target: Atom
    is_part: bool  # the target's words are all the source's, so one direction is enough; otherwise both must hold
    may_exclude: bool
    overlap: float


def leaf_pairs(sentences: Sequence[Formula]) -> list[LeafPair]:
    """Return the likeliest pairs first. Leaves that the wording has already tied to another sentence are left alone."""
    found = [atoms(sentence) for sentence in sentences]
    uses = Counter(said for some in found for said in {said_by(atom) for atom in some})
    pairs = {}
    for some, others in combinations(found, 2):
        for one in some:
            for other in others:
                loose = (uses[said_by(one)] == 1) + (uses[said_by(other)] == 1) + 2 * (said_by(one) == said_by(other))
                for pair in _pairs(*(of_one_subject(one, other) or (one, other)), loose):
                    pairs[pair.source, pair.target] = pair
    return sorted(pairs.values(), key=lambda pair: -pair.overlap)[: thresholds.MAX_PAIRS]


def said_by(atom: Atom) -> tuple[str, ...]:
    """What an atom says of its subject."""
    return tuple(
        word
        for part in atom.pattern
        if part != 0
        for word in ([part] if isinstance(part, str) else atom.terms[part].key)
    )


def _pairs(one: Atom, other: Atom, loose: int) -> Iterator[LeafPair]:
    if one == other or _variables(one) != _variables(other) or len(_variables(one)) > 1:
        return
    has_one_subject = bool(one.terms) and one.terms[:1] == other.terms[:1]
    ours, theirs = (_stems(said_by(atom) if has_one_subject else atom.key) for atom in (one, other))
    if len(set(ours)) < len(set(theirs)):
        one, other, ours, theirs = other, one, theirs, ours
    shared = set(ours) & set(theirs)
    if not theirs or [word for word in ours if word in shared] != [word for word in theirs if word in shared]:
        return
    if (
        not _has_same_force(one, other)
        or {"most", "many", "few"} & set(one.key[:1])
        or not _rigid(other) <= _rigid(one)
    ):
        return
    content = set(theirs) - lx.PREPOSITIONS
    overlap = len(shared - lx.PREPOSITIONS) / max(len(content), 1)
    if shared == set(theirs) != set(ours) and has_one_subject and said_by(one)[:1] == said_by(other)[:1]:
        yield LeafPair(one, other, True, False, overlap * len(theirs) / len(ours))
        return
    is_short = has_one_subject and loose >= 2 and len(set(ours) - lx.PREPOSITIONS) <= thresholds.SHORT_LEAF
    if loose and _rigid(one) == _rigid(other) and (overlap >= thresholds.OVERLAP or is_short):
        differing = [[word for word in atom.key if stem(word) not in shared | _GRAMMAR] for atom in (one, other)]
        differing = [
            [word for word in some if not has_one_subject or word in said_by(one) + said_by(other)]
            for some in differing
        ]
        may_exclude = (
            has_one_subject
            and all(len(some) == 1 for some in differing)
            and _may_be_opposites(one, other, differing[0][0], differing[1][0])
        )
        yield LeafPair(one, other, False, may_exclude, len(shared) / len({*ours, *theirs}))


def _may_be_opposites(one: Atom, other: Atom, first: str, second: str) -> bool:
    """That a cat is no dog is knowledge of the world; that what is safe is not dangerous is of the words."""
    if one.wording.is_class or other.wording.is_class or (first in lx.PREPOSITIONS) != (second in lx.PREPOSITIONS):
        return False
    are_verbs = all(
        lx.verb_forms(word)
        and re.search(rf"\b{word[:3]}|^", say(atom))
        and said_by(atom).index(word) <= 2
        and not {"is", "was"} & set(atom.key)
        for word, atom in ((first, one), (second, other))
        if word in said_by(atom)
    )
    return are_verbs or all(
        lx.is_adjective(word) and atom.key[-1] == word for word, atom in ((first, one), (second, other))
    )


def _stems(words: Sequence[str]) -> list[str]:
    return list(
        dict.fromkeys(
            word if word in lx.CLOSED else stem(word) for word in words if word not in _GRAMMAR and word != "of"
        )
    )


def _variables(atom: Atom) -> set[str]:
    return {term.text for term in atom.terms if term.kind == "variable"}


def _rigid(atom: Atom) -> set[str]:
    """Return an atom's names and numbers."""
    words = _WORD.findall(say(atom))
    names = {word.lower() for word in words if word[0].isupper() or (lx.is_unknown(word) and "-" not in word)}
    return {
        word
        for word in atom.key
        if any(map(str.isdigit, word)) or word in names or word in lx.SUBJECT_PRONOUNS - {"it"}
    }


def _has_same_force(one: Atom, other: Atom) -> bool:
    def moods(atom: Atom) -> set[str]:
        found = {word.replace("was", "did") for word in atom.key if word in _MOODS} - {"now"}
        return found | {"attitude" for word in said_by(atom)[:-1] if lx.verb_lemma(word) in lx.ATTITUDES}

    return moods(one) == moods(other)
