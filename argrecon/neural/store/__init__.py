"""How models and their answers are kept: the hub's files, the prepared models, and the cache."""
