"""Reads the project's own data, the public corpora and a user's maps."""
