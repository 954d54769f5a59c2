"""The records that argrecon adds to a map. All are plain JSON values; schemas/ describes them for other tools."""

from typing import Literal, NotRequired, TypedDict

from argrecon.model.proof import Proof

FORMAT_VERSION = 2

ANNOTATIONS = ("implicit", "reconstruction", "base_score", "strength")
"""The node attributes that every format able to hold annotations carries, whole and unchanged."""

Verdict = Literal["entailment", "contradiction", "neutral"]
Status = Literal["explicit", "bridged", "open", "reversed", "skipped", "stale"]
Basis = Literal["form", "meaning"]


class Implicit(TypedDict):
    """Marks a statement as an implicit premise of the relation that it points at."""

    origin: Literal["generated", "given", "edited"]
    proved: NotRequired[bool]  # whether it closes the gap; absent until it is judged
    plausibility: NotRequired[float]
    scored_by: NotRequired[Literal["person"]]  # the plausibility is theirs, and is kept
    step: NotRequired[int]  # its place in a chain, from 1
    generator: NotRequired[str]


class Candidate(TypedDict):
    """Implicit premises that were tried and not chosen."""

    premises: list[str]
    proved: bool
    plausibility: NotRequired[float]


class Judged(TypedDict):
    """A relation as argrecon left it. What differs from this is a person's edit."""

    texts: str  # a digest of its side, premises, target and topic
    plausibility: NotRequired[float]
    assumptions: NotRequired[list[float | None]]  # the plausibility of each of ``assumed``
    checksums: NotRequired[list[str]]  # and of its text
    overruled: NotRequired[float]  # the product of the scores that a person gave them


class Reconstruction(TypedDict):
    """The result of enriching one relation."""

    status: Status
    verdict: Verdict | None
    basis: NotRequired[Basis]  # whether the wording alone shows it, or scored matches are needed
    fallacy: NotRequired[str]  # such as "affirming the consequent"
    method: NotRequired[str]
    plausibility: NotRequired[float]
    bearing: NotRequired[dict[str, float]]  # how far the bare pair looks like a "support", and like an "attack"
    reason: NotRequired[str]  # why it is skipped, open or stale
    note: NotRequired[str]  # a remark on its implicit premises, such as that a rule generalises nothing
    uncovered: NotRequired[list[str]]
    proof: NotRequired[Proof]
    candidates: NotRequired[list[Candidate]]
    assumed: NotRequired[list[str]]  # the implicit premises as judged, which shows a person's later edits
    deleted: NotRequired[list[str]]  # implicit premises that a person removed; empty if their texts are lost
    ceiling: NotRequired[float]  # what it counted before they did, and the most that it counts since
    judged: NotRequired[Judged]
    digest: NotRequired[str]  # of the models and settings that judged it; in version 1, of the texts as well


class Provenance(TypedDict):
    """What enriched a map. It is the map's attribute ``provenance``."""

    release: str
    models: dict[str, str]  # from each role to ``name@revision``
    input: NotRequired[str]  # a digest of the map as it was before it was first enriched
    outline: NotRequired[str]  # and one of its relations' wordings and topics alone, which every format keeps
    details: NotRequired[str]  # and one of its titles, sections, speakers and schemes
