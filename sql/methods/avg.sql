-- BERT-Avg (Renner et al. 2023, section 4.2.1): the cosine of the two words' mean vectors.
SELECT
    position,
    list_cosine_similarity(category.vector::DOUBLE[], exemplar.vector::DOUBLE[]) AS score,
    if(score IS NULL, no_sentences(n_contexts), NULL) AS reason,
    n_contexts
FROM pairs
JOIN sampled_words USING (word)
LEFT JOIN means AS category ON category.word = pairs.category_word
LEFT JOIN means AS exemplar ON exemplar.word = pairs.word
