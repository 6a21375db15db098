-- Paired t-tests between the perceptrons, over trials. The p-value is two-sided.
WITH measured AS (
    SELECT
        experiment, test_set, system, trial,
        list_position(['AP-55', 'AP-65', 'AP-55+WN'], system) AS place,
        unnest(['token', 'type']) AS measure,
        unnest([token_accuracy, type_accuracy]) AS accuracy
    FROM supersense_trials
    WHERE nouns = 'all'
),
paired AS (
    SELECT
        experiment, test_set, measure, a.system, b.system AS against,
        avg(a.accuracy - b.accuracy) AS difference,
        count(*) AS n_trials,
        avg(a.accuracy - b.accuracy) * sqrt(count(*))
            / nullif(stddev_samp(a.accuracy - b.accuracy), 0) AS t
    FROM measured AS a
    JOIN measured AS b USING (experiment, test_set, measure, trial)
    WHERE a.place > b.place
    GROUP BY ALL
)
-- DuckDB has no t distribution. With t = √df · tan φ, its density is a constant times cos^(df-1) φ,
-- and the tail is summed in 2,000 steps.
SELECT
    * EXCLUDE (df, angle, step),
    2 * exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / sqrt(pi()) * step
        * list_sum([cos(angle + (i + 0.5) * step) ** (df - 1) FOR i IN range(2000)]) AS p_value
FROM (
    SELECT
        *,
        nullif(n_trials - 1, 0) AS df,
        atan(abs(t) / sqrt(df)) AS angle,
        (pi() / 2 - angle) / 2000 AS step
    FROM paired
)
ORDER BY experiment DESC, test_set DESC, measure, system, against
