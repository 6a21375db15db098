-- The paper's Table 2: means over the trials, with the standard deviation between them.
SELECT
    experiment, test_set, nouns, system,
    avg(token_accuracy) AS token_accuracy,
    avg(type_accuracy) AS type_accuracy,
    stddev_samp(type_accuracy) AS type_sd,
    any_value(n_tokens) AS n_tokens,
    any_value(n_types) AS n_types,
    count(*) AS n_trials,
    avg(epochs) AS epochs
FROM supersense_trials
GROUP BY experiment, test_set, nouns, system
ORDER BY
    experiment DESC, test_set DESC, nouns,
    list_position(['baseline', 'AP-55', 'AP-65', 'AP-55+WN', 'embeddings'], system)
