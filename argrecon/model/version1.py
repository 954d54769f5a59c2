"""Tells whether a relation was edited after release 0.1 judged it.

Its ``digest`` covers its wording and that release's settings, which the file does not name. So the usual settings are
tried. If they fit no relation of the document, the settings were others, and the texts of the proof decide.
"""

import re
from collections.abc import Iterable
from itertools import product

from argrecon.model.annotations import Reconstruction
from argrecon.model.graph import ArgumentMap
from argrecon.model.wording import RelationTexts, digest_of, wording

_SETTINGS = (
    "Settings(method={!r}, generate={}, generator=None, judge=None, embedder=None, parser=None, endpoint=None, "
    "scheduler=None, cache=True, steps=4, match_threshold=0.25, conflict_threshold=0.8)"
)
_DIGEST = re.compile("[0-9a-f]{24}")
_WORD = re.compile(r"[^\W_]+")
_TAGS = re.compile(r"(?: #(?:[\w-]+|\([^()]*\)))+$")
_PRONOUNS = frozenset("it its they them their this these those such he she his her him that".split())  # noqa: SIM905
# The words that a proof's sentence may have lost or gained: connectives, "some say that", and an undercut's frame.
_INCIDENTAL = _PRONOUNS | frozenset(
    """a accept actually addition additionally admit admittedly after again all also although and are argue argued as
    be because been believe besides but can certainly claim claimed conclusion consequently contend contrary could
    course critics discount do enough even example fact feel finally first firstly for furthermore granted hand has
    have hence honestly however i if in indeed instance is lastly like look many matter may means might moreover my
    naturally nevertheless no nonetheless object objected of often on one opinion opponents or other others overall
    people personally plus proponents really reason reasons reject result s said say second secondly settle short since
    so some still strongly suggest supporters sure the then there therefore think third thirdly though thus to too true
    view well whereas which while who why will would yes yet you""".split()  # noqa: SIM905
)
_SIDES = {"entailment": "support", "contradiction": "attack"}


def reworded(graph: ArgumentMap, relations: Iterable[str]) -> set[str]:
    """Return those of these relations whose side or texts are not the ones that release 0.1 judged."""
    nodes = graph.nodes
    said = {
        relation: wording(graph, relation)
        for relation in relations
        if _DIGEST.fullmatch(str(nodes[relation]["reconstruction"].get("digest")))
    }
    changed = {relation for relation in said if not _fits(nodes[relation]["reconstruction"], [said[relation]])}
    with_usual_settings = {nodes[relation].get("document") for relation in said.keys() - changed}
    return {
        relation
        for relation in changed
        if nodes[relation].get("document") in with_usual_settings
        or _proof_differs(nodes[relation]["reconstruction"], said[relation])
    }


def _fits(record: Reconstruction, wordings: list[RelationTexts]) -> bool:
    return any(
        record["digest"] == digest_of(said.side, said.aimed_at, [said.premises, said.claim, said.beyond], settings)
        for said, generate in product(wordings, (True, False))
        if (settings := _SETTINGS.format(record.get("method", "default"), generate))
    )


def _proof_differs(record: Reconstruction, said: RelationTexts) -> bool:
    sentences = record["proof"].get("sentences", []) if "proof" in record else []
    premises = sorted(sentence["text"] for sentence in sentences if sentence["role"] == "premise")
    claim = tuple(sentence["text"] for sentence in sentences if sentence["role"] == "claim")
    # Where the digest fits these, the settings were the usual ones after all, and any difference is an edit.
    earlier = [said, said._replace(premises=tuple(premises), claim=claim)]
    if _fits(record, [one._replace(side=side) for one in earlier for side in ("support", "attack", None)]):
        return True
    if said.side and record["status"] in ("explicit", "bridged") and _SIDES.get(str(record["verdict"])) != said.side:
        return True
    if not sentences:
        return False
    beyond = said.beyond if record.get("method") != "paper" else ()
    return not (
        len(premises) == len(said.premises)
        and all(any(_may_stand_for([text], [now]) for text in premises) for now in said.premises)
        and _may_stand_for(claim, said.claim + beyond)
    )


def _may_stand_for(posed: Iterable[str], written: Iterable[str]) -> bool:
    """Tell whether a proof's sentence has the words of these texts, and others only to fill in a pronoun or subject."""
    written = [_TAGS.sub("", text) for text in written]
    old, new = (set(_WORD.findall(" ".join(texts).lower())) for texts in (posed, written))
    may_be_filled_in = not _PRONOUNS.isdisjoint(new) or any(text[:1].islower() for text in written)
    gained = old - new - _INCIDENTAL
    return new - _INCIDENTAL <= old and (not gained or (may_be_filled_in and gained.isdisjoint({"not", "never", "t"})))
