-- For each category, the layer that does best on the other categories, and how it does on this one.
SELECT dataset, method, model, category, layer, spearman, n
FROM (
    SELECT *, avg(spearman) OVER (
        PARTITION BY run_id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW
    ) AS elsewhere
    FROM evaluation_by_category
    WHERE layer IS NOT NULL
)
WHERE elsewhere IS NOT NULL
QUALIFY row_number() OVER (
    PARTITION BY dataset, method, model, category ORDER BY round(elsewhere, 12) DESC, layer
) = 1
ORDER BY ALL
