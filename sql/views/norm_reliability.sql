-- Split-half reliability where a file has each rater's ratings, with the Spearman-Brown correction.
SELECT *, 2 * split_half / nullif(1 + split_half, 0) AS reliability
FROM (
    SELECT
        dataset, category,
        count(DISTINCT rater) AS n_raters,
        count(DISTINCT exemplar) AS n,
        split_half_spearman(list(exemplar), list(rater), list(rating)) AS split_half
    FROM norm_ratings
    WHERE rating IS NOT NULL
    GROUP BY dataset, category
)
ORDER BY dataset, category
