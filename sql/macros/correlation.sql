-- Pearson's r, NULL where it is undefined. Rounding hides the order in which threads add it up.
CREATE MACRO correlation(x, y) AS round(nullif(corr(x, y), 'NaN'::DOUBLE), 12)
