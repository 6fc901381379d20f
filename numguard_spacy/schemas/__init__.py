"""JSON Schemas for fact files, results and the summary."""
