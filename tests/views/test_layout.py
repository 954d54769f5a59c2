import random
from itertools import combinations

import pytest

from argrecon.model import layout
from argrecon.model.layout import Group, arrange


def forest(count, seed):
    chance = random.Random(seed)
    sizes = {str(at): (chance.choice([90, 220, 400]), chance.choice([30, 90, 200])) for at in range(count)}
    return sizes, {(str(at), str(chance.randrange(at))): 1 for at in range(1, count) if at % 9}


def overlapping(drawing, sizes):
    centres = drawing.centres
    return [
        (a, b)
        for a, b in combinations(sizes, 2)
        if all(abs(centres[a][axis] - centres[b][axis]) < (sizes[a][axis] + sizes[b][axis]) / 2 for axis in (0, 1))
    ]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("limit", [0, 1000], ids=["too large for Graphviz", "by Graphviz"])
def test_claims_come_before_premises_and_no_boxes_overlap(monkeypatch, limit, sideways):
    monkeypatch.setattr(layout, "MAX_DOT_NODES", limit)
    sizes, edges = forest(80, seed=1)
    drawing = arrange(sizes, edges, {}, sideways=sideways)
    axis = 0 if sideways else 1
    assert all(drawing.centres[premise][axis] > drawing.centres[claim][axis] for premise, claim in edges)
    edges |= {("0", "5"): 1, ("3", "3"): 1, ("2", "70"): 1}
    drawing = arrange(sizes, edges, {}, sideways=sideways)
    assert drawing.routes.keys() == edges.keys()
    assert overlapping(drawing, sizes) == []


@pytest.mark.parametrize("sideways", [False, True])
def test_a_frame_holds_its_group_alone_below_the_heading(sideways):
    sizes, edges = forest(20, seed=2)
    groups = {node: Group(str(int(node) // 8), (300, 50)) for node in list(sizes)[:16]}
    drawing = arrange(sizes, edges, groups, sideways=sideways)
    for group, ((left, top), (right, bottom)) in drawing.frames.items():
        inside = {node for node, (x, y) in drawing.centres.items() if left < x < right and top < y < bottom}
        assert inside == {node for node in groups if groups[node] == group}
        assert all(drawing.centres[node][1] - sizes[node][1] / 2 >= top + 50 for node in inside)
    assert len(drawing.frames) == 2


def test_many_parts_fill_a_screen_not_a_strip():
    width, height = arrange({str(at): (200, 80) for at in range(300)}, {}, {}).size
    assert 1 < width / height < 2.5


def test_a_very_deep_chain():
    drawing = arrange({str(at): (9, 9) for at in range(5000)}, {(str(at), str(at + 1)): 1 for at in range(4999)}, {})
    assert drawing.centres["0"][1] > drawing.centres["4999"][1]


@pytest.mark.parametrize("more", [[], [("70", "2")]], ids=["trees", "a premise of two claims"])
def test_placing_without_edges(more):
    sizes, edges = forest(80, seed=1)
    drawing = layout.Drawing(centres=layout.place(sizes, [*edges, *more]))
    assert all(drawing.centres[premise][1] > drawing.centres[claim][1] for premise, claim in [*edges, *more])
    assert overlapping(drawing, sizes) == []
