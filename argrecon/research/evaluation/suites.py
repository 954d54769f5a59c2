"""The suites of ``argrecon evaluate``."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from argrecon.amr import load_parser
from argrecon.reconstruct.models import models_for
from argrecon.reconstruct.settings import Settings
from argrecon.research.evaluation.comparison import ablate, compare
from argrecon.research.evaluation.paper import evaluate_paper
from argrecon.research.evaluation.verification import evaluate_verification
from argrecon.research.logic import evaluate_logic
from argrecon.research.statistics import table
from argrecon.verification.settings import VerifySettings


def run_suite(suite: str, data: Path, choice: dict[str, Any], *, dev: bool) -> Iterable[str]:
    """Return its headings and tables. ``choice`` has the keywords of a ``ModelChoice``."""
    match suite:
        case "paper":
            return evaluate_paper(data, models_for(Settings(method="paper", **choice)))
        case "default":
            return compare(data, models_for(Settings(**choice)), dev=dev)
        case "ablation":
            return ablate(data, models_for(Settings(**choice)))
        case "logic":
            return evaluate_logic(data, models_for(Settings(**choice)))
        case "parser":
            from argrecon.research.parser.evaluate import evaluate_parser  # it needs the extra

            file = data / "amr" / f"silver-{'dev' if dev else 'test'}.jsonl.gz"
            return [table([file.name, "Figure"], list(evaluate_parser(file, load_parser(choice["parser"])).items()))]
        case "verify":
            return evaluate_verification(data, VerifySettings(**choice), dev=dev)
    raise ValueError(suite)
