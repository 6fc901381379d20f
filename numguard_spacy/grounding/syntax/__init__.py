"""How a sentence ties its words to its numbers. Nothing here looks at a fact's value."""
