"""Wordnets, their taxonomy, information content and similarity."""
