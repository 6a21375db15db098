-- One run at a time, so that only the runs in the table are resampled.
FROM evaluation_intervals WHERE run_id = $run_id
