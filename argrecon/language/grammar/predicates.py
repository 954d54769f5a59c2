"""Reads what a verb phrase says of a subject: its negation, its "and" and "or", and the words that those leave out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar import nouns, objects
from argrecon.language.grammar.coordination import PAIRED, Coordination, coordination, joined, trimmed
from argrecon.language.grammar.discourse import Scope
from argrecon.language.grammar.leaves import class_key
from argrecon.language.grammar.modals import without_inference
from argrecon.language.grammar.phrases import reports, word_at
from argrecon.language.grammar.verbs import IS, Verb, is_adverb, read_verb
from argrecon.logic.formula import Formula, Term, all_of, deny

_JOINT = re.compile(r"\b(?:among|than|together|same|differen\w+|mix\w*|combin\w+|consist\w*|compos\w+|sum|equal)\b")
_BOUNDS = lx.words("more less fewer older younger over under above below so not")  # as in "18 or older"
_FINITE = lx.AUXILIARIES - {"have", "do"}


def verb_phrase(subject: Term, words: Sequence[str], scope: Scope) -> Formula:
    tokens = trimmed(words)
    is_paired = tokens[0] in PAIRED
    split = coordination(tokens, lambda left, right: not reports(left) and _has_own_verb(left, right, is_paired, scope))
    if split:
        return joined(split.word, (verb_phrase(subject, part, scope) for part in split.parts))
    verb, rest = read_verb(tokens[is_paired:] or tokens)
    if tokens[0] == "neither":  # "neither smokes cigars nor pipes"
        rest = ["neither", *rest]
    if not verb.lemma and word_at(rest, 0) in PAIRED and (split := coordination(rest)):
        return _under_auxiliary(subject, verb, split, scope)
    verb, rest = _completed(subject, verb, rest, scope)
    return said(subject, without_inference(subject, verb, rest, scope), rest, scope)


def said(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> Formula:
    """Apply a verb's negation, which covers all its objects."""
    is_plain = not (verb.negated or verb.adverbs or verb.modal)
    if is_plain and word_at(rest, 0) == "no" and word_at(rest, 1) not in ("more", "less", "longer", "fewer", ""):
        verb, rest = replace(verb, negated=True), ["a"] * (not lx.is_plural(rest[-1])) + rest[1:]
    if not verb.negated:
        return coordinated(subject, verb, rest, scope)
    affirmed = replace(verb, negated=False)
    if "some" in rest or "because" in rest:  # "does not like some cats" is no denial of "likes some cats"
        spelling = ("is", "not") if verb.lemma == "be" else ("does", "not", verb.lemma)
        return objects.simple(
            subject, replace(affirmed, adverbs=(*verb.adverbs, "not"), spelling=spelling), rest, scope
        )
    if "but" in rest[1:-1] and not reports(rest):  # "is not red but blue"
        at = rest.index("but")
        return all_of([said(subject, verb, trimmed(rest[:at]), scope), said(subject, affirmed, rest[at + 1 :], scope)])
    rest = ["or" if word == "nor" and "neither" not in rest else word for word in rest]
    return deny(coordinated(subject, affirmed, rest, scope.negated()))


def coordinated(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> Formula:
    """Read "is red or blue" as "is red or is blue", and "speaks French and German" likewise."""
    start = next((at for at, word in enumerate(rest) if word in PAIRED), 0)
    start = start if (lx.CONJUNCTIONS | lx.RELATIVES).isdisjoint(rest[:start]) else 0
    shared, is_paired = rest[:start], word_at(rest, start) in PAIRED
    # Inside a relative clause, a conjunction is the clause's own, unless the same noun comes again after it.
    split = coordination(
        rest[start:], lambda left, right: is_paired or lx.RELATIVES.isdisjoint(left) or left[:2] == right[:2]
    )
    if split is None or _holds_jointly(verb, rest, split, scope):
        is_copula = verb.lemma == "be" and rest and not verb.modal and not verb.is_hedged
        return (nouns.complement if is_copula else objects.simple)(subject, verb, rest, scope)
    first, *others = split.parts
    lead = first[: max((at + 1 for at, word in enumerate(first[:-1]) if word in lx.PREPOSITIONS), default=0)]
    formulas = [coordinated(subject, verb, [*shared, *first], scope)]
    return joined(split.word, formulas + [_further(subject, verb, shared, lead, part, scope) for part in others])


def _completed(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> tuple[Verb, list[str]]:
    """Fill in what an auxiliary stands for, as in "but Bob is not", and correct what the verb alone left open."""
    if verb.lemma in ("", "be") and rest in ([], ["too"], ["either"], ["not"]):
        mentions = [
            m for m in scope.discourse.mentions[::-1] if m.subject == subject or scope.discourse.at - m.sentence < 2
        ]
        fitting = [m for m in mentions if (m.verb.lemma == "be") == (verb.lemma == "be") or m.verb.tense == "ing"]
        if earlier := next((m for m in fitting if m.subject == subject), next(iter(fitting), None)):
            is_same_mood = verb.modal == earlier.verb.modal
            whole = earlier.verb if is_same_mood else replace(verb.spelt(earlier.verb.lemma), lemma=earlier.verb.lemma)
            return replace(whole, negated=verb.negated or rest == ["not"]), list(earlier.rest)
    if verb.tense == "ing" and class_key([verb.spelling[-1], *rest]) in scope.discourse.known.classes:
        return replace(IS, negated=verb.negated), [verb.spelling[-1], *rest]  # "pens are writing tools"
    if subject.kind == "variable" and not verb.negated:
        verb = replace(verb, adverbs=tuple(word for word in verb.adverbs if word != "always"))
    return replace(verb, lemma=verb.lemma or "do", spelling=verb.spelling or ("does",)), rest


def _under_auxiliary(subject: Term, verb: Verb, split: Coordination, scope: Scope) -> Formula:
    """Read "will either walk or drive". "Must either walk or drive" says neither, and is one atom."""
    if verb.modal not in ("", "can") and split.word != "and":
        rest = [word for part in split.parts for word in (split.word, *part)][1:]
        return said(subject, replace(verb, lemma="either" if split.word == "or" else "neither"), rest, scope)
    parts = [part if part[0] in _FINITE else [*verb.spelling, *part] for part in split.parts]
    whole = joined(split.word, (verb_phrase(subject, part, scope) for part in parts))
    return deny(whole) if verb.negated else whole


def _further(subject: Term, verb: Verb, shared: list[str], lead: list[str], part: list[str], scope: Scope) -> Formula:
    """Read a later part of a coordination. It has a verb of its own, or shares the first part's opening words."""
    while part[1:] and part[0] in ("he", "she", "they", "also"):
        part = part[1:]
    if part[0] == "not" and part[1:]:
        return deny(_further(subject, verb, shared, lead, part[1:], scope.negated()))
    core = _from_verb(part) or part
    forms = lx.verb_forms(core[0])
    is_finite = "VBZ" in forms or ("VB" in forms and verb.lemma == "be" and lx.is_only(core[0], "VERB"))
    if core[0] in _FINITE or (is_finite and _is_verb(core, False, scope)):
        return verb_phrase(subject, part, scope)
    is_parallel = verb.lemma != "be" and forms & lx.verb_forms(verb.spelling[-1]) and _is_verb(core, False, scope)
    if core == part and (is_parallel or core[0] in ("be", "have", "do")):
        other = replace(verb, lemma=lx.verb_lemma(core[0]), spelling=(*verb.spelling[:-1], core[0]))
        return coordinated(subject, other, part[1:], scope)
    if "VBG" in forms and verb.lemma == "be" and core == part:
        return verb_phrase(subject, [*verb.spelling, *part], scope)
    is_whole = core[0] in ("a", "an") or lx.is_adjective(core[0]) or "VBN" in forms or lx.PREPOSITIONS & set(part)
    if verb.lemma == "be" and is_whole:
        lead = []
    elif core[0] in lx.PREPOSITIONS:
        shared, lead = (shared, lead[:-1]) if lead else (shared[:-1], [])
    return coordinated(subject, verb, [*shared, *lead, *part], scope)


def _has_own_verb(left: list[str], right: list[str], is_paired: bool, scope: Scope) -> bool:
    """Tell whether a conjunction is followed by a verb phrase of its own, as in "is old and owns a car"."""
    first, _ = read_verb(left[left[0] in PAIRED :] or left)
    lead = next((word for word in first.spelling if not is_adverb(word)), "")
    if not (core := _from_verb(right)):
        return False
    forms = lx.verb_forms(core[0])
    if core[0] in lx.AUXILIARIES:
        return core[0] in _FINITE or lead not in lx.MODALS | {"do", "does", "did"}
    if is_paired:
        return bool(forms) or core[0] == "be"
    if "VBD" in forms and "VB" not in forms:  # it may be a participle that shares an auxiliary
        has_object = lead in lx.BE and word_at(core, 1) in lx.ARTICLES
        return lead not in lx.AUXILIARIES or "VBN" not in forms or has_object
    is_singular = lead in lx.MODALS | {"is", "has", "does", "was"} or "VBZ" in lx.verb_forms(lead)
    agrees = "VBZ" in forms if is_singular else "VB" in forms and lead not in ("do", "did")
    return agrees and _is_verb(core, first.lemma == "be" or len(left) == 1, scope)


def _from_verb(tokens: list[str]) -> list[str]:
    """Skip the words that may stand before a verb."""
    start = next((at for at, word in enumerate(tokens) if not (is_adverb(word) or word in (*PAIRED, "never"))), None)
    return [] if start is None else tokens[start:]


def _is_verb(tokens: list[str], is_expected: bool, scope: Scope) -> bool:
    """Tell whether a word that may also be a noun is a verb here."""
    word, after = tokens[0], word_at(tokens, 1)
    if lx.is_only(word, "VERB") or after in lx.DETERMINERS or after in lx.OBJECT_PRONOUNS:
        return True
    takes_object = "VBZ" in lx.verb_forms(word) and bool(after) and after not in lx.CLOSED
    is_known = not scope.discourse.known.verbs.isdisjoint((word, lx.verb_lemma(word)))
    return (is_known and bool(after)) if lx.is_adjective(word) else is_expected or takes_object or is_known


def _holds_jointly(verb: Verb, rest: list[str], split: Coordination, scope: Scope) -> bool:
    """Tell whether a coordination says other than its parts do: "must pay or leave", "mixes oil and water"."""
    is_joint = _JOINT.search(" ".join([verb.lemma, *split.parts[0]])) and split.word == "and" and rest[0] != "both"
    is_bound = len(split.parts[-1]) == 1 and split.parts[-1][0] in _BOUNDS
    shares_noun = split.parts[0][0] in lx.ARTICLES and lx.is_adjective(split.parts[0][-1]) and len(split.parts[1]) > 1
    is_bound = is_bound or (shares_noun and split.parts[1][0] not in lx.CLOSED)  # "an old and tired idea"
    is_exception = split.word == "but" and (split.parts[0][-1] in lx.INDEFINITES | {"all", "none"} or "(" in rest)
    is_bound = is_bound or is_exception  # "nobody but Ann"
    is_governed = verb.is_hedged or reports([verb.lemma, *rest]) or not lx.SUBORDINATORS.isdisjoint(rest)
    is_modal = verb.modal not in ("", "can") and not (verb.modal == "may" and scope.negative)
    is_open_choice = is_modal or objects.is_attitude(verb, rest) or ("always" in verb.adverbs and verb.lemma != "be")
    return bool(is_joint) or is_bound or is_governed or (split.word in ("or", "one") and is_open_choice)
