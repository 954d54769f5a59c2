import pytest
from argrecon_adapters.argdown import includes

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report


@pytest.fixture
def read(tmp_path):
    """Read maps/main.argdown among other files, which are named from its folder."""

    def run(main, report=None, others=()):
        for name, text in {"main.argdown": main, **dict(others)}.items():
            (tmp_path / "maps" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "maps" / name).write_text(text)
        return argrecon.read(tmp_path / "maps" / "main.argdown", report=report or Report())

    return run


def test_files_are_included_from_the_one_that_names_them_and_each_once(argdown, read):
    others = {
        "parts/pro.argdown": "===\ntitle: Pro\n===\n\n[A]\n  + b\n\n@include(../con.argdown)\n",
        "con.argdown": "[A]\n  - c\n\n@include(main.argdown)\n\n@include(parts/pro.argdown)",
    }
    main = "[A]: a\n\n@include(parts/pro.argdown)\n\n/*\n@include(old.argdown)\n*/\n[A]\n  + d"
    graph = read(main, report := Report(), others)
    assert argdown.relations(graph) == [("b", "support", "a"), ("c", "attack", "a"), ("d", "support", "a")]
    assert list(report.places.values()) == [3, 3, 9]
    assert list((+report.repaired).values()) == [2, 2]
    assert argdown.relations(argdown.loads(argdown.dumps(graph))) == argdown.relations(graph)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../outside.argdown", "own folder"),
        ("{folder}/outside.argdown", "own folder"),
        ("link.argdown", "own folder"),
        ("linked/outside.argdown", "own folder"),
        (".hidden", "hidden"),
        ("absent.argdown", "no such file"),
        (".", "no such file"),
    ],
)
def test_nothing_else_is_opened(read, tmp_path, name, cause):
    read("a", others={"../outside.argdown": "secret", ".hidden": "secret"})
    (tmp_path / "maps" / "link.argdown").symlink_to(tmp_path / "outside.argdown")
    (tmp_path / "maps" / "linked").symlink_to(tmp_path)
    with pytest.raises(FormatError, match=rf"main\.argdown:3: can't include .*{cause}"):
        read(f"a\n\n@include({name.format(folder=tmp_path)})")


def test_a_text_with_no_file_includes_nothing(argdown):
    with pytest.raises(FormatError, match="has no folder"):
        argdown.loads("@include(README.md)")


def test_size_and_depth_are_bounded(read, monkeypatch):
    chain = {f"{number}.argdown": f"@include({number + 1}.argdown)" for number in range(40)}
    with pytest.raises(FormatError, match="more than 32 deep"):
        read("@include(0.argdown)", others=chain)
    monkeypatch.setattr(includes, "MAX_BYTES", 100)
    with pytest.raises(FormatError, match="exceed"):
        read("@include(0.argdown)")


def test_an_error_names_the_included_file(read):
    with pytest.raises(FormatError, match=r"part\.argdown:2: "):
        read("a\n\nb\n\n@include(part.argdown)", others={"part.argdown": "c\n+ d"})


def test_a_statement_that_looks_like_the_directive_is_written_as_text(argdown):
    graph = argdown.loads("[A]: a")
    graph.nodes["A"]["text"] = "@include(secret)"
    assert argdown.dumps(graph) == "[A]: @include\\(secret)\n"
