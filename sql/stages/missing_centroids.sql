-- The words of each layer that are sampled and have no centroids, with their numbers of vectors.
SELECT layer, word, any_value(n_contexts)
FROM sampled_words, (SELECT unnest($layers) AS layer) AS wanted
WHERE word IN (SELECT unnest($words)) AND n_contexts > 0 AND (word, layer) NOT IN (
    SELECT (word, layer) FROM centroids WHERE model = $model AND k = 1
)
GROUP BY ALL
ORDER BY ALL
