-- How far two datasets agree on the words that they share in a category (Tables 5 and 6). Words
-- match by their looked-up forms, so "birds" is "bird". The paper also equates the two pairs here.
WITH rated AS (
    SELECT
        dataset,
        CASE lower(category_word)
            WHEN 'clothes' THEN 'clothing'
            WHEN 'instrument' THEN 'musical instrument'
            ELSE lower(category_word)
        END AS category,
        lower(word) AS word,
        avg(typicality) AS typicality
    FROM items
    WHERE typicality IS NOT NULL AND list = items.category
    GROUP BY ALL
),
ranked AS (
    SELECT
        a.dataset AS dataset_a, b.dataset AS dataset_b, category,
        average_rank(rank() OVER by_a, count(*) OVER (by_a RANGE CURRENT ROW)) AS rank_a,
        average_rank(rank() OVER by_b, count(*) OVER (by_b RANGE CURRENT ROW)) AS rank_b
    FROM rated AS a
    JOIN rated AS b USING (category, word)
    WHERE a.dataset <> b.dataset
    WINDOW
        by_a AS (PARTITION BY a.dataset, b.dataset, category ORDER BY a.typicality),
        by_b AS (PARTITION BY a.dataset, b.dataset, category ORDER BY b.typicality)
)
SELECT dataset_a, dataset_b, category, correlation(rank_a, rank_b) AS spearman, count(*) AS n
FROM ranked
GROUP BY ALL
ORDER BY ALL
