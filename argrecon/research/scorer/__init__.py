"""Makes the base score model of ``verify``."""
