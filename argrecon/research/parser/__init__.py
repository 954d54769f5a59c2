"""Makes and measures the AMR parser."""
