-- A noun that is placed under a synset is scored as a middling one of that synset's hyponyms: the
-- synset itself would make a new kind of bird as birdlike as "bird".
WITH siblings AS (
    SELECT position, list(synset_id ORDER BY count, synset_id) AS by_count
    FROM placed
    JOIN hypernyms USING (hypernym_id)
    JOIN ic USING (synset_id)
    WHERE NOT list_contains(category_synsets, synset_id)
    GROUP BY position
)
SELECT position, coalesce(by_count[(len(by_count) + 1) // 2], hypernym_id), name
FROM placed
LEFT JOIN siblings USING (position)
JOIN synsets ON synsets.synset_id = hypernym_id
