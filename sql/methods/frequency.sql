-- Frequency (Renner et al. 2023, section 5.2): how often the exemplar occurs.
SELECT
    position,
    count AS score,
    if(count IS NULL, 'not in the counts', NULL) AS reason
FROM pairs
LEFT JOIN counts USING (word)
