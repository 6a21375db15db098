-- The items without a score, once for each reason.
SELECT category, exemplar, reason, string_agg(DISTINCT method, ', ' ORDER BY method) AS methods
FROM scores
WHERE dataset = $dataset AND score IS NULL
GROUP BY category, exemplar, reason
ORDER BY ALL
