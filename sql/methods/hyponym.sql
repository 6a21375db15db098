-- 1 if a sense of the exemplar lies at or under a sense of the category, else 0. A phrase that the
-- wordnet lacks is placed under its head: a "green apple" is an apple.
WITH placed AS (
    SELECT position, category_synsets, unnest(if(len(exemplar_synsets) > 0, exemplar_synsets, head_synsets)) AS synset_id
    FROM pairs
    WHERE len(category_synsets) > 0
),
checked AS (
    SELECT position, max(list_contains(category_synsets, ancestor_id)::DOUBLE) AS score
    FROM placed
    JOIN ancestors USING (synset_id)
    GROUP BY position
)
SELECT
    position,
    score,
    if(score IS NULL, no_senses(category_synsets, exemplar_synsets), NULL) AS reason,
    NULL AS n_contexts,
    nullif(concat_ws('; ', note, if(score IS NOT NULL AND len(exemplar_synsets) = 0, 'placed under its head', NULL)), '')
FROM pairs
LEFT JOIN checked USING (position)
