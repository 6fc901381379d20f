"""Words in, mentions of facts and cues out."""
