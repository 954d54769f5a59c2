"""Maps as pictures: an interactive page, SVG, DOT and Mermaid.

``scene`` decides what is shown and how large it is, and ``svg``, ``dot`` and ``mermaid`` draw that. ``page`` puts the
SVG beside the ``details`` of each node. Unlike adapters these formats use the engine, for strengths and for proofs.
"""

from argrecon.model.format import Format, Index, deferred

HTML = Format(
    "an interactive page that works offline",
    (".html", ".htm"),
    write=deferred("argrecon.views.page:write"),
    needs_id=True,
    index=Index(
        deferred("argrecon.views.index:entry"),
        deferred("argrecon.views.index:write"),
        mark=b'<meta name="generator" content="argrecon index">',
    ),
)
SVG = Format("a picture, for papers and slides", (".svg",), write=deferred("argrecon.views.svg:write"))
DOT = Format("a picture's source, for Graphviz", (".dot", ".gv"), write=deferred("argrecon.views.dot:write"))
MERMAID = Format("a flowchart, for Markdown", (".mmd", ".mermaid"), write=deferred("argrecon.views.mermaid:write"))
