-- The most frequent unknown words of one kind.
SELECT word, count FROM {unknown_nouns} WHERE kind = $kind ORDER BY count DESC, word LIMIT $limit
