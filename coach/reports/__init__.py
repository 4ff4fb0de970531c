"""What the analysis found: its records, loading stored ones, and their sentences. Nothing here loads Numba."""
