-- The datasets' items, rated or not, with the form that each was looked up as.
SELECT
    dataset, category, exemplar, coalesce(items.word, given.word) AS word, rating, given.typicality
FROM current_norms AS given
LEFT JOIN items USING (dataset, category, exemplar)
ORDER BY dataset, given.position
