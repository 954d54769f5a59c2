"""What each node starts from: a statement from its base score, and a relation from its plausibility."""

import numpy as np

from argrecon.errors import ArgreconError
from argrecon.model.staleness import own_score
from argrecon.strength.numbering import NumberedMap
from argrecon.strength.qbaf import Floats, Indices
from argrecon.strength.rules import NEUTRAL, checked
from argrecon.strength.unjudged import stand_ins

_LEAST_DOUBT = 1e-15  # so that certain premises still share what doubt there is


def base_scores(numbered: NumberedMap) -> Floats:
    """Return a score for each node. In this module's arrays, NaN stands for no score."""
    given = _given_scores(numbered)
    plausibility = _first_known(given, _plausibilities(numbered))
    base = np.where(numbered.is_statement, NEUTRAL, _first_known(plausibility, 1.0))

    # A relation hands its plausibility to its implicit premises, so that an objection to one of them lowers it.
    premise, relation = numbered.original[numbered.assumed.source], numbered.assumed.target
    share = _shares(numbered, plausibility[relation])
    base[relation], base[premise] = 1, 0
    np.maximum.at(base, premise, share)  # a premise of several relations starts from its best share,
    kept = np.divide(share, base[premise], np.ones(len(share)), where=base[premise] > 0)
    np.multiply.at(base, relation, kept)  # and the others keep the difference

    base = np.where(numbered.is_statement, _first_known(given, base), base)  # a person's score replaces a share
    _hold_to_ceilings(numbered, base, premise, relation)
    return base


def _given_scores(numbered: NumberedMap) -> Floats:
    """Return the scores that a person gave. Of a statement's copies, the original gets the score of any."""
    attributes = numbered.attributes
    found = {at: data["base_score"] for at, data in enumerate(attributes) if "base_score" in data}
    implicit = np.flatnonzero(numbered.is_implicit).tolist()
    found |= {at: score for at in implicit if (score := own_score(attributes[at])) is not None}
    nodes = np.fromiter(found, np.intp)
    values = np.array([checked(value, "base_score", numbered.ids[at]) for at, value in found.items()])
    scores = np.full(len(attributes), np.nan)
    scores[numbered.original[nodes]] = values
    for at in nodes[np.abs(scores[numbered.original[nodes]] - values) > 0]:
        raise ArgreconError(f'the base_score of "{numbered.ids[at]}" differs from that of its copies; give them one')
    return scores


def _plausibilities(numbered: NumberedMap) -> Floats:
    """Return the plausibility that enriching found for each relation, or what stands in for it."""
    plausibility = np.full(len(numbered.ids), np.nan)
    if enriched := [at for at in numbered.annotated if "reconstruction" in numbered.attributes[at]]:
        plausibility[enriched] = _recorded(numbered, enriched, "reconstruction")
        if np.isnan(plausibility[numbered.is_relation]).any():
            relations = np.flatnonzero(numbered.is_relation).tolist()
            standing_in = stand_ins({at: numbered.attributes[at] for at in relations})
            plausibility[list(standing_in)] = list(standing_in.values())
    return plausibility


def _shares(numbered: NumberedMap, whole: Floats) -> Floats:
    """Return, for each implicit premise of each relation, its share of that relation's ``whole`` plausibility.

    The shares multiply to the whole, and the less plausible a premise is by itself, the more of the doubt it bears.
    Where there is no whole, each premise has its own plausibility.
    """
    premise, relation = numbered.assumed
    own = _recorded(numbered, premise.tolist(), "implicit")
    owners = map(numbered.attributes.__getitem__, relation.tolist())
    is_unenriched = ["reconstruction" not in data and "base_score" not in data for data in owners]
    is_all_given = np.bincount(relation, np.isnan(own))[relation] == 0
    whole = np.where(np.array(is_unenriched, bool) & is_all_given, np.nan, whole)  # then nothing need stand in

    has_stated = np.bincount(numbered.stated.target, minlength=len(numbered.ids))[relation] > 0
    own = _first_known(own, np.where(has_stated | ~np.isnan(whole), 1.0, NEUTRAL))
    doubt = _LEAST_DOUBT - np.log(np.maximum(own, _LEAST_DOUBT))
    return np.where(np.isnan(whole), own, whole ** (doubt / np.bincount(relation, doubt)[relation]))


def _hold_to_ceilings(numbered: NumberedMap, base: Floats, premise: Indices, relation: Indices) -> None:
    """Keep the implicit premises that are left after a deletion from counting more than all of them did."""
    left = np.ones(len(base))
    np.multiply.at(left, relation, base[premise])
    for at in set(relation.tolist()):
        data = numbered.attributes[at]
        if "ceiling" in data.get("reconstruction", ()) and "base_score" not in data and left[at]:
            base[at] = min(base[at], checked(data["reconstruction"]["ceiling"], "ceiling", numbered.ids[at]) / left[at])


def _recorded(numbered: NumberedMap, nodes: list[int], annotation: str) -> Floats:
    found = ((numbered.attributes[at][annotation].get("plausibility"), numbered.ids[at]) for at in nodes)
    return np.array([np.nan if value is None else checked(value, "plausibility", node) for value, node in found])


def _first_known(scores: Floats, otherwise: Floats | float) -> Floats:
    return np.where(np.isnan(scores), otherwise, scores)
