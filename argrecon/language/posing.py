"""Sets aside the words that tie a statement to its text, so that it can be judged alone."""

import re

from argrecon.language.grammar.phrases import is_clause
from argrecon.language.grammar.tokens import spaced, without_tags
from argrecon.language.words import content_words, negations
from argrecon.logic.wording import as_sentence

_ADVERBS = (
    r"however(?! (?:much|many|hard|long|small|good|bad)\b)|nevertheless|nonetheless|therefore|thus(?! far)|hence"
    r"|consequently|moreover|furthermore|besides(?=,| that,)|additionally|admittedly|of course"
    r"|after all(?! (?:the|these))"
    r"|on the (?:one|other) hand|on the contrary|in addition(?! to)|in fact|in conclusion|in short|as a result(?! of)"
    r"|for (?:example|instance)|for (?:this|that|these) reasons?|in my (?:opinion|view)|all in all"
)
_SET_OFF = (
    r"yes|no|well|look|sure|granted|true|still|plus|first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|lastly|overall"
    r"|personally|indeed|again|that said|even so|then again|also|though|too|actually|honestly|certainly|naturally"
)
_CONJUNCTIONS = (
    r"and|but(?! for)|or|yet(?! another)|also|so(?! (?:many|much|far|long|few|little|that|called)\b)"
    r"|(?:that|this|which)(?:['’]s| is) (?:why|because)|which means(?: that)?"
)
_REPORTS = (
    r"(?:some|many|others?|critics|opponents|supporters|proponents|one|people|you"
    r"|there are (?:those|some) (?:who|that))"
    r"(?: people)?(?: (?:may|might|would|could|will|can|often|also|have))*"
    r" (?:say|said|argued?|claim(?:ed)?|object(?= that)|contend|suggest(?= that))(?: that\b)?"
    r"|(?:some|others)(?: people)?(?: (?:may|might|would))? (?:think|believe|feel) that"
    r"|it(?:['’]s| is| may be| might be| could be| can be| has been)(?: often)? (?:said|argued|claimed|objected) that"
)
_OWN_VIEW = (
    r"i(?: (?:do|also|really|personally|strongly|would))* (?:think|believe|feel(?= that| like)|argue|admit)"
    r"(?! (?:in|of|about|so)\b)(?: that(?! (?:is|was|would)\b)| like)?"
    r"|it(?:['’]s| is| may be| might be) true that"
)
_OPENING = re.compile(rf"^(?:(?:{_ADVERBS}|{_CONJUNCTIONS})(?:(?<= )|[,:]? )|(?:{_SET_OFF}), )", re.I)
_FRAME = re.compile(rf"(?:(?P<report>{_REPORTS})|{_OWN_VIEW})[,:]? (?P<content>.+)", re.I)
# These open a fragment only when no main clause follows.
_SUBORDINATOR = re.compile(
    r"^(?:because(?! of)|(?:even )?though|although|even if|while|whereas|since(?! (?:\d|then))"
    r"|(?:as|for)(?= (?:it|they|we|you|this|these|there|he|she|i) \w+ \w+)) (?=[^,]*$)",
    re.I,
)
_ASIDE = re.compile(r", (?:however|though|therefore|of course|after all|for example|for instance)(?:,|$)", re.I)
_ANAPHOR = re.compile(
    r"\b(?:it(?! (?:is|was|would be|seems)(?: \w+){0,2} (?:that|to)\b)|its|they|them|their|this|these|those"
    r"|such(?! as)|he|she|his|her|him)\b|^that\b",
    re.I,
)


def set_aside(text: str, *, reports: bool = True) -> str:
    """Return the statement as a sentence, without its connectives and "some say that" frames.

    >>> set_aside("However, some people say that fines, of course, do not work,")
    'Fines do not work.'
    """
    body = _ASIDE.sub("", without_tags(" ".join(text.split())).rstrip(" ,;:.-–"))
    while (shorter := _SUBORDINATOR.sub("", _unframed(_OPENING.sub("", body), reports))) != body and " " in shorter:
        body = shorter
    return as_sentence(body)


def _unframed(text: str, reports: bool) -> str:
    """Only a clause is framed: "people claim asylum at the border" says something else."""
    frame = _FRAME.fullmatch(text)
    if not frame or (frame["report"] and not reports):
        return text
    has_that = text[: frame.start("content")].rstrip(",: ").endswith(" that")
    content = spaced(frame["content"]).split()
    return frame["content"] if is_clause(content) or (has_that and len(content) > 3) else text


def as_clause(text: str) -> str:
    body = text.rstrip(".!")
    return body if re.match(r".[A-Z]|I\b", body) else body[:1].lower() + body[1:]


def may_need_context(text: str) -> bool:
    """Tell whether a statement has a pronoun, or may have lost its subject to the segment before it."""
    fragment = text[:1].islower() and text.rstrip().endswith((".", ",", ";", "!"))
    return fragment or bool(_ANAPHOR.search(set_aside(text)))


def is_faithful(rewrite: str, statement: str, context: str) -> bool:
    """Tell whether a rewrite keeps the statement's words and negations, and adds only words of the context."""
    new, old = content_words(rewrite).keys(), content_words(statement).keys()
    return negations(rewrite) == negations(statement) and old <= new <= old | content_words(context).keys()


def sufficiency(premise: str, relation: str, claim: str | None) -> str:
    """Word what an undercut denies: that a premise is enough for what it is said to do.

    >>> sufficiency("Sorting is a chore.", "attack", "We should sort our waste.")
    'That sorting is a chore is reason enough to reject that we should sort our waste.'
    """
    verb = {"support": "accept", "attack": "reject", "undercut": "discount"}[relation]
    goal = f"{verb} that {as_clause(claim)}" if claim else "settle the matter"
    return f"That {as_clause(premise)} is reason enough to {goal}."
