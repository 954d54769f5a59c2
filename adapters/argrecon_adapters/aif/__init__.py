"""AIF JSON, as AIFdb serves and accepts it. xAIF wraps the same lists."""

from argrecon.model import ArgumentMap, Format, Report, Source
from argrecon_adapters.aif.lists import ID_KEYS, read_lists, write_lists
from argrecon_adapters.aif.times import with_dates, with_seconds
from argrecon_adapters.common.json import dump_json, json_format, json_object
from argrecon_adapters.common.layer import LAYER, extras, pack, unpack


def read(source: Source, report: Report) -> ArgumentMap:
    document = json_object(source)
    layer = document.pop(LAYER, None)
    graph, held = read_lists(with_dates(document), report)
    unpack(graph, layer, report, held)
    return graph


def write(graph: ArgumentMap, report: Report) -> bytes:
    document, held = write_lists(graph)
    if extras(graph.graph, "xaif"):  # services number their nodes, but AIFdb and arguebuf expect strings
        document = {key: _with_string_ids(value) for key, value in document.items()}
    return dump_json(with_seconds(document) | pack(graph, ("aif",), held))


def _with_string_ids(entries: object) -> object:
    if not isinstance(entries, list):
        return entries
    return [
        entry | {key: str(entry[key]) for key in ID_KEYS if key in entry} if isinstance(entry, dict) else entry
        for entry in entries
    ]


FORMAT = Format(
    "AIF JSON, for AIFdb and ArgueMapper",
    (".json",),
    read,
    write,
    holds_annotations=True,
    recognise=lambda source: json_format(source) == "aif",
)
