"""The pipeline that joins the models to the logic: map → steps → a method → annotations on the map."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from argrecon.model import ArgumentMap
from argrecon.reconstruct.settings import Settings

if TYPE_CHECKING:
    from argrecon.reconstruct.enricher import Enricher

Maps = TypeVar("Maps", bound=ArgumentMap | Sequence[ArgumentMap])


def enrich(maps: Maps, **settings: Any) -> Maps:
    """Give every support and attack its implicit premises, a verdict and a proof.

    Takes one map or a list of them, changes them in place and returns them. A list is faster than a loop.
    The keywords are those of ``argrecon.reconstruct.settings.Settings``, such as ``method="paper"``,
    ``generate=False`` and ``generator=``. The models stay loaded for the next call.
    """
    _enricher(Settings(**settings))(maps if isinstance(maps, Sequence) else [maps])
    return maps


@lru_cache(maxsize=1)
def _enricher(settings: Settings) -> "Enricher":
    from argrecon.reconstruct.enricher import Enricher  # the solver and the models take a second to import

    return Enricher(settings)
