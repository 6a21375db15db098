-- BERT-MPro (Renner et al. 2023, eq. 3): the highest cosine between a prototype of the category
-- and one of the exemplar, over the centroids of every k.
SELECT
    position,
    maxsim(category_word, word, $layer, $model) AS score,
    if(score IS NULL, no_sentences(n_contexts), NULL) AS reason,
    n_contexts
FROM pairs
JOIN sampled_words USING (word)
