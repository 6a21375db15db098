-- A stored wordnet's irregular plurals, each with its singulars.
SELECT lower(form), list(lower(lemma) ORDER BY lemma)
FROM {irregular_forms}
WHERE pos = 'n'
GROUP BY ALL
