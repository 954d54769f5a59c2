"""Takes training edges from a user's own maps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from argrecon.language.rules import parse_rule
from argrecon.model import ArgumentMap, implicit_premises, relations
from argrecon.reconstruct.default.pose import pose
from argrecon.reconstruct.steps import StepReader
from argrecon.research.corpora.maps import Edge

TRUSTED = 0.8  # the plausibility of a person's rule, unless the file gives one


def edges_of(graphs: Iterable[ArgumentMap]) -> Iterator[Edge]:
    """Yield each labelled relation, with the rules that a person wrote or edited. Generated rules teach nothing."""
    for at, graph in enumerate(graphs):
        reader = StepReader(graph)
        for relation in relations(graph):
            step = reader.read(relation)
            if not step.relation or step.excess or reader.obstacle(relation, step):
                continue
            [[posed]] = pose([step], None)
            edge = Edge(step.topic or str(at), posed.premise, step.relation, posed.claim, undercut=bool(step.aimed_at))
            premises = [graph.nodes[node] for node in implicit_premises(graph, relation)]
            rules = [str(rule) for premise in premises if (rule := parse_rule(premise["text"]))]
            if len(rules) == len(premises) and any(
                premise["implicit"]["origin"] != "generated" for premise in premises
            ):
                # A judged premise carries argrecon's own score, which is no label.
                labels = [p["implicit"].get("plausibility", TRUSTED) for p in premises if "proved" not in p["implicit"]]
                edge = replace(edge, rules=rules, plausibility=min(labels, default=TRUSTED))
            yield edge
