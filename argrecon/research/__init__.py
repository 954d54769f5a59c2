"""Data, training and evaluation, with a folder for each model. Nothing at run time imports this package."""
