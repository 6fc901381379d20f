"""The last resort for a number: arithmetic on the figures around it, as far as chance allows."""
