-- a+b (Renner et al. 2023, section 6.2): the sum of the members' z-scores within each list. Where
-- a member has no score, the mean of the others stands in for it.
WITH finite AS (
    SELECT members.* REPLACE (
        tamed(score, max(score) FILTER (score < 1e100) OVER (PARTITION BY member, list)) AS score
    ), list
    FROM members
    JOIN pairs USING (position)
),
standardised AS (
    SELECT
        *,
        if(
            max(score) OVER one_list > min(score) OVER one_list,
            (score - avg(score) OVER one_list) / stddev_pop(score) OVER one_list,
            0 * score
        ) AS z
    FROM finite
    WINDOW one_list AS (PARTITION BY member, list)
)
SELECT
    position,
    round(avg(z ORDER BY member) * count(*), 12) AS total,
    if(total IS NULL, string_agg(member || ': ' || reason, '; ' ORDER BY member), NULL),
    min(n_contexts),
    if(total IS NULL, NULL, string_agg(if(z IS NULL, 'without ' || member, note), '; ' ORDER BY member))
FROM standardised
GROUP BY position
