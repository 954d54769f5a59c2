import json
import random
import re

import networkx as nx
import pytest
from argrecon_adapters.argdown.document import Role
from argrecon_adapters.argdown.outline import SYMMETRIC, InferenceStep, Outline
from argrecon_adapters.argdown.parser import parse

import argrecon
from argrecon.errors import FormatError, NotAMapError
from argrecon.model import Report, implicit_premises, relation_type, relations


def described(item, sections):
    """An item's tags, data and section, as the official model has them."""
    tags = dict.fromkeys(tag.strip("#()") for entry in item.entries for tag in entry.tags)
    defined = [entry for entry in item.entries if entry.text is not None]
    section = sections[(item.lines or defined or item.entries)[0]]
    return {key: value for key, value in (("tags", list(tags)), ("data", item.data), ("section", section)) if value}


def numbered(outline, argument):
    steps = {step.conclusion: step for step in argument.steps}
    for entry in argument.lines:
        line = {"title": outline.item_of[entry].title, "role": "premise"}
        if step := steps.get(entry):
            line["role"] = "main-conclusion" if step is argument.steps[-1] else "intermediary-conclusion"
            line["inference"] = {"rules": [rule.strip() for rule in step.inference.text.split(",") if rule]}
            line["inference"] |= {"data": step.inference.data} if step.inference.data else {}
        yield line


def end(member):
    if isinstance(member, InferenceStep):
        return ("inference", member.argument.title, member.argument.lines.index(member.conclusion))
    return ("argument" if member.is_argument else "statement", member.title)


@pytest.fixture
def uncut_samples(samples):
    """Those in which the official parser cuts no line at a URL."""
    return [(text, expected) for text, expected in samples if not re.search(r'https?:"', json.dumps(expected))]


def test_real_files_agree_with_the_official_model(uncut_samples):
    for text, expected in uncut_samples:
        document = parse(text.replace("\r\n", "\n"), Report())
        outline, sections, section = Outline(document), {}, None
        for entry in (entry for block in document.blocks for entry in block.entries):
            section = sections[entry] = entry.text if entry.role is Role.HEADING else section
        statements, arguments = [], []
        for item in outline.items.values():
            texts = [entry.text for entry in item.entries if entry.text is not None]
            found, text = {"title": item.title} | described(item, sections), item.definition and item.definition.text
            found |= {"all_descriptions" if item.is_argument else "all_texts": texts} if len(texts) > 1 else {}
            if item.is_argument:
                arguments.append(found | {"description": text, "pcs": list(numbered(outline, item))})
            else:
                statements.append(found | {"text": text})
        assert document.is_strict == (expected["mode"] == "strict")
        for mine, theirs in ((statements, expected["statements"]), (arguments, expected["arguments"])):
            assert {item["title"]: item for item in mine} == {item["title"]: item for item in theirs}
        links = [(tuple(r["from"].values()), tuple(r["to"].values()), r["type"]) for r in expected["relations"]]
        assert sorted((end(link.source), end(link.target), link.type) for link in outline.links) == sorted(links)


def test_the_graphs_of_real_files_hold_their_texts_inferences_and_conflicts(argdown, uncut_samples):
    for text, expected in uncut_samples:
        graph = argdown.loads(text)
        texts = [item["text"] or item["title"] for item in expected["statements"]]
        texts += [item["description"] or item["title"] for item in expected["arguments"] if not item["pcs"]]
        assert sorted(data["text"] for data in graph.nodes.values() if data["kind"] == "statement") == sorted(texts)
        types = [relation["type"] for relation in expected["relations"]]
        assert sum(graph.nodes[r]["kind"] == "attack" for r in relations(graph)) == sum(
            name in ("attack", "undercut", *SYMMETRIC) for name in types
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n  + b\n    - c", [("b", "support", "a"), ("c", "attack", "b")]),
        ("a\n  +> b\n  -> c", [("a", "support", "b"), ("a", "attack", "c")]),
        ("[a]\n\t<+ [b]\n\t<- <c>\n\n[b]\n +> [a]", [("b", "support", "a"), ("c", "attack", "a")]),
        ("[a]\n  + [a]", [("a", "support", "a")]),
        ("(1) a\n(2) b\n----\n(3) c\n(4) d\n----\n(5) e", [("a", "b", "support", "c"), ("c", "d", "support", "e")]),
        ("(7) a\n(7) b\n-- {uses: [2]} --\n(7) c", [("b", "support", "c")]),
        ("(1) a\n(2) b\n-- {from: [1]} --\n(3) c", [("a", "support", "c")]),
        ("(1) a\n(2) b\n----\n(3) c {uses: [2]}", [("b", "support", "c")]),
        ("[c]\n  + <A>\n\n<A>\n  -> d\n\n(1) a\n----\n(2) [c]", [("c", "attack", "d"), ("a", "support", "c")]),
        ("<A>\n  _ u\n\n(1) a\n----\n(2) c", [("u", "attack", ("a", "support", "c")), ("a", "support", "c")]),
        ("c\n  + <A>: a\n    _ u", [("a", "support", "c"), ("u", "attack", ("a", "support", "c"))]),
        ("<A>: a\n  <_ u", [("u", "attack", ("a", "support")), ("a", "support")]),
        ("<A>\n  - [x]\n\n(1) a\n  - [x]\n----\n(2) c", [("x", "attack", "a"), ("a", "support", "c")]),
        ("===\nmodel: {mode: strict}\n===\n\n[a]\n  - [b]\n  -> [b]", [("b", "attack", "a")]),
        ("a\n  + b\n      + c\n    + d", [("b", "support", "a"), ("c", "support", "b"), ("d", "support", "a")]),
        ("a\n\xa0 + b\n\xa0\xa0+ c", [("b", "support", "a"), ("c", "support", "a")]),
        ("* a\n  + b\n* c\n\n1. d", [("b", "support", "a")]),
        ("a\n  /* why */\n  + b // so\n  // and\n  + c", [("b", "support", "a"), ("c", "support", "a")]),
    ],
)
def test_relations(argdown, text, expected):
    assert argdown.relations(argdown.loads(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[A]: one\n  two // three\n  four", "one two four"),
        ("[A]: old\n\n[A]: new", "new"),
        ("[A]: outer\n  + [A]: inner", "outer"),
        ("[A]: this {isCanonical: true}\n\n[A]: not this", "this"),
        ("__bold *and italic*__, 2 * 3, [a link](http://a.org/b_c)", "bold and italic, 2 * 3, a link"),
        (r"p .->. q :+1: \[1\] a\_b", "p → q 👍 [1] a_b"),
        ("x < 3 and @[A], @<B> #tag #(two words)", "x < 3 and @[A], @<B> #tag #(two words)"),
        ("===\nmodel: {removeTagsFromText: true, shortcodes: {.x.: {unicode: ×}}}\n===\n\n2 .x. 3 #tag", "2 × 3"),
        ("[Only a title]", "Only a title"),
    ],
)
def test_texts(argdown, text, expected):
    assert [text for _, text in argdown.loads(text).nodes(data="text") if text] == [expected]


@pytest.mark.parametrize("text", ["[A]: a", "<A>: a", "a\r\n  + b", "<A>\n\n(1) a\n----\n(2) b", "<!-- c -->\n[A]: a"])
def test_argdown_is_told_from_its_content(maps, text):
    assert "argdown" in maps.loads(text).graph["extras"]


def test_statements_come_in_reading_order_with_names_that_a_person_can_type(argdown):
    graph = argdown.loads(
        "[Claim]\n  + The same five first words, once.\n  - <Claim>: x\n\n[Claim]: y\n\nThe same five first words"
    )
    assert list(graph) == [
        *("The same five first words", "Claim-2", "Claim", "The same five first words-2"),
        *("The same five first words supports Claim", "Claim-2 attacks Claim"),
    ]


def test_an_author_can_mark_implicit_premises_and_scores(argdown):
    graph = argdown.loads("<A>\n\n(1) a {base_score: 0.9, strength: weak}\n(2) b #Implicit\n-- {uses: [1]} --\n(3) c")
    assert implicit_premises(graph, "A") == ["A-implicit-1"]
    assert graph.nodes["A-implicit-1"] == {"kind": "statement", "text": "b", "implicit": {"origin": "given"}}
    assert graph.nodes["a"] == {"kind": "statement", "text": "a", "base_score": 0.9}


def test_a_bare_url_stays_text_and_is_written_so_that_argdown_keeps_it(argdown, official):
    text = "See http://example.org:80/a_b, or *https://b.org*. {base_score: 0.5}"
    graph = argdown.loads(text, report := Report())
    expected = "See http://example.org:80/a_b, or https://b.org."
    assert list(graph.nodes.values()) == [{"kind": "statement", "text": expected, "base_score": 0.5}]
    assert report.lines() == ["repaired: URLs whose // would start a comment, kept as text (2)"]
    assert official([argdown.dumps(graph)])[0]["statements"][0]["text"] == expected


@pytest.mark.parametrize("title", ["[Untitled 1]: d", "[Untitled 2]: d", "[Untitled 1]"])
def test_a_title_like_argdowns_own_numbers_takes_no_other_statements_place(argdown, title):
    graph = argdown.loads(f"(1) a\n----\n(2) b\n\n<Untitled 1>\n\n(1) c\n----\n(2) {title}")
    assert argdown.relations(graph) == [("a", "support", "b"), ("c", "support", title.strip("[]").rpartition(": ")[2])]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map.yml", "arguments:\n  a1:\n    premises:\n      - safer\n"),
        ("map.yaml", "note: |\n  [A]: a\n    + b\n"),
        ("map", "premises:\n  - safer\n"),
        ("notes", "- milk\n  - skimmed\n"),
        ("README.md", "# Tool\n\nIt has\n  - speed\n\n[docs]: https://example.org\n"),
        ("README.md", "````markdown\n```argdown\n[A]: a\n```\n````\n"),
        ("README", "See the docs.\n\n[docs]: https://example.org\n"),
    ],
)
def test_lists_and_links_of_other_syntaxes_are_no_argdown(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(NotAMapError, match="not an argument map"):
        argrecon.read(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_way_a_file_is_saved_makes_no_difference(argdown, debate, encoding, line_end):
    assert nx.utils.graphs_equal(argdown.loads(debate.replace("\n", line_end).encode(encoding)), argdown.loads(debate))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a\n\n    + b", 3, "has no parent"),
        ("a\n+ b", 2, "indent it"),
        ("[A]: a\n[B]: b", 2, "put a blank line"),
        ("[A] text", 1, "put a colon"),
        ("a\nsnake_case", 1, r"write \\_"),
        ("a {b: 1} c", 1, "must come last"),
        ("a\n\nb {c: 1", 3, "never ends"),
        ("a /* b", 1, "never closed"),
        ("===\ntitle: a", 1, "never closed"),
        ("===\na: 1\nb: [\n===\n\nc", 4, "invalid YAML"),
        ("a\n\nb {\n c: 1\n c: 2\n}", 5, 'key "c" is given twice'),
        ("<A>: a\n(1) b\n----\n(2) c", 2, "put a blank line"),
        ("(1) a\n(2) b", 2, "must end with"),
        ("(1) a\n---\n(2) b", 2, "an inference line is"),
        ("(1) a\n----\n  + b\n(2) c", 3, "only an undercut"),
        ("(1) a\n-- {uses: [1, 2]} --\n(2) b", 2, "are 1 to 1"),
        ("<A>\n\n(1) a\n----\n(2) b\n\n<A>\n\n(1) a\n----\n(2) b", 9, "already has"),
        ("a\n  >< <B>", 2, r"needs a \[statement\]"),
        ("a\n\nb {base_score: high}", 3, "base_score"),
        ('a\n\n// argrecon {"version": 99}', 3, "upgrade argrecon"),
        ("// only a comment", None, "no statement"),
        ("{}", 1, "expected a text"),
        ("[]", 1, "expected a text"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>", 2, "text"),
    ],
)
def test_an_error_gives_the_line_and_the_way_out(argdown, text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        argdown.loads(text)
    assert caught.value.line == line


@pytest.mark.parametrize("wrapping", ["===\n%s\n===\n\na", "a {\n%s\n}"])
def test_yaml_bombs_are_refused_and_plain_aliases_are_read(argdown, wrapping):
    laughs = "k0: &k0 ha\n" + "\n".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 30))
    for bomb, cause in ((laughs, "aliases expand"), ("a: " + "[" * 50_000, "nest"), ("a: &a [*a]", "no anchor")):
        with pytest.raises(FormatError, match=cause):
            argdown.loads(wrapping % bomb)
    graph = argdown.loads(wrapping % "a: &a no\ntitle: *a\nb: &b 1e-1\nbase_score: *b")
    assert graph.graph.get("topic") == "no" or graph.nodes["a"]["base_score"] == 0.1


def test_nesting_is_not_limited_by_the_call_stack(argdown):
    graph = argdown.loads(
        "s\n" + "".join(f"{' ' * depth}{'_' if depth > 1 else '+'} s{depth}\n" for depth in range(1, 1500))
    )
    assert [relation_type(graph, relation) for relation in relations(graph)] == ["support"] + ["undercut"] * 1498


def test_damaged_texts_give_a_map_or_our_own_error(argdown, debate):
    rng, outcomes = random.Random(0), set()
    pieces = re.split(r"(\W)", argdown.dumps(argdown.enrich(argdown.loads(debate))))
    for _ in range(200):
        damaged = list(pieces)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(damaged))] = rng.choice(["", "\n", "\n\n", argdown.hostile_text(rng)])
        try:
            outcomes.add(type(argdown.loads("".join(damaged))))
        except FormatError as error:
            outcomes.add(type(error))
    assert outcomes == {nx.DiGraph, FormatError}


def test_statements_have_their_titles_and_sections(argdown):
    graph = argdown.loads("[A]\n\n# One\n\n## Two\n\n[A]: a\n  + b\n\n## Aside {isGroup: false}\n\n<C>: c")
    found = [(data.get("title"), data.get("section")) for data in graph.nodes.values() if data["kind"] == "statement"]
    assert found == [("A", ["One", "Two"]), (None, ["One", "Two"]), ("C", ["One"])]
