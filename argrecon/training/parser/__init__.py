"""Make the weights of the shipped AMR parser."""

from argrecon.training.parser.train import train_parser

__all__ = ["train_parser"]
