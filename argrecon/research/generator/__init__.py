"""Makes the generator."""
