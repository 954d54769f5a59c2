"""Plain English handling, with no model: connectives, frames, rules and content words."""
