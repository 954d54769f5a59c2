"""A graph as GraphML. What a viewer may colour or filter by has a key of its own; the rest is JSON in one key."""

from lxml import etree

from argrecon.model import FORMAT_VERSION, ArgumentMap, Report
from argrecon.model.layout import layout, place
from argrecon.model.wording import checksum
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import LAYER, carried, extras, take_columns
from argrecon_adapters.common.xml import dump_xml, parse_xml, xml_json, xml_text
from argrecon_adapters.graphml import CHECKSUM, IMPLICIT_KEYS, NAMESPACE, PLAIN_KEYS, RESULT_KEYS, TYPES, VERSION, yed
from argrecon_adapters.graphml.labels import label_of

MAX_DRAWN = 5000  # nodes; a larger map is for Gephi, and graphics would treble the time that it takes
_KEY, _NODE, _EDGE, _DATA = (f"{{{NAMESPACE}}}{name}" for name in ("key", "node", "edge", "data"))


def write(graph: ArgumentMap, report: Report) -> bytes:
    root = etree.Element(f"{{{NAMESPACE}}}graphml", nsmap={None: NAMESPACE, "y": yed.NAMESPACE})
    root.extend(parse_xml(key.encode()) for key in extras(graph.graph, "graphml").get("keys", ()))
    key_ids = Ids(key.get("id", "") for key in root)
    keys: dict[tuple[str, str], str] = {}
    body = etree.SubElement(root, f"{{{NAMESPACE}}}graph", edgedefault="directed")

    def fill(element: etree._Element, domain: str, data: Record, columns: Record, attributes: Record) -> None:
        for name, value in (columns | ({LAYER: xml_json(attributes)} if attributes else {})).items():
            if (domain, name) not in keys:
                keys[domain, name] = key_ids.claim(name)
                declaration = {"for": domain, "attr.name": name, "attr.type": TYPES.get(name, "string")}
                body.addprevious(etree.Element(_KEY, {"id": keys[domain, name], **declaration}))
            if value is not None:
                text = str(value).lower() if isinstance(value, bool) else xml_text(str(value), report)
                etree.SubElement(element, _DATA, key=keys[domain, name]).text = text
        if own := extras(data, "graphml"):
            element.attrib.update(own.get("attributes", {}))
            element.extend(parse_xml(child.encode()) for child in own.get("children", ()))

    attributes = carried(graph.graph, ("graphml",))
    columns = {"document": attributes.pop("id", None), "topic": attributes.pop("topic", None)}
    fill(body, "graph", graph.graph, {VERSION: FORMAT_VERSION, **columns}, attributes)
    ids = Ids()
    names = {node: ids.claim(xml_text(node, report)) for node in graph}
    uncounted = Report()  # a label repeats the text
    labels = {node: xml_text(label_of(graph, node), uncounted) for node in graph}
    elements = {node: etree.SubElement(body, _NODE, id=names[node]) for node in graph}
    for node, data in graph.nodes(data=True):
        attributes = carried(data, ("graphml",))
        columns = {"label": labels[node], **{key: data[key] for key in ("kind", "text") if key in data}}
        columns[CHECKSUM] = checksum(labels[node])
        columns |= {key: attributes.pop(key) for key in PLAIN_KEYS if key in attributes}
        columns |= take_columns(attributes, "implicit", IMPLICIT_KEYS)
        columns |= take_columns(attributes, "reconstruction", () if "implicit" in data else RESULT_KEYS)
        fill(elements[node], "node", data, columns, attributes)
    if len(graph) <= MAX_DRAWN or any(key.get("yfiles.type") for key in root):
        _add_graphics(graph, body, elements, labels)
    for target, sources in graph.pred.items():
        for source, data in sources.items():
            edge = etree.SubElement(body, _EDGE, source=names[source], target=names[target])
            if data:
                fill(edge, "edge", data, {}, carried(data, ("graphml",)))
    root.extend(parse_xml(child.encode()) for child in extras(graph.graph, "graphml").get("after", ()))
    return dump_xml(root)


def _add_graphics(
    graph: ArgumentMap, body: etree._Element, elements: dict[str, etree._Element], labels: dict[str, str]
) -> None:
    """Draw each node for yEd. A node that a person has drawn keeps its look and its place."""
    fixed = {node: centre for node, element in elements.items() if (centre := yed.centre(element))}
    sizes = {node: yed.size_of(label) for node, label in labels.items()}
    places = layout(graph, fixed) if fixed else place(sizes, graph.edges)
    key = next((key for key in body.itersiblings(preceding=True) if key.get("yfiles.type") == "nodegraphics"), None)
    if key is None:
        key = etree.Element(_KEY, {"id": yed.KEY, "for": "node", "yfiles.type": "nodegraphics"})
        body.addprevious(key)
    name = key.get("id", "")
    for node, element in elements.items():
        if any(child.get("key") == name for child in element):
            yed.relabel(element, labels[node])
        else:
            data = etree.SubElement(element, _DATA, key=name)
            yed.draw(data, graph.nodes[node], labels[node], places[node], sizes[node])
