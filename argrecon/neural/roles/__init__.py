"""Each protocol, answered by a model on this machine: its wording, its limits, its cache and its runtime."""
