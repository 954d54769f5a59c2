"""Picks the pairs of leaf phrases that may mean the same, or exclude each other, for a model to rule on.

Different names, numbers, orders of words, tenses, modals and hedges never match, whatever a model would say.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language import lexicon as lx
from argrecon.language.laws import of_one_subject, said_by
from argrecon.language.words import stem
from argrecon.logic.formula import Atom, Formula, atoms
from argrecon.logic.wording import say

_WORD = re.compile(r"[\w$€£%.:-]*[\w%]")
_FORCE = lx.HEDGES | lx.PRIVATIVE | lx.NEGATIONS | lx.MODALS | lx.SUBORDINATORS
_FORCE |= lx.words("did without only or that all every each most many few some like less than before after")
_FORCE |= lx.words("according novel story film dream theory")  # what is so there need not be so
_GRAMMAR = (lx.CLOSED - lx.PREPOSITIONS - lx.SUBJECT_PRONOUNS) | lx.words("now own of")


class LeafPair(NamedTuple):
    source: Atom
    target: Atom
    is_part: bool  # the target only leaves out words of the source, so one direction is enough; else both must hold
    may_exclude: bool = False
    overlap: float = 0


def leaf_pairs(sentences: Sequence[Formula]) -> list[LeafPair]:
    """Return the likeliest pairs first. Leaves that the wording has already tied to another sentence are left alone."""
    found = [atoms(sentence) for sentence in sentences]
    uses = Counter(said for some in found for said in set(map(said_by, some)))
    pairs = {}
    for one, other in (two for sides in combinations(found, 2) for two in product(*sides)):
        loose = 2 if said_by(one) == said_by(other) else (uses[said_by(one)] == 1) + (uses[said_by(other)] == 1)
        if pair := _pair(*of_one_subject(one, other), loose):
            pairs[frozenset(pair[:2])] = pair
    return sorted(pairs.values(), key=lambda pair: -pair.overlap)[: thresholds.MAX_PAIRS]


def is_look_alike(premise: Formula, claim: Formula) -> bool:
    """Tell whether a claim is a premise with other names or numbers, or with its words in another order."""
    if not isinstance(premise, Atom) or not isinstance(claim, Atom) or premise == claim:
        return False
    ours, theirs = ([word for word in atom.key if word not in _rigid(atom)] for atom in (premise, claim))
    return sorted(premise.key) == sorted(claim.key) or (ours == theirs and bool(_rigid(claim) - _rigid(premise)))


def _pair(one: Atom, other: Atom, loose: int) -> LeafPair | None:
    """``loose`` says how many of the two occur in one sentence only."""
    if one == other or _variables(one) != _variables(other) or len(_variables(one)) > 1:
        return None
    has_one_subject = bool(one.terms) and one.terms[:1] == other.terms[:1]
    ours, theirs = (_stems(said_by(atom) if has_one_subject else atom.key) for atom in (one, other))
    if len(ours) < len(theirs):
        one, other, ours, theirs = other, one, theirs, ours
    shared = set(ours) & set(theirs)
    is_in_order = [word for word in ours if word in shared] == [word for word in theirs if word in shared]
    content = set(theirs) - lx.PREPOSITIONS
    overlap = len(shared & content) / max(len(content), 1)
    is_short = has_one_subject and loose == 2 and len(set(ours) - lx.PREPOSITIONS) <= thresholds.SHORT_LEAF
    if not (theirs and is_in_order and (overlap >= thresholds.OVERLAP or is_short)):
        return None
    is_vague = {"most", "many", "few"} & {*one.key[:1], *other.key[:1]}
    if is_vague or _force(one) != _force(other) or not _rigid(other) <= _rigid(one):
        return None
    likeness = len(shared) / len({*ours, *theirs})
    if has_one_subject and set(theirs) < set(ours) and said_by(one)[0] == said_by(other)[0]:
        # A deed done in Leeds was done, but what is safe for adults, or works in mice, may not be so at all.
        is_limited = lx.PREPOSITIONS & (set(ours) - shared) and said_by(one)[0] not in ("did", "now")
        return None if is_limited and not one.wording.is_class else LeafPair(one, other, True, overlap=likeness)
    is_about_more = not has_one_subject and set(theirs) < set(ours)  # Ann's brother is not Ann
    if loose and not is_about_more and _rigid(one) == _rigid(other):
        return LeafPair(one, other, False, has_one_subject and _may_be_opposites(one, other), likeness)
    return None


def _may_be_opposites(one: Atom, other: Atom) -> bool:
    """That a cat is no dog is knowledge of the world. That what is safe is not dangerous lies in the words."""
    ours, theirs = said_by(one), said_by(other)
    differing = [at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b]
    if len(ours) != len(theirs) or len(differing) != 1 or one.wording.is_class or other.wording.is_class:
        return False
    [at] = differing
    is_verb = all(word in lx.MODALS | {"did", "now"} for word in ours[:at])
    return all(lx.verb_forms(said[at]) if is_verb else lx.is_adjective(said[at]) for said in (ours, theirs))


def _stems(words: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(word if word in lx.CLOSED else stem(word) for word in words if word not in _GRAMMAR))


def _variables(atom: Atom) -> set[str]:
    return {term.text for term in atom.terms if term.kind == "variable"}


def _rigid(atom: Atom) -> set[str]:
    """Return an atom's names, numbers and persons."""
    written = _WORD.findall(say(atom))
    names = {word.lower() for word in written if word[0].isupper() or (lx.is_unknown(word) and "-" not in word)}
    names |= lx.SUBJECT_PRONOUNS - {"it"}
    return {word for word in atom.key if word in names or any(map(str.isdigit, word))}


def _force(atom: Atom) -> set[str]:
    """Return the words that decide whether, when and of how many something is asserted."""
    found = {word.replace("was", "did") for word in atom.key if word in _FORCE or word == "was"}
    return found | {"attitude" for word in said_by(atom)[:-1] if lx.verb_lemma(word) in lx.ATTITUDES}
