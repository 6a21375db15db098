-- A recipe: the weighted mean of its signals, each put on a fixed scale, so that a pair's score
-- does not depend on its list. A signal with no score gives its weight to the others.
SELECT
    position,
    round(sum(weight * (score - centre) / scale) / sum(weight) FILTER (score IS NOT NULL), 12) AS total,
    if(total IS NULL, string_agg(member || ': ' || reason, '; ' ORDER BY member), NULL),
    NULL AS n_contexts,
    if(total IS NULL, NULL, string_agg(if(score IS NULL, 'without ' || member, note), '; ' ORDER BY member))
FROM members
JOIN signals USING (member)
GROUP BY position
