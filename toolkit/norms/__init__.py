"""Human ratings and stimulus lists."""
