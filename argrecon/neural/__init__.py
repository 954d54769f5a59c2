"""The neural models, each behind a small protocol: batches in, results out in order."""
