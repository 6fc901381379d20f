"""The spaCy tokenizer, components and extensions."""
