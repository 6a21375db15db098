-- Each prediction beside the truth: once among all nouns, and again if it is a lower-case word.
SELECT
    experiment, test_set,
    unnest(CASE WHEN is_lower_case THEN ['all', 'lower-case'] ELSE ['all'] END) AS nouns,
    system, trial, word, count, supersense, predicted, predicted = supersense AS is_right,
    confidence, n_tokens, n_correct, epochs, hypernyms, suggested, hypernym_rank
FROM supersense_predictions
JOIN supersense_test_nouns USING (experiment, word)
