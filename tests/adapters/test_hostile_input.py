"""Any input gives a map or our own error, and reading it touches nothing else.

FUZZ_ROUNDS=50000 makes a long run of the fuzz test.
"""

import json
import os
import random
import re

import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.io.registry import readable
from argrecon.model import Report

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
PIECES = [
    b"null",
    b"[]",
    b"{}",
    b"0",
    b"-1",
    b"1e999",
    b"true",
    b'""',
    b'"x"',
    b"[1]",
    b'{"a":1}',
    b"<",
    b"\n",
    b"\xff",
    b"",
]
TOKEN = re.compile(rb'"[^"\n]*"|<[^<>\s]*>|[\w:#-]+|\s+|.', re.DOTALL)
RDF_XML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:aif="http://www.arg.tech/aif#">
<aif:I-node rdf:about="urn:a"><aif:claimText>&e;</aif:claimText></aif:I-node></rdf:RDF>"""
GRAPHML = '<graphml><key id="text" for="node"/><graph><node id="a"><data key="text">&e;</data></node></graph></graphml>'
XML = {
    "microtext": '<arggraph><edu id="e">&e;</edu><adu id="a"/><edge id="c" src="e" trg="a" type="seg"/></arggraph>',
    "rdfxml": RDF_XML,
    "graphml": GRAPHML,
}
OVA = {
    "nodes": (nodes := [{"id": n, "type": t, "text": "x", "x": 1, "y": 2, "scheme": "0"} for n, t in enumerate("IL")]),
    "edges": [{"from": nodes[0], "to": nodes[1], "visible": True}],
    "participants": [{"id": 1}],
    "analysis": {"txt": '<span id="node1">x</span>'},
}


def mutated(data, rng):
    tokens = TOKEN.findall(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        place = rng.randrange(len(tokens))
        like = [token for token in rng.sample(tokens, min(60, len(tokens))) if token[:1] == tokens[place][:1]]
        tokens[place] = rng.choice(rng.choice([PIECES, like or PIECES, like or tokens]))
    return b"".join(tokens)[: None if rng.random() < 0.95 else rng.randrange(len(data))]


def reshaped(data, rng):
    """Valid JSON with one value replaced or removed."""
    holder, key = (top := [json.loads(data)]), 0
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice([None, [], {}, 0, 1.5, True, "", "a1", [[]], [None], {"id": {}}, 2**70])
    return json.dumps(top[0] if top else None).encode()


@pytest.mark.parametrize(
    "format", ["microtext", "aif", "xaif", "ova", "arguebuf", "turtle", "rdfxml", "jsonld", "graphml", "table", "csv"]
)
def test_fuzz(maps, enriched, format):
    enriched.remove_nodes_from([node for node in list(enriched) if node.startswith(("c1", "c2", "c3-"))])
    data = json.dumps(OVA).encode() if format == "ova" else maps.dumps(enriched, format)
    rng, outcomes = random.Random(format), set()
    for _ in range(ROUNDS):
        if data.startswith(b"{") and rng.random() < 0.6:
            changed = reshaped(rng.choice(data.splitlines()) if format == "table" else data, rng)
        else:
            changed = mutated(data, rng)
        try:
            graph = maps.loads(changed, rng.choice([format, format, None]))
            maps.dumps(graph, rng.choice(["aif", "table", "xaif" if format == "ova" else format]))
            outcomes.add("map")
        except FormatError:
            outcomes.add("error")
    assert outcomes == {"map", "error"}


@pytest.mark.parametrize("format", XML)
def test_an_entity_of_the_files_own_is_read(maps, format):
    assert maps.loads(f'<!DOCTYPE x [<!ENTITY e "Fog">]>{XML[format]}').nodes["a"]["text"] == "Fog"


@pytest.mark.parametrize("format", XML)
def test_no_outside_entity_or_dtd_is_loaded(maps, tmp_path, format):
    (tmp_path / "text").write_text("secret")
    (tmp_path / "dtd").write_text('<!ENTITY e "secret">')
    for doctype in (
        f'[<!ENTITY e SYSTEM "{(tmp_path / "text").as_uri()}">]',
        f'SYSTEM "{(tmp_path / "dtd").as_uri()}"',
        f'[<!ENTITY % p SYSTEM "{(tmp_path / "dtd").as_uri()}"> %p;]',
    ):
        with pytest.raises(FormatError, match="not valid XML"):
            maps.loads(f"<!DOCTYPE x {doctype}>{XML[format]}")


@pytest.mark.parametrize("format", XML)
@pytest.mark.parametrize("padding", [0, 10**7])
def test_an_entity_bomb_is_refused(maps, format, padding):
    entities = "".join(f'<!ENTITY e{n or ""} "{f"&e{n + 1};" * 10}">' for n in range(10))
    with pytest.raises(FormatError, match="amplification|loop"):
        maps.loads(f'<!DOCTYPE x [{entities}<!ENTITY e10 "boom">]>{XML[format]}{" " * padding}')


def test_json_ld_fetches_no_context(maps, tmp_path):
    (tmp_path / "context").write_text('{"@context": {"aif": "http://www.arg.tech/aif#"}}')
    link = (tmp_path / "context").as_uri()
    for context in (link, [link], {"@version": 1.1, "@import": link}):
        with pytest.raises(FormatError, match="never fetched"):
            maps.loads({"@context": context, "@id": "urn:a", "@type": "aif:I-node"})


@pytest.mark.parametrize(
    "text",
    [
        '{"nodes": ' + "[" * 100_000,
        "<arggraph>" + "<a>" * 100_000,
        "<urn:a> <urn:b> " + "<<( <urn:a> <urn:b> " * 100_000 + "<urn:c>" + " )>>" * 100_000 + " .",
    ],
    ids=["json", "xml", "turtle"],
)
def test_endless_nesting_is_refused(maps, text):
    with pytest.raises(FormatError):
        maps.loads(text)


@pytest.mark.parametrize("text", ["", " \n", "{}", "[]", "<!DOCTYPE html><html><body><p>Not found<br></body></html>"])
def test_nothing_is_no_empty_map(tmp_path, text):
    for name, format in readable().items():
        file = tmp_path / f"map{format.suffixes[0]}"
        file.write_text(text)
        if format.may_be_empty and not text.strip():
            assert len(argrecon.read(file)) == 0
            continue
        for chosen in (name, None):
            with pytest.raises(FormatError, match="map"):
                argrecon.read(file, chosen, report=Report())
