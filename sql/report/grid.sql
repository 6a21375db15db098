-- The layer × k grid of one dataset.
FROM layer_k_grid WHERE dataset = $dataset
