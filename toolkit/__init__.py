"""Typicality and supersenses from Wikipedia, WordNet and language models."""
