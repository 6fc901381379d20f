"""Which facts a binding selects, and which it speaks against."""
