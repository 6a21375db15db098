-- A vector belongs to its sentence, not to a run, so it serves every sample that draws it.
SELECT word, sentence_id, model, layer, vector
FROM current_token_embeddings
SEMI JOIN occurrences USING (word, sentence_id, text_hash, char_start)
