-- The pair of prototypes that wins eq. 3, each with the sentences nearest to it.
WITH chosen AS (
    FROM centroids WHERE model = $model AND layer = $layer AND word IN ($category, $exemplar)
),
best AS (
    SELECT
        list_cosine_similarity(a.vector, b.vector) AS cosine,
        [a.word, b.word] AS words,
        [a.size, b.size] AS sizes,
        [a.sentence_ids, b.sentence_ids] AS examples
    FROM chosen AS a, chosen AS b
    WHERE a.word = $exemplar AND b.word = $category
    ORDER BY cosine DESC, a.k, b.k
    LIMIT 1
),
sides AS (
    SELECT cosine, side, words[side] AS word, sizes[side] AS size, examples[side] AS sentence_ids
    FROM best, range(1, 3) AS sides (side)
)
SELECT word || ' (cluster of ' || size || ')', cosine, text
FROM sides
JOIN occurrences USING (word)
WHERE list_contains(sentence_ids, sentence_id)
ORDER BY side, list_position(sentence_ids, sentence_id)
