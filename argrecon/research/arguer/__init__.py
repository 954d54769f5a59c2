"""Makes the generator of ``verify``."""
