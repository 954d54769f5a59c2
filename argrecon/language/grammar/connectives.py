# ruff: noqa: E501, SIM102, B023, C417
"""Reads a sentence: the frames, conditionals and conjunctions that join its clauses."""

import re
from collections.abc import Iterator

from argrecon.language import lexicon as lx
from argrecon.language.grammar.clauses import Clauses, Said
from argrecon.language.grammar.coordination import Coordination, coordination, trimmed
from argrecon.language.grammar.discourse import Bound, Discourse, Scope
from argrecon.language.grammar.frames import is_pending, opens_with_frame, unframe, verdict_on
from argrecon.language.grammar.leaves import opaque
from argrecon.language.grammar.predicates import closed, reports
from argrecon.language.grammar.quantifiers import in_plain_words
from argrecon.language.grammar.questions import as_statement
from argrecon.language.grammar.verbs import main_verb, read_verb
from argrecon.logic.argument import Clause
from argrecon.logic.formula import And, Forall, Formula, Implies, Term, all_of, deny
from argrecon.logic.wording import say

_CONDITIONS = {
    "iff": r"if and only if|if , and only if ,|iff|exactly (?:when|if)|when and only when",
    "only if": r"only (?:if|when|provided(?: that)?|on (?:the )?condition that)",
    "unless": r"unless|except (?:if|when)",
    "if": r"if|whenever|when|(?:provided|providing|assuming|supposing)(?: that)?|(?:as|so) long as|(?:every|any|each) time(?: that)?"
    r"|(?:on|under) (?:the )?condition that|in the (?:event|case) that",
}
_OPENING_ONLY = r"suppose(?: that)?|given that|once|in case|should(?= \w)|had(?= \w)"
_MARKER = "|".join(f"(?P<{kind.replace(' ', '_')}>{pattern})" for kind, pattern in _CONDITIONS.items())
_OPENS = re.compile(rf"(?:{_MARKER}|(?P<if_>{_OPENING_ONLY})) ", re.I)
_JOINS = re.compile(rf" (?<! even )(?<! as )(?:, )?(?:(?:but|and) (?=only|unless))?(?:{_MARKER}) ", re.I)
_IMPLIES = re.compile(r"(?:the fact )?(?:that )?(.+?) (?:implies|entails|guarantees)(?: that)? (.+)", re.I)
_NEXT_RULE = re.compile(rf" (?:(?:[,;] )?(?:and|but|while|whereas)|;) (?=(?:{_CONDITIONS['if']}|unless|otherwise) )")
_OTHERWISE = re.compile(r"(.+?)(?: [,;])?(?: and| or| but)? (?:otherwise|or else|if not)(?: ,)? (.+)", re.I)
_CONCEDES = re.compile(r"(?:although|even though|though|while|whereas|even if) (.+?) , (.+)", re.I)
_EXPLAINS = re.compile(
    r"(?:because|since|as) (.+?) , (.+)|(.+?)(?: ,)? (?:because|, since|, so|, therefore|, hence) (?!that |of )(.+)",
    re.I,
)
_HOW_MANY = r"(at least one|one or more|(?:either )?one or both|exactly one|only one|all|both|none|neither)"
_LIST = re.compile(
    rf"{_HOW_MANY} of (?:the following|these|two|the two)(?: \w+){{0,2}}? (?:is|are|must(?: always)? be|holds?)(?: true)?(?: :| ,)? (.+)",
    re.I,
)
_OF_LABELS = re.compile(rf"{_HOW_MANY} of (\(\w\)) (?:and|or) (\(\w\)) (?:is|are) true", re.I)
_LABEL = re.compile(r"(?:[,;] )?(?:(?:and|or) )?(\(\w\)) ")
_AS_AND = re.compile(
    r" (?:; (?:however ,|and|but)|;|, yet|yet(?= (?:it|they|he|she) )|, (?:while|whereas|although|though|even though)|even if|even though) "
)


class Connectives:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse, self._clauses = discourse, Clauses(discourse)

    def sentence(self, text: str, scope: Scope) -> Formula:
        text = _unquoted(" ".join(trimmed(text.split()))) or text
        for rule in (self._rules_in_a_row, self._frame, self._list, self._opening_condition, self._compound):
            if (formula := rule(text, scope)) is not None:
                return formula
        return self._clauses.clause(text, scope)

    def _is_sentence(self, text: str, least: float = 0) -> bool:
        tokens = [
            token
            for token in text.split()
            if token not in ('"', "either", "Either", "neither", "Neither", "not", "Not")
        ]
        if len(tokens) == 1:
            return len(tokens[0]) == 1 and tokens[0].isalpha()  # a letter, as in "if P then Q"
        if not tokens or tokens[0] in lx.CONJUNCTIONS or tokens[0] in ("who", "which", "whose"):
            return False
        if tokens[0] in lx.AUXILIARIES:
            return self._discourse.is_question and opens_with_frame(text)
        if framed := unframe(text):
            return (
                self._is_sentence(framed.content)
                or not text.endswith(framed.content)
                or " that " in text[: -len(framed.content)]
            )
        return bool(_OPENS.match(text)) or main_verb(tokens, self._discourse.known.verbs, least) is not None

    def _fit(self, left: str, right: str) -> float:
        """Rate a split into two sentences. One whose sides recur elsewhere in the argument is likelier meant."""
        if not (self._is_sentence(left) and self._is_sentence(right)):
            return 0
        return 1 + self._discourse.recurs(left.strip('" ')) * self._discourse.recurs(right.strip('" '))

    def _rules_in_a_row(self, text: str, scope: Scope) -> Formula | None:
        """Read "if A, then B, and if C, then D", and "if A, B; otherwise C"."""
        if not (opening := _OPENS.match(text)) or scope.rule:
            return None
        if (other := _OTHERWISE.fullmatch(text)) and (sides := self._sides(other[1][opening.end() :])):
            return all_of([self.sentence(other[1], scope), self._conditional("unless", sides[0], other[2], scope)])
        for join in _NEXT_RULE.finditer(text):
            if self._sides(text[opening.end() : join.start()]) and self._sides(text[join.end() :].partition(" ")[2]):
                return all_of([self.sentence(text[: join.start()], scope), self.sentence(text[join.end() :], scope)])
        return None

    def _frame(self, text: str, scope: Scope) -> Formula | None:
        framed = unframe(text, concluding=self._discourse.in_claim)
        if (
            framed is None
            and re.fullmatch(r"not [A-Za-z]|not both .+|not \(.+\)", text, re.I)
            and self._is_sentence(text[4:].removeprefix("both ").partition(" and ")[0])
        ):
            return deny(self.sentence(text[4:], scope))
        if (
            framed is None
            and not _OPENS.match(text)
            and (verdict := verdict_on(text))
            and not coordination(text.split())
        ):
            framed = verdict if self._is_sentence(verdict.content) and not reports(text.split()) else None
        if framed is None and self._discourse.is_question and (statement := as_statement(text, self._discourse)):
            return self.sentence(statement, scope)
        if framed is None:
            return None
        if framed.holds:
            return self.sentence(framed.content, scope)
        inner = scope._replace(negative=True, donkeys=None, bound=scope.referents)
        first, but, second = framed.content.partition(" , but ")
        if but and text.endswith(second) and self._fit(first, second) == 1:
            return all_of([deny(self.sentence(first, inner)), self.sentence(second, scope)])
        return deny(
            self.sentence(
                re.sub(
                    r"^(both )?that | (and|or) that ", lambda m: m[1] or (f" {m[2]} " if m[2] else ""), framed.content
                ),
                inner,
            )
        )

    def _list(self, text: str, scope: Scope) -> Formula | None:
        """Read "at least one of the following is true: (1) A and (2) B"."""
        labelled = self._discourse.labelled
        if (match := _OF_LABELS.fullmatch(text)) and {match[2], match[3]} <= labelled.keys():
            formulas = [labelled[match[2]], labelled[match[3]]]
        elif not (match := _LIST.fullmatch(text)):
            return None
        elif len(pieces := _LABEL.split(match[2])) > 3 and not pieces[0].strip():
            formulas = [self.sentence(item, scope) for item in pieces[2::2]]
            labelled |= dict(zip(pieces[1::2], formulas, strict=True))
        elif split := coordination(
            match[2].removeprefix("either " * (match[2].count(" or ") == 1)).split(), self._fit_list
        ):
            formulas = [self.sentence(" ".join(part), scope) for part in split.parts]
        else:
            return None
        words = {"exactly one": "one", "only one": "one", "all": "and", "both": "and", "none": "nor", "neither": "nor"}
        return Coordination(words.get(match[1].lower(), "or"), []).join(formulas)

    def _fit_list(self, left: list[str], right: list[str]) -> float:
        return self._fit(" ".join(left), " ".join(right)) if _is_closed(" ".join(left)) else 0

    def _opening_condition(self, text: str, scope: Scope) -> Formula | None:
        if not (opening := _OPENS.match(text)):
            return None
        marker, rest = opening[0].lower().strip(), text[opening.end() :]
        if marker in ("should", "had"):  # "should it rain, we stay"
            inverted = as_statement(f"{marker} {rest}", self._discourse) if " , " in rest else None
            rest = re.sub(
                r"\bshould (be\b)?",
                lambda m: "is" if m[1] else "does ",
                inverted or "",
                count=1 if marker == "should" else -1,
            )
        kind = (opening.lastgroup or "if").replace("_", " ").strip()
        if kind == "only if":  # "only if it rains do we stay"
            for turn in re.finditer(rf" (?:, )?(?=(?:{'|'.join(lx.AUXILIARIES)}) )", rest):
                result = as_statement(rest[turn.end() :], self._discourse)
                if result and self._is_sentence(rest[: turn.start()]):
                    return self._conditional(kind, rest[: turn.start()], result, scope)
        if not (sides := self._sides(rest)) or (marker in ("when", "once") and self._is_past(sides[0])):
            return opaque(text) if marker not in ("should", "had") else None
        return self._conditional(kind, *sides, scope)

    def _sides(self, text: str) -> tuple[str, str] | None:
        """Split what follows "if" into condition and result."""
        splits = []
        for at, (left, right, has_comma) in enumerate(_cuts(text)):
            is_marked = opens_with_frame(right)
            result = re.sub(r"^then (?:, )?", "", right, flags=re.I)
            if not _is_closed(left) or not (is_marked or has_comma or " , " not in text and " then " not in text):
                continue
            is_asked = self._discourse.is_question and has_comma and as_statement(result, self._discourse)
            fit = (
                self._fit(left, result)
                or bool(is_asked)
                or 0.5 * (is_marked or (has_comma and text.count(" , ") == 1 and self._is_sentence(left)))
            )
            if fit and right.split()[0] not in lx.CONJUNCTIONS | {"who", "which"}:
                is_then = right != result
                splits.append(
                    (
                        is_then or is_marked and has_comma,
                        has_comma,
                        fit,
                        self._discourse.recurs(left),
                        -at if has_comma or is_marked else at,
                        left,
                        result,
                    )
                )
        return max(splits)[-2:] if splits else None

    def _is_past(self, text: str) -> bool:
        at = self._clauses.verb_at(text.split())
        return at is not None and read_verb(text.split()[at:])[0].tense == "did" and not text.endswith(" is true")

    def _conditional(self, kind: str, condition: str, result: str, scope: Scope, result_first: bool = False) -> Formula:
        donkeys: list[Bound] = []
        outer = scope._replace(bound=scope.referents, donkeys=None)
        first, second = (result, condition) if result_first else (condition, result)
        roles = ("result", "condition") if result_first else ("condition", "result")
        binds = kind == "if" and not result_first or first.lower().startswith("you ")
        one = self.sentence(
            first,
            outer._replace(rule=roles[0], negative=not result_first, donkeys=donkeys if binds else None, result=second),
        )
        two = self.sentence(
            second, outer._replace(rule=roles[1], negative=result_first, bound=(*outer.bound, *donkeys))
        )
        formula = _joined(kind, *((two, one) if result_first else (one, two)))
        for bound in donkeys[::-1]:
            formula = Forall(bound.term, formula)
        return formula

    def _compound(self, text: str, scope: Scope) -> Formula | None:
        if (plain := in_plain_words(text)) != text:
            return self.sentence(plain, scope)
        is_paired = text.lower().startswith(("either ", "neither "))
        rules = [self._conjunction, self._joining_condition][:: 1 if is_paired else -1]
        for rule in (self._two_statements, *rules, self._explanation):
            if (formula := rule(text, scope)) is not None:
                return formula
        return None

    def _two_statements(self, text: str, scope: Scope) -> Formula | None:
        if text.lower().startswith("either "):
            return None
        if (match := _OTHERWISE.fullmatch(text)) and self._fit(match[1], match[2]):
            return self.sentence(f"either {match[1]} or {match[2]}", scope)
        pairs = [(text[: join.start()], text[join.end() :], "even if" in join[0]) for join in _AS_AND.finditer(text)]
        if match := _CONCEDES.fullmatch(text):
            pairs = [(match[2], match[1], True) if text.lower().startswith("even if") else (match[1], match[2], False)]
        for first, second, is_supposed in pairs:
            if self._fit(first, second) and not reports(first.split()):
                if is_supposed:
                    return self._with_parts(text, [first], scope, "even if")
                return all_of([self.sentence(first, scope), self.sentence(second, scope)])
        return None

    def _joining_condition(self, text: str, scope: Scope) -> Formula | None:
        for join in _JOINS.finditer(text):
            result, condition = text[: join.start()], text[join.end() :]
            kind, last = (join.lastgroup or "if").replace("_", " "), result.split()[-1]
            if " but " in join[0] and kind == "only if" and not self._is_sentence(result):
                continue
            if (
                lx.verb_lemma(last) in lx.ATTITUDES
                and kind == "if"
                or last in ("sure", "unclear", "even", "as", "and", "or")
                or reports(result.split())
            ):
                return None
            if not self._fit(result, condition) or ("when" in join[0].split() and self._is_past(condition)):
                continue
            if self._clauses.is_general(result) and re.search(
                r"\b(?:he|she|it|they|them|his|her|its|their)\b", condition
            ):
                return self._clauses.clause(
                    result, scope._replace(rule="result"), lambda said: self._under(kind, condition, said, result)
                )
            return self._conditional(kind, condition, result, scope, result_first=True)
        if (match := _IMPLIES.fullmatch(text)) and self._fit(match[1], match[2]):
            return self._conditional("if", match[1], match[2], scope)
        return None

    def _under(self, kind: str, condition: str, said: Said, result: str) -> Said:
        """Put a condition inside the quantifier of "a student passes if she works", or of "nobody wins unless ..."."""

        def conditioned(term: Term, scope: Scope) -> Formula:
            one, other = said(term, scope), self.sentence(condition, scope._replace(rule="condition"))
            if result.lower().startswith(("no ", "nobody ", "nothing ", "none ")):
                return deny(_joined(kind, other, deny(one)))
            return _joined(kind, other, one)

        return conditioned

    def _conjunction(self, text: str, scope: Scope) -> Formula | None:
        is_paired = text.lower().startswith(("either ", "neither "))
        text = re.sub(r" and so (does|did|is|was|will|can|has|do|are) (.+)", r" and \2 \1", text)
        text = re.sub(
            r" (?:and neither|, nor|nor) (does|did|is|was|will|can|has|do|are) (\S+|the \S+)$", r" and \2 \1 not", text
        )

        def fits(left: list[str], right: list[str]) -> float:
            first, second = " ".join(left), " ".join(right)
            is_governed = (
                reports(left)
                and f"{first} , " not in text
                or (left[0].lower() in lx.PREPOSITIONS | lx.HEDGES | {"according"} and not unframe(first))
            )
            if not _is_closed(first) or (is_governed and not is_paired) or self._shares_subject(right):
                return 0
            is_verb_like = bool(lx.verb_forms(right[0]) & {"VB", "VBZ"}) and not lx.is_plural(right[0])
            is_sure = self._is_sentence(
                second, 2.5 if is_verb_like else 0 if is_paired or self._discourse.recurs(second) else 1.4
            )
            return self._fit(first, second) * is_sure

        split = coordination(text.split(), fits)
        if not split:
            return None
        inner = (
            scope
            if split.word in ("and", "but")
            else scope._replace(
                donkeys=scope.donkeys if split.word == "or" else None,
                bound=scope.bound if split.word == "or" else scope.referents,
            )
        )
        return split.join([self.sentence(" ".join(part), inner) for part in split.parts])

    def _shares_subject(self, tokens: list[str]) -> bool:
        """Tell "and owns a car that runs" from a clause of its own."""
        first = next((word for word in tokens if word not in ("either", "neither", "both", "also", "not")), "")
        return (
            first in lx.AUXILIARIES
            or (lx.is_only(first, "VERB") and not lx.verb_forms(first) & {"VBG", "VBN"})
            or (bool(lx.verb_forms(first) - {"VBG"}) and tokens[1:2] != [] and tokens[1] in lx.DETERMINERS)
        )

    def _explanation(self, text: str, scope: Scope) -> Formula | None:
        match = _EXPLAINS.fullmatch(text)
        parts = [part for part in match.groups() if part] if match else []
        if not parts or not self._fit(*parts):
            return None
        is_denied = (
            " because " in text and " , because " not in text and not lx.NEGATIONS.isdisjoint(parts[0].lower().split())
        )
        return (
            opaque(text) if is_denied or reports(parts[0].split()) else self._with_parts(text, parts, scope, "because")
        )

    def _with_parts(self, text: str, parts: list[str], scope: Scope, word: str) -> Formula:
        """ "A because B" says more than "A and B": it is an atom, from which they follow."""
        atom = opaque(text)
        inner = scope._replace(donkeys=None, bound=scope.referents)
        law = closed(Implies(atom, all_of(self.sentence(part, inner) for part in parts)), inner)
        self._discourse.background.append(Clause(say(law), law, f"the meaning of “{word}”"))
        return atom


def _joined(kind: str, condition: Formula, result: Formula) -> Formula:
    forward, backward = Implies(condition, result), Implies(result, condition)
    unless = Implies(deny(condition), result)
    return {"if": forward, "only if": backward, "iff": And((forward, backward)), "unless": unless}[kind]


def _cuts(text: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each way to cut a text at a comma, at "then", or where a subject may begin; and whether it is a comma."""
    tokens = text.split()
    for at in range(1, len(tokens)):
        word, has_comma = tokens[at], tokens[at - 1] == ","
        opens_subject = (
            word in lx.SUBJECT_PRONOUNS | lx.DETERMINERS | lx.INDEFINITES | {"there", "then"} or word[0].isupper()
        )
        follows_opener = tokens[at - 1] in lx.DETERMINERS - {"her"} | lx.CONJUNCTIONS | {"that", "then"} or (
            word[0].isupper() and tokens[at - 1][0].isupper() and word != "I"
        )
        if (has_comma and at > 1) or word == "then" or (opens_subject and not follows_opener):
            yield " ".join(tokens[: at - has_comma]), " ".join(tokens[at:]), has_comma


def _is_closed(text: str) -> bool:
    """Tell whether each "if" that opens a clause has come to its result, and each quotation to its end."""
    opened = len(re.findall(r'(?:^|(?:that|if|either|or|then|know|states|suggest|,|:|") )(?=if )', text, re.I))
    results = len(re.findall(r" then | , ", text.replace(" , then ", " then ")))
    marked = text.count(" then ")
    return opened <= (marked if marked or opened > 1 else results) and text.count('"') % 2 == 0 and not is_pending(text)


def _unquoted(text: str) -> str:
    for opening, closing in ('""', "()"):
        inner = text[2:-2]
        if (
            text[:2] == f"{opening} "
            and text[-2:] == f" {closing}"
            and not re.match(rf"[^{opening}]*[{closing}] (?:and|or|,|implies)", inner)
        ):
            return inner
    return text
