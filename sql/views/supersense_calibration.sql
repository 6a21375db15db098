-- Whether a confidence means what it says: accuracy within each tenth of its range.
SELECT
    experiment, test_set, nouns, system,
    least(floor(10 * confidence), 9) / 10 AS bin,
    count(*) AS n_types,
    avg(confidence) AS confidence,
    avg(is_right::INTEGER) AS type_accuracy
FROM supersense_outcomes
WHERE confidence IS NOT NULL
GROUP BY experiment, test_set, nouns, system, bin
ORDER BY experiment DESC, test_set DESC, nouns, system, bin
