"""One module or package a file format. Each knows the graph model and nothing of the engine."""
