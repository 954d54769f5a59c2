import os
from pathlib import Path

import pytest

import argrecon
from argrecon.io import formats
from argrecon.model import Kind, implicit_premises, relations

MINE = "Ships must slow down when they cannot see."
STORM = "  + [Storm]: A storm is coming.\n"


def add_storm():
    with Path("in/ferry.argdown").open("a", encoding="utf-8") as file:
        file.write(STORM)


def texts(path):
    return {text for _, text in argrecon.read(path).nodes(data="text")}


def as_if_copied(path):
    os.utime(path, (2e9, 2e9))


@pytest.fixture
def output(cli, format):
    cli(f"enrich in -o out/ --to {format}")
    return Path("out/ferry" + formats()[format].suffixes[0])


@pytest.mark.parametrize("input_changes", [False, True])
def test_corrections_last_through_the_same_command(cli, ferry, format, output, input_changes):
    def correct(graph):
        ferry.assumed(graph, "fog")[0]["text"] = MINE
        ferry.delete(graph, "strike")
        ferry.statement(graph, "radar")["base_score"] = 0.75
        graph.add_node("Old", kind=Kind.STATEMENT, text="Old sets fail.")
        graph.add_node("objection", kind=Kind.ATTACK)
        graph.add_edges_from(
            [("Old", "objection"), ("objection", *implicit_premises(graph, ferry.relation(graph, "radar")))]
        )

    ferry.edit(output, correct)
    if input_changes:
        add_storm()
    for _ in range(2):
        assert "kept the edits" in cli(f"enrich in -o out/ --to {format}").stderr
        graph = argrecon.read(output)
        [rule] = ferry.assumed(graph, "fog")
        assert (rule["text"], rule["implicit"]["origin"], rule["implicit"]["proved"]) == (MINE, "edited", True)
        assert (ferry.assumed(graph, "strike"), ferry.statement(graph, "radar")["base_score"]) == ([], 0.75)
        assert list(graph[ferry.relation(graph, "Old sets")]) == implicit_premises(
            graph, ferry.relation(graph, "radar")
        )
        assert len(list(relations(graph))) == 4 + input_changes


def test_a_reworded_statement_lasts_and_is_not_traded_for_a_change_of_the_input(cli, ferry, format, output):
    ferry.edit(output, lambda graph: ferry.statement(graph, "radar").update(text="The ship has new radar."))
    cli(f"enrich in -o out/ --to {format}")
    assert ferry.record(argrecon.read(output), "new radar")["status"] == "bridged"
    add_storm()
    before = output.read_bytes()
    assert "The ship has new radar." in cli(f"enrich in -o out/ --to {format}", status=1).stderr
    assert output.read_bytes() == before
    cli(f"enrich in -o out/ --to {format} --force")
    assert {"The ship has radar.", "A storm is coming."} <= texts(output)


@pytest.mark.parametrize("copied", [False, True])
def test_an_unedited_output_follows_its_input(cli, ferry, format, output, copied):
    if copied:
        as_if_copied(output)
    ferry.replace("in/ferry.argdown", "  - [Radar]: The ship has radar.\n", STORM)
    ferry.replace("in/ferry.argdown", "thick fog", "thin fog")
    assert "kept" not in cli(f"enrich in -o out/ --to {format}").stderr.replace("not kept", "")
    assert not any("radar" in text or "thick" in text for text in filter(None, texts(output)))


def test_a_rule_stays_with_its_relation_when_the_input_rewords_that(cli, ferry):
    cli("enrich in/ferry.argdown -o out.json")
    ferry.replace("out.json", "It matters that there is thick fog in the harbour.", MINE)
    ferry.replace("in/ferry.argdown", "thick fog", "thin fog")
    cli("enrich in/ferry.argdown -o out.json")
    assert ferry.assumed(argrecon.read("out.json"), "thin fog")[0]["text"] == MINE
    ferry.replace("in/ferry.argdown", "  + [Fog]: There is thin fog in the harbour.\n", "")
    assert MINE in cli("enrich in/ferry.argdown -o out.json", status=1).stderr


def test_a_comment_is_kept_or_else_the_file_is(cli, ferry):
    cli("enrich in -o out")
    ferry.replace("out/ferry.argdown", "[Late]", "// ask the harbourmaster\n\n[Late]")
    cli("enrich in -o out")
    add_storm()
    assert "harbourmaster" in cli("enrich in -o out", status=1).stderr
    assert "// ask the harbourmaster" in Path("out/ferry.argdown").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", ["all.jsonl", "all.csv", "all.ttl"])
def test_each_document_of_a_joined_file_keeps_its_own_edits(cli, ferry, output):
    def correct(graph):
        for relation in relations(graph):
            for data in (graph.nodes[node] for node in implicit_premises(graph, relation)):
                if "fog" in data["text"] and graph.nodes[relation]["document"] == "twin":
                    data["text"] = MINE

    Path("in/twin.argdown").write_bytes(Path("in/ferry.argdown").read_bytes())
    cli(f"enrich in -o {output}")
    ferry.edit(output, correct)
    add_storm()
    cli(f"enrich in -o {output}")
    graph = argrecon.read(output)
    mine = [graph.nodes[next(iter(graph[node]))]["document"] for node, text in graph.nodes(data="text") if text == MINE]
    assert (mine, len(list(relations(graph)))) == (["twin"], 7)


@pytest.mark.parametrize("command", ["convert", "score"])
def test_other_commands_follow_the_input_and_spare_edits_too(cli, ferry, command):
    cli(f"{command} in -o out --to aif")
    ferry.replace("in/ferry.argdown", "thick fog", "thin fog")
    cli(f"{command} in -o out --to aif")
    ferry.replace("out/ferry.json", "thin fog", "grey fog")
    assert "grey fog" in cli(f"{command} in -o out --to aif", status=1).stderr
    assert "There is grey fog in the harbour." in texts("out/ferry.json")


def test_an_edit_outlasts_a_detour_through_another_file(cli, ferry):
    cli("enrich in/ferry.argdown -o out.json")
    ferry.replace("out.json", "It matters that there is thick fog in the harbour.", MINE)
    cli("enrich out.json -o new.json")
    Path("new.json").replace("out.json")
    cli("enrich in/ferry.argdown -o out.json")
    assert MINE in texts("out.json")


@pytest.mark.parametrize("file", sorted((Path(__file__).parent / "version1").iterdir()), ids=lambda file: file.name)
@pytest.mark.parametrize("edited", [False, True])
def test_an_output_of_the_first_release_is_replaced_and_its_edits_are_kept(cli, ferry, file, edited):
    format = argrecon.io.registry.detect(argrecon.io.maps.load(file, None))
    Path("ferry.argdown").write_text(
        "[Late]: The ferry will be late.\n  + [Fog]: Besides, there is thick fog in the harbour.\n"
        "  - [Radar]: It has radar.\n"
    )
    Path(output := f"in/{file.name}").write_bytes(file.read_bytes())
    if edited:
        ferry.edit(output, lambda graph: ferry.assumed(graph, "fog")[0].update(text=MINE))
    cli(f"enrich ferry.argdown -o {output} --to {format}")
    [rule] = ferry.assumed(argrecon.read(output), "fog")
    assert rule["text"] == MINE if edited else rule["text"].startswith("It matters")


def test_another_map_in_the_folder_is_not_replaced(cli):
    before = Path("from/a.json").read_bytes()
    assert "from/a.json: left as it is" in cli("convert from -o from --from microtext --to aif", status=1).stderr
    assert Path("from/a.json").read_bytes() == before
    cli("convert from -o from --from microtext --to aif --force")
    assert "The ferry will be late." in texts("from/a.json")


def test_nor_is_one_that_argrecon_wrote_from_another_input(cli):
    Path("other").mkdir()
    Path("other/ferry.argdown").write_text("[Ban]: Ban cars.\n  + [Noise]: Cars are loud.\n")
    cli("enrich other -o out")
    assert "another map" in cli("enrich in -o out", status=1).stderr
    cli("enrich in/ferry.argdown -o out/ferry.argdown")  # but a file that is named may be


def test_a_file_that_an_edit_broke_is_left(cli, ferry):
    cli("enrich in/ferry.argdown -o out.json")
    ferry.replace("out.json", "It matters", 'It "matters"')
    assert "can't be read to look for edits" in cli("enrich in/ferry.argdown -o out.json", status=1).stderr


def test_a_page_holds_no_edits(cli):
    for _ in range(2):
        cli("enrich in -o out --to html")
        as_if_copied("out/ferry.html")
        add_storm()
    assert "A storm is coming." in Path("out/ferry.html").read_text(encoding="utf-8")


def test_the_text_beside_a_brat_file_follows_its_map_unless_a_person_wrote_it(cli, ferry):
    cli("convert in/ferry.argdown -o out.ann")
    add_storm()
    cli("convert in/ferry.argdown -o out.ann")
    ferry.replace("out.txt", "A storm is coming.", "A storm is coming. Mine.")
    assert "out.txt: holds another text" in cli("convert in/ferry.argdown -o out.ann", status=1).stderr
    cli("convert in/ferry.argdown -o out.ann --force")
    assert "Mine" not in Path("out.txt").read_text(encoding="utf-8")


def test_a_statement_reworded_in_a_joined_file_is_spared_even_after_it_was_judged(cli, ferry):
    Path("in/other.argdown").write_text("[Ban]: Ban cars.\n  + [Noise]: Cars are loud.\n")
    cli("enrich in -o all.jsonl")
    ferry.replace("all.jsonl", "Cars are loud.", "Cars are very loud.")
    cli("enrich all.jsonl -o all.jsonl")
    assert "very loud" in cli("enrich in -o all.jsonl", status=1).stderr


def test_a_rule_reworded_with_replace_all_is_a_persons(cli, ferry, format, output):
    """That rewords the copies in the proof and in the record as well."""
    text = output.read_text(encoding="utf-8")
    output.write_text(text.replace("It matters that there is thick", "Ships slow down in"), encoding="utf-8")
    assert ferry.record(argrecon.read(output), "fog")["status"] == "stale"
    add_storm()
    cli(f"enrich in -o out/ --to {format}")
    assert ferry.assumed(argrecon.read(output), "fog")[0]["text"] == "Ships slow down in fog in the harbour."


def test_a_rule_lasts_when_the_input_gets_other_titles(cli, ferry, format, output):
    ferry.edit(output, lambda graph: ferry.assumed(graph, "fog")[0].update(text=MINE))
    ferry.replace("in/ferry.argdown", "[Fog]", "[Weather]")
    cli(f"enrich in -o out/ --to {format}")
    graph = argrecon.read(output)
    assert (ferry.assumed(graph, "fog")[0]["text"], ferry.statement(graph, "fog")["title"]) == (MINE, "Weather")
