"""The XML of the Argumentative Microtext corpus (Peldszus and Stede)."""

from argrecon.model.format import Format, deferred
from argrecon_adapters.common.xml import root_name

FORMAT = Format(
    "Microtext XML (arggraph)",
    (".xml",),
    deferred("argrecon_adapters.microtext.reader:read"),
    deferred("argrecon_adapters.microtext.writer:write"),
    recognise=lambda source: root_name(source) == "arggraph",
    needs_id=True,
    remarks=deferred("argrecon_adapters.microtext.scores:remarks"),
)
