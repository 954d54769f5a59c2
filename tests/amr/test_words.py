import pytest

from argrecon.amr.numbers import read_number
from argrecon.amr.words import MAX_WORDS, split_passages, split_words


def texts(sentence):
    return [word.text for word in split_words(sentence)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It won\u2019t work", "It will not work"),
        ("We CAN'T go", "We can not go"),
        ("cannot", "can not"),
        ("they dont want it", "they do not want it"),
        ("It does n't", "It does not"),
        ("the U.S. spent $1,000.50", "the U.S. spent $ 1,000.50"),
        ("Ann's well-known café", "Ann 's well - known café"),
    ],
)
def test_words_are_split_and_contractions_spelt_out(sentence, expected):
    assert texts(sentence) == expected.split()


def test_words_know_their_place():
    sentence = "  She isn't here."
    assert [sentence[word.start : word.end] for word in split_words(sentence)] == ["She", "is", "n't", "here", "."]


def test_long_text_is_broken_at_full_stops_and_loses_nothing():
    words = split_words("Cats sleep, and dogs bark at night. " * 30)
    passages = list(split_passages(words))
    assert [word for passage in passages for word in passage] == words
    assert all(len(passage) <= MAX_WORDS and passage[-1].text == "." for passage in passages)


@pytest.mark.parametrize(
    ("words", "number"),
    [("1,200 cars", "1200"), ("three billion", "3000000000"), ("forty - two", "42"), ("zero", "0"), ("cars", None)],
)
def test_numbers_are_read(words, number):
    assert read_number(words.split()) == number
