"""Makes the shipped weights. Nothing at run time imports this package."""
