"""The neural models. Batches go in, and results come out in order.

What they are asked is in ``protocols``, ``tasks`` and ``prompts``, and which ones a run uses is in ``models``.
``roles`` answers each protocol, ``runtimes`` does the arithmetic, and ``store`` keeps the weights and the answers.
"""
