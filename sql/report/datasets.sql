-- The size of each dataset. Word pairs with no categories make one list.
SELECT dataset, count(DISTINCT list) AS n_lists, count(*) AS n_items, count(typicality) AS n_rated
FROM items
WHERE list_contains($datasets, dataset)
GROUP BY dataset
ORDER BY dataset
