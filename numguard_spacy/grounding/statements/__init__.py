"""What a report says about its figures. A statement gets a finding only if it is false in every reading."""
