"""What a play does on the field."""
