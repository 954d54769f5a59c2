import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import relations

PICNIC = "arg(go, 0.5)\narg(sun, 0.8)\narg(cost, 0.3)\n\nsup(sun, go)\natt(cost, go)\n"


@pytest.mark.parametrize("text", [PICNIC, "% picnic\r\n" + PICNIC.replace(")\n", " ).\r\n").replace("arg", "ARG")])
def test_weights_are_base_scores(maps, text):
    graph = maps.loads(text)
    assert [graph.nodes[name]["base_score"] for name in ("go", "sun", "cost")] == [0.5, 0.8, 0.3]
    argrecon.score(graph)
    assert graph.nodes["go"]["strength"] == pytest.approx(0.75)


def test_a_relation_may_have_a_weight_and_an_argument_none(maps):
    graph = maps.loads("sup(good day, b, 0.4) arg(good day) arg(b)")
    assert dict(graph.nodes(data="base_score")) == {"good day": None, "b": None, "good day-supports-b": 0.4}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("att(rain, go)", '"rain" is no argument'),
        ("arg(rain, 7)", "the weight is"),
        ("arg(go, 0.1)", '"go" is declared twice'),
        ("support(sun, go)", "expected `arg"),
    ],
)
def test_errors(maps, line, message):
    with pytest.raises(FormatError, match=f"^7: {message}"):
        maps.loads(PICNIC + line)


@pytest.mark.parametrize(("name", "arguments", "links"), [("RagoEtAlEDemocracy", 9, 7), ("stock_example", 7, 10)])
def test_real_files(shared_data, name, arguments, links):
    graph = argrecon.read(shared_data / "formats" / "bag" / f"{name}.bag")
    assert (len(graph), len(list(relations(graph)))) == (arguments + links, links)
