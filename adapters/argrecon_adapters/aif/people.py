"""The lists ``locutions`` and ``participants``, which say who spoke."""

from itertools import count

from argrecon.model import UTTERANCES, ArgumentMap, Kind
from argrecon.model.dialogue import first_said, quotation
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.speakers import speakers


def speakers_in(graph: ArgumentMap, locutions: list[Record], participants: list[Record]) -> dict[str, str]:
    names = {str(person.get("participantID")): _full_name(person) for person in participants}
    listed = {}
    for locution in locutions:
        node, person = str(locution.get("nodeID")), str(locution.get("personID"))
        # Some services list nobody, and put "Bob:" in place of the id.
        if node in graph and (name := names.get(person, person[:-1].strip() if person.endswith(":") else "")):
            listed[node] = name
    return speakers(graph, listed)


def completed(
    graph: ArgumentMap, spoken: dict[str, str], ids: Record, locutions: list[Record], participants: list[Record]
) -> Record:
    """Return both lists with all that is ``spoken``, and with a participant for each person who has a locution.

    AIFdb's importer and OVA3 look each person up there, though AIFdb's own exports list none.
    """
    people = {str(person.get("participantID")): person for person in participants}
    added = []
    for locution in sorted(locutions, key=lambda locution: str(locution.get("nodeID")) not in spoken):
        person, node = locution.get("personID"), str(locution.get("nodeID"))
        if person is not None and str(person) not in people:
            quoted = quotation(graph.nodes[node].get("text", "")) if node in graph else None
            people[str(person)] = _participant(person, spoken.get(node) or (quoted.name if quoted else ""))
            added.append(people[str(person)])

    by_name = {_full_name(person): person.get("participantID") for person in people.values()}
    numbers = (number for number in count(1) if str(number) not in people)
    known = {str(locution.get("nodeID")) for locution in locutions}
    said_in = first_said(graph, [node for node in spoken if graph.nodes[node]["kind"] == Kind.LOCUTION])
    locutions = list(locutions)
    for node, name in spoken.items():
        if node not in known and (node not in said_in or spoken[said_in[node]] != name):
            if name not in by_name:
                by_name[name] = next(numbers)
                added.append(_participant(by_name[name], name))
            locutions.append({"nodeID": ids[node], "personID": by_name[name]})
    return {"locutions": locutions, "participants": [*participants, *added]}


def spoken_in(graph: ArgumentMap) -> dict[str, str]:
    return {n: data["speaker"] for n, data in graph.nodes.items() if "speaker" in data and data["kind"] in UTTERANCES}


def _participant(person: object, name: str) -> Record:
    firstname, _, surname = name.partition(" ")
    return {"participantID": person, "firstname": firstname, "surname": surname}


def _full_name(person: Record) -> str:
    """Services write "None" for a name that they lack."""
    parts = (str(person.get(key)).strip() for key in ("firstname", "surname"))
    return " ".join(part for part in parts if part not in ("", "None"))
