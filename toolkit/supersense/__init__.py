"""Supersenses for nouns that a wordnet lacks (Ciaramita and Johnson 2003), and their hypernyms."""
