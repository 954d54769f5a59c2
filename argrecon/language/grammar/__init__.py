"""Gives English sentences their logical form, by a grammar of the logical words. What it can't analyse is one atom.

The modules read ever smaller parts: connectives → clauses → predicates → leaves. docs/logic.md lists what is read.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language import lexicon as lx
from argrecon.language.grammar.connectives import Connectives
from argrecon.language.grammar.discourse import Discourse, Scope, Survey
from argrecon.language.grammar.leaves import opaque
from argrecon.language.grammar.tokens import sentences, spaced, without_tags
from argrecon.logic.argument import Clause
from argrecon.logic.formula import Formula, all_of

_AFTER_AUXILIARY = re.compile(r"\b(?:(?:do|does|did) not|(?:will|can|must|should|would)(?: not)?) (\w+)")


class Formalised(NamedTuple):
    premises: list[list[Clause]]  # the sentences of each
    claim: Clause
    background: list[Clause]  # what their words take for granted
    sortals: list[tuple[Formula, Formula]]  # a noun and its description, of which one may give the other


def formalise(premises: Sequence[str], claim: str) -> Formalised:
    """Read the sentences of one argument together.

    >>> from argrecon.logic.formula import show
    >>> show(formalise(["No drug is sold unless it is safe."], "So aspirin isn't sold.").claim.formula)
    '¬[aspirin is sold]'
    """
    texts = [sentences(without_tags(text)) or [text] for text in (*premises, claim)]
    written = [sentence for some in texts for sentence in some]
    spelt = _with_true_case([spaced(sentence) for sentence in written])
    verbs = {verb for text in spelt for verb in _AFTER_AUXILIARY.findall(text)}
    survey = Survey(verbs=verbs)
    for _ in range(2):  # the first reading finds what the second needs to know of the whole
        discourse = Discourse(spelt, survey, Survey(verbs=set(verbs)))
        read = iter(
            [_read(discourse, at, text, at >= len(written) - len(texts[-1])) for at, text in enumerate(written)]
        )
        survey = discourse.found
    *stated, claimed = [[next(read) for _ in some] for some in texts]
    whole = Clause(claim, all_of(clause.formula for clause in claimed))
    background = list({clause.formula: clause for clause in discourse.background}.values())
    return Formalised(stated, whole, background, discourse.sortals)


def _read(discourse: Discourse, at: int, written: str, in_claim: bool) -> Clause:
    text = discourse.texts[at]
    discourse.at, discourse.in_claim, discourse.reading = at, in_claim, ""
    discourse.is_question = "?" in written.rstrip("\"'”’ ")[-1:] or (in_claim and "? (" in written)
    # A premise that asks asserts nothing.
    if not text or text.count(" ") >= thresholds.MAX_SENTENCE_WORDS or (discourse.is_question and not in_claim):
        return Clause(written, opaque(f"{text or written} ?" if discourse.is_question else text or written))
    formula = Connectives(discourse).sentence(text, Scope())
    return Clause(written, formula, discourse.reading)


def _with_true_case(texts: list[str]) -> list[str]:
    """Give each word the case that it has inside a sentence, so that only names keep a capital."""
    inner = {token for text in texts if not text.isupper() for token in text.split()[1:]}
    named = {token.lower(): token for token in inner if token[0].isupper() and lx.is_unknown(token.lower())}
    found = []
    for text in texts:
        tokens = (text.lower() if text.isupper() and len(text) > 20 else text).split()
        for at, token in enumerate(tokens):
            lower = token.lower()
            if (
                at == 0
                or tokens[at - 1] in ('"', ":")
                or tokens[at - 1][0] == "("
                or (lower in lx.CLOSED and len(lower) > 1 and token.istitle() and lower in lx.SUBJECT_PRONOUNS)
            ):
                tokens[at] = token if _is_name(token, tokens[at + 1 : at + 2], inner) else lower
            tokens[at] = "I" if lower == "i" else named.get(lower, tokens[at]) if len(lower) > 1 else tokens[at]
        found.append(" ".join(tokens))
    return found


def _is_name(token: str, following: list[str], inner: set[str]) -> bool:
    lower, after = token.lower(), "".join(following)
    if token == "A":
        return (
            not after
            or after in lx.AUXILIARIES
            or after in lx.CONJUNCTIONS
            or after in ("implies", "if", "only", "unless")
        )
    if lower in lx.CLOSED or lower in inner:
        return lower in ("will", "may") and after in lx.AUXILIARIES
    is_bare_noun = "NOUN" in lx.lemmas(lower) and not lx.is_plural(lower) and not lower.endswith("ing")
    has_verb = after in lx.AUXILIARIES or after in ("and", "or", "'s") or bool(lx.verb_forms(after) & {"VBZ", "VBD"})
    return token in inner or lx.is_unknown(lower) or after[:1].isupper() or (is_bare_noun and has_verb)
