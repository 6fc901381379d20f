"""Text as a reader sees it: normalising, layout and phrase matching."""
