"""Records runs of skills. Start at execution.py."""
