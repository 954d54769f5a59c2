"""GraphML, for Gephi, Cytoscape and yEd."""

from argrecon.model.format import Format, deferred
from argrecon_adapters.common.xml import comments, root_name

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
VERSION = "argrecon_version"
CHECKSUM = "argrecon_label"  # of the label as it was written
RESULT_KEYS = ("status", "verdict", "plausibility", "basis", "fallacy")
IMPLICIT_KEYS = ("origin", "proved", "plausibility")
PLAIN_KEYS = ("document", "topic", "title", "speaker", "language", "base_score", "strength")
TYPES = {"proved": "boolean", "plausibility": "double", "base_score": "double", "strength": "double", VERSION: "int"}
"""The type of each of our keys that is not a string."""

FORMAT = Format(
    "GraphML, for Gephi, Cytoscape and yEd",
    (".graphml", ".xml"),
    deferred("argrecon_adapters.graphml.reader:read"),
    deferred("argrecon_adapters.graphml.writer:write"),
    holds_annotations=True,
    recognise=lambda source: root_name(source) == "graphml",
    remarks=lambda source: [text for text in comments(source) if "Created by y" not in text],  # yEd, yFiles
)
