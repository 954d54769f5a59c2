"""Makes the atoms and the terms of formulas. Wordings that say the same get one normal form."""

import re
from collections.abc import Sequence

from argrecon.language import lexicon as lx
from argrecon.language.grammar.inflection import Word, as_singular, names_class, spelt, wording
from argrecon.language.grammar.tokens import unspaced
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.formula import Atom, Term, Wording, escaped, letter

_SAME = {"who": "that", "which": "that", "me": "i", "us": "we"} | lx.NUMERALS
_SAME |= dict.fromkeys(("his", "her", "its", "their"), "own")
_SILENT = lx.ARTICLES | lx.words(', " also')


def normal(phrase: Sequence[Word]) -> list[Word]:
    """Leave out articles, and write numbers, possessives and bare plurals in one way.

    >>> normal("Ann 's two cats and the dogs".split())
    ['2', 'cat', 'of', 'ann', 'and', 'dogs']
    """
    found: list[Word] = []
    is_definite = False  # "the dogs" are not "the dog", though "have tails" is "has a tail"
    for word in _with_of(list(phrase)):
        if isinstance(word, Term):
            found.append(word)
            continue
        lower = word.lower()
        is_definite = lower in ("the", "these", "those") or (is_definite and lower not in lx.CLOSED)
        if word == "A" or (lower not in _SILENT and not (word == "own" and found[-1:] == ["own"])):
            plain = lower if is_definite or word != lower else lx.singular(word)
            found.append(_SAME.get(word) or re.sub(r"(?<=\d),(?=\d{3})", "", plain))
    return found


def name(phrase: Sequence[str], plural: bool = False) -> Term:
    return Term(tuple(spelt(normal(phrase)) or phrase), unspaced(" ".join(phrase)), plural=plural)


def class_key(noun: Sequence[str]) -> tuple[str, ...]:
    """Return what "a large dog" and "large dogs" have in common."""
    return name(spelt(as_singular(noun))).key


def opaque(text: str) -> Atom:
    """Return a clause as one atom, with nothing said of its parts."""
    return letter(unspaced(text), name(text.split()).key)


def leaf(subject: Term, verb: Verb, rest: Sequence[Word], *, timeless: bool = False) -> Atom:
    """Return the atom for an affirmative clause. A passive gets the normal form of its active."""
    terms = list(dict.fromkeys([subject, *(word for word in rest if isinstance(word, Term))]))
    doer: list[Word] = [subject]
    lemma, done = verb.lemma, normal(rest)
    if lemma == "be" and names_class(rest):
        done = normal(as_singular(rest))
    elif lemma == "be" and rest[:1] == ["the"]:  # to be the winner is more than to be a winner
        done = ["the", *done]
    elif lemma == "be" and _is_passive(spelt(rest)):
        lemma, doer, done = lx.verb_lemma(spelt(rest)[0]), normal(rest[2:]), doer
    tense = "" if timeless else verb.tense
    if lemma == "be" and not verb.modal and tense in ("", "did"):
        said = ["was" if tense else "is", *verb.adverbs]
    else:
        said = [*tense.replace("ing", "now").split(), *verb.modal.split(), *verb.adverbs, lemma]
    pattern = tuple(terms.index(word) if isinstance(word, Term) else word for word in [*doer, *said, *done])
    return Atom(pattern, tuple(terms), wording(terms, verb, rest))


def possessed(atom: Atom, thing: Term, owner: Term) -> Atom:
    """Make what is said of a thing into what is said of the owner's."""
    if thing not in atom.terms:
        return atom
    at = atom.terms.index(thing)
    pattern: list[str | int] = []
    for part in atom.pattern:
        pattern += [*thing.key, "of", at] if part == at else [part]
    forms = atom.wording[2:4] if thing.plural else atom.wording[:2]
    holds, fails = (form.replace(f"{{{at}}}", f"the {escaped(thing.text)} of {{{at}}}") for form in forms)
    terms = tuple(owner if term == thing else term for term in atom.terms)
    return Atom(tuple(pattern), terms, Wording(holds, fails, holds, fails))


def _is_passive(rest: list[str]) -> bool:
    """Tell whether what follows "is" is a participle and its agent, and nothing more."""
    has_agent = len(rest) > 2 and rest[1] == "by" and lx.PREPOSITIONS.isdisjoint(set(rest[2:]) - {"of"})
    return has_agent and "VBN" in lx.verb_forms(rest[0])


def _with_of(phrase: list[Word]) -> list[Word]:
    """Turn "Ann's cat" into "cat of Ann"."""
    if "'s" not in phrase:
        return phrase
    at = start = end = phrase.index("'s")
    while start and _is_open(phrase[start - 1]):
        start -= 1
    start -= start > 0 and phrase[start - 1] in lx.POSSESSIVES | {"this", "that"}
    while end + 1 < len(phrase) and _is_open(phrase[end + 1]):
        end += 1
    return _with_of([*phrase[:start], *phrase[at + 1 : end + 1], "of", *phrase[start:at], *phrase[end + 1 :]])


def _is_open(word: Word) -> bool:
    return isinstance(word, Term) or (word.lower() not in lx.CLOSED and word[0].isalnum())
