"""Free prose as evidence: passages and prompts, whose figures have words around them and no facets."""
