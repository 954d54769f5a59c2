"""The default method, a stage a module. docs/method.md walks through it."""

from argrecon.reconstruct.default.method import reconstruct
from argrecon.reconstruct.default.stages import Stages

__all__ = ["Stages", "reconstruct"]
