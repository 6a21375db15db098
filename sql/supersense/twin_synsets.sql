-- The old id of each new synset: by interlingual index, else by id or by a definition of its own.
WITH unindexed AS (FROM {old} WHERE ili IS NULL)
SELECT later.synset_id, earlier.synset_id FROM {new} AS later JOIN {old} AS earlier USING (ili)
UNION
SELECT synset_id, synset_id FROM {new} SEMI JOIN unindexed USING (synset_id)
UNION
SELECT later.synset_id, earlier.synset_id
FROM {new} AS later
JOIN (FROM unindexed QUALIFY count(*) OVER (PARTITION BY definition) = 1) AS earlier USING (definition)
ORDER BY ALL
