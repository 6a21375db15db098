"""From dumps and text files to sentences, counts and samples."""
