"""Any architecture, unrounded, on transformers: for a GPU, for models that int8 does not cover, and for training."""
