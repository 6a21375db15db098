-- Each system's ten commonest mistakes, the default classifier's first.
FROM supersense_confusions
WHERE supersense <> predicted AND system <> 'baseline'
QUALIFY row_number() OVER (
    PARTITION BY experiment, test_set, nouns, system ORDER BY n_types DESC, supersense, predicted
) <= 10
ORDER BY experiment DESC, test_set DESC, nouns, system DESC, n_types DESC, supersense, predicted
