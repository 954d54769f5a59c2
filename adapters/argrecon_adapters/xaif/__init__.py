"""xAIF: AIF's lists under ``AIF``, beside the source text, OVA3's drawing and any service's own layer."""

from argrecon.model.format import Format, deferred
from argrecon_adapters.common.json import json_format

FORMAT = Format(
    "xAIF, for OVA3 and argument-mining services",
    (".json", ".xaif"),
    deferred("argrecon_adapters.xaif.document:read"),
    deferred("argrecon_adapters.xaif.document:write"),
    holds_annotations=True,
    recognise=lambda source: json_format(source) == "xaif",
)
