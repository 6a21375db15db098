-- Token and type accuracy of each system in each trial (Ciaramita and Johnson 2003, section 6).
SELECT
    experiment, test_set, nouns, system, trial,
    sum(n_correct) / sum(n_tokens) AS token_accuracy,
    avg(is_right::INTEGER) AS type_accuracy,
    sum(n_tokens)::BIGINT AS n_tokens,
    count(*) AS n_types,
    any_value(epochs) AS epochs
FROM supersense_outcomes
GROUP BY ALL
ORDER BY experiment, test_set, nouns, system, trial
