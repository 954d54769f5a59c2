"""Reads a sentence: the frames, lists and conjunctions that join its clauses."""

import re
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar import clauses, conditionals
from argrecon.language.grammar.coordination import PAIRED, coordination, joined, trimmed
from argrecon.language.grammar.discourse import Scope
from argrecon.language.grammar.frames import Framed, unframe
from argrecon.language.grammar.leaves import opaque
from argrecon.language.grammar.paraphrases import in_plain_words
from argrecon.language.grammar.phrases import CERTAIN, DOUBTFUL, POSSIBLE, main_verb, reports, word_at
from argrecon.language.grammar.questions import as_statement
from argrecon.logic.formula import Atom, Formula, Implies, all_of, deny

_HOW_MANY = r"(at least one|one or more|(?:either )?one or both|exactly one|only one|all|both|none|neither)"
_AS_CONJUNCTION = {
    "exactly one": "one",
    "only one": "one",
    "all": "and",
    "both": "and",
    "none": "nor",
    "neither": "nor",
}
_LIST = re.compile(
    rf"{_HOW_MANY} of (?:the following|these|two|the two)(?: \w+){{0,2}}? "
    r"(?:is|are|must(?: always)? be|holds?)(?: true)?(?: [:,])? (.+)"
)
_OF_LABELS = re.compile(rf"{_HOW_MANY} of (\(\w\)) (?:and|or) (\(\w\)) (?:is|are) true")
_LABEL = re.compile(r"(?:[,;] )?(?:(?:and|or) )?(\(\w\)) ")
_VERDICT = re.compile(r"(.+) is (?:(true)|false|not true)")
_NOT = re.compile(r"not ((?:both )?(\( .+ \)|[A-Z]|.+?)(?: and .+)?)")
_CONCEDES = re.compile(r"(?:although|even though|though|while|whereas|(even if)) (.+?) , (.+)")
_AS_AND = re.compile(
    r" (?:;(?: however ,| and| but)?|(?:, )?yet|, (?:while|whereas|(?:al)?though)|(?:, )?even (?:though|(if))) "
)
_EXPLAINS = re.compile(
    r"(?:because|since|as) (.+?) , (.+)|(.+?)(?: ,)? (?:because|, (?:since|so|therefore|hence)) (?!that |of )(.+)"
)
_KNOWS = re.compile(r"(?:(?:[A-Z]\w* ){1,2}|s?he )(?:knows|knew|reali[sz]e[sd]) that ((?:(?! , (?:and|but) ).)+)")
_SHORT_AUXILIARY = r"(does|did|is|was|will|can|has|do|are)"


def sentence(text: str, scope: Scope) -> Formula:
    """Take off the outermost construction. They are tried in the order in which they bind, the loosest first."""
    text = _unquoted(" ".join(trimmed(text.split()))) or text
    joining = [conditionals.condition_last, _conjunction][:: -1 if _is_paired(text) else 1]
    readers = [
        conditionals.in_a_row,
        _frame,
        _list,
        conditionals.condition_first,
        _knowledge,
        _paraphrase,
        _two_statements,
    ]
    for read in [*readers, *joining, _explanation]:
        if (formula := read(text, scope)) is not None:
            return formula
    return clauses.clause(text, scope)


def is_sentence(text: str, scope: Scope, least: float = 0) -> bool:
    """Tell whether some words can stand as a sentence, with a verb that is surer than ``least``."""
    tokens = [token for token in text.split() if token not in ('"', "either", "neither", "not")]
    if len(tokens) < 2:
        return len("".join(tokens)) == 1 and tokens[0].isalpha()  # a letter, as in "if P then Q"
    if framed := unframe(text):
        is_aside = text.endswith(framed.content) and " that " not in text[: -len(framed.content)]
        return not is_aside or is_sentence(framed.content, scope, least)
    if tokens[0] in lx.CONJUNCTIONS | lx.AUXILIARIES | {"who", "which", "whose"}:
        return False
    return bool(conditionals.OPENS.match(text)) or main_verb(tokens, scope.discourse.known.verbs, least) is not None


def fit(left: str, right: str, scope: Scope) -> float:
    """Rate a split into two sentences. One whose sides recur elsewhere in the argument is likelier meant."""
    if not (is_sentence(left, scope) and is_sentence(right, scope)):
        return 0
    return 1 + all(scope.discourse.recurs(side.strip('" ')) for side in (left, right))


def _frame(text: str, scope: Scope) -> Formula | None:
    discourse = scope.discourse
    framed = unframe(text, concluding=discourse.in_claim) or _bare_frame(text, scope)
    if framed is None:
        statement = discourse.is_question and as_statement(text, discourse)
        return sentence(statement, scope) if statement else None
    if framed.holds:
        return sentence(framed.content, scope)
    denied, but, affirmed = framed.content.partition(" , but ")
    if but and text.endswith(affirmed) and fit(denied, affirmed, scope) == 1:
        return all_of([deny(sentence(denied, scope.negated())), sentence(affirmed, scope)])
    return deny(sentence(re.sub(r"(?<= and )that |(?<= or )that ", "", framed.content), scope.negated()))


def _bare_frame(text: str, scope: Scope) -> Framed | None:
    """Read "not P" and "P is false", which are frames only around a sentence."""
    if (denial := _NOT.fullmatch(text)) and (len(denial[2]) == 1 or text.startswith(("not both ", "not ( "))):
        return Framed(False, denial[1]) if is_sentence(denial[2].strip("( )"), scope) else None
    verdict = _VERDICT.fullmatch(text)
    if not verdict or conditionals.OPENS.match(text) or coordination(text.split()) or reports(text.split()):
        return None
    return Framed(bool(verdict[2]), verdict[1]) if is_sentence(verdict[1], scope) else None


def _list(text: str, scope: Scope) -> Formula | None:
    """Read "at least one of the following is true: (1) A and (2) B"."""

    def fits(left: list[str], right: list[str]) -> float:
        return conditionals.is_closed(" ".join(left)) * fit(" ".join(left), " ".join(right), scope)

    labelled = scope.discourse.labelled
    if (match := _OF_LABELS.fullmatch(text)) and {match[2], match[3]} <= labelled.keys():
        formulas = [labelled[match[2]], labelled[match[3]]]
    elif not (match := _LIST.fullmatch(text)):
        return None
    elif len(pieces := _LABEL.split(match[2])) > 3 and not pieces[0].strip():
        formulas = [sentence(item, scope.sealed()) for item in pieces[2::2]]
        labelled |= dict(zip(pieces[1::2], formulas, strict=True))
    elif split := coordination(match[2].removeprefix("either " * (match[2].count(" or ") == 1)).split(), fits):
        formulas = [sentence(" ".join(part), scope.sealed()) for part in split.parts]
    else:
        return None
    return joined(_AS_CONJUNCTION.get(match[1], "or"), formulas)


def _knowledge(text: str, scope: Scope) -> Formula | None:
    """What Ann knows is so. What "everyone knows" is only said to be."""
    if not (known := _KNOWS.fullmatch(text)) or not is_sentence(known[1], scope):
        return None
    atom = clauses.clause(text, scope)
    if isinstance(atom, Atom):
        scope.grant(Implies(atom, sentence(known[1], scope.sealed())), "the meaning of “know”")
    return atom if isinstance(atom, Atom) else None


def _paraphrase(text: str, scope: Scope) -> Formula | None:
    plain = in_plain_words(text)
    return None if plain == text else sentence(plain, scope)


def _two_statements(text: str, scope: Scope) -> Formula | None:
    """Read "A; B", "although A, B", "A even if B" and "A, or else B"."""
    if _is_paired(text):
        return None
    if (other := conditionals.OTHERWISE.fullmatch(text)) and fit(other[1], other[2], scope):
        return sentence(f"either {other[1]} or {other[2]}", scope)
    pairs = [(text[: join.start()], text[join.end() :], join[1]) for join in _AS_AND.finditer(text)]
    if opening := _CONCEDES.fullmatch(text):
        pairs = [(opening[3], opening[2], opening[1]) if opening[1] else (opening[2], opening[3], None)]
    for first, second, is_supposed in pairs:
        if fit(first, second, scope) and not reports(first.split()):
            if is_supposed:
                return _implying(text, [first], scope, "even if")
            return all_of([sentence(first, scope), sentence(second, scope)])
    return None


def _conjunction(text: str, scope: Scope) -> Formula | None:
    text = re.sub(rf" and so {_SHORT_AUXILIARY} (.+)", r" and \2 \1", text)
    text = re.sub(rf" (?:and neither|nor) {_SHORT_AUXILIARY} ([A-Z]\S*|the \S+)$", r" and \2 \1 not", text)
    is_paired = _is_paired(text)

    def fits(left: list[str], right: list[str]) -> float:
        first, second = " ".join(left), " ".join(right)
        has_setting = left[0] in lx.PREPOSITIONS | lx.HEDGES | {"according"} and not unframe(first)  # "in the novel"
        is_governed = has_setting or (reports(left) and f"{first} , " not in text)
        if (is_governed and not is_paired) or not conditionals.is_closed(first):
            return 0
        sides = [(first, 0 if is_paired else DOUBTFUL), (second, _sureness_needed(right, is_paired, scope))]
        return all(is_sentence(side, scope, least) for side, least in sides) * fit(first, second, scope)

    if not (split := coordination(text.split(), fits)):
        return None
    inner = scope if split.word in ("and", "but", "or") else scope.sealed()
    inner = replace(inner, rule=inner.rule or "or") if split.word in ("or", "one") else inner
    return joined(split.word, [sentence(" ".join(part), inner) for part in split.parts])


def _sureness_needed(tokens: list[str], is_paired: bool, scope: Scope) -> float:
    """Words after a conjunction that open like a verb phrase, as "cut routes" does, are seldom a clause."""
    first, *rest = [word for word in tokens if word not in (*PAIRED, "also", "not")] or [""]
    forms = lx.verb_forms(first) - {"VBG", "VBN"}
    if forms and (lx.is_only(first, "VERB") or word_at(rest, 0) in lx.DETERMINERS):
        return CERTAIN
    if forms and (not lx.is_plural(first) or lx.verb_lemma(first) in scope.discourse.known.verbs):
        return CERTAIN - DOUBTFUL
    if is_paired or scope.discourse.recurs(" ".join(tokens)):
        return 0
    return DOUBTFUL if first in lx.DETERMINERS else POSSIBLE


def _explanation(text: str, scope: Scope) -> Formula | None:
    match = _EXPLAINS.fullmatch(text)
    parts = [part for part in match.groups() if part] if match else []
    if not parts or parts[0].split()[-1] in lx.BE or not fit(parts[0], parts[1], scope):
        return None
    may_be_denied = re.search("[^,] because ", text) and not lx.NEGATIONS.isdisjoint(parts[0].split())
    return opaque(text) if may_be_denied or reports(parts[0].split()) else _implying(text, parts, scope, "because")


def _implying(text: str, parts: list[str], scope: Scope, word: str) -> Formula:
    """Read the likes of "A because B", which says more than "A and B", as an atom from which they follow."""
    atom = opaque(text)
    scope.grant(Implies(atom, all_of(sentence(part, scope.sealed()) for part in parts)), f"the meaning of “{word}”")
    return atom


def _is_paired(text: str) -> bool:
    return text.startswith(("either ", "neither "))


def _unquoted(text: str) -> str:
    for opening, closing in ('""', "()"):
        inner = text[2:-2]
        closes_early = re.match(rf"[^{opening}]*[{closing}] (?:and|or|,|implies)", inner)
        if text.startswith(f"{opening} ") and text.endswith(f" {closing}") and not closes_early:
            return inner
    return text
