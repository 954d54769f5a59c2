"""The keys, nodes and edges of a GraphML file, whichever program wrote it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lxml import etree

from argrecon.errors import FormatError
from argrecon_adapters.common.json import Record, parse_json, shown
from argrecon_adapters.common.layer import LAYER
from argrecon_adapters.common.xml import local_name
from argrecon_adapters.graphml import CHECKSUM, IMPLICIT_KEYS, NAMESPACE, PLAIN_KEYS, RESULT_KEYS, TYPES, VERSION, yed

_OURS = {
    "graph": (VERSION, "document", "topic", LAYER),
    "node": ("kind", "text", "label", CHECKSUM, *PLAIN_KEYS, *IMPLICIT_KEYS, *RESULT_KEYS, LAYER),
    "edge": (LAYER,),
}
_FOREIGN = {
    "graph": ("topic", "language"),
    "node": ("text", "label", "title", "speaker", "language", "base_score", "strength"),
}
"""The keys that mean the same in a graph of statements alone."""


@dataclass
class Item:
    """A graph, node or edge element, with its data by the name of the key."""

    element: etree._Element
    values: dict[str, str]
    drawn: list[str]  # the labels among yEd's graphics
    leftovers: Record

    def first(self, *names: str) -> str | None:
        return next((self.values[name] for name in names if self.values.get(name)), None)


class Keys:
    def __init__(self, root: etree._Element) -> None:
        declared = root.findall("{*}key")
        self.names = {key.get("id"): (key.get("attr.name") or key.get("id", "")).strip().lower() for key in declared}
        domains = {(key.get("for", "all"), self.names[key.get("id")]): key for key in declared}
        self.has_kinds = ("node", "kind") in domains or ("all", "kind") in domains
        self.known = _OURS if self.has_kinds or ("graph", VERSION) in domains else _FOREIGN
        self.defaults: dict[str, dict[str, str]] = {}
        for (domain, name), key in domains.items():
            if default := key.findtext("{*}default"):
                self.defaults.setdefault(domain, {})[name] = default
        self._foreign = [key for key in declared if self.names[key.get("id")] not in self._known(key.get("for"))]
        self._kept: set[str] = set()  # the keys that leftovers use
        self.after = [_xml(child) for child in root.findall("{*}data")]

    def _known(self, domain: str | None) -> Collection[str]:
        return self.known.get(domain or "all", ())

    def item(self, element: etree._Element, *known_attributes: str) -> Item:
        domain = local_name(element)
        values = self.defaults.get("all", {}) | self.defaults.get(domain, {})
        known, children, drawn = self._known(domain), [], []
        for child in element:
            if (tag := local_name(child)) == "data":
                key = child.get("key", "")
                name = self.names.get(key) or key.strip().lower()  # early Gephi declared no key for its labels
                if len(child):
                    drawn += yed.labels(child)
                else:
                    values[name] = child.text or ""
                if name not in known and not yed.is_ours(child):
                    children.append(_xml(child))
                    self._kept.add(key)
            elif tag in ("desc", "port"):
                children.append(_xml(child))
        attributes = {key: value for key, value in element.items() if key not in known_attributes}
        leftovers = {key: value for key, value in (("attributes", attributes), ("children", children)) if value}
        return Item(element, values, drawn, leftovers)

    def columns(self, item: Item) -> Record:
        known = self._known(local_name(item.element))
        return {
            name: _typed(name, value) if name in TYPES else value
            for name, value in item.values.items()
            if name in known
        }

    def declarations(self) -> list[str]:
        """Return the keys that are not ours, with those that the items read so far use without declaring them."""
        theirs = [key for key in self._foreign if key.get("id") != yed.KEY or yed.KEY in self._kept]
        for name in sorted(self._kept - self.names.keys() - {""}):
            attributes = {"id": name, "for": "all", "attr.name": name, "attr.type": "string"}
            theirs.append(etree.Element(f"{{{NAMESPACE}}}key", attributes, nsmap={None: NAMESPACE}))
        return [_xml(key) for key in theirs]


def parts(body: etree._Element) -> Iterator[tuple[etree._Element, tuple[etree._Element, ...]]]:
    """Yield each node, edge and hyperedge, with the group nodes around it. What is inside ``<data>`` is none."""
    waiting: list[tuple[etree._Element, tuple[etree._Element, ...]]] = [(child, ()) for child in reversed(body)]
    while waiting:
        element, groups = waiting.pop()
        if local_name(element) in ("node", "edge", "hyperedge"):
            yield element, groups
            for inner in element.iterchildren("{*}graph"):
                waiting += ((child, (*groups, element)) for child in reversed(inner))


def _typed(name: str, text: str) -> object:
    try:
        return parse_json(text.lower())
    except FormatError:
        raise FormatError(f'"{name}" must be of the type {TYPES[name]}, not {shown(text)}') from None


def _xml(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)
