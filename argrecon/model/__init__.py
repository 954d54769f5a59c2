"""The graph model: all that adapters and the engine share."""

from argrecon.model.annotations import ANNOTATIONS, FORMAT_VERSION, Implicit, Reconstruction, Status, Verdict
from argrecon.model.format import Format, Report, Source
from argrecon.model.graph import (
    CONTEXT,
    DIALOGUE,
    RELATIONS,
    UTTERANCES,
    ArgumentMap,
    Kind,
    RelationType,
    implicit_premises,
    premises,
    relation_type,
    relations,
    targets,
)

__all__ = [
    "ANNOTATIONS",
    "CONTEXT",
    "DIALOGUE",
    "FORMAT_VERSION",
    "RELATIONS",
    "UTTERANCES",
    "ArgumentMap",
    "Format",
    "Implicit",
    "Kind",
    "Reconstruction",
    "RelationType",
    "Report",
    "Source",
    "Status",
    "Verdict",
    "implicit_premises",
    "premises",
    "relation_type",
    "relations",
    "targets",
]
