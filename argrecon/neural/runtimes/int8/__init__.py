"""The usual models in int8 on ONNX Runtime, which has the kernels for x86 and ARM. Nothing here imports torch.

A model is rounded once and kept on disk without its adapter. Adapters are inputs of its graph, so that they share it.
"""
