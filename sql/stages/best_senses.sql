-- The sense of each exemplar that lies nearest to its category, the earlier sense on a tie.
WITH sense_pairs AS (
    SELECT position, exemplar_synsets, unnest(exemplar_synsets) AS synset_id, category_synset
    FROM (SELECT *, unnest(category_synsets) AS category_synset FROM pairs)
)
SELECT position, first(supersense ORDER BY
    path_similarity(synset_id, category_synset) DESC NULLS LAST,
    list_position(exemplar_synsets, synset_id)
)
FROM sense_pairs
JOIN synsets USING (synset_id)
GROUP BY position
