"""One small module per check: verdicts in, findings out."""
