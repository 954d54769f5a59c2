"""Gives English sentences their logical form, by a grammar of the logical words. What it can't analyse is one atom.

The modules read ever smaller parts: connectives and conditionals → clauses → predicates → nouns and objects → leaves.
Like the grammar itself, they call on each other in turn. docs/logic.md lists what is read.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language.grammar.connectives import sentence
from argrecon.language.grammar.discourse import Discourse, Scope, Survey
from argrecon.language.grammar.leaves import opaque
from argrecon.language.grammar.tokens import sentences, spaced, with_true_case, without_tags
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
    written = [one for some in texts for one in some]
    spelt = with_true_case([spaced(one) for one in written])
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
    formula = sentence(text, Scope(discourse))
    return Clause(written, formula, discourse.reading)
