-- One row for each item and method. What has no score has a reason.
SELECT * EXCLUDE (list, typicality, is_plain) FROM current_scores
