"""Finds the noun of a noun phrase and the verb of a clause, from the classes that the words can belong to."""

from collections.abc import Sequence, Set

from argrecon.language import lexicon as lx
from argrecon.language.grammar.verbs import is_adverb, read_verb

# How sure it is that a word is a clause's verb. The first of the surest wins.
CERTAIN, LIKELY, POSSIBLE, DOUBTFUL = 3.0, 1.6, 1.2, 0.4

_SINGULAR = lx.words("a an every each this that one another he she it whoever whatever") | lx.INDEFINITES
_PLURAL = lx.words("i you we they these those both many several few")
_PRONOUN_HEADS = lx.INDEFINITES | lx.words("one those all being")
_NAMING = lx.words("considered called named deemed termed labelled labeled given")  # participles that take an object
_RELATIONAL = lx.words("good bad dependent native equal free full better")  # adjectives, before a preposition
_OPENS_OBJECT = lx.DETERMINERS | lx.INDEFINITES | set(lx.OBJECT_PRONOUNS) | lx.words("I he she we they")
_NOT_BEFORE_VERB = lx.DETERMINERS | lx.PREPOSITIONS | lx.BE | lx.words("'s be been being not very single")
_BEFORE_VERB = lx.words("never either neither both")


def word_at(tokens: Sequence[str], at: int) -> str:
    return tokens[at] if at < len(tokens) else ""


def head_of(phrase: Sequence[str]) -> int:
    """Return the place of a noun phrase's noun: the last word before whatever describes it from behind."""
    for at in range(1, len(phrase)):
        if phrase[at - 1] not in lx.CLOSED - _PRONOUN_HEADS and describes(phrase, at):
            return at - 1
    return len(phrase) - 1


def noun_of(phrase: Sequence[str]) -> str:
    """Return a noun phrase's noun, in the singular."""
    return lx.singular(phrase[head_of(phrase)].lower(), guess=True)


def has_plural_noun(phrase: Sequence[str]) -> bool:
    return lx.is_plural(phrase[head_of(phrase)].lower())


def describes(phrase: Sequence[str], at: int) -> bool:
    """Tell whether a description of the noun before it opens here: "that barks", "in town", "made of wood"."""
    before, word, after = phrase[at - 1].lower(), phrase[at], word_at(phrase, at + 1)
    if word in lx.RELATIVES or word in lx.PREPOSITIONS or word in (",", "not"):
        return bool(after)
    if lx.is_only(before, "ADJ") or is_adverb(before):
        return False
    ends_noun = lx.is_plural(before) or before in _PRONOUN_HEADS or before in ("thing", "person")
    forms = lx.verb_forms(word)
    if forms & {"VBN", "VBG"} and ("VB" not in forms or lx.verb_lemma(word) != word):
        is_noun = word.endswith("ing") and "NOUN" in lx.lemmas(word) and (after == "of" or lx.is_unknown(before))
        leads_on = after in lx.PREPOSITIONS or after in lx.DETERMINERS or after[:1].isupper()
        return ends_noun or (leads_on and not is_noun)
    is_adjective = lx.is_only(word, "ADJ") or word in _RELATIONAL or (ends_noun and lx.is_adjective(word))
    return is_adjective and (after in lx.PREPOSITIONS or before in lx.INDEFINITES)


def takes_plural(subject: Sequence[str]) -> bool | None:
    """Tell whether a subject takes "are", or return None if it may take either."""
    first, head = subject[0].lower(), subject[head_of(subject)]
    if first in _PLURAL or "and" in subject[: head_of(subject)]:
        return True
    if "of" in subject[:4] or lx.has_one_form(head.lower()) or head in ("all", "some", "none") or len(head) == 1:
        return None
    if first in _SINGULAR:
        return None if word_at(subject, 1) == "few" else False
    if lx.is_plural(head.lower()):
        return None if lx.is_unknown(head) else True
    return False


def main_verb(tokens: Sequence[str], known: Set[str] = frozenset(), least: float = 0) -> int | None:
    """Return where the verb phrase begins. ``known`` has lemmas that the argument plainly uses as verbs.

    >>> main_verb("people who own dogs walk a lot".split()), main_verb("the old man in the park".split())
    (4, None)
    """
    best, surest, at = None, least, 1
    awaited = int(word_at(tokens, 0) in ("whoever", "whatever"))  # verbs that relative clauses will take
    while at < len(tokens) and surest < CERTAIN:
        word = tokens[at]
        opens_report = word == "that" and best is not None and lx.verb_lemma(tokens[at - 1]) in lx.ATTITUDES
        if word in lx.SUBORDINATORS or word == ";" or opens_report:
            break
        if word in lx.RELATIVES:
            awaited += 1
        elif word in lx.AUXILIARIES or lx.verb_forms(word) & {"VB", "VBZ", "VBD"}:
            start = at
            while start > 1 and (is_adverb(tokens[start - 1]) or tokens[start - 1] in _BEFORE_VERB):
                start -= 1
            before = tokens[start - 1]
            sure = CERTAIN if before in lx.RELATIVES and start > 1 else _sureness(tokens, start, at, known, awaited)
            if sure and (awaited or before in lx.CONJUNCTIONS):
                awaited -= before not in lx.CONJUNCTIONS
                at = max(at, len(tokens) - len(read_verb(tokens[at:])[1]) - 1)
            elif sure > surest:
                best, surest = start, sure
        at += 1
    return best


def is_clause(tokens: Sequence[str]) -> bool:
    """Tell whether some words are a subject and a verb phrase. "Nothing about the costs" is not."""
    at = main_verb(tokens, least=DOUBTFUL)
    return at is not None and lx.words("what how why").isdisjoint(tokens[1:at])


def reports(tokens: Sequence[str]) -> bool:
    """Tell whether some words end inside a report or a wish, so that what follows them may belong to it."""
    for at, word in enumerate(tokens[:-1]):
        if lx.verb_lemma(word) in lx.ATTITUDES or word in lx.HEDGES or word in lx.DOUBTS:
            is_verb = bool(lx.verb_forms(word)) and tokens[at - 1] not in lx.ARTICLES
            if {"that", "whether"} & set(tokens[at + 1 : at + 4]) or (is_verb and is_clause(tokens[at + 1 :])):
                return True
    return False


def _sureness(tokens: Sequence[str], start: int, at: int, known: Set[str], in_relative: int) -> float:
    """Rate the word ``at`` as a finite verb. Its adverbs begin at ``start``."""
    before, word, after = tokens[start - 1], tokens[at], word_at(tokens, at + 1)
    follows_pronoun = before.lower() in lx.SUBJECT_PRONOUNS or before in lx.INDEFINITES
    if word in lx.AUXILIARIES or (word, after) == ("need", "not"):
        is_noun = word in lx.MODALS and (before in lx.ARTICLES or before in lx.POSSESSIVES or before == "free")
        return 0 if is_noun or (before == "to" and word in ("do", "have")) else CERTAIN
    forms = lx.verb_forms(word)
    stands_alone = start == 1 and ("VBZ" in forms if before == "this" else "VB" in forms and lx.is_only(word, "VERB"))
    if before in _NOT_BEFORE_VERB and not (stands_alone and before not in lx.ARTICLES | lx.PREPOSITIONS):
        return 0
    plural = None if in_relative else takes_plural(tokens[:start])
    agrees = ("VBZ" in forms and (not plural or follows_pronoun)) or (
        "VB" in forms and (plural is not False or follows_pronoun)
    )
    is_report = after == "that" and lx.verb_lemma(word) in lx.ATTITUDES
    has_object = after in _OPENS_OBJECT or after[:1].isdigit() or is_report
    follows_name = before[0].isupper() and (tokens[0] not in lx.DETERMINERS or not after)
    is_plain = follows_pronoun or follows_name or has_object
    if not agrees:
        return _sureness_of_past(before, word, after, is_plain) if "VBD" in forms else 0
    if after in lx.AUXILIARIES and not in_relative:
        return DOUBTFUL
    if is_plain or start < at or lx.is_only(word, "VERB"):
        return LIKELY if "VBN" in forms and after in lx.PREPOSITIONS else CERTAIN  # "monitors made by" or "put in"
    if after == "of" or (lx.is_only(before, "ADJ") and lx.BE.isdisjoint(tokens[max(start - 3, 0) : start])):
        return DOUBTFUL
    follows_bare_plural = "VB" in forms and lx.is_plural(before) and tokens[0] not in lx.ARTICLES
    return POSSIBLE + (lx.verb_lemma(word) in known) + follows_bare_plural / 2 - lx.is_adjective(word) / 5


def _sureness_of_past(before: str, word: str, after: str, is_plain: bool) -> float:
    """A past form may also be a participle that describes the noun before it."""
    if "VBN" not in lx.verb_forms(word):
        return CERTAIN if is_plain or lx.is_only(word, "VERB") else LIKELY
    if before.lower() in lx.SUBJECT_PRONOUNS or (after in _OPENS_OBJECT and word not in _NAMING):
        return CERTAIN
    if after == "by" or lx.is_only(before, "ADJ"):
        return DOUBTFUL
    return LIKELY if lx.is_only(word, "VERB") or is_plain else POSSIBLE
