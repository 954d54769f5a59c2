"""How a model runs: in int8 on ONNX Runtime, on transformers, or behind an endpoint."""
