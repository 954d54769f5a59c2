"""English words: the closed classes, and what a dictionary knows of the open ones. Words are given in lower case."""

from functools import cache
from typing import Any


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = words("am is are was were")
MODALS = words("can could may might must should ought will shall would")
AUXILIARIES = BE | MODALS | words("do does did has have had")
ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
DETERMINERS = (
    ARTICLES | POSSESSIVES | words("this these those no some any every each all both another many most several")
)
SUBJECT_PRONOUNS = words("i you he she it we they")
OBJECT_PRONOUNS = {"me": "i", "you": "you", "him": "he", "her": "she", "it": "it", "us": "we", "them": "they"}
INDEFINITES = frozenset(f"{a}{b}" for a in ("some", "any", "every", "no") for b in ("one", "body", "thing"))
RELATIVES = words("that who which whom whose where")
CONJUNCTIONS = words("and or nor but")
SUBORDINATORS = words("if unless because when whenever although though while whereas whether")
PREPOSITIONS = words(
    """about above across after against along among around as at before behind below beneath beside between beyond by
    despite during except for from in inside into near of off on onto outside over per since than through throughout to
    toward towards under until upon via with within without"""
)
NEGATIONS = words("not never no nobody noone nothing none neither nor")
CLOSED = (
    AUXILIARIES
    | DETERMINERS
    | SUBJECT_PRONOUNS
    | set(OBJECT_PRONOUNS)
    | INDEFINITES
    | RELATIVES
    | CONJUNCTIONS
    | SUBORDINATORS
    | PREPOSITIONS
    | NEGATIONS
    | words("be been being there then either only so also what whoever whatever one 's once few none amongst iff ergo")
)

# What is said with one of these holds with exceptions, or perhaps not at all.
HEDGES = words(
    """usually normally typically generally often sometimes mostly mainly largely frequently occasionally commonly
    rarely seldom hardly scarcely barely almost nearly probably possibly perhaps maybe likely unlikely apparently
    allegedly supposedly reportedly presumably arguably seemingly partly tend seem appear"""
)
# What follows one of these verbs is reported, wished or tried, and so is not asserted.
ATTITUDES = words(
    """say claim argue assert allege state report suggest insist contend maintain declare announce write tell warn
    predict promise deny doubt dispute believe think feel suppose assume suspect imagine dream expect hope fear wish
    want need wonder ask know see hear show prove find agree admit pretend intend plan try attempt seek prefer propose
    recommend demand refuse fail forget consider accuse testify swear estimate guess check decide"""
)
DOUBTS = words("possible chance doubtful unclear uncertain sure certain clear follow")  # and so may these be
LIGHT_NOUNS = words("one thing object item entity person individual being creature")  # they only carry a description
PRIVATIVE = words("fake former alleged so-called toy supposed future would-be potential artificial false imaginary")
MASS_NOUNS = words(
    """water ice air gold silver iron wood paper glass plastic food bread milk meat money music furniture clothing
    evidence information knowledge advice news software equipment research violence pollution work fuel energy"""
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMERALS = {word: str(at) for at, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
NUMERALS |= {word: f"{at}0" for at, word in enumerate(_TENS.split(), 2)}
_IRREGULAR = dict.fromkeys(BE | {"been", "being"}, "be") | {"has": "have", "had": "have", "does": "do", "did": "do"}
_IRREGULAR["lay"] = "lay"  # more often so than the past of "lie"
_PLURALS = {"people": "person", "data": "data", "these": "this", "those": "that"}


@cache
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Return a word's dictionary forms by part of speech: NOUN, VERB, ADJ or ADV. A closed-class word has none."""
    return {} if word in CLOSED or not word.islower() else dict(_dictionary().getAllLemmas(word))


@cache
def _forms(lemma: str, part: str) -> dict[str, tuple[str, ...]]:
    return dict(_dictionary().getAllInflections(lemma, part) or _dictionary().getAllInflectionsOOV(lemma, part))


def _dictionary() -> Any:
    import lemminflect

    return lemminflect


@cache
def verb_forms(word: str) -> frozenset[str]:
    """Return which forms of a verb a word can be: VB (go), VBZ (goes), VBD (went), VBN (gone), VBG (going)."""
    tags: set[str] = set()
    for lemma in lemmas(word).get("VERB", ()):
        forms = _forms(lemma, "VERB")
        tags |= {tag for tag, spellings in ({"VBN": forms.get("VBD", ())} | forms).items() if word in spellings}
    return frozenset(tags - {"VBP"})


def verb_lemma(word: str) -> str:
    return _IRREGULAR.get(word) or lemmas(word).get("VERB", (word,))[0]


def conjugated(lemma: str, tag: str) -> str:
    forms = _forms(lemma, "VERB") if lemma.isalpha() else {}
    return (forms.get(tag) or forms.get("VBD" if tag == "VBN" else "VB") or (lemma,))[0]


def is_only(word: str, part: str) -> bool:
    return lemmas(word).keys() == {part}


def is_adjective(word: str) -> bool:
    return "ADJ" in lemmas(word)


def is_unknown(word: str) -> bool:
    return word not in CLOSED and not lemmas(word)


@cache
def singular(word: str, guess: bool = False) -> str:
    """Return a plural noun's singular, and any other word as it is. With ``guess``, also for an unknown word."""
    stem, dash, last = word.rpartition("-")
    if dash and stem and last:
        return f"{stem}-{singular(last, guess)}"
    if word in _PLURALS:
        return _PLURALS[word]
    if nouns := lemmas(word).get("NOUN"):
        is_own_form = word == nouns[0] or (word in nouns and not word.endswith("s"))
        others = [noun for noun in nouns if noun != word]
        return word if is_own_form else others[-1] if word.endswith("ves") else min(others, key=len)
    if guess and len(word) > 2 and word not in CLOSED and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-2] if word.endswith(("xes", "shes", "ches", "sses")) else word[:-1]
    return word


def is_plural(word: str) -> bool:
    return singular(word, guess=True) != word


def has_one_form(word: str) -> bool:
    """Tell whether a noun is the same in the plural, as "sheep" is."""
    return word in words("fish sheep deer species series aircraft offspring salmon moose bison shrimp staff")


def plural(noun: str) -> str:
    if noun == "person":
        return "people"
    if len(noun) == 1 or has_one_form(noun) or not noun.replace("-", "").isalpha():
        return noun
    stem, dash, last = noun.rpartition("-")
    return stem + dash + _forms(last, "NOUN").get("NNS", (last,))[0]
