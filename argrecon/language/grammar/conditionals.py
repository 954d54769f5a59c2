"""Reads conditionals, in their everyday wordings: if, only if, unless, provided that, whenever, otherwise."""

import re
from collections.abc import Iterator
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar import clauses, connectives
from argrecon.language.grammar.discourse import Bound, Scope
from argrecon.language.grammar.frames import is_pending, opens_with_frame, unframe
from argrecon.language.grammar.leaves import opaque
from argrecon.language.grammar.phrases import main_verb, reports
from argrecon.language.grammar.questions import as_statement
from argrecon.language.grammar.verbs import read_verb
from argrecon.logic.formula import And, Forall, Formula, Implies, Term, all_of, deny

_IF = (
    r"if|whenever|when|(?:as|so) long as"
    r"|(?<!is )(?<!are )(?<!was )(?<!were )(?<!be )(?<!has )(?<!have )(?<!not )"  # "is provided with" is no condition
    r"(?:provided|providing|assuming|supposing)(?! (?:with|by|to|for|in|at) )(?: that)?"
    r"|(?:every|any|each) time(?: that)?|(?:on|under) (?:the )?condition that|in the (?:event|case) that"
)
_MARKER = (  # the groups name the kinds of conditional
    r"(?P<iff>if(?: ,)? and only if(?: ,)?|iff|exactly (?:when|if)|when and only when)"
    r"|(?P<only_if>only (?:if|when|provided(?: that)?|on (?:the )?condition that))"
    rf"|(?P<unless>unless|except (?:if|when))|(?P<if>{_IF})"
)
OPENS = re.compile(
    rf"(?:{_MARKER}|suppose(?: that)?|given that|once|in case(?! of)|where(?:ver)?(?= there)|should|had) "
)
_JOINS = re.compile(rf" (?<! even )(?<! as )(?:, )?(?:{_MARKER}) ")
_NEXT_RULE = re.compile(rf" (?:(?:[,;] )?(?:and|but|while|whereas)|;) (?=(?:{_IF}|unless) )")
_IMPLIES = re.compile(r"(?:the fact )?(?:that )?(.+?) (?:(?:implies|entails|guarantees)(?: that)?|means that) (.+)")
OTHERWISE = re.compile(r"(.+?)(?: [,;])?(?: and| or| but)? (?:otherwise|or else|if not)(?: ,)? (.+)")
_INVERTED = re.compile(rf" (?:, )?(?=(?:{'|'.join(sorted(lx.AUXILIARIES))}) )")
_INNER_IF = re.compile(r'(?:^|(?:that|if|either|or|then|know|states|suggest|[,:"]) )(?=if )')
_ASKING = lx.words("ask wonder know check see doubt decide tell say test matter care")
_OPENS_SUBJECT = lx.SUBJECT_PRONOUNS | lx.DETERMINERS | lx.INDEFINITES | {"there"}


def in_a_row(text: str, scope: Scope) -> Formula | None:
    """Read "if A, then B, and if C, then D", and "if A, B; otherwise C"."""
    if not (opening := OPENS.match(text)) or scope.rule:
        return None
    if (other := OTHERWISE.fullmatch(text)) and (sides := _sides(other[1][opening.end() :], scope)):
        return all_of([connectives.sentence(other[1], scope), _conditional("unless", sides[0], other[2], scope)])
    for join in _NEXT_RULE.finditer(text):
        first, second = text[: join.start()], text[join.end() :]
        if _sides(first[opening.end() :], scope) and _sides(second.partition(" ")[2], scope):
            return all_of([connectives.sentence(first, scope), connectives.sentence(second, scope)])
    return None


def condition_first(text: str, scope: Scope) -> Formula | None:
    if not (opening := OPENS.match(text)):
        return None
    marker, rest, kind = opening[0].strip(), text[opening.end() :], opening.lastgroup or "if"
    if marker in ("should", "had"):  # "should it rain, we stay"
        if not (statement := " , " in rest and as_statement(text, scope.discourse)):
            return None
        rest = re.sub(r"^(.+?) should( be\b)?", lambda found: found[1] + (" is" if found[2] else " does"), statement)
        rest = rest if marker == "should" else statement
    for turn in _INVERTED.finditer(rest) if kind == "only_if" else ():  # "only if it rains do we stay"
        condition, result = rest[: turn.start()], as_statement(rest[turn.end() :], scope.discourse)
        if result and connectives.is_sentence(condition, scope):
            return _conditional(kind, condition, result, scope)
    sides = _sides(rest, scope)
    if not sides or (marker in ("when", "once") and _is_past(sides[0], scope)):
        return opaque(text)
    return _conditional(kind, *sides, scope)


def condition_last(text: str, scope: Scope) -> Formula | None:
    for join in _JOINS.finditer(text):
        result, condition, kind = text[: join.start()], text[join.end() :], join.lastgroup or "if"
        result = re.sub(r"(?: ,)? but$", "", result)
        last = result.split()[-1]
        asks = kind == "if" and (lx.verb_lemma(last) in _ASKING or last in lx.DOUBTS)  # "Ann wonders if"
        if asks or last in lx.CONJUNCTIONS or reports(result.split()):
            return None
        if connectives.fit(result, condition, scope) and not (" when " in join[0] and _is_past(condition, scope)):
            refers_back = re.search(r"\b(?:he|she|it|they|them|his|her|its|their)\b", condition)
            if refers_back and clauses.is_general(result, scope):
                return _under_quantifier(kind, condition, result, scope)
            return _conditional(kind, condition, result, scope, result_first=True)
    if (match := _IMPLIES.fullmatch(text)) and connectives.fit(match[1], match[2], scope):
        return _conditional("if", match[1], match[2], scope)
    return None


def is_closed(text: str) -> bool:
    """Tell whether each "if" that opens a clause has come to its result, and each quotation and frame to its end."""
    opened, marked = len(_INNER_IF.findall(text)), text.count(" then ")
    results = marked if marked or opened > 1 else text.count(" , ")
    return opened <= results and text.count('"') % 2 == 0 and not is_pending(text)


def _conditional(kind: str, condition: str, result: str, scope: Scope, *, result_first: bool = False) -> Formula:
    """The sides are read in the order in which they stand. What the first brings in, the second may refer to."""
    donkeys: list[Bound] = []
    as_condition = replace(scope.sealed(), rule="condition", negative=True)
    as_result = replace(scope.sealed(), rule="result", negative=False)
    (first, one), (second, other) = [(condition, as_condition), (result, as_result)][:: -1 if result_first else 1]
    binds = (kind == "if" and not result_first) or first.startswith("you ")
    formulas = [connectives.sentence(first, replace(one, donkeys=donkeys if binds else None, result=_unframed(second)))]
    formulas.append(connectives.sentence(second, replace(other, bound=(*other.bound, *donkeys))))
    formula = _joined(kind, *formulas[:: -1 if result_first else 1])
    for bound in reversed(donkeys):
        formula = Forall(bound.term, formula)
    return formula


def _unframed(text: str) -> str:
    """The "it" of "it follows that" refers to nothing."""
    while framed := unframe(text):
        text = framed.content
    return text


def _under_quantifier(kind: str, condition: str, result: str, scope: Scope) -> Formula:
    """Read "a student passes if she works", and "nobody wins unless they play"."""
    is_denied = result.startswith(("no ", "nobody ", "nothing ", "none "))

    def conditioned(says: clauses.Says) -> clauses.Says:
        def whole(term: Term, inner: Scope) -> Formula:
            said, needed = says(term, inner), connectives.sentence(condition, replace(inner, rule="condition"))
            return deny(_joined(kind, needed, deny(said))) if is_denied else _joined(kind, needed, said)

        return whole

    general = re.sub(r"^an? ", "every ", re.sub(r"^(?:people|someone) ", "everyone ", result))
    return clauses.clause(re.sub("^something ", "everything ", general), replace(scope, rule="result"), conditioned)


def _joined(kind: str, condition: Formula, result: Formula) -> Formula:
    forward, backward = Implies(condition, result), Implies(result, condition)
    formulas: dict[str, Formula] = {"if": forward, "only_if": backward, "iff": And((forward, backward))}
    return (formulas | {"unless": Implies(deny(condition), result)})[kind]


def _sides(text: str, scope: Scope) -> tuple[str, str] | None:
    """Split what follows "if" into condition and result: at "then" or the like, else at a comma, else by the words."""
    discourse, splits = scope.discourse, []
    for at, (left, right, has_comma) in enumerate(_cuts(text)):
        result, is_marked = re.sub(r"^then (?:, )?", "", right), opens_with_frame(right)
        is_cut = is_marked or has_comma or (" , " not in text and " then " not in text)
        if not is_cut or not is_closed(left) or right.split()[0] in lx.CONJUNCTIONS | {"who", "which"}:
            continue
        is_asked = discourse.is_question and has_comma and as_statement(result, discourse)
        is_only_comma = has_comma and text.count(" , ") == 1 and connectives.is_sentence(left, scope)
        if fit := connectives.fit(left, result, scope) or bool(is_asked) or (is_marked or is_only_comma) / 2:
            is_plain = right != result or (is_marked and has_comma)
            rank = (is_plain, has_comma, fit, discourse.recurs(left), -at if has_comma or is_marked else at)
            splits.append((rank, left, result))
    return max(splits)[1:] if splits else None


def _cuts(text: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each way to cut a text at a comma, at "then", or where a subject may begin; and whether it is a comma."""
    tokens = text.split()
    for at, (before, word) in enumerate(zip(tokens, tokens[1:], strict=False), 1):
        has_comma = before == "," and at > 1
        is_inside = before in lx.DETERMINERS - {"her"} | lx.CONJUNCTIONS | {"that", "then"}
        opens_name = word[0].isupper() and (word == "I" or not before[0].isupper())
        if has_comma or word == "then" or ((word in _OPENS_SUBJECT or opens_name) and not is_inside):
            yield " ".join(tokens[: at - has_comma]), " ".join(tokens[at:]), has_comma


def _is_past(text: str, scope: Scope) -> bool:
    """After "when", the past tells what happened, and states no rule."""
    at = main_verb(text.split(), scope.discourse.known.verbs)
    return at is not None and read_verb(text.split()[at:])[0].tense == "did" and not text.endswith(" is true")
