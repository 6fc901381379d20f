"""SQL in, facts out."""
