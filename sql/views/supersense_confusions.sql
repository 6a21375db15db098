-- How many types of each supersense get each label, on average over the trials.
SELECT
    experiment, test_set, nouns, system, supersense, predicted,
    n / n_trials AS n_types,
    n / sum(n) OVER (PARTITION BY experiment, test_set, nouns, system, supersense) AS share
FROM (
    SELECT experiment, test_set, nouns, system, supersense, predicted, count(*) AS n
    FROM supersense_outcomes
    GROUP BY ALL
)
JOIN (
    SELECT experiment, system, max(trial) AS n_trials FROM supersense_predictions GROUP BY ALL
) USING (experiment, system)
ORDER BY experiment DESC, test_set DESC, nouns, system, n_types DESC, supersense, predicted
