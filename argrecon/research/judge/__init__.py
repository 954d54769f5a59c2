"""Makes and measures the judge."""
