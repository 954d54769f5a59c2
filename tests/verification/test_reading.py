import pytest
from hypothesis import given
from hypothesis import strategies as st

from argrecon.verification.arguments import parse_arguments, write_arguments
from argrecon.verification.passages import MAX_CHARACTERS, passages_of


@pytest.mark.parametrize(
    "answer",
    [
        '{"support": ["It is wet."], "attack": []}',
        "<think>{no}</think> Here: {'support': ['It is wet.'], 'attack': ['N/A']} Done.",
        '{"Output": {"support": [["It is wet.", 80]], "attack": [null, "", []]}}',
        '{"support": ["It is  wet.", "it is wet", "It rains!"], "attack": ["It is wet."]}',
    ],
)
def test_every_layout_of_an_answer_gives_the_same_argument(answer):
    assert parse_arguments(answer, "It rains.") == [("It is wet.", "support", "It rains.")]


@pytest.mark.parametrize(
    "answer", ["", "No.", '{"support": []}', '{"support": "a", "attack": []}', "{1, 2}", "{" * 5000 + "}" * 5000]
)
def test_unreadable_answers(answer):
    assert parse_arguments(answer, "It rains.") is None


def test_only_an_unreadable_answer_is_asked_for_again():
    class Generator:
        calls = []

        def complete(self, requests, count):
            self.calls.append((len(requests), count))
            empty = '{"support": [], "attack": []}'
            return [[empty if "Good" in request.prompt else "?", empty][:count] for request in requests]

    assert write_arguments(Generator(), ["Good", "Bad"]) == [[], []]
    assert Generator.calls == [(2, 1), (1, 3)]


@given(st.lists(st.sampled_from(["word ", "end. ", "\n", "\n\n", "Q: ", "why?\n\n", "# ", "x" * 700]), max_size=60))
def test_passages_are_found_at_the_lines_that_they_cite(parts):
    text = "".join(f"{at}{part}" if part.strip() else part for at, part in enumerate(parts))
    lines, found = text.split("\n"), passages_of(text)
    for passage in found:
        assert len(passage.text) <= MAX_CHARACTERS
        assert passage.text in " ".join(" ".join(lines[passage.first_line - 1 : passage.last_line]).split())
    assert passages_of(text.replace("\n", "\r\n")) == found


def test_a_long_paragraph_is_cut_after_sentences_and_loses_nothing():
    text = " ".join(f"Sentence {number} was said by Dr. Lee today." for number in range(200))
    found = [passage.text for passage in passages_of(text)]
    assert " ".join(found) == text
    assert len(found) > 1 and all(part.endswith("today.") for part in found)
