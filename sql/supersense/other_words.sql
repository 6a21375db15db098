-- A stored wordnet's verbs, adjectives and adverbs, with the lexicographer file of each sense.
SELECT lower(lemma), list(coalesce(supersense, sense.pos) ORDER BY supersense, sense.pos)
FROM {senses} AS sense
JOIN {synsets} USING (synset_id)
WHERE sense.pos <> 'n'
GROUP BY ALL
