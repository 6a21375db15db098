-- A dataset's items, in the order that `ranks.sql` has them in.
SELECT list, if(list = category, exemplar, category || ' – ' || exemplar) AS word
FROM items
WHERE dataset = $dataset
ORDER BY position
