-- The paper's Figure 3: one trial for each share of the corpus, with the glosses and without.
SELECT experiment, test_set, with_glosses, share, n_instances, token_accuracy, type_accuracy
FROM supersense_passes
WHERE system = 'learning curve' AND is_chosen
ORDER BY experiment DESC, test_set DESC, with_glosses, share
