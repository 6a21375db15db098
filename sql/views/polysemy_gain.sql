-- What disambiguation gains in each category, beside its words' numbers of noun senses (Table 8).
WITH twins (method, baseline) AS (
    VALUES ('mpro', 'avg'), ('wnic', 'wnic-nowsd'), ('wnsp', 'wnsp-nowsd')
),
polysemy AS (
    SELECT
        dataset, category,
        max(len(category_synsets)) AS category_senses,
        avg(nullif(len(exemplar_synsets), 0)) AS exemplar_senses
    FROM items
    WHERE typicality IS NOT NULL
    GROUP BY dataset, category
)
SELECT
    own.dataset, own.category, own.method, own.model, own.layer,
    baseline, other.layer AS baseline_layer,
    own.spearman - other.spearman AS gain,
    category_senses, exemplar_senses
FROM evaluation_by_category AS own
JOIN twins USING (method)
JOIN polysemy USING (dataset, category)
JOIN evaluation_by_category AS other
    ON (other.dataset, other.category, other.method) = (own.dataset, own.category, baseline)
    AND other.model IS NOT DISTINCT FROM own.model
ORDER BY ALL
