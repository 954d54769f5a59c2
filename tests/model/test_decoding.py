import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report
from argrecon.model.decoding import decode


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("Ã©â€™\x00\x1b<>#", max_size=8), st.sampled_from(["utf-8-sig", "utf-8", "utf-32"]))
def test_unicode_is_never_misread(text, encoding):
    text = text.lstrip("\ufeff")
    assert decode(text.encode(encoding)) == text


def test_a_text_that_names_another_encoding_is_still_utf_8():
    text = "coding: windows-1252 is what the café uses"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("text", ["It costs £5.", "¿Es cara, señor?", "São Paulo não é ação", "Don’t — it’s “bad”."])
def test_western_text_as_windows_saves_it(text):
    assert decode(f"premise,claim\r\n{text},Go.".encode("cp1252")) == f"premise,claim\r\n{text},Go."


def test_another_code_page_is_refused():
    with pytest.raises(FormatError, match="save the file as UTF-8"):
        decode("Το σχολείο είναι κλειστό σήμερα.".encode("cp1253"))


def test_the_default_csv_of_excel_is_read_with_a_notice():
    data, report = "premise;claim;relation\r\nThe café is full.;We can’t sit down.;support\r\n", Report()
    graph = argrecon.read(io.BytesIO(data.encode("cp1252")), report=report)
    assert [text for _, text in graph.nodes(data="text") if text] == ["The café is full.", "We can’t sit down."]
    assert report.lines() == ["repaired: files that are not UTF-8, read as Windows-1252 (1)"]
