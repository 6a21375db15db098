-- WNSP and WNIC (Renner et al. 2023, eq. 4 and 5): the similarity of the best-matching pair of
-- senses. Without disambiguation, it is the mean over all pairs.
WITH sense_pairs AS (
    SELECT position, unnest(exemplar_synsets) AS exemplar_synset, category_synset
    FROM (SELECT *, unnest(category_synsets) AS category_synset FROM pairs)
),
similarities AS (
    SELECT position, {aggregate}({measure}(exemplar_synset, category_synset)) AS score
    FROM sense_pairs
    GROUP BY position
)
SELECT
    position,
    round(score, 12),
    if(score IS NULL, no_senses(category_synsets, exemplar_synsets), NULL) AS reason,
    NULL AS n_contexts,
    note
FROM pairs
LEFT JOIN similarities USING (position)
