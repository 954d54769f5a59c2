"""What a parser is, and how to load one."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import penman

from argrecon.errors import ModelError

SHIPPED_PARSER = Path(__file__).parents[1] / "weights" / "parser"


class Parser(Protocol):
    """Turns English sentences into Abstract Meaning Representation."""

    def parse(self, sentences: Sequence[str]) -> list[penman.Graph]:
        """Return a connected graph for each sentence, in order. Text with no content gives `amr-empty`."""
        ...


def load_parser(folder: str | Path | None = None) -> Parser:
    """Load the shipped parser, or the one in a folder: either argrecon's own or an amrlib `parse_xfm` model.

    Raises:
        ModelError: the folder holds neither, or its files are damaged.
    """
    path = SHIPPED_PARSER if folder is None else Path(folder).expanduser()
    try:
        return _load(path)
    except ModelError:
        raise
    except Exception as error:  # The model libraries share no narrower base class.
        cause = f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
        way_out = "name a folder from `argrecon train`, or an unpacked amrlib parse_xfm model"
        raise ModelError(
            f"{path}: can't load the AMR parser ({cause}); {'reinstall argrecon' if folder is None else way_out}"
        ) from error


def _load(folder: Path) -> Parser:
    """Import only the libraries that this kind of parser needs: they take seconds."""
    config = folder / "config.json"
    if not config.is_file():
        raise FileNotFoundError("it has no config.json" if folder.is_dir() else "no such folder")
    if "format_version" in json.loads(config.read_bytes()):
        from argrecon.amr.model import load_model
        from argrecon.amr.tagger_parser import TaggerParser

        return TaggerParser(load_model(folder))
    from argrecon.amr.seq2seq import Seq2SeqParser

    return Seq2SeqParser(folder)
