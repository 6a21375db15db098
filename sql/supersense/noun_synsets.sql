-- A stored wordnet's noun synsets. Each name in braces stands for its rows of that table.
SELECT
    synset_id, name, list_position($labels, supersense) - 1 AS label, lemmas,
    coalesce(definition, ''), coalesce(examples, []), coalesce(parents, [])
FROM {synsets}
JOIN (
    SELECT synset_id, list(DISTINCT lemma ORDER BY lemma) AS lemmas FROM {senses} GROUP BY ALL
) USING (synset_id)
LEFT JOIN (
    SELECT synset_id, list(DISTINCT hypernym_id ORDER BY hypernym_id) AS parents
    FROM {hypernyms} GROUP BY ALL
) USING (synset_id)
WHERE label IS NOT NULL
ORDER BY synset_id
