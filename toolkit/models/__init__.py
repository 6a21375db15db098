"""Language models and what is computed from their vectors."""
