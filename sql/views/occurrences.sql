-- Each word's latest sample from the active corpus, with its sentences.
SELECT * EXCLUDE (run_id)
FROM current_occurrences AS drawn
SEMI JOIN role_log ON role = 'sample:' || word AND role_log.run_id = drawn.run_id
