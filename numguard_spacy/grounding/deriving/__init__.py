"""Works out the operation that a sentence names, over the operands that it binds."""
