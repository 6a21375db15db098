-- Items in each category: all, rated, and rated single words that the wordnet has (Table 4).
SELECT
    dataset, list AS category,
    count(*) AS n_items,
    count(typicality) AS n_rated,
    count(typicality) FILTER (is_plain) AS n_plain
FROM items
GROUP BY dataset, list
ORDER BY dataset, category
