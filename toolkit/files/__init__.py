"""Getting at files: downloads, compression, and tables as people save them."""
