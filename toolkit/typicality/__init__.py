"""The methods that predict typicality, and their evaluation."""
