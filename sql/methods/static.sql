-- PPMI-SVD and word2vec (Renner et al. 2023, section 5.2): the cosine of the two words' vectors.
WITH vectors AS (
    SELECT word, vector::DOUBLE[] AS vector
    FROM word_vectors
    WHERE method = $method
        AND word IN (SELECT unnest([lower(word), lower(category_word)]) FROM pairs)
)
SELECT
    position,
    list_cosine_similarity(category.vector, exemplar.vector) AS score,
    CASE
        WHEN category.word IS NULL THEN 'the category has no vector'
        WHEN exemplar.word IS NULL THEN 'the exemplar has no vector'
    END AS reason
FROM pairs
LEFT JOIN vectors AS category ON category.word = lower(pairs.category_word)
LEFT JOIN vectors AS exemplar ON exemplar.word = lower(pairs.word)
