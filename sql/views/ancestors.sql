-- Each synset with its distinct ancestors, itself among them at distance 0.
SELECT below.synset_id, above.synset_id AS ancestor_id, distance
FROM (
    SELECT synset_id, unnest(ancestors) AS node, unnest(distances) AS distance FROM current_taxonomy
) AS below
JOIN current_taxonomy AS above USING (node)
