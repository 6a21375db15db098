-- The paper's Figure 2: the averaged and the plain perceptron after each epoch, over all trials.
SELECT
    experiment, test_set, system, is_averaged, epoch,
    avg(token_accuracy) AS token_accuracy,
    avg(type_accuracy) AS type_accuracy
FROM supersense_passes
WHERE system <> 'learning curve'
GROUP BY ALL
ORDER BY experiment DESC, test_set DESC, system, is_averaged, epoch
