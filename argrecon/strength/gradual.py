"""The gradual semantics on maps. numpy is imported when one of these is first called."""

from itertools import chain
from math import isnan

from argrecon.errors import ArgreconError
from argrecon.model import UTTERANCES, ArgumentMap, Kind
from argrecon.model.staleness import mark_stale, refreshed
from argrecon.strength.formulas import DEFAULT, Semantics, semantics_named
from argrecon.strength.influence import Attribution, Influence
from argrecon.strength.verdict import DECIMALS, THIRDS, Thresholds


class ConvergenceError(ArgreconError):
    """The strengths in a cycle keep changing. ``statements`` has those in it, and all that it bears on."""

    def __init__(self, statements: list[str]) -> None:
        super().__init__(statements)
        self.statements = statements

    def __str__(self) -> str:
        return (
            f"the strengths of {_listed(self.statements)} do not converge, because a cycle keeps them changing; "
            "try other semantics, or break the cycle"
        )


def score(graph: ArgumentMap, semantics: str = DEFAULT) -> ArgumentMap:
    """Set ``strength`` on every statement, in place, and return the map.

    ``semantics`` is "dfquad", "quadratic" or "euler". If a cycle does not settle, the statements that depend on it are
    left with no strength, the others get theirs, and ``ConvergenceError`` is raised.
    """
    from argrecon.strength.scoring import scores_of
    from argrecon.strength.wiring import qbaf_of

    formulas = semantics_named(semantics)
    mark_stale(graph)
    qbaf = qbaf_of(graph, formulas)
    graph.graph.pop("semantics", None)
    if semantics != DEFAULT:
        graph.graph["semantics"] = semantics
    strengths = scores_of(qbaf).values[: len(qbaf.ids)].round(DECIMALS).clip(0, 1) + 0.0
    found = strengths.tolist()
    copies = [(node, graph.nodes[node], found[at]) for node, at in qbaf.copies.items()]
    unsettled = []
    for node, data, strength in chain(zip(qbaf.ids, qbaf.attributes, found, strict=True), copies):
        if isnan(strength):
            data.pop("strength", None)
            unsettled.append(node)
        else:
            data["strength"] = strength
    if unsettled:
        raise ConvergenceError(unsettled)
    return graph


def attribution(
    graph: ArgumentMap, statement: str, semantics: str | None = None, *, thresholds: Thresholds = THIRDS
) -> Attribution:
    """Return a statement's strength and all that bears on it. It is named by its id, or by words of its text.

    Here and below, the semantics are by default those that ``score`` recorded on the map.
    """
    from argrecon.strength.attributing import attribute
    from argrecon.strength.scoring import scores_of
    from argrecon.strength.wiring import qbaf_of

    node = find_statement(graph, statement)
    qbaf = qbaf_of(refreshed(graph), _chosen(graph, semantics))
    if node not in qbaf.copies and node not in qbaf.ids:
        raise ArgreconError(f'"{node}" is a locution in no support or attack, so it has no strength')
    qbaf, goal = qbaf.above(qbaf.copies[node] if node in qbaf.copies else qbaf.ids.index(node))
    scores = scores_of(qbaf)
    if isnan(scores.values[goal]):
        raise ConvergenceError([name for name, value in zip(qbaf.ids, scores.values, strict=False) if isnan(value)])
    return attribute(qbaf, scores, goal, thresholds)


def influences(
    graph: ArgumentMap, statement: str, semantics: str | None = None, *, thresholds: Thresholds = THIRDS
) -> list[Influence]:
    """Return how each premise, stated or implicit, bears on a statement, the largest effect first."""
    return attribution(graph, statement, semantics, thresholds=thresholds).influences


def strongest_influences(
    graph: ArgumentMap, semantics: str | None = None, *, count: int = 3
) -> dict[str, list[Influence]]:
    """Return the ``count`` largest influences on every statement that has a strength. They have no ``flip``."""
    from argrecon.strength.attributing import strongest
    from argrecon.strength.scoring import scores_of
    from argrecon.strength.wiring import qbaf_of

    qbaf = qbaf_of(refreshed(graph), _chosen(graph, semantics))
    return strongest(qbaf, scores_of(qbaf), count)


def _chosen(graph: ArgumentMap, semantics: str | None) -> Semantics:
    return semantics_named(semantics or str(graph.graph.get("semantics", DEFAULT)))


def find_statement(graph: ArgumentMap, name: str) -> str:
    """Return the statement with this id, else this text, else these words in its text, in any case and spacing."""
    if name in graph and graph.nodes[name].get("kind") in UTTERANCES:
        return name
    said = {node: data for node, data in graph.nodes(data=True) if data.get("kind") in UTTERANCES}
    words, texts = _plain(name), {node: _plain(data.get("text", "")) for node, data in said.items()}
    found = [node for node in said if words in (_plain(node), texts[node])]
    if not found and name in graph:
        raise ArgreconError(f'"{name}" is no statement, but a node of the kind {graph.nodes[name].get("kind")}')
    found = found or [node for node in said if words in texts[node]]
    found = [node for node in found if said[node]["kind"] == Kind.STATEMENT] or found
    found = [node for node in found if "implicit" not in said[node]] or found
    if not found:
        raise ArgreconError(f'no statement has the id or the words "{name}" (statements here: {_listed(list(said))})')
    if len({said[node].get("identity", (node,)) for node in found}) > 1:
        raise ArgreconError(f'"{name}" fits several statements; give the id of one: {_listed(found)}')
    return found[0]


def _plain(text: object) -> str:
    return " ".join(str(text).casefold().split()).strip("[]<>.")


def _listed(nodes: list[str], most: int = 8) -> str:
    more = f" and {len(nodes) - most:,} more" if nodes[most:] else ""
    return ", ".join(f'"{node}"' for node in nodes[:most]) + more or "none"
