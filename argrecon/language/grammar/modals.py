"""A modal stays in its atom, so "must go" never gives "goes". This module has the exceptions."""

from collections.abc import Sequence
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar.discourse import Scope, gist
from argrecon.language.grammar.inflection import Word, names_class, spelt
from argrecon.language.grammar.leaves import leaf
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.formula import Implies, Not, Term


def without_inference(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> Verb:
    """Drop a "must" or a "cannot" that only says that something follows: "so he must be a spy"."""
    is_denied = verb.negated or verb.modal == "must not"
    is_under_no = scope.negative and subject.kind == "variable" and scope.rule != "condition"
    is_strong = verb.modal in ("must", "must not") or (verb.modal == "can" and (is_denied or is_under_no))
    if not is_strong or verb.spelling[0] not in lx.MODALS or not _is_inferred(subject, verb, rest, scope):
        return verb
    spelling = tuple({"be": "is", "have": "has"}.get(word, word) for word in verb.spelling[1:] if word != "not")
    return replace(verb, modal="", negated=is_denied, spelling=spelling, tense=verb.tense.replace("would", ""))


def _is_inferred(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> bool:
    """No one is obliged to have done something, or to be a mammal. "Must be sober" may be a duty."""
    if verb.tense in ("did", "ing"):
        return True
    if verb.lemma not in ("be", "have") or not rest:
        return False
    if verb.lemma == "be" and (names_class(rest) or rest[0] == "both"):
        return True
    is_concluded = scope.discourse.in_claim and gist(verb, rest) not in scope.discourse.known.obliged
    is_result = verb.lemma == "be" and scope.rule == "result" and subject.kind == "name" and subject.key != ("you",)
    return (is_concluded or is_result) and not lx.is_only(rest[0], "VERB")


def relate_prohibition(subject: Term, verb: Verb, words: Sequence[Word], scope: Scope, timeless: bool) -> None:
    """What one must not do, one neither must nor may. "May not" forbids only in answer to a rule's "may"."""
    is_ruled = gist(verb, spelt(words)) in scope.discourse.known.ruled
    forbidden, why = leaf(subject, verb, words, timeless=timeless), f"the meaning of “{verb.modal}”"
    for modal in {"must not": ["must", "may"], "may not": ["may"] * is_ruled}.get(verb.modal, []):
        spelling = (modal, *(word for word in verb.spelling[1:] if word != "not"))
        allowed = leaf(subject, replace(verb, modal=modal, spelling=spelling), words, timeless=timeless)
        scope.grant(Implies(forbidden, Not(allowed)), why)
        if modal == "may":
            scope.grant(Implies(Not(allowed), forbidden), why)
