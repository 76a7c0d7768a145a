"""What users type and choose."""
